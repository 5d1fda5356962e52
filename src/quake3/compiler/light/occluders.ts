import { parseTriple } from "../../../level/entity-keys.js";
import { FLUIDS, Surface as Flags } from "../../../level/flags.js";
import { surfaceLook } from "../../formats/surface-look.js";
import { add } from "../../formats/triples.js";
import type { LevelSource, Material } from "../source.js";
import { buildBvh, type Bvh } from "./bvh.js";
import type { Grates, Mask } from "./grates.js";
import { sharedFloats, sharedInts, shareFloats, shareInts } from "./shared-arrays.js";
import { blocksLight } from "./solids.js";
import type { Surface } from "./surfaces.js";

/** All that casts a shadow, and what a ray finds there. The arrays are by triangle. */
export interface Occluders {
  bvh: Bvh;
  /** The first sample of the triangle's chart, or the sample of a vertex, or `SKY` or `UNLIT`. */
  samples: Int32Array;
  /** Seven numbers each: the chart's width, then the place of each corner in it. */
  charts: Float32Array;
  /** Undefined if there are none. */
  curves: Curves | undefined;
  /** Undefined if no triangle has holes. */
  grates: Grates | undefined;
}

/** The patches that are drawn from the front only. */
export interface Curves {
  /** By triangle: 1 for one of theirs. */
  isCurved: Int32Array;
  /** Six numbers for each patch: its least corner, then its greatest. */
  boxes: Float32Array;
}

export const SKY = -1;
export const UNLIT = -2;

export function isSky({ surfaceFlags }: Material): boolean {
  return (surfaceFlags & Flags.sky) !== 0;
}

/** Only the world casts shadows unasked: a door's would stay behind when it opens. */
function castsShadow(material: Material, inWorld: boolean, mask: Mask | undefined): boolean {
  const asked = material.shading?.shadow;
  if (!material.drawn || !(asked ?? inWorld)) return false;
  if (material.opaque || isSky(material) || mask) return true;
  const isSeeThrough = material.contents & FLUIDS || material.surfaceFlags & (Flags.alphaShadow | Flags.lightFilter);
  return asked === true && !isSeeThrough;
}

/** `masks` is by material. */
export function collectOccluders(
  surfaces: readonly Surface[],
  source: LevelSource,
  masks: Grates["masks"],
  draft: boolean,
): Occluders {
  const { materials, entities } = source;
  const corners: number[] = [];
  const samples: number[] = [];
  const charts: number[] = [];
  const curved = new Set<number>();
  const curveBoxes: number[] = [];
  const holed = new Map<number, { material: number; coords: number[] }>();
  for (const { face, inWorld, vertices, firstVertex, indices, chart, firstSample } of surfaces) {
    const material = materials[face.shader];
    if (!castsShadow(material, inWorld, masks[face.shader])) continue;
    const isCurved = face.type === "patch" && surfaceLook(material, material.script).cull === "back";
    const firstCorner = corners.length;
    for (let first = 0; first < indices.length; first += 3) {
      if (isCurved) curved.add(samples.length);
      const grate = masks[face.shader] && { material: face.shader, coords: [] as number[] };
      if (grate) holed.set(samples.length, grate);
      const sample = firstSample + (chart || face.type === "patch" ? 0 : indices[first]);
      samples.push(isSky(material) ? SKY : sample);
      charts.push(chart?.width ?? 0);
      for (let corner = first; corner < first + 3; corner++) {
        const at = firstVertex + indices[corner];
        corners.push(vertices.positions[at * 3], vertices.positions[at * 3 + 1], vertices.positions[at * 3 + 2]);
        charts.push(vertices.lightmapCoords[at * 2], vertices.lightmapCoords[at * 2 + 1]);
        grate?.coords.push(vertices.textureCoords[at * 2], vertices.textureCoords[at * 2 + 1]);
      }
    }
    if (isCurved) curveBoxes.push(...boxAround(corners, firstCorner));
  }

  // Caulk has no faces, but is as solid as any wall.
  for (const [index, { keys, brushes }] of entities.entries()) {
    const origin = parseTriple(index === 0 ? undefined : keys.origin);
    for (const brush of brushes) {
      const filling = materials[brush.material];
      if (!blocksLight(filling) || !(index === 0 || filling.shading?.shadow)) continue;
      for (const side of brush.sides) {
        if (materials[side.material].drawn) continue;
        const polygon = side.polygon.map((corner) => add(corner, origin));
        for (let corner = 2; corner < polygon.length; corner++) {
          for (const [x, y, z] of [polygon[0], polygon[corner - 1], polygon[corner]]) corners.push(x, y, z);
          samples.push(isSky(materials[side.material]) || isSky(filling) ? SKY : UNLIT);
        }
      }
    }
  }

  const occluders = {
    bvh: buildBvh(corners, draft),
    samples: shareInts(samples),
    charts: sharedFloats(samples.length * 7),
    curves: curved.size > 0 ? { isCurved: sharedInts(samples.length), boxes: shareFloats(curveBoxes) } : undefined,
    grates: holed.size > 0 ? blankGrates(masks, samples.length) : undefined,
  };
  occluders.charts.set(charts);
  for (const triangle of curved) occluders.curves!.isCurved[triangle] = 1;
  for (const [triangle, { material, coords }] of holed) {
    occluders.grates!.materials[triangle] = material;
    occluders.grates!.coords.set(coords, triangle * 6);
  }
  return occluders;
}

function boxAround(corners: readonly number[], first: number): number[] {
  const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let at = first; at < corners.length; at++) {
    box[at % 3] = Math.min(box[at % 3], corners[at]);
    box[3 + (at % 3)] = Math.max(box[3 + (at % 3)], corners[at]);
  }
  return box;
}

/** No triangle has a mask yet: its index is that of a last, empty one. */
function blankGrates(masks: Grates["masks"], triangles: number): Grates {
  return {
    masks: [...masks, undefined],
    materials: sharedInts(triangles).fill(masks.length),
    coords: sharedFloats(triangles * 6),
  };
}
