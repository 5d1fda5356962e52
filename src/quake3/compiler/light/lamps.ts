import { parseNumber, parseTriple } from "../../../level/entity-keys.js";
import type { BspEntity, Triple } from "../../formats/bsp.js";
import { length, normalize, subtract } from "../../formats/triples.js";

/** A source of light at one place. All light is in the units that lightmaps store, where 64 shows a texture as it is. */
export interface Lamp {
  /** "point" fades with the square of the distance, "linear" by a fixed amount a unit; "glow" is a piece of a surface. */
  kind: "point" | "linear" | "glow";
  position: Triple;
  /** The largest of the three is 1. */
  color: Triple;
  /** Negative for a lamp that darkens. */
  power: number;
  /** What is added to the squared distance, so that nothing next to the lamp is endlessly bright. */
  softness: number;
  /** What a linear lamp loses in a unit. */
  fade: number;
  /** It is followed until it is this faint, as a share of the faintest light that a build follows. */
  share: number;
  /** Where a spot or a glow faces. */
  direction: Triple;
  /** The cosines at which a spot starts to fade and is gone. The second is -1 for a lamp that is no spot. */
  innerCone: number;
  outerCone: number;
}

/** What a `light` of 1 gives at one unit: fitted to the lightmaps of OpenArena's maps that come with a source. */
const POINT_POWER = 7500;
const POINT_SOFTNESS = 8 ** 2;
const DEFAULT_LIGHT = 300;
const DEFAULT_RADIUS = 64;
/** A spot fades out over this many units on each side of its `radius`. */
const PENUMBRA = 16;
const LINEAR_FLAG = 1;

/** A colour of any scale, as 0 to 1 or as 0 to 255, at full brightness. Black stands for none given. */
export function hueOf(color: Triple): Triple {
  const most = Math.max(...color);
  return most > 0 ? (color.map((channel) => Math.max(0, channel) / most) as Triple) : [1, 1, 1];
}

export function entityLamps(entities: readonly BspEntity[], warnLostTarget: (index: number) => void): Lamp[] {
  const targets = new Map(entities.toReversed().map((entity) => [entity.targetname, entity]));
  const lamps: Lamp[] = [];
  for (const [index, entity] of entities.entries()) {
    if (entity.classname?.toLowerCase() !== "light") continue;
    const strength = (parseNumber(entity._light ?? entity.light) || DEFAULT_LIGHT) * (parseNumber(entity.scale) || 1);
    const linear = (parseNumber(entity.spawnflags) & LINEAR_FLAG) !== 0;
    const lamp: Lamp = {
      kind: linear ? "linear" : "point",
      position: parseTriple(entity.origin),
      color: hueOf(parseTriple(entity._color ?? entity.color)),
      power: linear ? strength : strength * POINT_POWER,
      softness: POINT_SOFTNESS,
      fade: Math.abs(parseNumber(entity.fade)) || 1,
      share: 1,
      direction: [0, 0, 0],
      innerCone: -1,
      outerCone: -1,
    };
    const target = entity.target ? targets.get(entity.target) : undefined;
    if (target?.origin) aimSpot(lamp, parseTriple(target.origin), parseNumber(entity.radius));
    else if (entity.target) warnLostTarget(index);
    lamps.push(lamp);
  }
  return lamps;
}

/** `radius` is that of the pool of light at the target. */
function aimSpot(lamp: Lamp, target: Triple, given: number): void {
  const offset = subtract(target, lamp.position);
  const distance = length(offset);
  if (distance === 0) return;
  const radius = given > 0 ? given : DEFAULT_RADIUS;
  lamp.direction = normalize(offset);
  lamp.innerCone = distance / Math.hypot(distance, Math.max(0, radius - PENUMBRA));
  lamp.outerCone = distance / Math.hypot(distance, radius + PENUMBRA);
}
