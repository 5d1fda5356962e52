import { defineEntity, footsteps, inventory, Player, projectile, team, weapon } from "guff";
import { emitter, Sparks } from "guff/effects";
import { Boom, Comet, Tracer } from "./effects.js";

const blaster = weapon({
  name: "blaster",
  damage: 12,
  knockback: 70,
  cooldown: 0.16,
  sound: "sounds/blaster.wav",
  model: { path: "models/blaster.glb", flash: 0x60f0ff, position: { x: 0.14, y: -0.17, z: -0.28 } },
  effects: { tracer: Tracer, impact: Sparks },
});

const Orb = defineEntity({ name: "orb", with: [projectile({ speed: 26 }), emitter(Comet)] });

const launcher = weapon({
  item: "launcher",
  ammo: "orbs",
  projectile: Orb,
  damage: 40,
  splash: { radius: 4, damage: 55, knockback: 450 },
  cooldown: 0.8,
  sound: "sounds/launch.wav",
  model: { path: "models/launcher.glb", flash: 0xffa040, position: { x: 0.13, y: -0.11, z: -0.24 } },
  effects: { impact: Boom },
});

export const Hero = defineEntity({
  name: "player",
  with: [
    Player,
    team({ name: "heroes" }), // in co-op, shots spare friends
    inventory({ limits: { orbs: 20, launcher: 1 } }),
    blaster,
    launcher,
    footsteps({ sounds: { default: "sounds/step.wav" } }),
  ],
  movement: { speed: 7, sprintSpeed: 10, jumpHeight: 1.2, coyoteTime: 0.1, headBob: 0.02 },
  carry: ["health"],
  assets: ["sounds/hurt.wav"],
  on: {
    damage(self) {
      self.world.sound("sounds/hurt.wav", { at: self });
    },
  },

  // What the others see in co-op.
  model: "models/hero.glb",
  view: (self, { model }) => ({
    update() {
      if (self.is("dead")) model?.play("Down");
      else model?.play(self.velocity.length() > 1 ? "Run" : "Idle");
    },
  }),
});
