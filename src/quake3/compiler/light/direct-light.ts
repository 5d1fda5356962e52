import type { Triple } from "../../formats/bsp.js";
import { dot } from "../../formats/triples.js";
import { frameOf, noiseAt } from "./directions.js";
import { FALLOFFS, type Lamp, type Sun } from "./lamps.js";
import { SKY } from "./occluders.js";
import type { Scene } from "./scene.js";
import { NO_HIT, type Tracer } from "./tracer.js";

/** Where each of a lamp's numbers is. */
const [X, Y, Z, REACH_SQUARED, POWER, SOFTNESS, CUTOFF, FADE] = [0, 1, 2, 3, 4, 5, 6, 7];
const [DIRECTION, INNER_CONE, OUTER_CONE, COLOR, FALLOFF, SETBACK, SLANT, LAMP_SIZE] = [8, 11, 12, 13, 16, 17, 18, 19];
const [GLOW, INVERSE, LINEAR, LEAST] = (["glow", "inverse", "linear", "least"] as const).map((name) =>
  FALLOFFS.indexOf(name),
);

/** A lamp is followed down to `faintest`. One under `quantum` shares a ray with others; one over `soft` gets several. */
const FULL = { faintest: 0.1, quantum: 0.75, soft: 3 };
const DRAFT = { faintest: 0.5, quantum: 12, soft: Infinity };
const CELL = 256;
/** Rays stop this short of a lamp, which often lies exactly on a wall. */
const CLEARANCE = 0.5;
/** A wall that a sun only grazes faces it, whichever way rounding tips. */
const GRAZING = 1e-6;
const SOFT_SUN_RAYS = 16;
export const FAR = 1e6;

/** Measures the light that comes straight from lamps and suns. */
export class DirectLight {
  /** After `measure`: the colour, and the sum of the directions towards its sources, each as long as it is bright. */
  readonly color = new Float64Array(3);
  readonly towards = new Float64Array(3);

  /** What "least" lamps raise the colour to. */
  readonly #least = new Float64Array(3);
  readonly #scene: Scene;
  readonly #tracer: Tracer;
  readonly #quality: typeof FULL;
  readonly #lamps: Float64Array;
  readonly #cells = new Map<number, Int32Array>();
  readonly #lastBlockers: Int32Array;

  constructor(scene: Scene, tracer: Tracer) {
    this.#scene = scene;
    this.#tracer = tracer;
    this.#quality = scene.draft ? DRAFT : FULL;
    this.#lamps = Float64Array.from(scene.lighting.lamps.flatMap((lamp) => packLamp(lamp, this.#quality.faintest)));
    this.#lastBlockers = new Int32Array(scene.lighting.lamps.length);
    this.forget();
  }

  /** Call it before each piece of work, so that nothing depends on what the thread did before. */
  forget(): void {
    this.#lastBlockers.fill(NO_HIT);
  }

  /** With no normal, every source counts as if faced. Strong shadows are smoothed over `spots`, which lie around it. */
  measure(point: Triple, normal: Triple | undefined, spots: readonly Triple[]): void {
    this.color.fill(0);
    this.towards.fill(0);
    this.#least.fill(0);
    this.#addLamps(point, normal, spots);
    for (const sun of this.#scene.lighting.suns) {
      const facing = normal ? dot(normal, sun.direction) : 1;
      const strength = facing < -GRAZING ? 0 : slanted(facing, sun.slant);
      if (strength <= 0) continue;
      const share = strength * this.#sunShare(sun, spots);
      for (let axis = 0; axis < 3; axis++) {
        this.color[axis] += sun.light[axis] * share;
        this.towards[axis] += sun.direction[axis] * share * Math.max(...sun.light);
      }
    }
    for (let channel = 0; channel < 3; channel++) {
      if (this.#least[channel] > 0) this.color[channel] = Math.max(this.color[channel], this.#least[channel]);
    }
  }

  #addLamps(point: Triple, normal: Triple | undefined, spots: readonly Triple[]): void {
    const lamps = this.#lamps;
    const { color, towards } = this;
    const { quantum, soft } = this.#quality;
    const near = this.#lampsNear(point);
    // Faint lamps take turns: one ray answers for each quantum of their light.
    let owed = noiseAt(point) * quantum;
    let faintShare = -1;
    for (let index = 0; index < near.length; index++) {
      const lamp = near[index];
      const at = lamp * LAMP_SIZE;
      const x = lamps[at + X] - point[0];
      const y = lamps[at + Y] - point[1];
      const z = lamps[at + Z] - point[2];
      const squared = x * x + y * y + z * z;
      const height = normal ? x * normal[0] + y * normal[1] + z * normal[2] : 1;
      if (height <= 0 || squared >= lamps[at + REACH_SQUARED] || squared === 0) continue;
      const distance = Math.sqrt(squared);
      const ahead = -(x * lamps[at + DIRECTION] + y * lamps[at + DIRECTION + 1] + z * lamps[at + DIRECTION + 2]);
      let light = strengthAt(lamps, at, distance, ahead / distance);
      if (normal) light *= slanted(height / distance, lamps[at + SLANT]);
      if (light <= 0) continue;

      if (light >= soft) {
        let seen = 0;
        for (const spot of spots) seen += this.#sees(spot, lamp);
        light *= seen / spots.length;
      } else if (light >= quantum) {
        light *= this.#sees(point, lamp);
      } else {
        owed += light;
        if (owed >= quantum || faintShare < 0) faintShare = this.#sees(point, lamp);
        if (owed >= quantum) owed -= quantum;
        light *= faintShare;
      }
      if (light === 0) continue;
      if (lamps[at + FALLOFF] === LEAST) {
        for (let channel = 0; channel < 3; channel++) {
          this.#least[channel] = Math.max(this.#least[channel], light * lamps[at + COLOR + channel]);
        }
        continue;
      }
      for (let channel = 0; channel < 3; channel++) color[channel] += light * lamps[at + COLOR + channel];
      towards[0] += (x * light) / distance;
      towards[1] += (y * light) / distance;
      towards[2] += (z * light) / distance;
    }
  }

  #sees(point: Triple, lamp: number): number {
    const at = lamp * LAMP_SIZE;
    const x = this.#lamps[at + X] - point[0];
    const y = this.#lamps[at + Y] - point[1];
    const z = this.#lamps[at + Z] - point[2];
    this.#tracer.start(point[0], point[1], point[2]);
    this.#tracer.aim(x, y, z, 1 - CLEARANCE / Math.sqrt(x * x + y * y + z * z));
    this.#lastBlockers[lamp] = this.#tracer.any(this.#lastBlockers[lamp]);
    return this.#lastBlockers[lamp] === NO_HIT ? 1 : 0;
  }

  #sunShare({ direction, spread }: Sun, spots: readonly Triple[]): number {
    const tracer = this.#tracer;
    const soft = spread > 0 && !this.#scene.draft;
    const rays = soft ? SOFT_SUN_RAYS : spots.length;
    let seen = 0;
    for (let ray = 0; ray < rays; ray++) {
      const aside = soft ? frameOf(direction, ray * 0.382)[0] : direction;
      const off = soft ? spread * Math.sqrt((ray + 0.5) / rays) : 0;
      tracer.start(...spots[ray % spots.length]);
      tracer.aim(direction[0] + aside[0] * off, direction[1] + aside[1] * off, direction[2] + aside[2] * off, FAR);
      const hit = tracer.nearest();
      if (hit === NO_HIT || this.#scene.occluders.samples[hit] === SKY) seen++;
    }
    return seen / rays;
  }

  /** The lamps that reach into the cell around a point. */
  #lampsNear(point: Triple): Int32Array {
    const x = Math.floor(point[0] / CELL);
    const y = Math.floor(point[1] / CELL);
    const z = Math.floor(point[2] / CELL);
    const key = (x * 4096 + y) * 4096 + z;
    const known = this.#cells.get(key);
    if (known) return known;
    const lamps = this.#lamps;
    const gap = (place: number, cell: number) => Math.max(0, Math.abs(place - (cell + 0.5) * CELL) - CELL / 2);
    const found: number[] = [];
    for (let at = 0; at < lamps.length; at += LAMP_SIZE) {
      const squared = gap(lamps[at + X], x) ** 2 + gap(lamps[at + Y], y) ** 2 + gap(lamps[at + Z], z) ** 2;
      if (squared < lamps[at + REACH_SQUARED]) found.push(at / LAMP_SIZE);
    }
    const near = Int32Array.from(found);
    this.#cells.set(key, near);
    return near;
  }
}

/** The square of the distance past which a lamp gives a draft no light. */
export function draftReachSquared(lamp: Lamp): number {
  return reachSquaredOf(lamp, DRAFT.faintest * lamp.share);
}

function packLamp(lamp: Lamp, faintest: number): number[] {
  const power = Math.abs(lamp.power);
  const cutoff = faintest * lamp.share;
  const color = lamp.color.map((channel) => channel * Math.sign(lamp.power));
  const fading = [reachSquaredOf(lamp, cutoff), power, lamp.softness, cutoff, lamp.fade];
  const shape = [...lamp.direction, lamp.innerCone, lamp.outerCone];
  return [...lamp.position, ...fading, ...shape, ...color, FALLOFFS.indexOf(lamp.falloff), lamp.setback, lamp.slant];
}

function reachSquaredOf({ falloff, power, fade }: Lamp, cutoff: number): number {
  if (falloff === "linear" || falloff === "least") return (power / fade) ** 2;
  return falloff === "inverse" ? (power / cutoff) ** 2 : Math.abs(power) / cutoff;
}

/** The share of its strength that light keeps when it falls at an angle of this cosine. */
function slanted(cosine: number, slant: number): number {
  return 1 - slant + slant * cosine;
}

/** `cosine` is that of the angle off the lamp's direction. */
function strengthAt(lamps: Float64Array, at: number, distance: number, cosine: number): number {
  const falloff = lamps[at + FALLOFF];
  const far = distance + lamps[at + SETBACK];
  // Taking the cutoff away lets the light end without a step.
  const strength =
    falloff === LINEAR || falloff === LEAST
      ? lamps[at + POWER] - distance * lamps[at + FADE]
      : lamps[at + POWER] / (falloff === INVERSE ? far : far * far + lamps[at + SOFTNESS]) - lamps[at + CUTOFF];
  if (strength <= 0) return 0;
  if (falloff === GLOW) return strength * cosine;
  const outer = lamps[at + OUTER_CONE];
  return outer === -1 ? strength : strength * Math.min(1, (cosine - outer) / (lamps[at + INNER_CONE] - outer));
}
