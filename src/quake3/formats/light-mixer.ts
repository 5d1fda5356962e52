import type { Bsp } from "./bsp.js";
import {
  byStore,
  type SparseLight,
  type Store,
  STORE_BYTES,
  STORES,
  type SwitchedLights,
  TEXELS_PER_LIGHTMAP,
} from "./switched-lights.js";

/** Strengths are whole numbers of these steps, so that adding a light and taking it away leaves no trace. */
const STEPS = 64;
/** A place's sums: a colour; or for the grid two colours, a direction, and how long that would be if all agreed on it. */
const SUMS = { texels: 3, vertices: 3, grid: 10 };
const RADIANS_PER_BYTE = Math.PI / 128;
/** Light that comes from all sides falls on any one side with a quarter of its strength. */
export const SCATTERED_SHARE = 0.25;

/** A level's stored light, which a mixer writes to. */
export interface MixedLight {
  lightmaps: Uint8Array[];
  /** Four bytes a vertex. */
  vertexColors: Uint8Array;
  lightGrid: Uint8Array;
}

/** Sums a level's switched lights, each at its own strength, into a copy of its stored light. All start off. */
export class LightMixer {
  readonly mixed: MixedLight;
  /** What has changed. Whoever shows the light resets these. */
  readonly changed = { lightmaps: new Set<number>(), firstVertex: Infinity, lastVertex: -1 };
  readonly #switched: SwitchedLights;
  readonly #steps: Int32Array;
  readonly #sums: Record<Store, Int32Array>;

  constructor(bsp: Bsp, switched: SwitchedLights) {
    const { allOff, lights } = switched;
    const copy = (bytes: Uint8Array) => new Uint8Array(bytes);
    this.mixed = {
      lightmaps: bsp.lightmaps.map(copy),
      vertexColors: copy(bsp.vertices.colors),
      lightGrid: copy(bsp.lightGrid),
    };
    this.#switched = switched;
    this.#steps = new Int32Array(lights.length);
    this.#sums = byStore((store) => new Int32Array(allOff[store].indices.length * SUMS[store]));
    for (const store of STORES) {
      const { indices, bytes } = allOff[store];
      this.#add(store, { indices: indices.map((_, at) => at), bytes }, STEPS);
    }
  }

  /** `strength` is a factor on the light as it was baked. Tells whether that changed anything. */
  set(light: number, strength: number): boolean {
    const change = Math.round(strength * STEPS) - this.#steps[light];
    if (change === 0) return false;
    this.#steps[light] += change;
    for (const store of STORES) this.#add(store, this.#switched.lights[light].adds[store], change);
    return true;
  }

  #add(store: Store, { indices, bytes }: SparseLight, steps: number): void {
    const sums = this.#sums[store];
    const places = this.#switched.allOff[store].indices;
    const [byteCount, sumCount] = [STORE_BYTES[store], SUMS[store]];
    const channels = store === "grid" ? 6 : 3;
    for (let at = 0; at < indices.length; at++) {
      const [from, to] = [at * byteCount, indices[at] * sumCount];
      for (let channel = 0; channel < channels; channel++) sums[to + channel] += bytes[from + channel] * steps;
      const place = places[indices[at]];
      if (store === "texels") this.#writeTexel(place, sums, to);
      else if (store === "vertices") this.#writeVertex(place, sums, to);
      else {
        addDirection(sums, to + 6, bytes, from, steps);
        writeGridPoint(this.mixed.lightGrid, place * byteCount, sums, to);
      }
    }
  }

  #writeTexel(texel: number, sums: Int32Array, from: number): void {
    const lightmap = Math.floor(texel / TEXELS_PER_LIGHTMAP);
    this.changed.lightmaps.add(lightmap);
    const at = (texel % TEXELS_PER_LIGHTMAP) * 3;
    writeColor(this.mixed.lightmaps[lightmap], at, sums[from], sums[from + 1], sums[from + 2]);
  }

  #writeVertex(vertex: number, sums: Int32Array, from: number): void {
    const { changed } = this;
    changed.firstVertex = Math.min(changed.firstVertex, vertex);
    changed.lastVertex = Math.max(changed.lastVertex, vertex);
    writeColor(this.mixed.vertexColors, vertex * 4, sums[from], sums[from + 1], sums[from + 2]);
  }
}

/** One that is too bright keeps its hue. */
function writeColor(bytes: Uint8Array, at: number, red: number, green: number, blue: number): void {
  const scale = 255 / Math.max(255 * STEPS, red, green, blue);
  bytes[at] = red * scale + 0.5;
  bytes[at + 1] = green * scale + 0.5;
  bytes[at + 2] = blue * scale + 0.5;
}

function addDirection(sums: Int32Array, to: number, bytes: Uint8Array, from: number, steps: number): void {
  const weight = Math.max(bytes[from + 3], bytes[from + 4], bytes[from + 5]) * 16;
  const [fromZenith, bearing] = [bytes[from + 6] * RADIANS_PER_BYTE, bytes[from + 7] * RADIANS_PER_BYTE];
  sums[to] += Math.round(weight * Math.sin(fromZenith) * Math.cos(bearing)) * steps;
  sums[to + 1] += Math.round(weight * Math.sin(fromZenith) * Math.sin(bearing)) * steps;
  sums[to + 2] += Math.round(weight * Math.cos(fromZenith)) * steps;
  sums[to + 3] += weight * steps;
}

/** The format has one direction. Light is directed as far as its sources agree on it. */
function writeGridPoint(bytes: Uint8Array, at: number, sums: Int32Array, from: number): void {
  const [x, y, z] = [sums[from + 6], sums[from + 7], sums[from + 8]];
  const agreement = Math.min(1, Math.hypot(x, y, z) / (sums[from + 9] || 1));
  const scattered = (1 - agreement) * SCATTERED_SHARE;
  const [red, green, blue] = [sums[from + 3], sums[from + 4], sums[from + 5]];
  writeColor(
    bytes,
    at,
    sums[from] + red * scattered,
    sums[from + 1] + green * scattered,
    sums[from + 2] + blue * scattered,
  );
  writeColor(bytes, at + 3, red * agreement, green * agreement, blue * agreement);
  bytes[at + 6] = Math.round(Math.atan2(Math.hypot(x, y), z) / RADIANS_PER_BYTE);
  bytes[at + 7] = Math.round(Math.atan2(y, x) / RADIANS_PER_BYTE) & 255;
}
