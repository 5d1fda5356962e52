import { DEGREE, parseNumber, parseTriple } from "../../../level/entity-keys.js";
import type { BspEntity, Triple } from "../../formats/bsp.js";
import { scale } from "../../formats/triples.js";
import type { Dialect } from "../source/dialect.js";

/** The stored light that shows a texture as it is. */
export const WHITE = 64;
/** The same in Quake, where light is first multiplied by the world's `_range`. */
const QUAKE_WHITE = 128;
const DEFAULT_RANGE = 0.5;
const QUAKE_SLANT = 0.5;

/** How the numbers of a light are read: as q3map2 does for Quake III, or as ericw-tools does for Quake. */
export interface Convention {
  isQuake: boolean;
  /** The stored light that a strength of 1 stands for. */
  unit: number;
  /** How much the angle at which light falls counts, from 0 to 1. */
  slant: number;
  /** A factor on all distances. */
  distanceScale: number;
}

export function conventionOf(world: BspEntity, dialect: Dialect | undefined): Convention {
  if (dialect !== "quake") return { isQuake: false, unit: 1, slant: 1, distanceScale: 1 };
  const unit = (positive(world._range) ?? DEFAULT_RANGE) * (WHITE / QUAKE_WHITE);
  return { isQuake: true, unit, slant: slantOf(world, QUAKE_SLANT), distanceScale: positive(world._dist) ?? 1 };
}

export function slantOf(entity: BspEntity, usual: number): number {
  const given = entity._anglescale ?? entity._anglesense;
  return given === undefined || parseNumber(given) < 0 ? usual : Math.min(1, parseNumber(given));
}

/** A key's number, if that is above 0. */
export function positive(value: string | undefined): number | undefined {
  return parseNumber(value) > 0 ? parseNumber(value) : undefined;
}

/** A colour of any scale, as 0 to 1 or as 0 to 255, at full brightness. Black stands for none given. */
export function hueOf(color: Triple): Triple {
  const most = Math.max(...color);
  return most > 0 ? (color.map((channel) => Math.max(0, channel) / most) as Triple) : [1, 1, 1];
}

/** A key's colour, from 0 to 1. In Quake a dark colour dims its light, and in Quake III only its hue counts. */
export function tintOf(color: Triple, { isQuake }: Pick<Convention, "isQuake">): Triple {
  const most = Math.max(...color);
  return scale(hueOf(color), isQuake && most > 0 ? Math.min(1, most > 1 ? most / 255 : most) : 1);
}

/** The direction of a bearing and a height, in degrees. */
export function directionOf(bearing: number, height: number): Triple {
  const level = Math.cos(height * DEGREE);
  return [Math.cos(bearing * DEGREE) * level, Math.sin(bearing * DEGREE) * level, Math.sin(height * DEGREE)];
}

/** A light's `mangle` is its yaw and then its pitch, which is -90 straight down. */
export function mangleDirection(mangle: string): Triple {
  const [yaw, pitch] = parseTriple(mangle);
  return directionOf(yaw, pitch);
}
