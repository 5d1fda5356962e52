import { Vector3 } from "three";
import { ANGLE_DOWN, ANGLE_UP, DEGREE, type EntityKeys, parseNumber, parseTriple } from "../../level/entity-keys.js";
import type { Level, Spawn } from "../../level/level.js";
import { parsePoint } from "../../level/map-units.js";
import { placementOf } from "../entity-handle.js";
import { giveBrush } from "../place-state.js";
import type { Entity } from "../world.js";

/** Puts an entity where its keys say, and gives it its brushes. */
export function placeFromKeys(entity: Entity, keys: EntityKeys, warn: (code: string, problem: string) => void): void {
  const { body } = placementOf(entity).traits;
  const index = Number(/^\*(\d+)$/.exec(keys.model ?? "")?.[1]);
  if (index > 0) giveBrush(entity, index);
  else if (body && "brush" in body) warn("missing-brushes", "needs brushes, and has none.");
  // Brushes stand as they were drawn. Their `angle` is a direction to move in.
  else Object.assign(entity, anglesOf(keys));
  const position = parsePoint(keys.origin, entity.world.level.unit);
  const { shape, brush } = placementOf(entity);
  // Brushes that tumble do so about their middle, wherever their origin is.
  if (shape && brush) position.add(brush.bounds.getCenter(new Vector3()));
  entity.teleport(position);
}

/** Where the map puts each point with a `targetname`, and which way it looks. Classes that are not played count too. */
export function findPlaces(level: Level, name: string): (Spawn & { readonly pitch: number })[] {
  const wanted = name.toLowerCase();
  return level.entities
    .filter(({ targetname, model }) => targetname?.trim().toLowerCase() === wanted && !model?.startsWith("*"))
    .map((keys) => ({
      classname: keys.classname ?? "",
      position: parsePoint(keys.origin, level.unit),
      ...anglesOf(keys),
    }));
}

function anglesOf(keys: EntityKeys): Pick<Entity, "yaw" | "pitch" | "roll"> {
  const [down, around, roll] = parseTriple(keys.angles);
  const angle = keys.angle === undefined ? around : parseNumber(keys.angle);
  const isVertical = keys.angle !== undefined && (angle === ANGLE_UP || angle === ANGLE_DOWN);
  // A map's 0 looks along +X, a quarter turn to the right of -Z.
  const yaw = ((isVertical ? 0 : angle) - 90) * DEGREE;
  const pitch = isVertical ? (angle === ANGLE_UP ? 90 : -90) * DEGREE : 0 - down * DEGREE;
  return { yaw, pitch, roll: 0 - roll * DEGREE };
}
