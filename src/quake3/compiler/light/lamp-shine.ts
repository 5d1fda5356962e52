import type { Triple } from "../../formats/bsp.js";
import { PAGE_BYTES, startKernel } from "../kernel.js";
import { noiseAt } from "./directions.js";
import { LAMP_LAYOUT, type LampTable } from "./lamp-table.js";
import { FALLOFFS } from "./lamps.js";
import { SHINE_LAMPS_WASM } from "./shine-lamps-wasm.js";

const { FALLOFF, COLOR, ROW } = LAMP_LAYOUT;
const LEAST = FALLOFFS.indexOf("least");

/** Where the point, its normal and the store of groups are in the kernel's memory, in words. */
const [POINT, NORMAL, STORE] = [0, 3, 8];
/** A group is four lamps: their numbers that come before the colour side by side, and then four words of colour each. */
const LANES = 4;
const GROUP_WORDS = LANES * (COLOR + 4);
/** Samples come cell by cell, so a few cells' groups are enough to keep. */
const STORE_WORDS = 2 ** 20;
/** Of a lamp in the kernel's list of those that give light. */
const LISTED_WORDS = 2;

/**
 * Where a ray's numbers are. `light` is its own lamp's. `color` arrives if it is clear, and `least` is above 0 if that only
 * raises other light. `towards` is the sum of the directions to its lamps, each as long as it is bright.
 */
export const Ray = { light: 1, color: 4, least: 7, towards: 8, size: 12 } as const;

/** What `wasm/shine-lamps.ts` exports. Addresses are in bytes. */
interface Kernel {
  memory: WebAssembly.Memory;
  shine(groups: number, count: number, list: number, hasNormal: number, ceiling: number): number;
  planRays(groups: number, list: number, end: number, hasNormal: number, quantum: number, phase: number): number;
}

export interface ShineOptions {
  /** No lamp counts as stronger than this. */
  ceiling: number;
  /** Lamps with less light than this share rays. */
  quantum: number;
}

/** Finds the rays to cast from a point to the lamps near it, and the light that each would bring. Many tables can share one. */
export class LampShine {
  /** After `shine`: the rays lie end to end in these, from `firstRay` on. */
  floats = new Float32Array();
  firstRay = 0;

  readonly #kernel = startKernel(SHINE_LAMPS_WASM) as Kernel;
  #integers = new Int32Array();
  /** The lamps in hand, and where their groups are. */
  #near: Int32Array = new Int32Array();
  #groups = STORE;
  /** Where the groups of the latest cells are. The kernel's lists follow the last. */
  readonly #kept = new Map<Int32Array, number>();
  #keptEnd = STORE;

  /** Gives how many rays there are. With no normal, every lamp counts as if faced. */
  shine(table: LampTable, point: Triple, normal: Triple | undefined, { ceiling, quantum }: ShineOptions): number {
    const near = table.near(point);
    if (near.length === 0) return 0;
    if (near !== this.#near) this.#groups = this.#kept.get(near) ?? this.#keep(table.rows, near);
    this.#near = near;
    for (let axis = 0; axis < 3; axis++) {
      this.floats[POINT + axis] = point[axis];
      if (normal) this.floats[NORMAL + axis] = normal[axis];
    }
    const groups = this.#groups * 4;
    const list = this.#keptEnd * 4;
    const hasNormal = normal ? 1 : 0;
    const end = this.#kernel.shine(groups, Math.ceil(near.length / LANES), list, hasNormal, ceiling);
    this.firstRay = end >> 2;
    return this.#kernel.planRays(groups, list, end, hasNormal, quantum, noiseAt(point));
  }

  /** The row of the lamp that a ray is cast to. */
  lampOf(ray: number): number {
    return this.#near[this.#integers[ray]];
  }

  /** Lays out a cell's groups, and gives where. A lane that is left over holds a lamp with no reach. */
  #keep(rows: Float64Array, near: Int32Array): number {
    const words = Math.ceil(near.length / LANES) * GROUP_WORDS;
    if (this.#keptEnd + words > STORE_WORDS) {
      this.#kept.clear();
      this.#keptEnd = STORE;
    }
    const start = this.#keptEnd;
    this.#kept.set(near, start);
    this.#keptEnd += words;
    // No cell in the store has more lamps than the store has room for.
    const mostLamps = Math.ceil(this.#keptEnd / GROUP_WORDS) * LANES;
    this.#reserve(this.#keptEnd + mostLamps * (LISTED_WORDS + Ray.size));

    const groups = this.floats.fill(0, this.#keptEnd - GROUP_WORDS, this.#keptEnd);
    for (let index = 0; index < near.length; index++) {
      const from = near[index] * ROW;
      const lane = index % LANES;
      const group = start + ((index - lane) / LANES) * GROUP_WORDS;
      for (let part = 0; part < COLOR; part++) groups[group + part * LANES + lane] = rows[from + part];
      const color = group + (COLOR + lane) * LANES;
      for (let channel = 0; channel < 3; channel++) groups[color + channel] = rows[from + COLOR + channel];
      groups[color + 3] = rows[from + FALLOFF] === LEAST ? 1 : 0;
    }
    return start;
  }

  #reserve(words: number): void {
    if (words <= this.floats.length) return;
    const { memory } = this.#kernel;
    memory.grow(Math.ceil((Math.max(words, STORE_WORDS * 2) * 4 - memory.buffer.byteLength) / PAGE_BYTES));
    this.floats = new Float32Array(memory.buffer);
    this.#integers = new Int32Array(memory.buffer);
  }
}
