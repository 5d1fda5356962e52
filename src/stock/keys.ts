import { Vector3 } from "three";
import { exact, MAP_UNIT, type Random, t, type Vec3 } from "../world/public.js";

export const DEGREE = Math.PI / 180;
/** The two values of an `angle` key that are no compass directions. */
const ANGLE_UP = -1;
const ANGLE_DOWN = -2;

/** More than anyone's health. */
export const DEADLY = 100_000;

/** Colours in the level editor. */
export const COLORS = {
  mover: [0, 128, 204],
  trigger: [128, 128, 128],
  target: [0, 179, 179],
  logic: [230, 179, 0],
  pickup: [77, 77, 255],
} as const;

/** A length or speed whose default mappers know in map units. List its key in `map.lengths`. */
export function length(units: number, doc: string) {
  return t.float({ default: units * MAP_UNIT, doc });
}

export function seconds(initial: number, doc: string) {
  return t.float({ default: initial, doc });
}

export const model2 = t.string({ doc: "A model to draw with its brushes" });

/** The keys that give a direction. List `angles` in `map.plain`. */
export const directionKeys = {
  angle: t.float({ doc: "Its direction, in degrees: 0 is east, 90 north, -1 up and -2 down" }),
  angles: t.vec3({ doc: "Pitch, yaw and roll in degrees, for a direction that is not level" }),
};

export function directionOf({ angle, angles }: { angle: number; angles: Vec3 }): Vector3 {
  const yaw = angles.y || angle;
  if (yaw === ANGLE_UP) return new Vector3(0, 1, 0);
  if (yaw === ANGLE_DOWN) return new Vector3(0, -1, 0);
  const level = cosine(angles.x);
  return new Vector3(level * cosine(yaw), 0 - cosine(angles.x - 90), 0 - level * cosine(yaw - 90));
}

/** Exactly zero at right angles, so that a door along an axis does not drift off it. */
function cosine(degrees: number): number {
  return Math.abs(degrees % 180) === 90 ? 0 : exact.cos(degrees * DEGREE);
}

/** `wait` seconds, give or take up to `random`. */
export function vary({ wait, random }: { wait: number; random: number }, generator: Random): number {
  return Math.max(0, random === 0 ? wait : wait + generator.float(-random, random));
}
