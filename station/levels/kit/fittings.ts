import { block, type Brush, prism } from "./brushes.js";
import type { Keys, MapFile } from "./map-file.js";
import { lathe, type Patch, sheet, type Station, tube } from "./patches.js";
import {
  around,
  axisOf,
  type Box,
  type Direction,
  every,
  layer,
  type Point,
  type Span,
  step,
  through,
  withSpan,
} from "./space.js";

export const GLOW = {
  warm: [1, 0.72, 0.42],
  cool: [0.45, 0.78, 1],
  red: [1, 0.2, 0.12],
  green: [0.25, 1, 0.62],
} as const satisfies Record<string, Point>;

type Glow = keyof typeof GLOW;

/** A plate on a wall, a floor or a ceiling, with a picture on its front. */
export function panel(at: Point, facing: Direction, [width, height]: Span, picture: string, depth = 4): Brush {
  const axis = axisOf(facing);
  const square: Box = [around(at[0], width), around(at[1], axis === 2 ? height : width), around(at[2], height)];
  return block(...layer(withSpan(square, axis, around(at[axis], 0)), facing, depth), {
    rest: "steel",
    [facing]: picture,
  });
}

export function lamp(map: MapFile, at: Point, facing: Direction, glow: Glow, strength = 40, keys?: Keys): void {
  map.add(panel(at, facing, [16, 16], `lamp_${glow}`, 6));
  map.light(step(at, facing, 44), strength, GLOW[glow], keys);
}

/** A shaded lamp that hangs from a height. */
export function pendant(map: MapFile, at: Point, ceiling: number, strength: number): void {
  const [x, y, z] = at;
  map.add(block(around(x, 2), around(y, 2), [z + 14, ceiling], "steel"));
  map.add(
    dome(at, "up", 24, 16, "paint_teal"),
    disc(at, "down", 24, "steel"),
    panel(at, "down", [30, 30], "lamp_warm", 2),
  );
  map.light(step(at, "down", 24), strength, GLOW.warm);
}

export function disc(at: Point, facing: Direction, radius: number, texture: string): Patch {
  const rim: Station = [radius, 0];
  return lathe(at, facing, [rim, [0, 0]], texture);
}

export function dome(at: Point, facing: Direction, radius: number, height: number, texture: string): Patch {
  const rim: Station = [radius, 0];
  return lathe(at, facing, [rim, [radius, height], [0, height]], texture);
}

/** A cylinder with both ends closed. */
export function drum(at: Point, direction: Direction, radius: number, length: number, texture: string): Patch[] {
  const end = step(at, direction, length);
  const rim: Station = [radius, 0];
  return [
    lathe(at, direction, [[0, 0], rim], texture),
    tube([at, end], radius, texture),
    disc(end, direction, radius, texture),
  ];
}

/** A collar around a pipe or a tank. */
export function hoop(at: Point, direction: Direction, radius: number, texture = "steel", width = 12): Patch {
  const start: Station = [radius - 1, -width / 2];
  return lathe(at, direction, [start, [radius + width * 0.75, 0], [radius - 1, width / 2]], texture);
}

export function tank(at: Point, radius: number, height: number, paint: string): Patch[] {
  const top = step(at, "up", height);
  const hoops = [22, height / 2 + 8, height].map((rise) => hoop(step(at, "up", rise), "up", radius));
  const plinth = drum(at, "up", radius + 8, 16, "concrete_dark").slice(1);
  return [...plinth, tube([at, top], radius, paint), dome(top, "up", radius, radius / 2, paint), ...hoops];
}

/** A level handrail from one post to another, along X or Y. */
export function railing([x, y, floor]: Point, direction: "east" | "north", length: number): Brush[] {
  const axis = axisOf(direction);
  const start: Point = [x, y, floor];
  const run: Span = [start[axis] - 2, start[axis] + length + 2];
  const rail = (width: number, heights: Span) => withSpan([around(x, width), around(y, width), heights], axis, run);
  const bays = Math.ceil(length / 80);
  const posts = every(1, 0, bays).map((bay) => {
    const [postX, postY] = step(start, direction, Math.round((bay * length) / bays));
    return block(around(postX, 3), around(postY, 3), [floor, floor + 34], "steel");
  });
  return [
    ...posts,
    block(...rail(4, [floor + 34, floor + 37]), "paint_yellow"),
    block(...rail(2, [floor + 17, floor + 19]), "steel"),
    block(...rail(4, [floor, floor + 37]), "common/clip"),
  ];
}

export function crate([x, y, z]: Point, size = 48): Brush {
  return block(around(x, size), around(y, size), [z, z + size], "crate");
}

/** Rounds the top of an opening that runs east to west, and puts a moulding around each end. */
export function arch([[west, east], [south, north], [floor, top]]: Box, texture: string): (Brush | Patch)[] {
  const radius = (north - south) / 2;
  const middle = south + radius;
  const spandrels = [-1, 1].flatMap((side) => {
    const onCurve = (t: number): Point => [
      west,
      middle + side * radius * (1 - t * t),
      top - radius * (1 - t) * (1 - t),
    ];
    const corner: Point = [west, middle + side * radius, top];
    return every(0.25, 0, 0.75).map((t) =>
      prism([corner, onCurve(t), onCurve(t + 0.25)], [east - west, 0, 0], texture),
    );
  });
  return [...spandrels, ...[west, east].map((x) => rib(x, [south, north], [floor, top], 7, radius, "concrete"))];
}

/** A round bar that goes up one wall, over, and down the other. */
export function rib(
  x: number,
  [south, north]: Span,
  [floor, top]: Span,
  radius: number,
  bend: number,
  texture: string,
): Patch {
  const path: Point[] = [
    [x, south, floor],
    [x, south, top],
    [x, north, top],
    [x, north, floor],
  ];
  return tube(path, radius, texture, bend);
}

/** A ceiling with rounded shoulders, for a tunnel that runs east to west. */
export function vault([[west, east], [south, north], [, top]]: Box, rise: number, texture: string): Patch {
  const spring = top - rise;
  const middle = (south + north) / 2;
  const curve = through(
    [west, south, spring],
    [west, south, top],
    [west, middle, top],
    [west, north, top],
    [west, north, spring],
  );
  return sheet(curve, [east - west, 0, 0], texture);
}
