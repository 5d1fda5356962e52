import { block, type Brush, type Skin } from "./brushes.js";
import { ALL_SIDES, type Box, COMPASS, type Direction, layer, overlap, type Span, subtract } from "./space.js";

/** A box of air. Rooms that touch are open to each other. */
export interface Room extends Finish {
  box: Box;
}

interface Finish {
  walls: string;
  floor: string;
  ceiling: string;
}

const WALL_THICKNESS = 16;

export function room(x: Span, y: Span, z: Span, finish: Finish | string): Room {
  const box: Box = [x, y, z];
  return typeof finish === "string" ? { box, walls: finish, floor: finish, ceiling: finish } : { box, ...finish };
}

/** The brushes that seal rooms in. Each face takes its texture from the room that it looks into. */
export function shell(rooms: readonly Room[]): Brush[] {
  const air = rooms.map((room) => room.box);
  const slabs: Box[] = [];
  for (const box of air) {
    for (const side of ALL_SIDES) slabs.push(...subtract(layer(box, side, WALL_THICKNESS), [...air, ...slabs]));
  }
  return slabs.map((slab) => {
    const skin: Skin = { rest: "common/caulk" };
    for (const side of ALL_SIDES) {
      const room = rooms.find(({ box }) => overlap(box, layer(slab, side, 1)));
      if (room) skin[side] = surfaceOf(room, side);
    }
    return block(...slab, skin);
  });
}

function surfaceOf(room: Room, facing: Direction): string {
  if (facing === "up") return room.floor;
  return facing === "down" ? room.ceiling : room.walls;
}

/** A strip around a room's walls, such as a dado or a cornice. It stops at the openings. */
export function band(room: Room, heights: Span, depth: number, skin: Skin, openings: readonly Room[] = []): Brush[] {
  const course: Box = [room.box[0], room.box[1], heights];
  const gaps = openings.flatMap(({ box }) => COMPASS.map((side) => layer(box, side, depth)));
  const strips: Box[] = [];
  for (const side of COMPASS) {
    const doorways = gaps.filter((gap) => overlap(gap, layer(course, side, -1)));
    strips.push(...subtract(layer(course, side, -depth), [...doorways, ...strips]));
  }
  return strips.map((strip) => block(...strip, skin));
}
