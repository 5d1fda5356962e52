/**
 * What a world tells its views, its game and its clients. An event changes nothing, so none is saved or hashed.
 *
 * `defineEvent` gives a typed event, and Guff's own `sound`, `print` and `announce` are three such. `Events` holds one
 * world's listeners. On a server, `net/replication/world-changes.ts` listens to all events and passes them on.
 */
import { Vector3 } from "three";
import { badDefinition, checkName, checkShared, checkSpec, checkType } from "../components/types/options.js";
import type { PropertyType } from "../components/types/property-type.js";
import { t } from "../components/types/t.js";
import { type Reading, readValue } from "../components/types/values.js";
import { checkChoice, checkOptions, quote } from "../core/checks.js";
import { Emitter, NamedEmitter, type Subscription } from "../core/emitter.js";
import { GuffError } from "../core/errors.js";
import { checkPoint, EntityHandle } from "./entity-handle.js";
import type { EmitOptions, Emitted, Entity, System, WorldEvent, WorldEvents } from "./world.js";

/** What `defineEvent` takes beyond a name and a type. */
export interface EventOptions {
  /** Which clients get it, if it has an `at`. Default: `"senses"`, those who may see or hear that place. */
  readonly reach?: "senses" | "hearing";
  /** Systems that a world needs if it has this event, such as one whose view shows it. */
  readonly systems?: readonly System[];
  /** True lets `emit` leave out the value, or any of its fields, which then take their defaults. */
  readonly defaults?: boolean;
}

/** An event as a world reads it. */
export interface EventDefinition<Value = unknown> extends WorldEvent<Value>, Required<EventOptions> {
  /** Undefined where any plain data will do. */
  readonly type: PropertyType | undefined;
}

/** Defines something that happens in a world, with a value of one type. List it in a definition's or a system's `events`. */
export function defineEvent<Value = void>(
  name: string,
  type?: PropertyType<Value>,
  options?: EventOptions,
): WorldEvent<Value>;

export function defineEvent(name: string, type: PropertyType = t.signal(), options: EventOptions = {}): WorldEvent {
  checkName(name, "defineEvent");
  checkType(type, `The type of the event ${name}`, { allowSignal: true });
  checkShared(type, `The type of the event ${name}`, "Emit it `to` one player.");
  checkSpec(options, ["reach", "systems", "defaults"], `The event ${name}`);
  const { reach = "senses", systems = [], defaults = false } = options;
  checkChoice(reach, ["senses", "hearing"], `The reach of the event ${name}`);
  return Object.freeze<EventDefinition>({ name, type, reach, systems, defaults });
}

export function isEvent(value: unknown): value is EventDefinition {
  return typeof value === "object" && value !== null && "reach" in value && Object.isFrozen(value);
}

export function checkEvents(events: readonly WorldEvent[], path: string): void {
  if (Array.isArray(events) && events.every(isEvent)) return;
  throw badDefinition(`${path} must be a list of what defineEvent gives.`);
}

const SOUND_TYPE = t.struct("sound", { path: t.string(), volume: t.double() });

export const SoundEvent = defineEvent("guff:sound", SOUND_TYPE, { reach: "hearing" });
export const PrintEvent = defineEvent("guff:print", t.string());
export const AnnounceEvent: WorldEvent<[name: string, value: unknown]> = Object.freeze<EventDefinition<never>>({
  name: "guff:announce",
  type: undefined,
  reach: "senses",
  systems: [],
  defaults: false,
});

export const BUILT_IN_EVENTS: readonly WorldEvent[] = [SoundEvent, PrintEvent, AnnounceEvent];

const NAMES = ["spawn", "remove", "sound", "print", "announce", "tick", "level", "checkpoint"] as const;
const EMIT_OPTIONS = ["at", "to"] as const;

/** A world's listeners. One that throws stops neither the others nor the simulation. */
export class Events {
  /** Set while a replica predicts: the server tells what really happened, so each event is heard once. */
  muted = false;
  /** All that the world may emit, in an order that a server and its clients share. */
  declared!: readonly EventDefinition[];
  readonly #named: NamedEmitter<WorldEvents>;
  readonly #typed = new Map<WorldEvent, Emitter<Emitted<unknown>>>();
  #isDeclared!: ReadonlySet<WorldEvent>;
  readonly #reading: Reading;
  readonly #fail: (error: unknown) => void;

  constructor(declared: readonly EventDefinition[], reading: Reading, fail: (error: unknown) => void) {
    this.declare(declared);
    this.#reading = reading;
    this.#fail = fail;
    this.#named = new NamedEmitter<WorldEvents>("A world", NAMES, fail);
    this.clear();
  }

  declare(events: readonly EventDefinition[]): void {
    this.declared = events;
    this.#isDeclared = new Set(events);
  }

  onNamed<Name extends keyof WorldEvents>(name: Name, listener: (event: WorldEvents[Name]) => void): Subscription {
    return this.#named.on(name, listener);
  }

  on<Value>(event: WorldEvent<Value>, listener: (emitted: Emitted<Value>) => void): Subscription {
    if (!isEvent(event)) throw notAnEvent(event);
    const emitter = this.#typed.get(event) ?? new Emitter<Emitted<unknown>>(this.#fail);
    this.#typed.set(event, emitter);
    return emitter.on(listener as (emitted: Emitted<unknown>) => void);
  }

  /** Tells of the world's own life. Each world tells these itself, so they are not sent. */
  notify<Name extends "spawn" | "remove" | "tick" | "level" | "checkpoint">(
    name: Name,
    event: WorldEvents[Name],
  ): void {
    if (!this.muted) this.#named.emit(name, event);
  }

  /** The value is checked whether anyone listens or not, so that a test finds what would fail on a server. */
  emit(event: WorldEvent, given: unknown, options: EmitOptions = {}): void {
    if (!this.#isDeclared.has(event)) throw isEvent(event) ? undeclared(event) : notAnEvent(event);
    checkOptions(options, EMIT_OPTIONS, "emit");
    const { type, name, defaults } = event as EventDefinition;
    const reading = defaults ? { ...this.#reading, fillsGaps: true } : this.#reading;
    const filled = defaults && given === undefined ? type?.default : given;
    const value = type ? readValue(type, filled, `The value of ${name}`, reading) : given;
    const at = placeOf(options.at, name);
    const to = options.to ?? undefined;
    if (to !== undefined && !(to instanceof EntityHandle)) {
      throw new GuffError("bad-argument", `The event ${name} must go to a player, not to ${quote(to)}.`);
    }
    if (!this.muted) this.#typed.get(event)?.emit({ value, at, to });
  }

  /** Leaves only the listeners that pass Guff's own events on under their names. */
  clear(): void {
    const named = this.#named;
    named.clear();
    for (const emitter of this.#typed.values()) emitter.clear();
    this.on(SoundEvent, ({ value, at }) => named.emit("sound", { ...value, at }));
    this.on(PrintEvent, ({ value, to }) => named.emit("print", { text: value, to }));
    this.on(AnnounceEvent, ({ value: [name, value] }) => named.emit("announce", { name, value }));
  }
}

function placeOf(at: EmitOptions["at"], name: string): Entity | Vector3 | undefined {
  if (at === undefined || at === null) return undefined;
  if (at instanceof EntityHandle) return at as Entity;
  checkPoint(at as Vector3, `Where ${name} happens`);
  return new Vector3().copy(at as Vector3);
}

function undeclared({ name }: WorldEvent): GuffError {
  const advice = `List it in the "events" of a definition among the world's entities, so that clients know it too.`;
  return new GuffError("unknown-event", `This world has no event "${name}". ${advice}`);
}

function notAnEvent(value: unknown): GuffError {
  return new GuffError("bad-argument", `Expected what defineEvent gives, not ${quote(value)}.`);
}
