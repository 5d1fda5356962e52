/** Sight, hearing and a short memory. It needs no navigation mesh. */
import { Vector3 } from "three";
import { checkNumber, checkOptions, defineEntity, defineSystem, type Entity, exact, t } from "../world/public.js";
import { type Definition, GuffError, type System, type Vec3, type WorldEvents } from "../world/public.js";

/** For `senses(options)`. Each is the default of the config key of that name. */
export interface SensesOptions {
  /** How far it sees, in metres. Default: 30. */
  readonly sightRange?: number;
  /** How wide its cone of sight is, in degrees. Default: 120. */
  readonly fieldOfView?: number;
  /** How far it hears a sound of full volume, in metres. Default: 20. */
  readonly hearingRange?: number;
  /** For how many seconds it remembers one who is out of sight. Default: 3. */
  readonly memory?: number;
  /** Whom it looks out for, by definition or classname. Default: the players. */
  readonly notices?: Definition | string;
}

const OPTIONS = ["sightRange", "fieldOfView", "hearingRange", "memory", "notices"] as const;
/** Each looks once in this many ticks, and not all in the same one. */
const LOOK_EVERY = 4;
/** A sound that waits for the end of a tick: its place, its volume, and the id of its source or -1. */
const SOUND_NUMBERS = 5;

function configOf({ sightRange = 30, fieldOfView = 120, hearingRange = 20, memory = 3, notices = "" }: SensesOptions) {
  return {
    sightRange: t.float({ default: sightRange, min: 0, doc: "How far it sees, in metres" }),
    fieldOfView: t.float({ default: fieldOfView, min: 0, max: 360, doc: "The width of its cone of sight, in degrees" }),
    hearingRange: t.float({ default: hearingRange, min: 0, doc: "How far it hears a sound of full volume, in metres" }),
    memory: t.float({ default: memory, min: 0, doc: "Seconds for which it remembers one who is out of sight" }),
    notices: t.string({
      default: typeof notices === "string" ? notices : notices.name,
      doc: "The classname that it looks out for; empty for players",
    }),
  };
}

/** A listener must not change the world, so sounds wait for the end of the tick. One made between ticks is saved. */
const hearing: System<void> = defineSystem({
  name: "hearing",
  onClients: "none",
  start(world, { on, keep, all, scope }) {
    let waiting: number[] = [];
    const note = ({ at, volume }: WorldEvents["sound"]): void => {
      if (!at) return;
      const { x, y, z } = "isVector3" in at ? at : at.bounds().getCenter(new Vector3());
      if (Number.isFinite(x + y + z)) waiting.push(x, y, z, volume, "isVector3" in at ? -1 : at.id);
    };
    scope.own(world.on("sound", note));
    keep({
      version: 1,
      capture: () => new Uint8Array(Float64Array.from(waiting).buffer),
      restore: (bytes) => void (waiting = [...new Float64Array(bytes.buffer)]),
    });
    on("end", () => {
      if (waiting.length === 0) return;
      const sounds = waiting.splice(0);
      for (const self of all(Senses).slice()) if (!self.removed) listen(self, sounds);
    });
  },
});

const slots = {
  saw: t.entity(undefined, { doc: "It has caught sight of someone" }),
  heard: t.vec3({ doc: "Where a sound came from" }),
  lost: t.vec3({ doc: "Where it last saw the one that it has now forgotten" }),
};

/** What every `senses()` is made of, for `isA` and `world.all`. It sends itself what it emits, for its own handlers. */
export const Senses = defineEntity({
  name: "senses",
  systems: [hearing],
  config: configOf({}),
  data: {
    seen: t.entity(undefined, { doc: "Whom it sees or remembers" }),
    inSight: t.boolean({ doc: "Whether it saw that one when it last looked" }),
    lastSeenAt: t.vec3(),
    /** A reference reads as null once its entity is removed, which must still be told. */
    forgetsAt: t.double({ default: -1, doc: "The time at which it forgets; -1 while it remembers nobody" }),
  },
  inputs: slots,
  outputs: slots,
  on: { saw() {}, heard() {}, lost() {} },

  tick(self) {
    const { world, data, config } = self;
    if ((world.ticks + self.id) % LOOK_EVERY !== 0) return;
    const candidates = config.notices === "" ? world.players : world.all(config.notices);
    const known = data.seen;
    const seen = known && sees(self, known, config) ? known : nearestSeen(self, candidates, config);
    data.inSight = seen !== undefined;
    if (seen) {
      [data.seen, data.lastSeenAt, data.forgetsAt] = [seen, seen.position, world.time + config.memory];
      if (seen !== known) tell(self, "saw", seen);
    } else if (data.forgetsAt >= 0 && (!known || world.time >= data.forgetsAt)) {
      [data.seen, data.forgetsAt] = [null, -1];
      tell(self, "lost", data.lastSeenAt);
    }
  },
});

/** Gives a definition for `with`, by which an entity sees, hears and for a while remembers. */
export function senses(options: SensesOptions = {}) {
  checkOptions(options, OPTIONS, "senses");
  for (const key of ["sightRange", "hearingRange", "memory"] as const) {
    checkNumber(options[key] ?? 0, `senses: ${key}`, { min: 0 });
  }
  checkNumber(options.fieldOfView ?? 0, "senses: fieldOfView", { min: 0, max: 360 });
  const { notices = "" } = options;
  if (typeof notices !== "string" && typeof notices?.name !== "string") {
    throw new GuffError("bad-argument", "senses: notices must be a definition or a classname.");
  }
  return defineEntity({ name: "senses options", with: [Senses], config: configOf(options) });
}

interface Told {
  saw: Entity;
  heard: Vec3;
  lost: Vec3;
}

type Outputs = { readonly [Slot in keyof Told]: (value: Told[Slot]) => void };
type Sensing = Entity & { readonly out: Outputs };

interface Eyesight {
  readonly sightRange: number;
  readonly fieldOfView: number;
}

function nearestSeen(self: Entity, candidates: readonly Entity[], eyesight: Eyesight): Entity | undefined {
  const gapTo = (other: Entity): number => other.position.distanceToSquared(self.position);
  return candidates.toSorted((a, b) => gapTo(a) - gapTo(b)).find((other) => sees(self, other, eyesight));
}

/** It sees one whose head or middle is in its cone, with nothing solid between. */
function sees(self: Entity, other: Entity, { sightRange, fieldOfView }: Eyesight): boolean {
  if (other === self || other.state === "dead" || self.state === "dead") return false;
  const eye = self.eye();
  const least = exact.cos((fieldOfView * Math.PI) / 360);
  return [other.eye(), other.bounds().getCenter(new Vector3())].some((point) => {
    const way = point.clone().sub(eye);
    const length = way.length();
    if (length > sightRange || (fieldOfView < 360 && way.dot(self.forward()) < least * length)) return false;
    const hit = self.world.traceRay(eye, point, { ignore: self });
    return hit.fraction === 1 || hit.entity === other;
  });
}

/** Of the sounds of one tick, it tells of the nearest that is not its own. */
function listen(self: Sensing, sounds: readonly number[]): void {
  let nearest: { point: Vector3; gap: number } | undefined;
  for (let at = 0; at < sounds.length && self.state !== "dead"; at += SOUND_NUMBERS) {
    const point = new Vector3().fromArray(sounds, at);
    const gap = point.distanceTo(self.position);
    const isHeard = gap < Number(self.config.hearingRange) * sounds[at + 3] && sounds[at + 4] !== self.id;
    if (isHeard && gap < (nearest?.gap ?? Infinity)) nearest = { point, gap };
  }
  if (nearest) tell(self, "heard", nearest.point);
}

function tell<Slot extends keyof Told>(self: Sensing, slot: Slot, value: Told[Slot]): void {
  const out: Outputs = self.out;
  out[slot](value);
  if (!self.removed) self.send(slot, value);
}
