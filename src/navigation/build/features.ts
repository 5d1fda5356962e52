/** Reads what a map's brush entities mean to a walker, from their keys and as the stock entities play them. */
import { Box3, Vector3 } from "three";
import {
  Contents,
  type EntityKeys,
  exact,
  type Level,
  type LevelModel,
  MAP_UNIT,
  parseNumber,
  parsePoint,
  parseTriple,
} from "../../world/public.js";

/** A brush entity. */
export interface Feature {
  /** The index of its brush model. */
  readonly model: number;
  readonly shape: LevelModel;
  /** Its position as the level starts, and its box there. */
  readonly position: Vector3;
  readonly bounds: Box3;
}

/** It is solid, and may open or go. */
export interface Gate extends Feature {
  /** Where it is in the way, which for a door that starts open is not where it starts. */
  readonly shut: Vector3;
  /** How far it lifts a rider; below 0 if it sinks. */
  readonly rise: number;
  readonly seconds: number;
  readonly isLift: boolean;
}

/** A pad or a teleporter. */
export interface Thrower extends Feature {
  readonly kind: "pad" | "teleporter";
  /** The top of the throw, or the exit. */
  readonly target: Vector3 | undefined;
  /** That of a pad with no target, or that with which one leaves a teleporter. */
  readonly velocity: Vector3;
}

export interface Hazard extends Feature {
  /** Whether a wire may turn it on or off. */
  readonly isSwitched: boolean;
}

export interface Features {
  readonly walls: Feature[];
  readonly gates: Gate[];
  readonly throwers: Thrower[];
  readonly hazards: Hazard[];
}

/** These never stand still, or stop nobody. */
const PASSED_OVER = /^(trigger_.*|func_(train|rotating|bobbing|pendulum|illusionary))$/;
const EXIT_SPEED = 400 * MAP_UNIT;
/** A destination that stands on the floor marks the feet, and the body arrives this much higher. */
const DESTINATION_RISE = 27 * MAP_UNIT;
const LEGS = new Box3(new Vector3(0, -23 * MAP_UNIT, 0), new Vector3());
const DEGREE = Math.PI / 180;

export function featuresOf(level: Level): Features {
  const features: Features = { walls: [], gates: [], throwers: [], hazards: [] };
  const { unit = MAP_UNIT } = level;
  const named = new Map(level.entities.toReversed().map((keys) => [keys.targetname?.trim().toLowerCase(), keys]));
  for (const keys of level.entities) {
    const model = Number(/^\*(\d+)$/.exec(keys.model ?? "")?.[1]);
    if (!(model > 0 && model < level.modelCount)) continue;
    const feature = placed(model, level.model(model), parsePoint(keys.origin, unit));
    const classname = keys.classname?.toLowerCase() ?? "";
    const target = keys.target ? named.get(keys.target.trim().toLowerCase()) : undefined;
    const isFlagged = (parseNumber(keys.spawnflags) & 1) !== 0;

    if (classname === "trigger_push") {
      const velocity = directionOf(keys).multiplyScalar(lengthOf(keys.speed, unit, 1000));
      features.throwers.push({ ...feature, kind: "pad", target: target && parsePoint(target.origin, unit), velocity });
    } else if (classname === "trigger_teleport") {
      if (!target || isFlagged) continue;
      const velocity = directionOf(target).setY(0).multiplyScalar(EXIT_SPEED);
      features.throwers.push({ ...feature, kind: "teleporter", target: exitOf(level, target), velocity });
    } else if (classname === "trigger_hurt") {
      features.hazards.push({ ...feature, isSwitched: isFlagged || Boolean(keys.targetname) });
    } else if (classname.startsWith("trigger_") && target?.classname === "target_kill") {
      features.hazards.push({ ...feature, isSwitched: false });
    } else if (classname === "func_plat") {
      features.gates.push(liftOf(feature, keys, unit));
    } else if (classname === "func_door") {
      features.gates.push(doorOf(feature, keys, unit, isFlagged));
    } else if (classname === "func_button" || isFixedWall(classname, keys)) {
      features.walls.push(feature);
    } else if (
      !PASSED_OVER.test(classname) &&
      feature.shape.triangles(Contents.solid | Contents.playerClip).indices.length > 0
    ) {
      features.gates.push({ ...feature, shut: feature.position, rise: 0, seconds: 0, isLift: false });
    }
  }
  return features;
}

function placed(model: number, shape: LevelModel, position: Vector3): Feature {
  return { model, shape, position, bounds: shape.bounds.clone().translate(position) };
}

/** Nothing can take away a wall that has no name, unless it is for other game modes. */
function isFixedWall(classname: string, { targetname, notfree, gametype }: EntityKeys): boolean {
  return (classname === "func_static" || classname === "func_wall") && !targetname && !notfree && !gametype;
}

function liftOf({ model, shape, position, bounds }: Feature, keys: EntityKeys, unit: number): Gate {
  const rise = lengthOf(keys.height, unit, 0) || bounds.max.y - bounds.min.y - lipOf(keys, unit);
  const bottom = position.clone().setY(position.y - rise);
  return {
    ...placed(model, shape, bottom),
    shut: bottom,
    rise,
    seconds: rise / lengthOf(keys.speed, unit, 200),
    isLift: true,
  };
}

function doorOf(
  { model, shape, position, bounds }: Feature,
  keys: EntityKeys,
  unit: number,
  startsOpen: boolean,
): Gate {
  const way = directionOf(keys);
  const size = bounds.getSize(new Vector3());
  const length = Math.abs(way.x) * size.x + Math.abs(way.y) * size.y + Math.abs(way.z) * size.z - lipOf(keys, unit);
  const rest = startsOpen ? position.clone().addScaledVector(way, length) : position;
  const rise = Math.abs(way.y) === 1 ? way.y * (startsOpen ? -length : length) : 0;
  return {
    ...placed(model, shape, rest),
    shut: position,
    rise,
    seconds: length / lengthOf(keys.speed, unit, 400),
    isLift: false,
  };
}

function exitOf(level: Level, keys: EntityKeys): Vector3 {
  const exit = parsePoint(keys.origin, level.unit);
  const marksFeet = keys.classname === "info_teleport_destination" && level.traceBox(exit, exit, LEGS).startSolid;
  return exit.setY(exit.y + MAP_UNIT + (marksFeet ? DESTINATION_RISE : 0));
}

/** The stock entities' defaults are in map units, whatever the level's own unit. */
function lengthOf(text: string | undefined, unit: number, fallback: number): number {
  return parseNumber(text) * unit || fallback * MAP_UNIT;
}

function lipOf({ lip }: EntityKeys, unit: number): number {
  return lip === undefined ? 8 * MAP_UNIT : parseNumber(lip) * unit;
}

function directionOf({ angle, angles }: EntityKeys): Vector3 {
  const [pitch, around] = parseTriple(angles);
  const yaw = around || parseNumber(angle);
  if (yaw === -1 || yaw === -2) return new Vector3(0, yaw === -1 ? 1 : -1, 0);
  const level = exact.cos(pitch * DEGREE);
  return new Vector3(level * exact.cos(yaw * DEGREE), -exact.sin(pitch * DEGREE), -level * exact.sin(yaw * DEGREE));
}
