import type { Triple } from "../../src/quake3/formats/bsp.js";
import { type Box, mapText } from "../../test/support/compile.js";

const PITCH = 384;
const WALL = 16;
const HEIGHT = 192;
const DOOR_WIDTH = 96;
const DOOR_HEIGHT = 128;

/**
 * A sealed grid of lit rooms, joined by doorways that do not line up, with exactly `brushCount` brushes. `edit` moves the
 * first room's first crate by that many units.
 */
export function roomsMap(brushCount: number, edit = 0): string {
  // Floor, ceiling and walls take eight brushes a room, which leaves about four for crates.
  const side = Math.floor(Math.sqrt(brushCount / 12));
  const rooms = Array.from({ length: side * side }, (_, index) => ({
    column: index % side,
    row: Math.floor(index / side),
  }));
  const far = side * PITCH;
  const brushes: Box[] = [
    { min: [far, 0, 0], max: [far + WALL, far + WALL, HEIGHT] },
    { min: [0, far, 0], max: [far, far + WALL, HEIGHT] },
  ];
  for (const { column, row } of rooms) {
    const [x, y] = [column * PITCH, row * PITCH];
    brushes.push(
      { min: [x, y, -WALL], max: [x + PITCH, y + PITCH, 0] },
      { min: [x, y, HEIGHT], max: [x + PITCH, y + PITCH, HEIGHT + WALL] },
      ...wall([x, y, 0], 0, row > 0 ? 48 + ((row * 2 + column) % 3) * 96 : undefined),
      ...wall([x, y, 0], 1, column > 0 ? 48 + ((row + column) % 3) * 96 : undefined),
    );
  }
  for (let crate = 0; brushes.length < brushCount; crate++) {
    const { column, row } = rooms[crate % rooms.length];
    const place = Math.floor(crate / rooms.length);
    const x = column * PITCH + 80 + (place % 4) * 64 + (crate === 0 ? edit : 0);
    const y = row * PITCH + 80 + Math.floor(place / 4) * 64;
    brushes.push({ min: [x, y, 0], max: [x + 40, y + 40, 24 + place * 8], detail: place % 2 === 1 });
  }
  const lights = rooms.map(({ column, row }) => ({
    classname: "light",
    origin: `${(column + 0.5) * PITCH} ${(row + 0.5) * PITCH} ${HEIGHT - 32}`,
    light: "300",
  }));
  return mapText({ brushes, entities: [{ classname: "info_player_deathmatch", origin: "192 320 32" }, ...lights] });
}

/** A wall from a corner along an axis, with a doorway that starts at `door`. */
function wall(corner: Triple, axis: number, door: number | undefined): Box[] {
  const piece = (start: number, end: number, bottom: number): Box => ({
    min: corner.with(axis, corner[axis] + start).with(2, bottom) as Triple,
    max: [corner[0] + WALL, corner[1] + WALL, HEIGHT].with(axis, corner[axis] + end) as Triple,
  });
  if (door === undefined) return [piece(0, PITCH, 0)];
  return [piece(0, door, 0), piece(door, door + DOOR_WIDTH, DOOR_HEIGHT), piece(door + DOOR_WIDTH, PITCH, 0)];
}
