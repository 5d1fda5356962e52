import { Random } from "../../src/core/random.js";
import { buildFaces } from "../../src/quake3/compiler/faces/build-faces.js";
import { BoxIndex } from "../../src/quake3/compiler/faces/box-index.js";
import { boundsOf } from "../../src/quake3/compiler/polygon.js";
import type { LevelSource } from "../../src/quake3/compiler/source.js";
import { readSource } from "../../src/quake3/compiler/source/read-source.js";
import { buildStructure } from "../../src/quake3/compiler/tree/build-structure.js";
import type { Bsp, BspFace, BspLeaf, Triple } from "../../src/quake3/formats/bsp.js";
import { readMap } from "../../src/quake3/formats/map/read-map.js";
import { tessellatePatches } from "../../src/quake3/formats/patches.js";
import { add, cross, dot, length, scale, subtract, tripleAt } from "../../src/quake3/formats/triples.js";
import type { Files } from "../../src/toolkit/files/types.js";
import { createJob } from "./compile.js";

export interface Built {
  source: LevelSource;
  bsp: Bsp;
}

/** Compiles as far as the faces. */
export async function buildUnlit(text: string, files: Files): Promise<Built> {
  const job = createJob({ files });
  const source = await readSource(readMap(text, job.fileName), job);
  return { source, bsp: buildFaces(source, buildStructure(source, job)) };
}

export function trianglesOf({ vertices, indices }: Bsp, face: BspFace): Triple[][] {
  return Array.from({ length: face.indexCount / 3 }, (_, triangle) =>
    [0, 1, 2].map((at) =>
      tripleAt(vertices.positions, face.firstVertex + indices[face.firstIndex + triangle * 3 + at]),
    ),
  );
}

/** Negative if it is wound the wrong way. */
export function signedArea([a, b, c]: Triple[], normal: Triple): number {
  return dot(cross(subtract(c, a), subtract(b, a)), normal) / 2;
}

export function worldPolygons({ faces, models }: Bsp): BspFace[] {
  return faces.slice(0, models[0].faceCount).filter(({ type }) => type === "polygon");
}

export function leafAt({ nodes, leaves, planes }: Bsp, point: Triple): BspLeaf {
  let node = 0;
  while (node >= 0) {
    const at = nodes[node].plane * 4;
    const height = dot([planes[at], planes[at + 1], planes[at + 2]], point) - planes[at + 3];
    node = height >= 0 ? nodes[node].front : nodes[node].back;
  }
  return leaves[~node];
}

export function facesOfLeaf({ leafFaces }: Bsp, { firstLeafFace, leafFaceCount }: BspLeaf): number[] {
  return [...leafFaces.subarray(firstLeafFace, firstLeafFace + leafFaceCount)];
}

/** The corners that lie inside the outer edge of a face. Flat triangles draw nothing, so they are left out. */
export function findTJunctions(bsp: Bsp): Triple[] {
  const faces = worldPolygons(bsp).map((face) =>
    trianglesOf(bsp, face).filter((triangle) => signedArea(triangle, face.normal) > 1e-4),
  );
  const corners = [...new Map(faces.flat(2).map((corner) => [corner.join(), corner])).values()];
  const index = new BoxIndex(corners.map((corner) => ({ min: corner, max: corner })));
  return faces.flatMap((triangles) => {
    const edges = triangles.flatMap((triangle) => triangle.map((from, at) => [from, triangle[(at + 1) % 3]]));
    const names = new Set(edges.map((edge) => edge.join()));
    const own = new Set(triangles.flat().map((corner) => corner.join()));
    const outer = edges.filter(([from, to]) => !names.has([to, from].join()));
    return outer.flatMap(([from, to]) => {
      const nearby = index.near(boundsOf([from, to]), 0.01).map((at) => corners[at]);
      // Near the tip of a sliver, a corner of one long edge is as good as on the other.
      const isTip = (corner: Triple) => own.has(corner.join()) && !isInside(corner, from, to, 1e-5);
      return nearby.filter((corner) => isInside(corner, from, to, 0.01) && !isTip(corner));
    });
  });
}

function isInside(point: Triple, from: Triple, to: Triple, tolerance: number): boolean {
  const edge = subtract(to, from);
  const along = dot(subtract(point, from), edge) / length(edge);
  const apart = length(cross(subtract(point, from), edge)) / length(edge);
  return along > 0.01 && along < length(edge) - 0.01 && apart < tolerance;
}

/**
 * Casts short rays from open space at random places on the world's opaque, drawn brush sides. Each must meet the front
 * of exactly one opaque face, which a leaf on the ray's way lists.
 */
export function probeSides({ source, bsp }: Built, raysPerSide: number) {
  const { brushes } = source.entities[0];
  const isOpaque = (material: number) => source.materials[material].opaque;
  const solids = brushes.filter(({ sides }) => sides.every(({ material }) => isOpaque(material)));
  const index = new BoxIndex(solids);
  const isBuried = (point: Triple) =>
    index
      .near({ min: point, max: point }, 0.1)
      .some((at) => solids[at].sides.every(({ plane }) => dot(plane.normal, point) < plane.distance + 0.01));

  const random = new Random(5);
  const result = { rays: 0, holes: [] as Triple[], overlaps: [] as Triple[] };
  for (const { polygon, plane, material } of brushes.flatMap(({ sides }) => sides)) {
    if (!source.materials[material].drawn || !isOpaque(material)) continue;
    for (let ray = 0; ray < raysPerSide; ray++) {
      const weights = polygon.map(() => random.next() ** 3 + 0.01);
      const total = weights.reduce((sum, weight) => sum + weight);
      const target = polygon.map((corner, at) => scale(corner, weights[at] / total)).reduce(add);
      const path = [0.02, 0.07, 0.25].map((distance) => add(target, scale(plane.normal, distance)));
      const leaves = path.map((point) => leafAt(bsp, point));
      if (leaves.some(({ cluster }) => cluster < 0) || path.some(isBuried)) continue;
      const faces = [...new Set(leaves.flatMap((leaf) => facesOfLeaf(bsp, leaf)))].map((face) => bsp.faces[face]);
      const facing = faces.filter(({ shader, normal }) => isOpaque(shader) && dot(normal, plane.normal) > 0.9999);
      const countHits = (margin: number) => facing.filter((face) => isOnFace(bsp, face, target, margin)).length;
      result.rays++;
      if (countHits(0.1) === 0) result.holes.push(target);
      if (countHits(-0.25) > 1) result.overlaps.push(target);
    }
  }
  return result;
}

function isOnFace(bsp: Bsp, face: BspFace, point: Triple, margin: number): boolean {
  const height = dot(subtract(point, tripleAt(bsp.vertices.positions, face.firstVertex)), face.normal);
  if (Math.abs(height) > (margin > 0 ? 0.15 : 0.01)) return false;
  return trianglesOf(bsp, face).some((triangle) =>
    triangle.every((from, at) => {
      const to = triangle[(at + 1) % 3];
      return (2 * signedArea([from, to, point], face.normal)) / length(subtract(to, from)) >= -margin;
    }),
  );
}

/** The vertices of the world's patches that are in an open leaf which does not list them. */
export function findUnlistedPatchPoints(bsp: Bsp): Triple[] {
  const meshes = [...tessellatePatches(bsp)].filter(([face]) => face < bsp.models[0].faceCount);
  return meshes.flatMap(([face, { vertices }]) =>
    Array.from({ length: vertices.count }, (_, index) => tripleAt(vertices.positions, index)).filter((point) => {
      const leaf = leafAt(bsp, point);
      return leaf.cluster >= 0 && !facesOfLeaf(bsp, leaf).includes(face);
    }),
  );
}

/** A patch as a map spells it, from rows of control points. Its front is where they run rightwards and upwards. */
export function patchText(rows: Triple[][], texture = "test/wall"): string {
  const columns = rows[0].map((_, column) => rows.map((row, at) => `( ${row[column].join(" ")} ${column} ${at} )`));
  const lines = columns.map((points) => `( ${points.join(" ")} )\n`).join("");
  return `{\npatchDef2\n{\n${texture}\n( ${columns.length} ${rows.length} 0 0 0 )\n(\n${lines})\n}\n}\n`;
}
