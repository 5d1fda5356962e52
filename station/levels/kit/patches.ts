import { Quaternion, type Vector3 } from "three";
import { texturePath } from "./brushes.js";
import { type Direction, DIRECTIONS, type Point, vector, written } from "./space.js";

/** Rows of Bézier control points. The front is the way from row to row, crossed with the way along a row. */
export interface Patch {
  rows: Vector3[][];
  texture: string;
}

/** A place on the outline of a turned shape. */
export type Station = readonly [radius: number, along: number];

const UNITS_PER_TILE = 128;

/** The control points of a circle, clockwise. */
const CIRCLE = [
  [1, 0],
  [1, -1],
  [0, -1],
  [-1, -1],
  [-1, 0],
  [-1, 1],
  [0, 1],
  [1, 1],
  [1, 0],
];

function ring(middle: Vector3, heading: Vector3, across: Vector3, radius: number): Vector3[] {
  const third = heading.clone().cross(across);
  return CIRCLE.map(([x, y]) => {
    const spoke = across.clone().multiplyScalar(x).addScaledVector(third, y);
    return spoke.multiplyScalar(radius).add(middle);
  });
}

const squareTo = (heading: Vector3) => vector(heading.z === 0 ? DIRECTIONS.up : DIRECTIONS.east);
const halfway = (a: Vector3[], b: Vector3[]) => a.map((point, index) => point.clone().lerp(b[index], 0.5));

/** A turned surface. Two stations make a straight piece, and three a curve that leans to the second. */
export function lathe(base: Point, direction: Direction, outline: readonly Station[], texture: string): Patch {
  const heading = vector(DIRECTIONS[direction]);
  const rows = outline.map(([radius, along]) => {
    return ring(vector(base).addScaledVector(heading, along), heading, squareTo(heading), radius);
  });
  if (rows.length === 2) rows.splice(1, 0, halfway(rows[0], rows[1]));
  return { rows, texture };
}

/** A tube along a path of right angles, each rounded into an elbow. */
export function tube(path: readonly Point[], radius: number, texture: string, bend = radius * 2): Patch {
  const [start, ...corners] = path.map(vector);
  let heading = corners[0].clone().sub(start).normalize();
  const across = squareTo(heading);
  const rows = [ring(start, heading, across, radius)];
  const runTo = (point: Vector3) => {
    const last = rows[rows.length - 1];
    const end = ring(point, heading, across, radius);
    if (end[0].distanceTo(last[0]) > 0.01) rows.push(halfway(last, end), end);
    return end;
  };

  for (const [index, corner] of corners.slice(0, -1).entries()) {
    const onward = corners[index + 1].clone().sub(corner).normalize();
    const entry = runTo(corner.clone().addScaledVector(heading, -bend));
    across.applyQuaternion(new Quaternion().setFromUnitVectors(heading, onward)).round();
    const exit = ring(corner.clone().addScaledVector(onward, bend), onward, across, radius);
    const mitre = entry.map((point, spoke) => {
      return point.clone().addScaledVector(heading, exit[spoke].clone().sub(point).dot(heading));
    });
    rows.push(mitre, exit);
    heading = onward;
  }
  runTo(corners[corners.length - 1]);
  return { rows, texture };
}

/** A curve, drawn out along an offset. Its front is the inside of a curve that turns clockwise, looking along that. */
export function sheet(curve: readonly Point[], offset: Point, texture: string): Patch {
  const rows = curve.map((point) => [0, 0.5, 1].map((part) => vector(point).addScaledVector(vector(offset), part)));
  return { rows, texture };
}

export function writePatch({ rows, texture }: Patch): string {
  const alongRows = tiles(rows.map((row) => row[0]));
  const widest = rows.map(tiles).reduce((best, row) => (row[row.length - 1] > best[best.length - 1] ? row : best));
  // A whole number of tiles leaves no seam where a ring closes.
  const width = widest[widest.length - 1];
  const stretch = Math.max(1, Math.round(width)) / width;
  const lines = rows.map((row, i) => {
    const points = row.map((point, j) => `( ${written([...point, widest[j] * stretch, -alongRows[i]])} )`);
    return `( ${points.join(" ")} )`;
  });
  const size = `( ${rows.length} ${rows[0].length} 0 0 0 )`;
  return ["{", "patchDef2", "{", texturePath(texture), size, "(", ...lines, ")", "}", "}"].join("\n");
}

/** How far along a line each of its points is, in tiles of texture. */
function tiles(line: Vector3[]): number[] {
  let length = 0;
  return line.map((point, index) => {
    if (index > 0) length += point.distanceTo(line[index - 1]);
    return length / UNITS_PER_TILE;
  });
}
