// Catches what no setter sees: lists, structs and vectors that are changed in place, and a world's own values.
// The guard keeps a shallow copy of each list and object as it was when last found good. `check` compares, and puts
// back each item or field that has been given a wrong value. A new object with a wrong value inside is wrong as a whole.
import { quote } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { getOwn, isPlainObject, isRecord, setOwn } from "../../core/records.js";
import { describeChoices } from "../../core/suggest.js";
import type { PropertyType } from "../types/property-type.js";
import { type Reading, readValue } from "../types/values.js";
import { FLOAT_LIMIT } from "./slot.js";
import type { Owner } from "./within.js";

const MOST_PROBLEMS_KEPT = 20;
const AXES = ["x", "y", "z"];
const AXIS: PropertyType = { kind: "double", default: 0 };

type Key = string | number;
type Container = Record<Key, unknown>;

/** A list or object that code may change in place. Without a type, it may hold any plain data. */
export interface Watched {
  readonly owner?: Owner;
  readonly type?: PropertyType;
  readonly path: string;
  readonly value: unknown;
}

/** A wrong value that has been undone. */
export interface Problem {
  readonly error: GuffError;
  /** It was a NaN or an infinity, not a value of the wrong type. */
  readonly nonFinite: boolean;
}

interface Fault {
  readonly code: string;
  readonly message: string;
  readonly nonFinite: boolean;
}

interface Snapshot {
  items: Container;
  /** The last pass that found it good, and as which type. What is held twice is looked at once. */
  pass: number;
  type: PropertyType | undefined;
  /** A struct's items once more, since a list is much quicker to go through than an object. Made when first needed. */
  layout: Layout | undefined;
  values: unknown[];
  /** The snapshots of those that are containers. */
  inner: (Snapshot | undefined)[];
}

/** The keys of a struct in their order, and their types. */
interface Layout {
  readonly keys: readonly string[];
  readonly types: readonly PropertyType[];
  readonly holdsContainer: readonly boolean[];
}

export class ValueGuard {
  /** What has been undone and not yet reported. */
  readonly problems: Problem[] = [];
  readonly #reading: Reading;
  /** Each with the snapshot of its value. */
  readonly #watched = new Map<Watched, Snapshot | undefined>();
  readonly #layouts = new WeakMap<PropertyType, Layout>();
  readonly #snapshots = new WeakMap<object, Snapshot>();
  #pass = 0;

  // The way from the watched value down to the one in hand.
  #root!: Watched;
  readonly #keys: Key[] = [];
  readonly #containers: object[] = [];
  /** Whether any number will do, as in what a save or a default holds. */
  #trusting = false;

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  /** Watches a value, in place of an earlier one. Its numbers are taken as they are; any other fault throws. */
  watch(watched: Watched, earlier?: Watched): Watched {
    if (earlier) this.forget(earlier);
    this.#pass++;
    const fault = this.#inspectRoot(watched, true);
    if (fault) throw new GuffError(fault.code, fault.message);
    this.#watched.set(watched, this.#snapshots.get(watched.value as object));
    return watched;
  }

  forget(watched: Watched): void {
    this.#watched.delete(watched);
  }

  /** Undoes every wrong change since the last check, and adds it to `problems`. */
  check(): void {
    this.#pass++;
    this.#watched.forEach(this.#checkOne);
  }

  /** Notes a wrong value that has been undone. */
  report(error: GuffError, nonFinite: boolean): void {
    if (this.problems.length < MOST_PROBLEMS_KEPT) this.problems.push({ error, nonFinite });
  }

  readonly #checkOne = (snapshot: Snapshot | undefined, watched: Watched): void => {
    const { owner, type, value } = watched;
    if (owner?.removed) this.#watched.delete(watched);
    else if (!snapshot || !type || !this.#passesQuickly(value as Container, type, snapshot))
      this.#inspectRoot(watched, false);
  };

  #inspectRoot(watched: Watched, trusting: boolean): Fault | undefined {
    this.#root = watched;
    this.#trusting = trusting;
    // Setting a length is slow. Something is left only after a throw.
    if (this.#containers.length > 0) this.#keys.length = this.#containers.length = 0;
    return this.#inspect(watched.value, watched.type);
  }

  /** Gives a fault that could not be undone inside the value, so that its holder must. */
  #inspect(value: unknown, type: PropertyType | undefined): Fault | undefined {
    if (!type) return this.#inspectPlain(value);
    if (fitsPlainly(type, value)) return undefined;
    const hasShape = type.kind === "vector" ? Array.isArray(value) : isContainer(type) && isRecord(value);
    if (hasShape) return this.#inspectItems(value as Container, type);
    if (type.kind === "ref" && (value === null || this.#reading.ref(value) !== undefined)) return undefined;
    const nonFinite = typeof value === "number" && !Number.isFinite(value);
    if (nonFinite && this.#trusting) return undefined;
    try {
      readValue(type, value, this.#where(), this.#reading);
      return undefined;
    } catch (error) {
      if (!(error instanceof GuffError)) throw error;
      return { code: error.code, message: error.message, nonFinite };
    }
  }

  #inspectPlain(value: unknown): Fault | undefined {
    if (value === null || typeof value === "string" || typeof value === "boolean") return undefined;
    if (typeof value === "number") {
      if (Number.isFinite(value) || this.#trusting) return undefined;
      return { ...this.#fault(`must be a finite number, not ${value}.`), nonFinite: true };
    }
    // A key that holds undefined counts as deleted.
    if (value === undefined && typeof this.#keys.at(-1) === "string") return undefined;
    if (!Array.isArray(value) && !isPlainObject(value)) {
      const kind = value === undefined ? "undefined" : `a ${(value as object).constructor?.name ?? "class instance"}`;
      return this.#fault(
        `is ${kind}, which cannot be saved. Use numbers, strings, booleans, null, lists and plain objects.`,
      );
    }
    if (this.#containers.includes(value)) return this.#fault("contains itself.", "save-too-deep");
    if (this.#containers.length < LIMITS.savedValueDepth) return this.#inspectItems(value as Container, undefined);
    return this.#fault(`nests over ${LIMITS.savedValueDepth} deep.`, "save-too-deep");
  }

  #inspectItems(container: Container, type: PropertyType | undefined): Fault | undefined {
    const snapshot = this.#snapshots.get(container);
    if (snapshot?.pass === this.#pass && snapshot.type === type) return undefined;
    if (snapshot && type && this.#passesQuickly(container, type, snapshot)) return undefined;
    const before = snapshot?.items;
    const names = Array.isArray(container) ? undefined : namesIn(container, type);
    const count = names?.length ?? (container.length as number);
    let changed = !before || count !== (names ? Object.keys(before).length : before.length);
    let undone: Key[] | undefined;
    let fault: Fault | undefined;

    this.#containers.push(container);
    for (let index = 0; index < count && !fault; index++) {
      const key = names ? names[index] : index;
      const item = container[key];
      const isAsBefore = before !== undefined && Object.is(item, before[key]) && (item !== undefined || key in before);
      changed ||= !isAsBefore;
      // Such a number may be an infinity that a save held.
      if (isAsBefore && typeof item === "number" && snapshot!.type === type) continue;
      fault = this.#inspectItem(key, item, type);
      if (!fault || !before || isAsBefore || this.#trusting || Object.isFrozen(container)) continue;
      this.#reportFault(fault);
      (undone ??= []).push(key);
      fault = undefined;
    }
    this.#containers.pop();

    if (undone) undo(container, before!, undone);
    if (fault) return fault;
    const items = changed ? shallowCopy(container, type) : before!;
    if (!snapshot)
      this.#snapshots.set(container, { items, pass: this.#pass, type, layout: undefined, values: [], inner: [] });
    else if (changed || snapshot.type !== type)
      Object.assign(snapshot, { items, pass: this.#pass, type, layout: undefined });
    else snapshot.pass = this.#pass;
    return undefined;
  }

  /** Most structs and vectors hold what they held, or other values that plainly fit. False calls for a closer look. */
  #passesQuickly(record: Container, type: PropertyType, snapshot: Snapshot): boolean {
    if (snapshot.type !== type || type.kind === "vector") return false;
    if (type.kind === "vec3") return notePoint(record, snapshot.items);
    const { keys, types, holdsContainer } = snapshot.layout ?? this.#listItems(snapshot, type);
    const { values } = snapshot;
    let at = 0;
    for (const key in record) {
      if (at === keys.length || key !== keys[at]) return false;
      const item = record[key];
      if (holdsContainer[at]) {
        const inner = item === values[at] ? snapshot.inner[at] : undefined;
        if (!inner || !this.#passesQuickly(item as Container, types[at], inner)) return false;
      } else if (item !== values[at]) {
        const isRef = types[at].kind === "ref" && (item === null || this.#reading.ref(item) !== undefined);
        if (!isRef && !fitsPlainly(types[at], item)) return false;
        snapshot.items[key] = values[at] = item;
      }
      at++;
    }
    return at === keys.length;
  }

  /** Structs of one type mostly have their keys in one order, and then share a layout. */
  #listItems(snapshot: Snapshot, type: PropertyType): Layout {
    const keys = Object.keys(snapshot.items);
    let layout = this.#layouts.get(type);
    if (!layout?.keys.every((key, at) => key === keys[at])) {
      const types = keys.map((key) => type.fields![key]);
      this.#layouts.set(type, (layout = { keys, types, holdsContainer: types.map(isContainer) }));
    }
    snapshot.values = Object.values(snapshot.items);
    snapshot.inner = snapshot.values.map((value) => this.#snapshots.get(value as object));
    return (snapshot.layout = layout);
  }

  #inspectItem(key: Key, item: unknown, holder: PropertyType | undefined): Fault | undefined {
    const type = holder?.kind === "vec3" ? axisOf(holder) : (holder?.of ?? getOwn(holder?.fields, key as string));
    if (holder && !type) {
      const advice = describeChoices(key as string, Object.keys(holder.fields!));
      return this.#fault(`has no field ${quote(key)}. ${advice}`, "unknown-field");
    }
    this.#keys.push(key);
    const fault = this.#inspect(item, type);
    this.#keys.pop();
    return fault;
  }

  #where(): string {
    return this.#root.path + this.#keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
  }

  #fault(problem: string, code = "bad-value"): Fault {
    return { code, message: `${this.#where()} ${problem}`, nonFinite: false };
  }

  #reportFault({ code, message, nonFinite }: Fault): void {
    const { owner } = this.#root;
    this.report(new GuffError(code, `${owner ? `${owner.label}: ` : ""}${message} The change was undone.`), nonFinite);
  }
}

/** Whether one look shows that a value fits. If not, it may still: `readValue` decides. */
export function fitsPlainly({ kind, values }: PropertyType, value: unknown): boolean {
  if (typeof value === "number") {
    if (kind === "float") return Math.abs(value) < FLOAT_LIMIT;
    return kind === "integer" ? Number.isSafeInteger(value) : kind === "double" && Number.isFinite(value);
  }
  if (typeof value === "string") return kind === "string" || (kind === "enum" && values!.includes(value));
  return typeof value === "boolean" && kind === "boolean";
}

export function isContainer({ kind }: PropertyType): boolean {
  return kind === "vector" || kind === "struct" || kind === "vec3";
}

/** Copies a point into its snapshot, if it is finite. */
function notePoint({ x, y, z }: Container, items: Container): boolean {
  if (!Number.isFinite(x) || !Number.isFinite(y) || !Number.isFinite(z)) return false;
  items.x = x;
  items.y = y;
  items.z = z;
  return true;
}

/** A vector whose default has an infinity may hold others. */
function axisOf(vec3: PropertyType): PropertyType {
  const { x, y, z } = vec3.default as Record<string, number>;
  return Number.isFinite(x + y + z) ? AXIS : { ...AXIS, max: Infinity };
}

/** The keys that an object has, and those that its type says it should. */
function namesIn(record: Container, type: PropertyType | undefined): string[] {
  if (type?.kind === "vec3") return AXES;
  const names = Object.keys(record);
  for (const name in type?.fields) if (!Object.hasOwn(record, name)) names.push(name);
  return names;
}

function shallowCopy(container: Container, type: PropertyType | undefined): Container {
  if (Array.isArray(container)) return container.slice() as object as Container;
  return type?.kind === "vec3" ? { x: container.x, y: container.y, z: container.z } : { ...container };
}

/** A list that has grown is taken to have gained its wrong items, and one that has not, to have had them replaced. */
function undo(container: Container, before: Container, keys: readonly Key[]): void {
  if (Array.isArray(container) && container.length > (before.length as number)) {
    const wrong = new Set(keys);
    const kept = container.filter((_, index) => !wrong.has(index));
    container.length = kept.length;
    Object.assign(container, kept);
    return;
  }
  for (const key of keys) {
    if (Object.hasOwn(before, key)) setOwn(container, key as string, before[key]);
    else delete container[key];
  }
}
