import type { Triple } from "../../formats/bsp.js";
import { dot } from "../../formats/triples.js";
import { frameOf } from "./directions.js";
import { LampShine, Ray, type ShineOptions } from "./lamp-shine.js";
import { LAMP_LAYOUT, LampTable, reachSquaredOf } from "./lamp-table.js";
import type { Lamp, Sun } from "./lamps.js";
import { SKY } from "./occluders.js";
import type { Scene } from "./scene.js";
import { NO_HIT, type Tracer } from "./tracer.js";

const { POSITION, ROW } = LAMP_LAYOUT;

/**
 * A lamp is followed down to `faintest`. One under `quantum` shares a ray with others; one over `soft` gets several. A
 * draft joins no lamps, so that a lamp's light does not depend on edits to the others.
 */
const FULL = { faintest: 0.1, floor: 0, joinsBelow: 0.75, quantum: 0.75, soft: 3 };
const DRAFT = { faintest: 0.5, floor: 0, joinsBelow: 0, quantum: 12, soft: Infinity };
/** The strength at which the two bands meet. */
const FAINT = 0.75;
/** Rays stop this short of a lamp, which often lies exactly on a wall. */
const CLEARANCE = 0.5;
/** A wall that a sun only grazes faces it, whichever way rounding tips. */
const GRAZING = 1e-6;
const SOFT_SUN_RAYS = 16;
export const FAR = 1e6;

/**
 * Which part of the light to measure. "faint" is each lamp's up to a strength of `FAINT`, and "strong" is the rest, with
 * the suns. Most lamps have only faint light for a point, and the sum of that changes slowly from one point to the next.
 */
export type Band = "all" | "strong" | "faint";

/** One for each thread: every switched light has a meter of its own, and a kernel's memory is dear. */
let sharedShine: LampShine | undefined;

/** Measures the light that comes straight from lamps and suns. */
export class DirectLight {
  /** After `measure`: the colour and, without a normal, the sum of the directions towards its sources, each as long as it is bright. */
  readonly color = new Float64Array(3);
  readonly towards = new Float64Array(3);

  /** What "least" lamps raise the colour to. */
  readonly #least = new Float64Array(3);
  readonly #scene: Scene;
  readonly #tracer: Tracer;
  readonly #quality: typeof FULL;
  readonly #lamps: LampTable;
  readonly #suns: readonly Sun[];
  readonly #shineOptions: ShineOptions;
  readonly #lastBlockers: Int32Array;

  constructor(scene: Scene, tracer: Tracer, band: Band = "all") {
    const { lamps, suns } = scene.lighting;
    this.#scene = scene;
    this.#tracer = tracer;
    this.#quality = scene.draft ? DRAFT : FULL;
    this.#lamps = new LampTable(lamps, band === "strong" ? { ...this.#quality, floor: FAINT } : this.#quality);
    this.#suns = band === "faint" ? [] : suns;
    this.#shineOptions = { ceiling: band === "faint" ? FAINT : Infinity, quantum: this.#quality.quantum };
    this.#lastBlockers = new Int32Array(this.#lamps.rows.length / ROW);
    this.forget();
  }

  /** Call it before each piece of work, so that nothing depends on what the thread did before. */
  forget(): void {
    this.#lastBlockers.fill(NO_HIT);
  }

  /** With no normal, every source counts as if faced. Strong shadows are smoothed over `spots`, which lie around it. */
  measure(point: Triple, normal: Triple | undefined, spots: readonly Triple[]): void {
    this.#sumLamps(point, normal, spots);
    for (const sun of this.#suns) {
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

  #sumLamps(point: Triple, normal: Triple | undefined, spots: readonly Triple[]): void {
    const { color, towards } = this;
    const least = this.#least;
    const shining = (sharedShine ??= new LampShine());
    const count = shining.shine(this.#lamps, point, normal, this.#shineOptions);
    const { floats, firstRay } = shining;
    for (let axis = 0; axis < 3; axis++) color[axis] = towards[axis] = least[axis] = 0;
    for (let ray = firstRay; ray < firstRay + count * Ray.size; ray += Ray.size) {
      const lamp = shining.lampOf(ray);
      const share =
        floats[ray + Ray.light] < this.#quality.soft ? this.#sees(point, lamp) : this.#shareSeen(spots, lamp);
      if (share === 0) continue;
      const isLeast = floats[ray + Ray.least] > 0;
      for (let axis = 0; axis < 3; axis++) {
        const light = floats[ray + Ray.color + axis] * share;
        if (isLeast) least[axis] = Math.max(least[axis], light);
        else color[axis] += light;
        if (!normal && !isLeast) towards[axis] += floats[ray + Ray.towards + axis] * share;
      }
    }
  }

  #shareSeen(spots: readonly Triple[], lamp: number): number {
    let seen = 0;
    for (let spot = 0; spot < spots.length; spot++) seen += this.#sees(spots[spot], lamp);
    return seen / spots.length;
  }

  #sees(point: Triple, lamp: number): number {
    this.#tracer.join(point, this.#lamps.rows, lamp * ROW + POSITION, CLEARANCE);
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
}

/** The square of the distance past which a lamp gives a draft no light. */
export function draftReachSquared(lamp: Lamp): number {
  return reachSquaredOf(lamp, DRAFT);
}

/** The share of its strength that light keeps when it falls at an angle of this cosine. */
function slanted(cosine: number, slant: number): number {
  return 1 - slant + slant * cosine;
}
