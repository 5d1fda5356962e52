import { Box3, defineEntity, defineSequence, t, usable, Vector3 } from "guff";
import { SPARKS } from "./sparks.js";

/** In the level, its `used` plays the conversation, whose `finished` sends it `rest`. */
export const Keeper = defineEntity({
  name: "keeper",
  doc: "Waves until somebody talks to him.",
  with: [usable({ prompt: "Talk" })],
  states: ["waving", "talking", "resting"],
  inputs: { rest: t.signal() },
  body: { box: new Box3(new Vector3(-0.45, 0, -0.45), new Vector3(0.45, 1.8, 0.45)), solid: true },
  model: "models/keeper.glb",
  clips: { waving: "Wave", talking: "Talk", resting: "Idle" },
  assets: ["sounds/voice.wav"],

  tick(self, step) {
    const visitor = self.world.near(self.position, 15).find((entity) => entity.isPlayer);
    if (visitor) self.face(visitor.position, 3 * step);
  },

  on: {
    use(self) {
      self.enter("talking");
      self.data.prompt = "";
    },
    rest(self) {
      self.enter("resting");
      self.data.prompt = self.config.prompt;
      self.world.values.hasMet = true;
    },
  },
});

const voice = { speaker: "Keeper", sound: "sounds/voice.wav" };

/** The conditions read `world.values`, so he hints only at what is still to do. */
export const Conversation = defineSequence({
  name: "conversation",
  steps: [
    { ...voice, unless: "values.hasMet", say: "A visitor! Last night's gale blew my lighthouse out." },
    { ...voice, unless: "values.hasMet", say: "Its sparks are all over the island, and the boats are due at dusk." },
    { ...voice, unless: "values.jetty", say: "One came down at the end of the jetty." },
    { ...voice, unless: "values.hill", say: "One is up among the standing stones." },
    { ...voice, unless: "values.shrine", say: "One flew into the shrine. Its gate wants two crates on the scale." },
    { ...voice, unless: "values.shrine", say: "If a crate is out of reach, throw something at it." },
    { ...voice, if: `values.sparks >= ${SPARKS}`, say: "You have them all! Take them to the bowl below the tower." },
  ],
});
