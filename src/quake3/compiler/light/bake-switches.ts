// Bakes each light that switches or flickers apart from the rest, and packs the result into the level.
import { LIGHTMAP_SIDE } from "../../formats/bsp-layout.js";
import type { Bsp, BspEntity, BspVertices } from "../../formats/bsp.js";
import { lightGridLayout } from "../../formats/light-grid-layout.js";
import { LightMixer } from "../../formats/light-mixer.js";
import {
  byStore,
  placeCounts,
  type SparseLight,
  type Store,
  STORE_BYTES,
  SWITCHED_LIGHTS_PATH,
  TEXELS_PER_LIGHTMAP,
  writeSwitchedLights,
} from "../../formats/switched-lights.js";
import { tintVertices } from "../faces/pack-surfaces.js";
import type { Job } from "../job.js";
import type { Dialect } from "../source/dialect.js";
import { isLightClass } from "./light-keys.js";
import { mendColors } from "./mend.js";
import { Sample, sampleCount } from "./samples.js";
import type { Scene } from "./scene.js";
import { joinFloats, sharedInts } from "./shared-arrays.js";
import { nearestTexel, storeColor } from "./store.js";
import { SAMPLES_PER_PIECE } from "./surface-tasks.js";
import type { Surface } from "./surfaces.js";
import { Entry, type LitSamples, SWITCH_DIRECT_TASK, SWITCH_GATHER_TASK, SWITCH_GRID_TASK } from "./switch-tasks.js";
import { startsOff } from "./switches.js";

interface SwitchInput {
  scene: Scene;
  surfaces: readonly Surface[];
  samples: Float32Array;
  direct: Float32Array;
  /** The share of each channel that each sample gives back. Undefined where light does not bounce. */
  reflectance: Float32Array | undefined;
  /** With the colours that tint their light. */
  unlit: BspVertices;
  dialect: Dialect | undefined;
}

type Lists = Record<Store, SparseLight>;
/** Bytes by their place. */
type Places = Map<number, ArrayLike<number>>;

/** `bsp` has all other light. The result has the light that it starts with, and carries the switches as a packed file. */
export async function bakeSwitches(bsp: Bsp, input: SwitchInput, job: Job): Promise<Bsp> {
  const { scene, samples, direct, reflectance } = input;
  const { switches } = scene.lighting;
  const count = samples.length / Sample.size;
  const pieces = Math.ceil(count / SAMPLES_PER_PIECE);
  let entries = joinFloats(await job.run(SWITCH_DIRECT_TASK, { scene, samples, direct }, pieces, "Switched lights"));
  const lit: LitSamples | undefined = reflectance && { entries, starts: startsOf(entries, count), reflectance };
  if (lit)
    entries = joinFloats(await job.run(SWITCH_GATHER_TASK, { scene, samples, direct, lit }, pieces, "Their bounce"));
  const layout = lightGridLayout(bsp);
  const rows = layout.counts[1] * layout.counts[2];
  const points = joinFloats(await job.run(SWITCH_GRID_TASK, { scene, layout, lit }, rows, "Their grid"));

  const onSurfaces = bySwitch(entries, Entry.size, switches.length);
  const inGrid = bySwitch(points, Entry.gridSize, switches.length);
  const colors = new Float32Array(count * 3);
  const added = switches.map((_, index): Lists => {
    const grid: Places = new Map(inGrid[index].map((at) => [points[at], points.subarray(at + Entry.light)]));
    return { ...storeOnSurfaces(entries, onSurfaces[index], colors, input), grid: listOf(grid, "grid") };
  });

  const allOff = byStore((store) => storedAt(bsp, store, added));
  const lights = switches.map(({ name, origin, pattern, startsOn }, index) => {
    return { name, origin, pattern, startsOn, adds: added[index] };
  });
  const mixer = new LightMixer(bsp, { allOff, lights });
  for (const [index, { startsOn }] of lights.entries()) mixer.set(index, Number(startsOn));
  const { lightmaps, vertexColors, lightGrid } = mixer.mixed;

  // The level's own vertices are tinted later, once they are lit.
  for (const lists of added) tint(lists.vertices, (index) => allOff.vertices.indices[index], input.unlit);
  tint(allOff.vertices, (index) => index, input.unlit);
  return {
    ...bsp,
    entities: bsp.entities.map((keys) => withStartOff(keys, input.dialect)),
    lightmaps,
    lightGrid,
    vertices: { ...bsp.vertices, colors: vertexColors },
    packedFiles: new Map([[SWITCHED_LIGHTS_PATH, writeSwitchedLights({ allOff, lights })]]),
  };
}

/** A world does not know a map's dialect, so it needs Quake's flag spelt out. */
function withStartOff(keys: BspEntity, dialect: Dialect | undefined): BspEntity {
  if (!isLightClass(keys) || !startsOff(keys, dialect)) return keys;
  return Object.assign(Object.create(null) as BspEntity, keys, { startoff: "1" });
}

function startsOf(entries: Float32Array, samples: number): Int32Array {
  const starts = sharedInts(samples + 1);
  for (let at = 0; at < entries.length; at += Entry.size) starts[entries[at] + 1] += Entry.size;
  for (let sample = 0; sample < samples; sample++) starts[sample + 1] += starts[sample];
  return starts;
}

/** Where each switch's entries are. */
function bySwitch(entries: Float32Array, size: number, switches: number): number[][] {
  const own = Array.from({ length: switches }, (): number[] => []);
  for (let at = 0; at < entries.length; at += size) own[entries[at + Entry.switch]].push(at);
  return own;
}

/** One switch's light on texels and vertices. `colors` is room to work in, and is left black. */
function storeOnSurfaces(entries: Float32Array, own: readonly number[], colors: Float32Array, input: SwitchInput) {
  const { surfaces, direct } = input;
  const reached = new Set<Surface>();
  let next = 0;
  for (const at of own) {
    const sample = entries[at];
    colors.set(entries.subarray(at + Entry.light, at + Entry.size), sample * 3);
    while (sample >= surfaces[next].firstSample + sampleCount(surfaces[next])) next++;
    reached.add(surfaces[next]);
  }
  mendColors([...reached], direct, colors);

  const [texels, vertices]: Places[] = [new Map(), new Map()];
  const store = (places: Places, place: number, sample: number): void => {
    const bytes = new Uint8Array(3);
    storeColor(bytes, 0, colors, sample * 3, [0, 0, 0]);
    if (bytes[0] + bytes[1] + bytes[2] > 0) places.set(place, bytes);
  };
  for (const surface of reached) {
    const { face, chart, firstSample } = surface;
    for (let vertex = 0; vertex < face.vertexCount; vertex++) {
      store(vertices, face.firstVertex + vertex, firstSample + (chart ? nearestTexel(chart, vertex) : vertex));
    }
    for (let texel = 0; chart && texel < chart.width * chart.height; texel++) {
      const [x, y] = [chart.x + (texel % chart.width), chart.y + Math.floor(texel / chart.width)];
      store(texels, chart.page * TEXELS_PER_LIGHTMAP + y * LIGHTMAP_SIDE + x, firstSample + texel);
    }
    colors.fill(0, firstSample * 3, (firstSample + sampleCount(surface)) * 3);
  }
  return { texels: listOf(texels, "texels"), vertices: listOf(vertices, "vertices") };
}

function listOf(places: Places, store: Store): SparseLight {
  const size = STORE_BYTES[store];
  const indices = Uint32Array.from(places.keys()).sort();
  const bytes = new Uint8Array(indices.length * size);
  for (const [at, place] of indices.entries()) {
    const own = places.get(place)!;
    for (let byte = 0; byte < size; byte++) bytes[at * size + byte] = own[byte];
  }
  return { indices, bytes };
}

/** The level's light at each place that any switch reaches. The switches' indices become positions in the result. */
function storedAt(bsp: Bsp, store: Store, added: readonly Lists[]): SparseLight {
  const positions = new Uint32Array(placeCounts(bsp)[store]);
  for (const lists of added) for (const place of lists[store].indices) positions[place] = 1;
  const places: Places = new Map();
  for (let place = 0; place < positions.length; place++) {
    if (positions[place] === 0) continue;
    positions[place] = places.size;
    places.set(place, bytesFrom(bsp, store, place));
  }
  for (const lists of added) lists[store].indices = lists[store].indices.map((place) => positions[place]);
  return listOf(places, store);
}

function bytesFrom({ lightmaps, vertices, lightGrid }: Bsp, store: Store, place: number): Uint8Array {
  if (store === "grid") return lightGrid.subarray(place * STORE_BYTES.grid);
  if (store === "vertices") return vertices.colors.subarray(place * 4);
  return lightmaps[Math.floor(place / TEXELS_PER_LIGHTMAP)].subarray((place % TEXELS_PER_LIGHTMAP) * 3);
}

function tint({ indices, bytes }: SparseLight, vertexOf: (index: number) => number, unlit: BspVertices): void {
  const [light, tints] = [new Uint8Array(indices.length * 4), new Uint8Array(indices.length * 4)];
  for (const [at, index] of indices.entries()) {
    light.set(bytes.subarray(at * 3, at * 3 + 3), at * 4);
    tints.set(unlit.colors.subarray(vertexOf(index) * 4, vertexOf(index) * 4 + 3), at * 4);
  }
  const { colors } = tintVertices({ ...unlit, colors: light }, { ...unlit, colors: tints });
  for (const at of indices.keys()) bytes.set(colors.subarray(at * 4, at * 4 + 3), at * 3);
}
