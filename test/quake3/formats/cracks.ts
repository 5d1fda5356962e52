import type { Bsp, Triple } from "../../../src/quake3/formats/bsp.js";
import type { PatchMesh } from "../../../src/quake3/formats/patches.js";
import { add, dot, length, scale, subtract, tripleAt } from "../../../src/quake3/formats/triples.js";
import { boundsOf } from "../../support/level-builder/convex.js";

const ON_CURVE = 0.02;
const SAMPLES = 128;

/**
 * Measures, by geometry alone, every piece of a mesh's border that follows the true border of another patch: the gap
 * is how far the piece is from that patch's mesh.
 */
export function measureSeams(bsp: Bsp, meshes: Map<number, PatchMesh>): { faces: number[]; gap: number }[] {
  const borders = [...meshes].flatMap(([face, mesh]) => {
    const { firstVertex, patchWidth, patchHeight } = bsp.faces[face];
    const controls = bordersOf(bsp.vertices.positions.subarray(firstVertex * 3), patchWidth, patchHeight);
    return bordersOf(mesh.vertices.positions, mesh.width, mesh.height).map((drawn, side) => {
      return { face, drawn, curve: sampleCurve(controls[side]), ...boundsOf(controls[side]) };
    });
  });
  const seams = [];
  for (const own of borders) {
    for (const other of borders) {
      if (own === other || !overlap(own, other)) continue;
      const isOnCurve = own.drawn.map(
        (point) => overlap({ min: point, max: point }, other) && distanceToPath(point, other.curve) < ON_CURVE,
      );
      for (let at = 1; at < own.drawn.length; at++) {
        if (!isOnCurve[at - 1] || !isOnCurve[at]) continue;
        const ends = [own.drawn[at - 1], own.drawn[at]];
        const middle = scale(add(ends[0], ends[1]), 0.5);
        // Two borders may also just meet at both ends, as an arch and its chord do.
        const trueMiddle = nearestOnPath(middle, own.curve);
        if (distanceToPath(trueMiddle, other.curve) > ON_CURVE) continue;
        const gap = Math.max(...[...ends, middle].map((point) => distanceToPath(point, other.drawn)));
        seams.push({ faces: [own.face, other.face], gap });
      }
    }
  }
  return seams;
}

function overlap(a: { min: Triple; max: Triple }, b: { min: Triple; max: Triple }): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.min[axis] > b.max[axis] + ON_CURVE || b.min[axis] > a.max[axis] + ON_CURVE) return false;
  }
  return true;
}

function bordersOf(positions: Float32Array, width: number, height: number): Triple[][] {
  const line = (first: number, stride: number, count: number) =>
    Array.from({ length: count }, (_, at) => tripleAt(positions, first + at * stride));
  return [
    line(0, 1, width),
    line((height - 1) * width, 1, width),
    line(0, width, height),
    line(width - 1, width, height),
  ];
}

function sampleCurve(controls: Triple[]): Triple[] {
  const points = [controls[0]];
  for (let first = 0; first + 2 < controls.length; first += 2) {
    const [a, b, c] = controls.slice(first);
    const samples = distanceToPath(b, [a, c]) === 0 ? 1 : SAMPLES;
    for (let step = 1; step <= samples; step++) {
      const t = step / samples;
      points.push(add(add(scale(a, (1 - t) ** 2), scale(b, 2 * t * (1 - t))), scale(c, t * t)));
    }
  }
  return points;
}

function distanceToPath(point: Triple, path: Triple[]): number {
  return length(subtract(point, nearestOnPath(point, path)));
}

function nearestOnPath(point: Triple, path: Triple[]): Triple {
  let nearest = path[0];
  let least = Infinity;
  for (let at = 1; at < path.length; at++) {
    const step = subtract(path[at], path[at - 1]);
    const along = dot(subtract(point, path[at - 1]), step) / (dot(step, step) || 1);
    const candidate = add(path[at - 1], scale(step, Math.min(1, Math.max(0, along))));
    const distance = length(subtract(point, candidate));
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return nearest;
}
