/** An entity's `movement`: its options, the walker's rules that follow from them, and a walker outside any world. */
import { Box3, Vector3 } from "three";
import type { Definition } from "../components/definition.js";
import { badDefinition, checkSpec } from "../components/types/options.js";
import { checkNumber, checkOptions, POSITIVE, quote, type Range, ZERO_OR_MORE } from "../core/checks.js";
import { GuffError, messageOf } from "../core/errors.js";
import { Contents } from "../level/flags.js";
import type { Level } from "../level/level.js";
import type { Tracer } from "../level/trace-result.js";
import { QUAKE_AIR_CONTROL, QUAKE_JUMP_SPEED, QUAKE_RULES, type WalkRules } from "../level/walker/rules.js";
import { Walker } from "../level/walker/walker.js";
import { type EntityTraits, traitsOfDefinition } from "./entity-traits.js";
import { exact } from "../core/exact.js";
import { readGravity } from "./map/gravity.js";
import type { MovementOptions } from "./movement-options.js";

const RANGES: Readonly<Record<keyof MovementOptions, Range>> = {
  speed: ZERO_OR_MORE,
  sprintSpeed: ZERO_OR_MORE,
  crouchSpeed: ZERO_OR_MORE,
  swimSpeed: ZERO_OR_MORE,
  climbSpeed: ZERO_OR_MORE,
  jumpHeight: ZERO_OR_MORE,
  airControl: { min: 0, max: 1 },
  stepHeight: ZERO_OR_MORE,
  maxSlope: { over: 0, max: 1.55 },
  width: POSITIVE,
  height: POSITIVE,
  crouchHeight: POSITIVE,
  eyeHeight: POSITIVE,
  coyoteTime: { min: 0, max: 1 },
  jumpBuffer: { min: 0, max: 1 },
  headBob: { min: 0, max: 0.25 },
  landingDip: { min: 0, max: 0.5 },
};

// A player is 56 map units tall and 40 crouching, with the eyes 6 and 4 below the top. Other bodies are in proportion.
const CROUCH_DROP = 16 / 56;
const STANDING_BROW = 6 / 56;
const CROUCHING_BROW = 4 / 40;

const knownRules = new WeakMap<EntityTraits, WalkRules>();

export function checkMovement(movement: MovementOptions, path: string): void {
  checkSpec(movement, Object.keys(RANGES), path);
  for (const [key, value] of Object.entries(movement) as [keyof MovementOptions, number | undefined][]) {
    try {
      if (value !== undefined) checkNumber(value, `${path}.${key}`, RANGES[key]);
    } catch (error) {
      throw badDefinition(messageOf(error) + (key === "maxSlope" ? " It is in radians." : ""));
    }
  }
}

/** The keys may come from several definitions, so this looks at the merged ones. */
export function checkProportions({ body, movement = {} }: EntityTraits, name: string): void {
  if (!body || !("box" in body)) return;
  const { height = body.box.max.y - body.box.min.y } = movement;
  for (const key of ["crouchHeight", "eyeHeight"] as const) {
    if ((movement[key] ?? 0) <= height) continue;
    throw badDefinition(`${name}.movement.${key} is ${movement[key]}, which is more than its height of ${height}.`);
  }
}

/** Undefined without a box. All entities of a definition share the result. */
export function rulesOf(traits: EntityTraits): WalkRules | undefined {
  const { body, movement = {} } = traits;
  if (!body || !("box" in body)) return undefined;
  const rules = knownRules.get(traits) ?? { ...measureBody(body.box, movement), ...readPace(movement) };
  knownRules.set(traits, rules);
  return rules;
}

/** The feet stay where the box has them, so that a walker of any height stands on a map's spawns. */
function measureBody(box: Box3, { width, height, crouchHeight, eyeHeight }: MovementOptions) {
  const standing = box.clone();
  const feet = box.min.y;
  if (width !== undefined) {
    standing.min.set(-width / 2, feet, -width / 2);
    standing.max.set(width / 2, box.max.y, width / 2);
  }
  if (height !== undefined) standing.max.y = feet + height;
  const tall = standing.max.y - feet;
  const crouching = standing.clone();
  crouching.max.y = crouchHeight === undefined ? standing.max.y - tall * CROUCH_DROP : feet + crouchHeight;
  const low = crouching.max.y - feet;
  return {
    standing,
    crouching,
    standingEye: eyeHeight === undefined ? standing.max.y - tall * STANDING_BROW : feet + eyeHeight,
    crouchingEye: eyeHeight === undefined ? crouching.max.y - low * CROUCHING_BROW : feet + (eyeHeight * low) / tall,
  };
}

function readPace(movement: MovementOptions) {
  const { speed = QUAKE_RULES.speed, maxSlope } = movement;
  const scale = speed / QUAKE_RULES.speed;
  return {
    speed,
    sprintSpeed: movement.sprintSpeed ?? speed,
    crouchSpeed: movement.crouchSpeed ?? QUAKE_RULES.crouchSpeed * scale,
    swimSpeed: movement.swimSpeed ?? QUAKE_RULES.swimSpeed * scale,
    climbSpeed: movement.climbSpeed ?? Math.min(QUAKE_RULES.climbSpeed, speed / 2),
    jumpHeight: movement.jumpHeight,
    airControl: movement.airControl,
    stepHeight: movement.stepHeight ?? QUAKE_RULES.stepHeight,
    walkable: maxSlope === undefined ? QUAKE_RULES.walkable : exact.cos(maxSlope),
    coyoteTime: movement.coyoteTime ?? 0,
    jumpBuffer: movement.jumpBuffer ?? 0,
  };
}

/** Every key of a definition's `movement`, with the defaults filled in. */
export function describeMovement(traits: EntityTraits, gravity: number): Required<MovementOptions> {
  const { movement = {} } = traits;
  const body = rulesOf(traits) ?? measureBody(new Box3(new Vector3(), new Vector3()), movement);
  const { min, max } = body.standing;
  const { walkable, jumpHeight, airControl, ...pace } = readPace(movement);
  return {
    ...pace,
    jumpHeight: jumpHeight ?? (QUAKE_JUMP_SPEED * QUAKE_JUMP_SPEED) / (2 * gravity),
    airControl: airControl ?? QUAKE_AIR_CONTROL,
    maxSlope: movement.maxSlope ?? exact.atan2(Math.sqrt(1 - walkable * walkable), walkable),
    width: Math.max(max.x - min.x, max.z - min.z),
    height: max.y - min.y,
    crouchHeight: body.crouching.max.y - min.y,
    eyeHeight: body.standingEye - min.y,
    headBob: movement.headBob ?? 0,
    landingDip: movement.landingDip ?? 0,
  };
}

/** What `createWalker` gives: a `Walker`, and the numbers by which it moves. */
export interface EntityWalker extends Walker {
  /** Its standing box, around its position. Do not change it. */
  readonly box: Box3;
  readonly movement: Readonly<Required<MovementOptions>>;
  /** The level's, in metres a second squared. */
  readonly gravity: number;
}

/** For `createWalker`. */
export interface CreateWalkerOptions {
  /** What it walks in, if that is more than the level's own shape. */
  readonly tracer?: Tracer;
}

/**
 * A walker with a definition's box and `movement`, outside any world: for trying a jump or a drop. It moves exactly as
 * `world.walk` would move such an entity through the empty level. Put it somewhere with `teleport`.
 */
export function createWalker(level: Level, definition: Definition, options: CreateWalkerOptions = {}): EntityWalker {
  checkOptions(options, ["tracer"], "createWalker");
  const traits = definition && traitsOfDefinition(definition);
  const rules = traits && rulesOf(traits);
  if (!rules) {
    const given = quote(definition?.name ?? definition);
    throw new GuffError("bad-argument", `createWalker needs a definition whose body has a box, not ${given}.`);
  }
  const gravity = readGravity(level, []);
  const extraMask = definition.name === "player" ? 0 : Contents.monsterClip;
  const walker = new Walker(options.tracer ?? level, { position: new Vector3() }, { rules, gravity, extraMask });
  return Object.assign(walker, { box: rules.standing, movement: describeMovement(traits, gravity), gravity });
}
