// Reads a map's light entities, by the keys that the manuals of q3map2 and of ericw-tools describe.
import { GuffError } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { DEGREE, parseNumber, parseTriple } from "../../../level/entity-keys.js";
import type { BspEntity, Triple } from "../../formats/bsp.js";
import { shaderKey } from "../../formats/shader-script.js";
import { add, length, normalize, scale, subtract, tripleAt } from "../../formats/triples.js";
import type { Job } from "../job.js";
import type { LevelSource, SourceEntity } from "../source.js";
import { fullName } from "../source/textures.js";
import {
  type Convention,
  conventionOf,
  directionOf,
  mangleDirection,
  positive,
  slantOf,
  tintOf,
} from "./conventions.js";
import { spiral } from "./directions.js";
import { cutIntoPieces } from "./glow.js";
import { createLamp, type Lamp, type Sun } from "./lamps.js";
import { hasQuakeFalloff, isLightClass } from "./light-keys.js";
import type { Surface } from "./surfaces.js";
import { startsOff, type Switch, switchOf } from "./switches.js";

export interface EntityLights {
  lamps: Lamp[];
  /** Those that light the grid, and so models, but leave walls as they are. */
  gridLamps: Lamp[];
  suns: Sun[];
  /** The strength of the sky above the horizon, and below it. */
  domes: [upper: Triple, lower: Triple];
  /** Their lamps and suns are not among the others. */
  switches: Switch[];
}

const DEFAULT_LIGHT = 300;
/** What a Quake III `light` of 1 gives at one unit: fitted to the lightmaps of OpenArena's maps that come with a source. */
const POINT_POWER = 7500;
const POINT_SOFTNESS = 8 ** 2;
/** A Quake light that fades with the distance or its square has its stated strength this far away. */
const QUAKE_REACH = 128;
const QUAKE3_FLAGS = { linear: 1, noAngle: 2 };

const DEFAULT_RADIUS = 64;
/** A Quake III spot fades out over this many units on each side of its `radius`. */
const PENUMBRA = 16;
const DEFAULT_CONE = 40;
/** The share of a cone that is at full strength, where no key softens its rim. */
const SHARP_CONE = 0.95;
const DOWN: Triple = [0, 0, -1];

const DEFAULT_SAMPLES = 16;
const MOST_SAMPLES = 64;
const SURFACE_SPACING = 128;
const DEFAULT_SURFACE_OFFSET = 2;

export function entityLights(source: LevelSource, surfaces: readonly Surface[], job: Job): EntityLights {
  const world = source.entities[0].keys;
  const targets = new Map(source.entities.toReversed().map(({ keys }) => [keys.targetname, keys]));
  const lights: EntityLights = {
    lamps: [],
    gridLamps: [],
    suns: [],
    domes: [
      [0, 0, 0],
      [0, 0, 0],
    ],
    switches: [],
  };
  let lampCount = 0;
  for (const entity of source.entities.filter(shines)) {
    const { keys, line } = entity;
    const convention = conventionOf(world, usesQuakeKeys(keys) ? "quake" : source.dialect);
    const target = keys.target ? targets.get(keys.target)?.origin : undefined;
    if (keys.target && !target) {
      const message = `${job.fileName}:${line}: The light's target "${keys.target}" has no place, so it is ignored.`;
      job.warn({ code: "missing-light-target", message });
    }
    const toTarget = target ? subtract(parseTriple(target), parseTriple(keys.origin)) : undefined;
    const aim = toTarget && length(toTarget) > 0 ? toTarget : undefined;

    const { strength, color } = strengthOf(keys, convention);
    const light = scale(color, strength * convention.unit);
    const dome = [keys._sunlight2, keys._sunlight3].findIndex(positive);
    const isJunior = keys.classname?.toLowerCase() === "lightjunior";
    // Only light that adds to the rest can be kept apart from it.
    const isFixed = isJunior || dome >= 0 || strength < 0 || (convention.isQuake && parseNumber(keys.delay) === 4);
    if (isFixed && startsOff(keys, source.dialect)) continue;
    const { lamps, suns } = (isFixed ? undefined : switchOf(entity, source.dialect, lights.switches, job)) ?? lights;
    if (dome >= 0) {
      lights.domes[dome] = add(lights.domes[dome], light);
    } else if (isSun(keys)) {
      const direction = scale(aim ? normalize(aim) : (headingOf(keys) ?? DOWN), -1);
      const spread = (parseNumber(keys._deviance ?? keys.deviance) * DEGREE) / 2;
      suns.push({ direction, light, spread, slant: slantOf(keys, convention.slant) });
    } else {
      const fading = convention.isQuake ? quakeFading(keys, strength, convention) : quake3Fading(keys, strength);
      const lamp = createLamp({
        position: parseTriple(keys.origin),
        color,
        ...fading,
        ...spotOf(keys, aim, convention),
      });
      const copies = keys._surface ? spreadOver(lamp, keys, source, surfaces) : [lamp];
      for (const copy of copies) {
        const ball = scatter(copy, keys, job.draft);
        (isJunior ? lights.gridLamps : lamps).push(...ball);
        lampCount += ball.length;
        if (lampCount <= LIMITS.lamps) continue;
        throw new GuffError("map-too-large", `${job.fileName}:${line}: The lights make over ${LIMITS.lamps} lamps.`);
      }
    }
  }
  return lights;
}

function shines({ keys, brushes, patches }: SourceEntity): boolean {
  return isLightClass(keys) && brushes.length + patches.length === 0 && !positive(keys._nostaticlight);
}

/** These keys have no meaning but Quake's, so a light that has them is Quake's in any map. */
function usesQuakeKeys(keys: BspEntity): boolean {
  if (hasQuakeFalloff(keys) || positive(keys._sunlight2) || positive(keys._sunlight3)) return true;
  return isSun(keys) && !keys.target;
}

function isSun(keys: BspEntity): boolean {
  return positive(keys._sun) !== undefined || keys.classname?.toLowerCase() === "light_environment";
}

/** `_light` is a strength; or, as Half-Life has it, a colour and then perhaps a strength. */
function strengthOf(keys: BspEntity, convention: Convention): { strength: number; color: Triple } {
  const numbers = (keys._light || keys.light || "").trim().split(/\s+/).map(parseNumber);
  const ownColor = numbers.length >= 3 ? tripleAt(numbers, 0) : undefined;
  const stated = ownColor ? (numbers.at(3) ?? Math.max(...ownColor)) : numbers[0];
  const strength = (stated || DEFAULT_LIGHT) * (parseNumber(keys.scale) || 1);
  const color = ownColor ?? parseTriple(keys._color ?? keys.color);
  return { strength, color: tintOf(color, { isQuake: convention.isQuake && numbers.length !== 3 }) };
}

type Fading = Pick<Lamp, "falloff" | "power" | "slant"> & Partial<Lamp>;

function quake3Fading(keys: BspEntity, strength: number): Fading {
  const flags = parseNumber(keys.spawnflags);
  const slant = flags & QUAKE3_FLAGS.noAngle ? 0 : slantOf(keys, 1);
  if (flags & QUAKE3_FLAGS.linear) {
    return { falloff: "linear", power: strength, fade: Math.abs(parseNumber(keys.fade)) || 1, slant };
  }
  return { falloff: "square", power: strength * POINT_POWER, softness: POINT_SOFTNESS, slant };
}

/** `delay` picks the curve, and `wait` is a factor on distance. */
function quakeFading(keys: BspEntity, strength: number, convention: Convention): Fading {
  const power = strength * convention.unit;
  const slant = slantOf(keys, convention.slant);
  const haste = (positive(keys.wait) ?? 1) * convention.distanceScale;
  const reach = QUAKE_REACH / haste;
  switch (parseNumber(keys.delay)) {
    case 1:
      return { falloff: "inverse", power: power * reach, setback: 1, slant };
    case 2:
      return { falloff: "square", power: power * reach ** 2, softness: POINT_SOFTNESS, slant };
    case 3:
      return { falloff: "linear", power, slant };
    case 4:
      return { falloff: "least", power, slant: 0 };
    case 5:
      return { falloff: "square", power: power * reach ** 2, setback: reach, slant };
    default: {
      const end = positive(keys._falloff);
      return { falloff: "linear", power, fade: end ? Math.abs(power) / end : haste * convention.unit, slant };
    }
  }
}

/** Where a light without a target points. Half-Life's spots and suns have a `pitch` of their own. */
function headingOf(keys: BspEntity): Triple | undefined {
  if (keys.mangle) return mangleDirection(keys.mangle);
  if (!/^light_(spot|environment)$/i.test(keys.classname ?? "") || !(keys.angles || keys.pitch)) return undefined;
  const [pitch, yaw] = parseTriple(keys.angles);
  return directionOf(yaw || parseNumber(keys.angle), parseNumber(keys.pitch) || pitch);
}

function spotOf(keys: BspEntity, aim: Triple | undefined, { isQuake }: Convention): Partial<Lamp> {
  if (aim && (!isQuake || keys.radius)) {
    // The radius is that of the pool of light at the target.
    const distance = length(aim);
    const radius = positive(keys.radius) ?? DEFAULT_RADIUS;
    const innerCone = distance / Math.hypot(distance, Math.max(0, radius - PENUMBRA));
    return { direction: normalize(aim), innerCone, outerCone: distance / Math.hypot(distance, radius + PENUMBRA) };
  }
  const direction = aim ? normalize(aim) : (headingOf(keys) ?? (positive(keys._surface_spotlight) && DOWN));
  if (!direction) return {};
  // Quake's angles are across the whole cone, and Half-Life's from its middle to its rim.
  const outer = Math.min(180, positive(keys._cone2) ?? (positive(keys.angle) ?? DEFAULT_CONE) / 2);
  const inner = Math.min(outer * SHARP_CONE, positive(keys._cone) ?? (positive(keys._softangle) ?? Infinity) / 2);
  return { direction, innerCone: Math.cos(inner * DEGREE), outerCone: Math.cos(outer * DEGREE) };
}

/** A light with `_surface` is a pattern, which is copied over the faces of that texture. */
function spreadOver(lamp: Lamp, keys: BspEntity, { materials }: LevelSource, surfaces: readonly Surface[]): Lamp[] {
  const keyOf = (name: string) => shaderKey(name).replace("*", "#");
  const wanted = keyOf(fullName(keys._surface ?? ""));
  const matches = materials.map(({ name }) => keyOf(name) === wanted);
  const offset = keys._surface_offset === undefined ? DEFAULT_SURFACE_OFFSET : parseNumber(keys._surface_offset);
  const lit = surfaces.filter(({ face }) => matches[face.shader]);
  return cutIntoPieces(lit, () => SURFACE_SPACING).map(({ centre, normal }) => ({
    ...lamp,
    position: add(centre, scale(normal, offset)),
    direction: positive(keys._surface_spotlight) ? normal : lamp.direction,
  }));
}

/** `_deviance` splits a lamp into a ball of fainter ones, for softer shadows. */
function scatter(lamp: Lamp, keys: BspEntity, draft: boolean): Lamp[] {
  const radius = positive(keys._deviance);
  if (!radius || draft || lamp.falloff === "least") return [lamp];
  const count = Math.min(MOST_SAMPLES, Math.ceil(positive(keys._samples) ?? DEFAULT_SAMPLES));
  const directions = spiral(count, "sphere");
  return Array.from({ length: count }, (_, index) => ({
    ...lamp,
    position: add(lamp.position, scale(tripleAt(directions, index), count > 1 ? radius : 0)),
    power: lamp.power / count,
    fade: lamp.fade / count,
    share: 1 / count,
  }));
}
