import { defineEntity, defineSequence, t, usable } from "guff";
import { emitter, Fire } from "guff/effects";
import { SPARKS, sparksFound } from "./sparks.js";

export const Brazier = defineEntity({
  name: "brazier",
  doc: "Fires `lit` when it is used with all of the sparks.",
  with: [
    usable({ prompt: "Light" }),
    emitter(Fire, { when: (self) => self.state === "burning", offset: { x: 0, y: 0.7, z: 0 } }),
  ],
  body: { brush: true, solid: true },
  states: ["cold", "burning"],
  outputs: { lit: t.signal() },
  on: {
    use(self) {
      if (self.is("burning")) return;
      const missing = SPARKS - sparksFound(self.world);
      if (missing > 0) return self.world.print(`It needs ${missing} more ${missing === 1 ? "spark" : "sparks"}.`);
      self.enter("burning");
      self.data.prompt = "";
      self.out.lit();
    },
  },
});

export const Beams = defineEntity({
  name: "beams",
  doc: "A mesh that is hidden until it is sent `shine`, and then turns about its origin.",
  body: { brush: true },
  inputs: { shine: t.signal() },
  assets: ["sounds/beacon.wav"],
  start(self) {
    self.visible = false;
  },
  tick(self, step) {
    if (self.visible) self.yaw += 0.7 * step;
  },
  on: {
    shine(self) {
      self.visible = true;
      self.world.sound("sounds/beacon.wav");
    },
  },
});

/** The shots are cameras in the level, which go by their objects' names. */
export const Finale = defineSequence({
  name: "finale",
  steps: [
    { wait: 1 },
    { letterbox: true },
    { camera: "near_shot", seconds: 2.5 },
    { send: "beams.shine" },
    { wait: 1.5 },
    { camera: "far_shot", seconds: 4 },
    { say: "There she shines! Come down, and I'll put the kettle on.", speaker: "Keeper", sound: "sounds/voice.wav" },
  ],
});

export const Victory = defineEntity({
  name: "victory",
  doc: "Ends the game: screens.ts watches for the value that it sets.",
  inputs: { win: t.signal() },
  on: {
    win(self) {
      self.world.values.won = true;
    },
  },
});
