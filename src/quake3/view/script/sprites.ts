import { Vector3 } from "three";
import type { ShaderSpec } from "../../formats/shader-spec.js";

export type SpriteKind = "autosprite" | "autosprite2";

/** Every four vertices are a quad. */
export interface SpriteVertices {
  positions: Float32Array;
  normals: Float32Array;
  textureCoords: Float32Array;
}

const SQUARE_COORDS = [0, 0, 1, 0, 1, 1, 0, 1];
/** The three ways to split four corners into two pairs. */
const PAIRINGS = [
  [0, 1, 2, 3],
  [0, 2, 1, 3],
  [0, 3, 1, 2],
];

export function spriteKindOf({ deforms }: ShaderSpec): SpriteKind | undefined {
  return deforms.map(({ type }) => type).find((type) => type === "autosprite" || type === "autosprite2");
}

/**
 * Folds each quad, in place, onto what it turns about: its middle, or its long axis. The length of a normal is then
 * how far the vertex shader unfolds it, in map units. Returns the triangles to draw.
 */
export function foldSprites(kind: SpriteKind, vertices: SpriteVertices, mapUnitsPerUnit = 1): number[] {
  const indices: number[] = [];
  for (let first = 0; (first + 4) * 3 <= vertices.positions.length; first += 4) {
    const corners = [0, 1, 2, 3].map((corner) => new Vector3().fromArray(vertices.positions, (first + corner) * 3));
    const place = (corner: number, pivot: Vector3, reach: Vector3): void => {
      pivot.toArray(vertices.positions, (first + corner) * 3);
      const normal = reach.clone().multiplyScalar(mapUnitsPerUnit);
      normal.toArray(vertices.normals, (first + corner) * 3);
    };
    const [a, b, c, d] = kind === "autosprite" ? foldToMiddle(corners, place) : foldToAxis(corners, place);
    if (kind === "autosprite") vertices.textureCoords.set(SQUARE_COORDS, first * 2);
    indices.push(first + a, first + b, first + c, first + a, first + c, first + d);
  }
  return indices;
}

type Place = (corner: number, pivot: Vector3, reach: Vector3) => void;

// Both return the corners in order around the quad.

function foldToMiddle(corners: Vector3[], place: Place): number[] {
  const middle = corners.reduce((sum, corner) => sum.addScaledVector(corner, 1 / 4), new Vector3());
  const reach = new Vector3(middle.distanceTo(corners[0]) * Math.SQRT1_2, 0, 0);
  for (const corner of corners.keys()) place(corner, middle, reach);
  return [0, 1, 2, 3];
}

function foldToAxis(corners: Vector3[], place: Place): number[] {
  const span = (from: number, to: number): Vector3 => corners[to].clone().sub(corners[from]);
  const widths = ([a, b, c, d]: number[]): number => span(a, b).length() + span(c, d).length();
  const [a, b, ...far] = PAIRINGS.toSorted((one, other) => widths(one) - widths(other))[0];
  const [c, d] = span(a, b).dot(span(far[0], far[1])) < 0 ? far : far.toReversed();
  const axis = span(a, d).add(span(b, c)).normalize();
  for (const [left, right] of [
    [a, b],
    [d, c],
  ]) {
    const pivot = corners[left].clone().lerp(corners[right], 0.5);
    const reach = axis.clone().multiplyScalar(span(left, right).length() / 2);
    place(left, pivot, reach);
    place(right, pivot, reach.negate());
  }
  return [a, b, c, d];
}
