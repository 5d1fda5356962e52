import { Surface as Flags } from "../../../level/flags.js";
import { surfaceLook } from "../../formats/surface-look.js";
import type { LevelSource, Material } from "../source.js";
import { buildBvh, type Bvh } from "./bvh.js";
import { sharedFloats, sharedInts } from "./shared-arrays.js";
import { blocksLight } from "./solids.js";
import type { Surface } from "./surfaces.js";

/** All that casts a shadow, and what a ray finds there. The arrays are in the order of the tree's triangles. */
export interface Occluders {
  bvh: Bvh;
  /** The first sample of the triangle's chart, or the sample of a vertex, or `SKY` or `UNLIT`. */
  samples: Int32Array;
  /** Seven numbers each: the chart's width, then the place of each corner in it. */
  charts: Float32Array;
  /** 1 for a triangle of a patch that is drawn from the front only. Undefined if there is none. */
  curved: Int32Array | undefined;
}

export const SKY = -1;
const UNLIT = -2;

export function isSky({ surfaceFlags }: Material): boolean {
  return (surfaceFlags & Flags.sky) !== 0;
}

/** Only the world casts shadows: a door's would stay behind when it opens. */
export function collectOccluders(surfaces: readonly Surface[], { materials, entities }: LevelSource): Occluders {
  const corners: number[] = [];
  const samples: number[] = [];
  const charts: number[] = [];
  const curved = new Set<number>();
  for (const { face, inWorld, vertices, firstVertex, indices, chart, firstSample } of surfaces) {
    const material = materials[face.shader];
    if (!inWorld || !material.drawn || !(material.opaque || isSky(material))) continue;
    const isCurved = face.type === "patch" && surfaceLook(material, material.script).cull === "back";
    for (let first = 0; first < indices.length; first += 3) {
      if (isCurved) curved.add(samples.length);
      const sample = firstSample + (chart || face.type === "patch" ? 0 : indices[first]);
      samples.push(isSky(material) ? SKY : sample);
      charts.push(chart?.width ?? 0);
      for (let corner = first; corner < first + 3; corner++) {
        const at = firstVertex + indices[corner];
        corners.push(vertices.positions[at * 3], vertices.positions[at * 3 + 1], vertices.positions[at * 3 + 2]);
        charts.push(vertices.lightmapCoords[at * 2], vertices.lightmapCoords[at * 2 + 1]);
      }
    }
  }

  // Caulk has no faces, but is as solid as any wall.
  for (const brush of entities[0].brushes) {
    if (!blocksLight(materials[brush.material])) continue;
    for (const { material, polygon } of brush.sides) {
      if (materials[material].drawn) continue;
      const sky = isSky(materials[material]) || isSky(materials[brush.material]);
      for (let corner = 2; corner < polygon.length; corner++) {
        corners.push(...polygon[0], ...polygon[corner - 1], ...polygon[corner]);
        samples.push(sky ? SKY : UNLIT);
      }
    }
  }

  const bvh = buildBvh(corners);
  const sorted = {
    bvh,
    samples: sharedInts(samples.length),
    charts: sharedFloats(samples.length * 7),
    curved: curved.size > 0 ? sharedInts(samples.length) : undefined,
  };
  for (const [index, given] of bvh.order.entries()) {
    sorted.samples[index] = samples[given];
    if (curved.has(given)) sorted.curved![index] = 1;
    if (given * 7 >= charts.length) continue;
    for (let part = 0; part < 7; part++) sorted.charts[index * 7 + part] = charts[given * 7 + part];
  }
  return sorted;
}
