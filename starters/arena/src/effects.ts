import { Blast, defineEffect, type ParticleSpec, Sparks } from "guff/effects";

export const Boom = defineEffect({ name: "boom", with: [Blast], sound: "sounds/boom.wav" });

export const Tracer = defineEffect({
  name: "tracer",
  beam: { width: [0.06, 0.01], life: 0.1, color: 0x60f0ff, glow: 1, brightness: 2 },
});

const GLOW: ParticleSpec = { glow: 1, brightness: 2, color: [0xffe0a0, 0xff5010] };

/** What a shot in flight is made of. */
export const Comet = defineEffect({
  name: "comet",
  particles: { ...GLOW, rate: 90, life: 0.3, speed: 0.4, size: [0.55, 0.05] },
  flash: { color: 0xff8030, intensity: 4, radius: 5 },
});

export const Shatter = defineEffect({
  name: "shatter",
  with: [Sparks],
  particles: { ...GLOW, count: 50, life: [0.3, 0.9], speed: [2, 8], size: [0.25, 0], gravity: 8, drag: 2 },
  sound: "sounds/shatter.wav",
});
