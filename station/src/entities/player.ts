import { defineEntity, footsteps, Player as StockPlayer, t, weapon } from "guff";
import { Scorch } from "../effects.js";
import { Spark } from "./spark.js";
import { Torch } from "./torch.js";

const SOUNDS = { hurt: "sounds/hurt.wav", death: "sounds/death.wav", splash: "sounds/splash.wav" };

const pulseGun = weapon({
  name: "pulse gun",
  damage: 15,
  cooldown: 0.3,
  range: 60,
  impact: Spark,
  effects: { impact: Scorch },
  sound: "sounds/shot.wav",
  model: { path: "models/weapon.glb", scale: 0.5, yaw: 0, flash: 0x8fe8ff },
});

export const Player = defineEntity({
  name: "player",
  doc: "The engineer, who has a pulse gun and one life.",
  with: [StockPlayer, pulseGun, Torch, footsteps({ sounds: { default: "sounds/step.wav" }, volume: 0.4 })],
  assets: Object.values(SOUNDS),
  config: { respawn: t.float({ default: -1 }), breath: t.float({ default: 60 }) },
  data: { wasSwimming: t.boolean() },
  carry: ["health"],
  version: 2,
  migrate(saved) {
    const { reload, ...rest } = saved.data;
    saved.data = { ...rest, cooldown: reload };
  },
  on: {
    damage(self) {
      if (self.is("alive")) self.world.sound(SOUNDS.hurt, { at: self });
    },
    died: (self) => self.world.sound(SOUNDS.death, { at: self }),
  },
  tick(self) {
    if (self.swimming && !self.data.wasSwimming) self.world.sound(SOUNDS.splash, { at: self });
    self.data.wasSwimming = self.swimming;
  },
});
