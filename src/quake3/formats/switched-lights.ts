// Lights that switch or flicker. A level's lumps hold its light as it starts, which is all that another engine shows.
// One packed file holds the light that is left with all of them off, and what each of them adds to that:
//
//   For texels, vertices and the grid in turn: the places that any light reaches, and the light there with all off.
//   A count of lights, and for each its name, origin, pattern, whether it starts on, and three such lists of its own.
//   A list is a count, each index as the step from the last, and then the bytes of all.
import { ByteReader, ByteWriter } from "../../core/bytes.js";
import { LIMITS } from "../../core/limits.js";
import { corrupt } from "./bsp-header.js";
import { LIGHTMAP_SIDE, RECORD_BYTES } from "./bsp-layout.js";
import type { Bsp, Triple } from "./bsp.js";

export const SWITCHED_LIGHTS_PATH = "guff/switched-lights-1";
/** A texel's index counts through all lightmaps. */
export const TEXELS_PER_LIGHTMAP = LIGHTMAP_SIDE * LIGHTMAP_SIDE;

/** The bytes that one place has in each store of light. */
export const STORE_BYTES = { texels: 3, vertices: 3, grid: RECORD_BYTES.lightGrid };
export const STORES = ["texels", "vertices", "grid"] as const;
export type Store = (typeof STORES)[number];

/** Light at some places, whose indices rise. */
export interface SparseLight {
  indices: Uint32Array;
  bytes: Uint8Array;
}

export interface SwitchedLight {
  /** In lower case. Empty for those that only flicker. */
  name: string;
  origin: Triple;
  /** Its flicker, ten letters a second: "a" is dark and "m" is as baked. Empty if it is steady. */
  pattern: string;
  startsOn: boolean;
  /** The indices here are positions in the lists of `allOff`. */
  adds: Record<Store, SparseLight>;
}

export interface SwitchedLights {
  allOff: Record<Store, SparseLight>;
  lights: SwitchedLight[];
}

export function byStore<Value>(valueOf: (store: Store) => Value): Record<Store, Value> {
  return { texels: valueOf("texels"), vertices: valueOf("vertices"), grid: valueOf("grid") };
}

export function writeSwitchedLights({ allOff, lights }: SwitchedLights): Uint8Array<ArrayBuffer> {
  const writer = new ByteWriter();
  const writeLists = (lists: Record<Store, SparseLight>): void => {
    for (const { indices, bytes } of STORES.map((store) => lists[store])) {
      writer.count(indices.length);
      indices.forEach((index, at) => writer.count(at === 0 ? index : index - indices[at - 1]));
      writer.bytes(bytes);
    }
  };
  writeLists(allOff);
  writer.count(lights.length);
  for (const { name, origin, pattern, startsOn, adds } of lights) {
    writer.text(name);
    for (const coordinate of origin) writer.float(coordinate);
    writer.text(pattern).uint8(Number(startsOn));
    writeLists(adds);
  }
  return new Uint8Array(writer.take());
}

/** Undefined for a level that has none. */
export function readSwitchedLights(bsp: Bsp, fileName: string): SwitchedLights | undefined {
  const file = bsp.packedFiles?.get(SWITCHED_LIGHTS_PATH);
  if (!file) return undefined;
  const refuse = (fault: string) => corrupt(fileName, `its list of switched lights ${fault}`);
  const reader = new ByteReader(file, refuse);
  const readList = (store: Store, places: number): SparseLight => {
    const count = reader.count();
    if (count > reader.remaining) throw refuse("ends too soon");
    const indices = new Uint32Array(count);
    for (let at = 0, index = 0; at < count; at++) {
      index += reader.count();
      if (index >= places) throw refuse("names a place that the level lacks");
      indices[at] = index;
    }
    return { indices, bytes: reader.bytes(count * STORE_BYTES[store]) };
  };

  const sizes = placeCounts(bsp);
  const allOff = byStore((store) => readList(store, sizes[store]));
  const count = reader.count();
  if (count > LIMITS.switchedLights) throw refuse(`has more than ${LIMITS.switchedLights}`);
  const lights = Array.from({ length: count }, (): SwitchedLight => ({
    name: reader.text(),
    origin: [reader.float(), reader.float(), reader.float()],
    pattern: reader.text().replace(/[^a-z]/g, ""),
    startsOn: reader.uint8() !== 0,
    adds: byStore((store) => readList(store, allOff[store].indices.length)),
  }));
  return { allOff, lights };
}

export function placeCounts({ lightmaps, vertices, lightGrid }: Bsp): Record<Store, number> {
  const grid = Math.floor(lightGrid.length / STORE_BYTES.grid);
  return { texels: lightmaps.length * TEXELS_PER_LIGHTMAP, vertices: vertices.count, grid };
}
