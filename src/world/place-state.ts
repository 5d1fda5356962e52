/**
 * An entity's place as plain data. `PLACE_FIELDS` is the one list of what a place holds: saves, hashes and snapshots
 * are all driven by it.
 */
import type { Vector3 } from "three";
import { placementOf } from "./entity-handle.js";
import type { Placement } from "./placement.js";
import type { Entity } from "./world.js";

type Triple = [x: number, y: number, z: number];

/** All of an entity's place that a later tick depends on. Every field is always there. */
export interface PlaceState {
  position: Triple;
  velocity: Triple;
  /** Yaw, pitch and roll. */
  angles: Triple;
  groundNormal: Triple;
  groundFlags: number;
  eyeLag: number;
  /** The index of its brush model in the level; 0 for none. */
  brush: number;
  solid: boolean;
  visible: boolean;
  onGround: boolean;
  swimming: boolean;
  crouching: boolean;
  jumpHeld: boolean;
  noclip: boolean;
  climbing: boolean;
  coyoteTime: number;
  jumpBuffer: number;
  landingSpeed: number;
}

/** One field of a place. Its parts are read and written as numbers: three for a triple, else one, with 1 for true. */
export interface PlaceField {
  readonly key: keyof PlaceState;
  readonly kind: "triple" | "number" | "count" | "flag";
  readonly get: (placement: Placement, part: number) => number;
  readonly set: (placement: Placement, part: number, value: number) => void;
  /** The steps to a unit in which other players' clients get it. Default: 1. */
  readonly steps?: number;
  /** Only the entity's own walk needs it, so other players' clients get 0. */
  readonly ownOnly?: boolean;
  /** The parts that change in most ticks of a walk. Snapshots list them first, which keeps their masks short. */
  readonly busy?: readonly number[];
  /** The first `HASH_VERSION` to cover it. A save from before then lacks it, and gives it 0. Default: 1. */
  readonly since?: number;
}

type Traits = Pick<PlaceField, "steps" | "ownOnly" | "busy" | "since">;

const ANGLES = ["yaw", "pitch", "roll"] as const;

/** In the order of the hash. A new field goes last, and needs a new `HASH_VERSION` as its `since`. */
export const PLACE_FIELDS = alike([
  vector("position", ({ motion }, part) => motion.position.getComponent(part), { steps: 256, busy: [0, 2] }),
  vector("velocity", ({ motion }, part) => motion.velocity.getComponent(part), { steps: 8, busy: [0, 2] }),
  {
    key: "angles",
    kind: "triple",
    get: ({ yaw, pitch, roll }, part) => partOf(part, yaw, pitch, roll),
    set: (placement, part, angle) => (placement.entity[ANGLES[part]] = angle),
    steps: 1024,
    busy: [0, 1],
  },
  vector("groundNormal", ({ motion }, part) => motion.groundNormal.getComponent(part), { ownOnly: true }),
  walkersNumber("groundFlags", ({ motion }) => motion.groundFlags),
  {
    key: "eyeLag",
    kind: "number",
    get: ({ eyeLag }) => eyeLag,
    set: (placement, _, lag) => (placement.eyeLag = lag),
    steps: 256,
  },
  {
    key: "brush",
    kind: "count",
    get: ({ brushIndex }) => brushIndex,
    set({ entity, brushIndex }, _, index) {
      if (index !== 0 && index !== brushIndex) giveBrush(entity, index);
    },
  },
  flag("solid", ({ solid }) => +solid),
  flag("visible", ({ visible }) => +visible),
  flag("onGround", ({ motion }) => +motion.onGround),
  flag("swimming", ({ motion }) => +motion.swimming),
  flag("crouching", ({ motion }) => +motion.crouching),
  flag("jumpHeld", ({ motion }) => +motion.jumpHeld, { ownOnly: true }),
  flag("noclip", ({ motion }) => +motion.noclip),
  flag("climbing", ({ motion }) => +motion.climbing, { since: 2 }),
  walkersNumber("coyoteTime", ({ motion }) => motion.coyoteTime, { since: 2 }),
  walkersNumber("jumpBuffer", ({ motion }) => motion.jumpBuffer, { since: 2 }),
  walkersNumber("landingSpeed", ({ motion }) => motion.landingSpeed, { since: 2 }),
]);

/** Gives every field the same keys, since loops over objects of many shapes are slow. */
function alike(fields: readonly PlaceField[]): readonly Required<PlaceField>[] {
  return fields.map(({ key, kind, get, set, steps = 1, ownOnly = false, busy = [], since = 1 }) => {
    return { key, kind, get, set, steps, ownOnly, busy, since };
  });
}

// Each field has a getter of its own, since hashes and snapshots read all of them in every tick, and reading by a key is slow.
function walkersNumber(
  key: "groundFlags" | "coyoteTime" | "jumpBuffer" | "landingSpeed",
  get: PlaceField["get"],
  traits?: Traits,
): PlaceField {
  return { key, kind: "number", get, set: ({ motion }, _, value) => (motion[key] = value), ownOnly: true, ...traits };
}

function vector(key: "position" | "velocity" | "groundNormal", get: PlaceField["get"], traits: Traits): PlaceField {
  // A write to the position goes through the entity, so that the broad phase looks again.
  const target = ({ entity, motion }: Placement): Vector3 => (key === "position" ? entity.position : motion[key]);
  return {
    key,
    kind: "triple",
    get,
    set: (placement, part, value) => target(placement).setComponent(part, value),
    ...traits,
  };
}

function flag(
  key: keyof PlaceState & (keyof Placement | keyof Placement["motion"]),
  get: PlaceField["get"],
  traits: Traits = {},
): PlaceField {
  const set: PlaceField["set"] = (placement, _, value) => {
    const holder: object = key in placement ? placement : placement.motion;
    (holder as Record<string, boolean>)[key] = value !== 0;
  };
  return { key, kind: "flag", get, set, ...traits };
}

function partOf(part: number, x: number, y: number, z: number): number {
  if (part === 0) return x;
  return part === 1 ? y : z;
}

/** Places are copies of this. An object that gained so many keys one by one would be several times slower to read. */
const BLANK_PLACE = Object.fromEntries(PLACE_FIELDS.map(({ key }) => [key, undefined]));

/** A place whose fields have the parts that `read` gives from `source`. */
export function placeOf<Source>(
  source: Source,
  read: (field: PlaceField, source: Source, part: number) => number,
): PlaceState {
  const place: Record<string, unknown> = { ...BLANK_PLACE };
  for (const field of PLACE_FIELDS) {
    const first = read(field, source, 0);
    if (field.kind === "triple") place[field.key] = [first, read(field, source, 1), read(field, source, 2)];
    else place[field.key] = field.kind === "flag" ? first !== 0 : first;
  }
  return place as unknown as PlaceState;
}

export function capturePlace(entity: Entity): PlaceState {
  return placeOf(placementOf(entity), readPart);
}

function readPart(field: PlaceField, placement: Placement, part: number): number {
  return field.get(placement, part);
}

/** Leaves the previous place alone, so that a view draws the way from there. */
export function moveTo(entity: Entity, place: PlaceState): void {
  const placement = placementOf(entity);
  for (const { key, set } of PLACE_FIELDS) {
    const value = place[key];
    if (typeof value !== "object") set(placement, 0, Number(value));
    else for (let part = 0; part < value.length; part++) set(placement, part, value[part]);
  }
}

/** Puts an entity in a place as if it had always been there. */
export function restorePlace(entity: Entity, place: PlaceState): void {
  moveTo(entity, place);
  entity.shape?.changed();
  placementOf(entity).remember();
}

/** Makes one of the level's brush models an entity's body, in place of any box. */
export function giveBrush(entity: Entity, index: number): void {
  const placement = placementOf(entity);
  placement.brush = entity.world.level.model(index);
  placement.brushIndex = index;
  placement.edits++;
  placement.boxes = undefined;
}
