import type { Vector3 } from "three";
import { Random } from "../../src/core/random.js";
import { buildFaces } from "../../src/quake3/compiler/faces/build-faces.js";
import type { Job } from "../../src/quake3/compiler/job.js";
import { readSource } from "../../src/quake3/compiler/source/read-source.js";
import { buildStructure } from "../../src/quake3/compiler/tree/build-structure.js";
import { buildVisibility } from "../../src/quake3/compiler/vis/build-visibility.js";
import type { Bsp, Triple } from "../../src/quake3/formats/bsp.js";
import { Contents } from "../../src/level/flags.js";
import { readMap } from "../../src/quake3/formats/map/read-map.js";
import { BspLevel } from "../../src/quake3/level/level.js";
import { toWorld } from "../../src/level/map-units.js";
import { TraceResult } from "../../src/level/trace-result.js";

const POINTS = 20_000;
/** A standing player's eye, above the spawn's origin. */
const EYE = toWorld(0, 0, 26);

/** The whole compiler but for its light. */
export async function compileUnlit(text: string, job: Job): Promise<BspLevel> {
  const source = await readSource(readMap(text, job.fileName), job);
  const structure = buildStructure(source, job);
  const visibility = structure.leak ? null : await buildVisibility(structure, job);
  return new BspLevel({ bsp: { ...buildFaces(source, structure), visibility }, path: job.fileName });
}

/**
 * Draws pairs of points until `count` have a clear line between them, and gives those that the PVS hides.
 * A line is clear if it meets no solid leaf, which lets it through detail and glass, or if traces find it so.
 * They go both ways, since one that starts within 1/8 unit of a sliver of solid passes through it (oacmpdm5).
 */
export function findHiddenPairs(level: BspLevel, count: number): [Triple, Triple][] {
  const random = new Random(level.path);
  const points = scatterPoints(level, random);
  const result = new TraceResult();
  const isOpen = (from: Vector3, to: Vector3): boolean => {
    level.traceRay(from, to, Contents.solid, result);
    return result.fraction === 1 && !result.startSolid;
  };
  const hidden: [Triple, Triple][] = [];
  for (let clear = 0; clear < count;) {
    const from = random.pick(points);
    const to = random.pick(points);
    if (from === to) continue;
    const tracesClear = (): boolean => isOpen(from.position, to.position) && isOpen(to.position, from.position);
    if (meetsSolidLeaf(level.bsp, from.point, to.point) && !tracesClear()) continue;
    clear++;
    if (!level.canSee(from.cluster, to.cluster)) hidden.push([from.point, to.point]);
  }
  return hidden;
}

/** Half are spread evenly through the level, and half evenly among its leaves, so that slivers are tried too. */
function scatterPoints(level: BspLevel, random: Random) {
  const leaves = level.bsp.leaves.filter(({ cluster }) => cluster >= 0);
  const points = [];
  while (points.length < POINTS) {
    const { min, max } = points.length < POINTS / 2 ? level.bsp.models[0] : random.pick(leaves);
    const point = min.map((least, axis) => random.float(least, max[axis])) as Triple;
    const position = toWorld(...point);
    const cluster = level.clusterAt(position);
    if (cluster >= 0) points.push({ point, position, cluster });
  }
  return points;
}

function meetsSolidLeaf({ nodes, leaves, planes }: Bsp, from: Triple, to: Triple): boolean {
  const meets = (node: number, start: number, end: number): boolean => {
    if (node < 0) return leaves[~node].cluster < 0;
    const { plane, front, back } = nodes[node];
    const at = plane * 4;
    const height = planes[at] * from[0] + planes[at + 1] * from[1] + planes[at + 2] * from[2] - planes[at + 3];
    const rise = planes[at] * to[0] + planes[at + 1] * to[1] + planes[at + 2] * to[2] - planes[at + 3] - height;
    const near = height + rise * start < 0 ? back : front;
    const far = height + rise * end < 0 ? back : front;
    if (near === far) return meets(near, start, end);
    return meets(near, start, -height / rise) || meets(far, -height / rise, end);
  };
  return meets(0, 0, 1);
}

/** For each spawn, the share of the world's triangles that are in leaves which its eye may see. */
export function drawnShares(level: BspLevel, spawns = level.spawns): number[] {
  const { leaves, leafFaces, faces } = level.bsp;
  const trianglesSeenFrom = (eye: number): number => {
    const seen = new Set<number>();
    for (const { cluster, firstLeafFace, leafFaceCount } of leaves) {
      if (!level.canSee(eye, cluster)) continue;
      for (const face of leafFaces.subarray(firstLeafFace, firstLeafFace + leafFaceCount)) seen.add(face);
    }
    let corners = 0;
    for (const face of seen) corners += level.patches.get(face)?.indices.length ?? faces[face].indexCount;
    return corners / 3;
  };
  const all = trianglesSeenFrom(-1);
  return spawns.map(({ position }) => trianglesSeenFrom(level.clusterAt(position.clone().add(EYE))) / all);
}
