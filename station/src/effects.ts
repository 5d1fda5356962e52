import { defineEffect, type ParticleSpec } from "guff/effects";

const WATER: ParticleSpec = { image: "drop", color: 0xc8e8ff, glow: 0.45, gravity: 10, size: 0.03, stretch: 0.025 };
const STEAM: ParticleSpec = { image: "smoke", color: 0xdceeff, glow: 0.25, spin: 0.8, gravity: -0.8, soft: 0.4 };

/** A valve's old seal gives way. */
export const Burst = defineEffect({
  name: "burst",
  particles: [
    {
      ...STEAM,
      count: 18,
      life: [1, 2.2],
      speed: [2, 7],
      spread: 1.1,
      drag: 3,
      size: [0.4, 1.5, 2],
      opacity: [0.4, 0.15, 0],
    },
    { ...WATER, count: 260, life: [0.7, 1.6], speed: [3, 9], spread: 1.1, bounce: 0.25, opacity: [0.9, 0.7, 0] },
    {
      count: 30,
      life: [0.4, 1],
      speed: [4, 10],
      spread: 1.4,
      size: 0.04,
      color: [0xfff0c0, 0xff7020],
      glow: 1,
      brightness: 4,
      stretch: 0.03,
      gravity: 10,
      bounce: 0.4,
    },
  ],
  flash: { color: 0xb0dcff, intensity: 14, radius: 7, life: 0.35 },
  shake: { strength: 0.025, radius: 12 },
  sound: "sounds/splash.wav",
});

/** What the pulse gun leaves on a wall. */
export const Scorch = defineEffect({ name: "scorch", decal: { image: "scorch", size: [0.25, 0.35] } });

/** The jet that follows, for as long as the valve is under pressure. */
export const Spray = defineEffect({
  name: "spray",
  particles: [
    {
      ...STEAM,
      rate: 14,
      life: [0.9, 1.6],
      speed: [3, 5],
      spread: 0.2,
      drag: 2.2,
      size: [0.15, 0.9, 1.4],
      opacity: [0.4, 0.2, 0],
    },
    { ...WATER, rate: 220, life: [1.1, 1.6], speed: [4, 6.5], spread: 0.2, bounce: 0.25, opacity: [0.8, 0.7, 0.6, 0] },
  ],
});
