import { Vector3 } from "three";
import { ALL_SIDES, type Direction, DIRECTIONS, type Point, type Span, vector, written } from "./space.js";

/** One texture, or one for each side. A name with no folder is in `station/`. */
export type Skin = string | ({ rest: string } & Partial<Record<Direction, string>>);

/** A convex solid: the corners of each face. */
export interface Brush {
  faces: Vector3[][];
  skin: Skin;
}

const SCALE = 0.5;
const DETAIL_FLAG = 0x8000000;

/** The pictures that are stretched once over a face, and their sizes. All others tile. */
const FITTED: [name: RegExp, width: number, height: number][] = [
  [/^(door|picture_)/, 256, 256],
  [/^sign_/, 256, 64],
  [/^gauges$/, 256, 128],
  [/^(crate|screen|fan|vent)$/, 128, 128],
  [/^lamp_/, 64, 64],
];

export const texturePath = (name: string) => (name.includes("/") ? name : `station/${name}`);

/** A convex outline, drawn out along an offset. */
export function prism(outline: readonly Point[], offset: Point, skin: Skin): Brush {
  const near = outline.map(vector);
  const far = near.map((corner) => corner.clone().add(vector(offset)));
  const sides = near.map((_, index) => {
    const next = (index + 1) % near.length;
    return [near[index], near[next], far[next], far[index]];
  });
  return { faces: [near, far, ...sides], skin };
}

export function block([west, east]: Span, [south, north]: Span, [bottom, top]: Span, skin: Skin): Brush {
  const outline: Point[] = [
    [west, south, bottom],
    [east, south, bottom],
    [east, north, bottom],
    [west, north, bottom],
  ];
  return prism(outline, [0, 0, top - bottom], skin);
}

export function writeBrush({ faces, skin }: Brush, detail: boolean): string {
  const corners = faces.flat();
  const middle = corners.reduce((sum, corner) => sum.add(corner), new Vector3()).divideScalar(corners.length);
  const lines = faces.map((face) => {
    const [a, b, c] = face;
    const normal = a.clone().sub(b).cross(c.clone().sub(b));
    const facesOut = normal.dot(a.clone().sub(middle)) > 0;
    const side = nearestSide(facesOut ? normal : normal.negate());
    const texture = typeof skin === "string" ? skin : (skin[side] ?? skin.rest);
    const plane = (facesOut ? [a, b, c] : [c, b, a]).map((point) => `( ${written(point)} )`).join(" ");
    return `${plane} ${texturePath(texture)} ${alignment(texture, side, face)} ${detail ? DETAIL_FLAG : 0} 0 0`;
  });
  return ["{", ...lines, "}"].join("\n");
}

function nearestSide(normal: Vector3): Direction {
  const lean = (side: Direction) => normal.dot(vector(DIRECTIONS[side]));
  return ALL_SIDES.reduce((best, side) => (lean(side) > lean(best) ? side : best));
}

/** Valve 220's axes, shifts and scales, so that a picture reads rightly from the front. */
function alignment(texture: string, side: Direction, face: Vector3[]): string {
  const isFlat = side === "up" || side === "down";
  const down = vector(isFlat ? DIRECTIONS.south : DIRECTIONS.down);
  const right = vector(DIRECTIONS[side]).cross(down);
  const fitted = FITTED.find(([name]) => name.test(texture));
  const [u, v] = [right, down].map((axis, index) => {
    if (!fitted) return { axis: [...axis, 0], scale: SCALE };
    const reach = face.map((corner) => corner.dot(axis));
    const scale = (Math.max(...reach) - Math.min(...reach)) / fitted[index === 0 ? 1 : 2];
    return { axis: [...axis, -Math.min(...reach) / scale], scale };
  });
  return `[ ${written(u.axis)} ] [ ${written(v.axis)} ] 0 ${u.scale} ${v.scale}`;
}
