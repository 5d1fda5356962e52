// Effects that need no files.
import { defineEffect } from "./define-effect.js";
import type { ParticleSpec } from "./effect-spec.js";

const SPARK: ParticleSpec = {
  color: [0xfff0c0, 0xffa030, 0xff4008],
  opacity: [1, 1, 0],
  size: 0.035,
  glow: 1,
  brightness: 4,
  stretch: 0.03,
  gravity: 10,
  drag: 0.6,
  bounce: 0.4,
};
const FLAME: ParticleSpec = { image: "flame", spin: 1.2, glow: 0.7, soft: 0.2 };
const SMOKE: ParticleSpec = { image: "smoke", spin: 0.5, soft: 0.5 };
const WATER: ParticleSpec = { color: 0xd8ecff, glow: 0.2, gravity: 10 };

/** A shot on metal or stone: bouncing sparks, a puff of dust and a hole. */
export const Sparks = defineEffect({
  name: "guff:sparks",
  particles: [
    {
      ...SMOKE,
      count: 3,
      life: [0.5, 0.9],
      speed: [0.4, 1.4],
      spread: 0.6,
      drag: 3,
      size: [0.15, 0.6],
      opacity: [0.5, 0],
      soft: 0.1,
    },
    { ...SPARK, count: 18, life: [0.3, 0.9], speed: [2, 7], spread: 1.2 },
    { count: 1, life: 0.1, speed: 1, spread: 0, size: [0.6, 0.2], color: 0xffd090, glow: 1, brightness: 3 },
  ],
  decal: { image: "hole", size: [0.12, 0.17] },
  flash: { color: 0xffb060, intensity: 1.5, radius: 3, life: 0.12 },
});

/** A rising column of grey smoke. */
export const Smoke = defineEffect({
  name: "guff:smoke",
  particles: {
    ...SMOKE,
    rate: 12,
    life: [2.5, 3.5],
    speed: [0.5, 0.9],
    spread: 0.45,
    radius: 0.1,
    gravity: -0.35,
    drag: 0.4,
    size: [0.4, 1.3, 2],
    color: 0xb0b0b0,
    opacity: [0, 0.6, 0.45, 0.3, 0.15, 0],
  },
});

/** A camp fire's flames, with embers, smoke and a flickering light. */
export const Fire = defineEffect({
  name: "guff:fire",
  particles: [
    {
      ...SMOKE,
      rate: 7,
      life: [2, 3],
      speed: [0.8, 1.1],
      spread: 0.25,
      gravity: -0.2,
      size: [0.4, 1, 1.7],
      color: 0x383430,
      opacity: [0, 0.4, 0.3, 0.15, 0],
    },
    {
      ...FLAME,
      rate: 45,
      life: [0.55, 0.9],
      speed: [0.2, 0.7],
      spread: 0.5,
      radius: 0.22,
      gravity: -2.8,
      size: [0.55, 0.7, 0.5, 0.2],
      color: [0xffc060, 0xff8420, 0xe84808, 0x701000],
      opacity: [0, 0.8, 0.7, 0.5, 0],
      brightness: 1.2,
    },
    {
      ...SPARK,
      rate: 9,
      life: [0.8, 1.8],
      speed: [0.6, 1.8],
      spread: 0.8,
      radius: 0.2,
      gravity: -1,
      size: 0.025,
      bounce: undefined,
    },
  ],
  flash: { color: 0xff8838, intensity: 5, radius: 7, life: 1.5 },
});

/** Something falls into water: drops, spray and ripples. */
export const Splash = defineEffect({
  name: "guff:splash",
  particles: [
    {
      ...WATER,
      image: "ring",
      count: 3,
      life: [0.6, 1.4],
      speed: 0.03,
      spread: 0,
      gravity: 0,
      flat: true,
      size: [0.3, 1.7, 2.4],
      opacity: [0.7, 0],
    },
    {
      ...WATER,
      ...SMOKE,
      count: 14,
      life: [0.5, 0.8],
      speed: [1.5, 4.2],
      spread: 0.3,
      size: [0.3, 0.8],
      opacity: [0.7, 0],
      soft: 0.1,
    },
    {
      ...WATER,
      image: "drop",
      count: 70,
      life: [0.5, 0.9],
      speed: [2, 5],
      spread: 0.6,
      radius: 0.15,
      size: 0.035,
      stretch: 0.02,
      opacity: [0.9, 0.8, 0],
    },
  ],
});

/** An explosion about four metres across: a fireball, sparks, smoke, a scorch, a flash and a shake. */
export const Blast = defineEffect({
  name: "guff:blast",
  particles: [
    {
      ...SMOKE,
      count: 22,
      life: [1.6, 3],
      speed: [3, 9],
      spread: 1.35,
      drag: 3.2,
      gravity: -1.6,
      size: [1.4, 2.4, 2.9, 3.2],
      color: [0x2a2420, 0x4a4642],
      opacity: [0.5, 0.85, 0.65, 0.45, 0.25, 0.1, 0],
    },
    {
      ...FLAME,
      count: 34,
      life: [0.4, 1],
      speed: [3, 13],
      spread: 1.3,
      radius: 0.3,
      drag: 5.5,
      gravity: -3,
      size: [1, 2, 2.3, 2.4],
      color: [0xffd890, 0xff8820, 0xc84008, 0x501400, 0x100800],
      opacity: [1, 0.9, 0.7, 0],
      glow: 0.5,
      brightness: 1.15,
      soft: 0.4,
    },
    { ...SPARK, count: 70, life: [0.6, 1.8], speed: [5, 17], spread: 1.7, size: 0.05, drag: 1 },
    {
      image: "ring",
      count: 1,
      life: 0.3,
      speed: 0.3,
      spread: 0,
      flat: true,
      size: [1, 7, 10],
      color: 0xffc890,
      opacity: [0.6, 0],
      glow: 1,
    },
    { count: 1, life: 0.16, speed: 3, spread: 0, size: [5, 7], color: 0xffe0b0, glow: 1, brightness: 3, soft: 0.5 },
  ],
  decal: { image: "scorch", size: [2.8, 3.4], max: 32 },
  flash: { color: 0xff9848, intensity: 90, radius: 14, life: 0.6 },
  shake: { strength: 0.03, radius: 20, life: 0.6 },
});
