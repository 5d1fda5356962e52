import type { Triple } from "../../formats/bsp.js";
import { PAGE_BYTES, startKernel } from "../kernel.js";
import { LAMP_LAYOUT, type LampTable } from "./lamp-table.js";
import { SHINE_LAMPS_WASM } from "./shine-lamps-wasm.js";

/** Where the point, its normal and the lamps are in the kernel's memory, in words. */
const [POINT, NORMAL, GROUPS] = [0, 3, 8];
/** A group is four lamps, with those of their numbers that come before the colour. */
const LANES = 4;
const GROUP_WORDS = LANES * LAMP_LAYOUT.COLOR;
/** Samples come cell by cell, so a few cells' groups are enough to keep. */
const STORE_WORDS = 2 ** 20;

/** What `wasm/shine-lamps.ts` exports. */
interface Kernel {
  memory: WebAssembly.Memory;
  shine(groups: number, hasNormal: number, ceiling: number): number;
}

/** Finds how much light the lamps near a point would give it, if nothing cast a shadow. Many tables can share one. */
export class LampShine {
  readonly #kernel = startKernel(SHINE_LAMPS_WASM) as Kernel;
  #floats = new Float32Array();
  #integers = new Int32Array();
  /** The lamps that the kernel holds, and where it lists them. */
  #near: Int32Array = new Int32Array();
  #list = GROUPS;
  /** The groups of the latest cells, which lie in one store, so that they leave no garbage. */
  readonly #kept = new Map<Int32Array, Float32Array>();
  #store = new Float32Array();
  #keptWords = 0;

  /** Gives how many lamps light the point. With no normal, every lamp counts as if faced. */
  shine(table: LampTable, point: Triple, normal: Triple | undefined, ceiling: number): number {
    const near = table.near(point);
    if (near.length === 0) return 0;
    if (near !== this.#near) this.#load(table, near);
    for (let axis = 0; axis < 3; axis++) {
      this.#floats[POINT + axis] = point[axis];
      if (normal) this.#floats[NORMAL + axis] = normal[axis];
    }
    return this.#kernel.shine((this.#list - GROUPS) / GROUP_WORDS, normal ? 1 : 0, ceiling);
  }

  /** The row of one of those lamps. */
  lampAt(index: number): number {
    return this.#near[this.#integers[this.#list + index * 2]];
  }

  lightAt(index: number): number {
    return this.#floats[this.#list + index * 2 + 1];
  }

  #load({ rows }: LampTable, near: Int32Array): void {
    const groups = this.#kept.get(near) ?? this.#keep(rows, near);
    this.#near = near;
    this.#list = GROUPS + groups.length;
    const words = this.#list + (near.length + LANES) * 2;
    if (words > this.#floats.length) {
      const { memory } = this.#kernel;
      memory.grow(Math.ceil((words * 4 - memory.buffer.byteLength) / PAGE_BYTES));
      this.#floats = new Float32Array(memory.buffer);
      this.#integers = new Int32Array(memory.buffer);
    }
    this.#floats.set(groups, GROUPS);
  }

  /** A lane that is left over holds a lamp with no reach. */
  #keep(rows: Float64Array, near: Int32Array): Float32Array {
    const { COLOR, ROW } = LAMP_LAYOUT;
    const words = Math.ceil(near.length / LANES) * GROUP_WORDS;
    if (this.#keptWords + words > this.#store.length) {
      this.#kept.clear();
      this.#keptWords = 0;
      if (words > this.#store.length) this.#store = new Float32Array(Math.max(words, STORE_WORDS));
    }
    const groups = this.#store.subarray(this.#keptWords, (this.#keptWords += words)).fill(0);
    for (let index = 0; index < near.length; index++) {
      const to = Math.floor(index / LANES) * GROUP_WORDS + (index % LANES);
      for (let part = 0; part < COLOR; part++) groups[to + part * LANES] = rows[near[index] * ROW + part];
    }
    this.#kept.set(near, groups);
    return groups;
  }
}
