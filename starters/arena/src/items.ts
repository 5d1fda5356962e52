import { breakable, defineEntity, pickup } from "guff";
import { rigidBody } from "guff/physics";
import { Boom } from "./effects.js";

export const Barrel = defineEntity({
  name: "barrel",
  doc: "Tumbles when it is hit, and explodes when it is hit enough.",
  with: [
    rigidBody({ mass: 30 }),
    breakable({ health: 35, effect: Boom, explosion: { radius: 5, damage: 70, knockback: 400 } }),
  ],
  model: "models/barrel.glb",
  assets: ["sounds/clank.wav"],
  on: {
    hit(self, { speed }) {
      self.world.sound("sounds/clank.wav", { at: self, volume: Math.min(1, speed / 10) });
    },
  },
});

/** Only looks belong in a view: it does not run in tests or on a server. */
const Spinning = defineEntity({
  name: "spinning",
  view: (_, { model }) => ({ update: (delta) => model?.rotateY(2 * delta) }),
});

const sound = "sounds/pickup.wav";

export const Launcher = defineEntity({
  name: "launcher",
  doc: "The second weapon.",
  with: [pickup({ item: "launcher", message: "You found the sun launcher", sound }), Spinning],
  model: "models/launcher.glb",
  on: { taken: (self) => self.world.activator?.send("give", { name: "orbs", count: 5 }) },
});

export const Orbs = defineEntity({
  name: "orbs",
  doc: "Ammunition for the launcher.",
  with: [pickup({ item: "orbs", count: 5, sound }), Spinning],
  model: "models/orbs.glb",
});

export const Flask = defineEntity({
  name: "flask",
  doc: "Heals a player who is hurt.",
  with: [pickup({ heal: 40, sound }), Spinning],
  model: "models/flask.glb",
});
