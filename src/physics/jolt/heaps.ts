/**
 * Jolt's memory. One instance of the library has a heap of 128 MB that cannot grow, and running out ends every world in
 * it. So a heap takes only a few worlds, and more instances are started as more worlds are loaded.
 *
 * Starting an instance has to be waited for, and a tick cannot wait. Where no heap has room, the world that ticked
 * longest ago is parked: it keeps its state as bytes, as a save does, and goes on exactly when it next ticks.
 */
// The package's own types do not resolve as Node's modules do, so tsconfig.json points this name at their file.
import type JoltModule from "jolt-physics/types";
import { GuffError, lazyCode } from "../../world/public.js";
import type { Geometry } from "../shapes/geometry.js";
import { buildShape } from "./shapes.js";

export type Jolt = typeof JoltModule;

/** A world takes 16 MB, and the rest is for shapes. */
const WORLDS_PER_HEAP = 5;
const ROOM_FOR_A_WORLD = 40 * 2 ** 20;
/** Worlds that nobody disposes get no more heaps than this. Only those that keep parking each other get more. */
const MOST_HEAPS_AHEAD = 8;
const MOST_HEAPS = 64;

export interface Tenant {
  /** Keeps its state as bytes, frees all that it has in its heap, and calls `leave`. */
  park(): void;
}

export class Heap {
  readonly jolt: Jolt;
  readonly tenants = new Set<Tenant>();
  /** Each holds one reference. Worlds of one level share its shape, as bodies of one size do. */
  readonly #shapes = new Map<Geometry, JoltModule.Shape | undefined>();

  constructor(jolt: Jolt) {
    this.jolt = jolt;
  }

  get freeBytes(): number {
    return this.jolt.JoltInterface.prototype.sGetFreeMemory();
  }

  get hasRoom(): boolean {
    return this.tenants.size < WORLDS_PER_HEAP && (this.tenants.size === 0 || this.freeBytes > ROOM_FOR_A_WORLD);
  }

  /** Undefined where nothing in it is solid. */
  shapeOf(geometry: Geometry): JoltModule.Shape | undefined {
    if (!this.#shapes.has(geometry)) this.#shapes.set(geometry, buildShape(this.jolt, geometry));
    return this.#shapes.get(geometry);
  }

  /** Frees the shapes that no body has. A level's takes long to build, so the one that is wanted next may stay. */
  dropUnusedShapes(except?: Geometry): void {
    for (const [geometry, shape] of this.#shapes) {
      if (geometry === except || (shape && shape.GetRefCount() > 1)) continue;
      shape?.Release();
      this.#shapes.delete(geometry);
    }
  }
}

export const heaps: Heap[] = [];
/** The worlds that are in a heap, from the one that ticked longest ago. */
const tenants = new Map<Tenant, Heap>();
/** Worlds that have started and are not disposed, and those that are about to start. */
const demand = { started: 0, coming: 0 };
let growing: Promise<void> | undefined;

/** Waits until there is room for one more world. */
export async function reserveRoom(): Promise<void> {
  demand.coming++;
  try {
    while (heaps.length < Math.min(MOST_HEAPS_AHEAD, heapsNeeded())) await grow();
  } catch (error) {
    demand.coming--;
    throw error;
  }
}

/** Counts a world until the result is called. */
export function countWorld(): () => void {
  demand.coming = Math.max(0, demand.coming - 1);
  demand.started++;
  return () => {
    demand.started--;
    const spare = heaps.findLastIndex((heap) => heap.tenants.size === 0);
    if (spare >= 0 && heaps.length > heapsNeeded() + 1) heaps.splice(spare, 1);
  };
}

/** Gives a world its heap for this tick. `wasParked` tells that worlds are taking turns, and more heaps would help. */
export function enter(tenant: Tenant, wasParked: boolean): Heap {
  let heap = tenants.get(tenant) ?? heaps.find(({ hasRoom }) => hasRoom);
  // If that fails, the worlds go on taking turns.
  if (!heap && wasParked && heaps.length < MOST_HEAPS) grow().catch(() => {});
  while (!heap) {
    const [oldest] = tenants.keys();
    oldest.park();
    heap = heaps.find(({ hasRoom }) => hasRoom);
  }
  tenants.delete(tenant);
  tenants.set(tenant, heap);
  heap.tenants.add(tenant);
  return heap;
}

export function leave(tenant: Tenant): void {
  tenants.get(tenant)?.tenants.delete(tenant);
  tenants.delete(tenant);
}

function heapsNeeded(): number {
  return Math.max(1, Math.ceil((demand.started + demand.coming) / WORLDS_PER_HEAP));
}

function grow(): Promise<void> {
  growing ??= startJolt()
    .then((jolt) => void heaps.push(new Heap(jolt)))
    .finally(() => (growing = undefined));
  return growing;
}

async function startJolt(): Promise<Jolt> {
  const library = await lazyCode("physics", import("jolt-physics")).catch((error: Error) => {
    // Node does not find the package. Vite puts a module in its place that throws.
    if (!/Cannot find (package|module)|Could not resolve/.test(error.message)) throw error;
    throw missing(error.cause);
  });
  if (typeof library.default !== "function") throw missing(undefined);
  return library.default();
}

function missing(cause: unknown): GuffError {
  return new GuffError("jolt-missing", 'Rigid bodies need Jolt. Run "npm install jolt-physics@1.1".', { cause });
}
