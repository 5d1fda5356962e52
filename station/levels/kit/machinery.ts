import { block } from "./brushes.js";
import { drum } from "./fittings.js";
import type { MapFile } from "./map-file.js";
import { around, type Box, type Point, step, withSpan } from "./space.js";

const ANGLES = { east: 0, north: 90, west: 180, south: 270 };

interface Valve {
  name: string;
  label: string;
  /** The place on the pipe's axis where it sits. */
  on: Point;
  facing: keyof typeof ANGLES;
  wires: Record<string, string>;
}

/** A hand wheel, and the housing that it turns in. */
export function valve(map: MapFile, { name, label, on, facing, wires }: Valve): void {
  map.add(...drum(step(on, facing, -14), facing, 15, 28, "steel"));
  map.entity("station_valve", {
    targetname: name,
    label,
    origin: step(on, facing, 27),
    angle: ANGLES[facing],
    ...wires,
  });
}

/** A door that slides up, in the middle of a doorway that runs east to west. */
export function door(map: MapFile, doorway: Box, picture: string, keys: Record<string, string | number> = {}): void {
  const [west, east] = doorway[0];
  const leaf = block(...withSpan(doorway, 0, around((west + east) / 2, 12)), {
    rest: "hazard",
    east: picture,
    west: picture,
  });
  map.entity("func_door", { angle: -1, speed: 160, noise: "sounds/door.wav", ...keys }, leaf);
}

/** A sound that loops for as long as the level runs. */
export function ambience(map: MapFile, origin: Point, sound: string): void {
  map.entity("target_speaker", { origin, noise: `sounds/${sound}.wav`, spawnflags: 1 });
}

/** A line for the HUD. The one named "start" shows at once. */
export function objective(map: MapFile, name: string, origin: Point, text: string): void {
  map.entity("station_objective", { targetname: name, origin, text, spawnflags: name === "start" ? 1 : 0 });
}
