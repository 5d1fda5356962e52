import { defineEntity, footsteps, Player, usable } from "guff";
import { effectEmitter } from "guff/effects";
import { carriable, physicsEntities, rigidBody } from "guff/physics";
import { Conversation, Keeper } from "./keeper.js";
import { Beams, Brazier, Finale, Victory } from "./lighthouse.js";
import { Spark } from "./sparks.js";

/** It is exported from art/island.blend. */
export const LEVEL = "maps/island.glb";

export const Explorer = defineEntity({
  name: "player",
  with: [Player, footsteps({ sounds: { default: "sounds/step.wav" } })],
  movement: { speed: 6, sprintSpeed: 9, jumpHeight: 1.1, coyoteTime: 0.1, jumpBuffer: 0.1, headBob: 0.02 },
});

export const Crate = defineEntity({
  name: "crate",
  doc: "Any mesh, to be carried and thrown.",
  with: [rigidBody({ mass: 25 }), carriable(), usable({ prompt: "Pick up" })],
  body: { brush: true, solid: true },
  assets: ["sounds/knock.wav"],
  on: {
    hit(self, { speed }) {
      self.world.sound("sounds/knock.wav", { at: self, volume: Math.min(1, speed / 8) });
    },
  },
});

/** What an object's `classname` may be in Blender, beyond the stock doors, lifts and triggers. */
export const entities = [
  Explorer,
  Crate,
  Keeper,
  Conversation,
  Spark,
  Brazier,
  Beams,
  Finale,
  Victory,
  ...physicsEntities,
  effectEmitter([]),
];
