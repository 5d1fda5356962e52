// What both levels are built of. All of it is brushes, which TrenchBroom can edit.
import { block, type Brush, prism, type Skin } from "../../station/levels/kit/brushes.js";
import type { MapFile } from "../../station/levels/kit/map-file.js";
import { around, every, type Point, type Span, vector } from "../../station/levels/kit/space.js";

export const SIDES = [-1, 1];

/** A span on one side of the middle, from its distances. */
export const beside = (side: number, near: number, far: number): Span => (side > 0 ? [near, far] : [-far, -near]);

function between(bottom: Point[], top: Point[], skin: Skin): Brush {
  const [low, high] = [bottom, top].map((outline) => outline.map(vector));
  const sides = low.map((corner, index) => {
    const next = (index + 1) % low.length;
    return [corner, low[next], high[next], high[index]];
  });
  return { faces: [low, high, ...sides], skin };
}

/** A block whose sides lean in by `inset`, or out if that is negative. */
export function tapered(x: Span, y: Span, [bottom, top]: Span, inset: number, skin: Skin): Brush {
  const outline = (by: number, z: number): Point[] => [
    [x[0] + by, y[0] + by, z],
    [x[1] - by, y[0] + by, z],
    [x[1] - by, y[1] - by, z],
    [x[0] + by, y[1] - by, z],
  ];
  return between(outline(0, bottom), outline(inset, top), skin);
}

/** An upright with eight sides, and a radius for each end. */
export function drum(x: number, y: number, heights: Span, radii: Span, skin: Skin): Brush {
  const [bottom, top] = radii.map((radius, end) => {
    const short = Math.round(radius * 0.42);
    const across = [radius, short, -short, -radius, -radius, -short, short, radius];
    return across.map((_, corner): Point => [x + across[corner], y + across[(corner + 6) % 8], heights[end]]);
  });
  return between(bottom, top, skin);
}

export function column(x: number, y: number, [floor, top]: Span, radius: number, stone: string): Brush[] {
  const width = 2 * radius + 16;
  return [
    block(around(x, width), around(y, width), [floor, floor + 12], stone),
    drum(x, y, [floor + 12, top - 64], [radius, radius], stone),
    drum(x, y, [top - 64, top - 32], [radius + 2, radius + 2], { rest: "frieze", down: "gold", up: "gold" }),
    drum(x, y, [top - 32, top - 8], [radius, radius + 8], stone),
    block(around(x, width), around(y, width), [top - 8, top], stone),
  ];
}

/** The wall over a round arch, which springs from the first height. The wall runs along X or Y. */
export function arch(along: "x" | "y", opening: Span, wall: Span, [spring, top]: Span, skin: Skin): Brush[] {
  const radius = (opening[1] - opening[0]) / 2;
  const at = (place: number, z: number): Point => (along === "x" ? [place, wall[0], z] : [wall[0], place, z]);
  const onCurve = (part: number): Span => [
    Math.round(opening[0] + radius * (1 - Math.cos(Math.PI * part))),
    Math.round(spring + radius * Math.sin(Math.PI * part)),
  ];
  const depth = wall[1] - wall[0];
  return every(1 / 8, 0, 7 / 8).map((part) => {
    const [from, to] = [onCurve(part), onCurve(part + 1 / 8)];
    const outline = [at(...from), at(...to), at(to[0], top), at(from[0], top)];
    return prism(outline, along === "x" ? [0, depth, 0] : [depth, 0, 0], skin);
  });
}

export function obelisk([x, y, z]: Point, width: number, height: number): Brush[] {
  const [shoulder, tip] = [z + height, (width * 3) / 4];
  return [
    block(around(x, width + 16), around(y, width + 16), [z, z + 32], { rest: "frieze", up: "plaster" }),
    tapered(around(x, width), around(y, width), [z + 32, shoulder], width / 8, "plaster"),
    tapered(around(x, tip), around(y, tip), [shoulder, shoulder + tip], tip / 2 - 1, "gold"),
  ];
}

/** A sun with twelve rays, on a wall that faces south. */
export function sunDisc([x, y, z]: Point, radius: number, core: string): Brush[] {
  const at = (twelfth: number, reach: number): Point => {
    const angle = (twelfth * Math.PI) / 6;
    return [x + Math.round(reach * radius * Math.sin(angle)), y, z + Math.round(reach * radius * Math.cos(angle))];
  };
  const disc = (reach: number) => every(1, 0.5, 11.5).map((twelfth) => at(twelfth, reach));
  const rays = every(1, 0, 11).map((ray) => [
    at(ray - 0.42, 0.66),
    at(ray, 1.1 - 0.15 * (ray % 2)),
    at(ray + 0.42, 0.66),
  ]);
  return [
    prism(disc(0.6), [0, -8, 0], "gold"),
    prism(disc(0.44), [0, -12, 0], core),
    ...rays.map((ray) => prism(ray, [0, -6, 0], "gold")),
  ];
}

/** Steps that rise towards the north, eight units each. */
export function stairs(x: Span, south: number, height: number, skin: Skin): Brush[] {
  return every(8, 8, height).map((top) => block(x, [south + 2 * top - 16, south + 2 * top], [0, top], skin));
}

export function brazier(map: MapFile, [x, y, z]: Point, stone: string, strength: number): void {
  map.add(
    drum(x, y, [z, z + 32], [12, 7], stone),
    drum(x, y, [z + 32, z + 44], [8, 18], { rest: "gold", up: "lava_fall" }),
  );
  map.entity("env_effect", { origin: [x, y, z + 46], effect: "fire", scale: 0.6 });
  map.light([x, y, z + 84], strength, [1, 0.6, 0.28]);
}

/** Three in a row, and one on each gap. */
export function barrels(map: MapFile, [x, y, z]: Point, inRow = 3): void {
  for (const index of every(1, 0, inRow - 1)) {
    map.entity("barrel", { origin: [x + 30 * index, y, z + 18] });
    if (index > 0) map.entity("barrel", { origin: [x + 30 * index - 15, y, z + 54] });
  }
}

/** An enemy at the first of some corners, which it walks round. */
export function patrol(map: MapFile, classname: string, name: string, corners: Point[], keys = {}): void {
  map.entity(classname, { origin: corners[0], angle: 270, target: `${name}2`, ...keys });
  for (const [index, origin] of corners.entries()) {
    const target = `${name}${((index + 1) % corners.length) + 1}`;
    map.entity("path_corner", { targetname: `${name}${index + 1}`, origin, target });
  }
}

export function starts(map: MapFile, y: number): void {
  for (const [x, behind] of [
    [0, 0],
    [-52, 40],
    [52, 40],
    [0, 80],
  ]) {
    map.entity("info_player_start", { origin: [x, y - behind, 25], angle: 90 });
  }
}

/** Shows a line to all as the level begins. */
export function briefing(map: MapFile, [x, y, z]: Point, message: string): void {
  map.entity("trigger_always", { origin: [x, y, z], message, delay: 1 });
}
