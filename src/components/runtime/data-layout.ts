import { holdsRefs, type PropertyType } from "../types/property-type.js";
import { getOwn, setOwn } from "../../core/records.js";
import { type Reading, readValue } from "../types/values.js";
import { fitsPlainly, isContainer, type ValueGuard, type Watched } from "./value-guard.js";
import { type Owner, readOwned } from "./within.js";

export type Data = Record<string, unknown>;

/** What a component's data needs from its graph. */
export interface DataContext {
  readonly dataReading: Reading;
  readonly assignReading: Reading;
  readonly guard: ValueGuard | undefined;
  /** Rises with each removal, which tells when references need a second look. */
  readonly removals: number;
}

const GUARDED = Symbol("guarded fields");

interface Guarded {
  [GUARDED]: { owner: Owner; values: unknown[]; removalsSeen: number[]; watched: (Watched | undefined)[] };
}

/**
 * The values of a world's component, in the order of its fields, only to be read. It is much quicker than asking by
 * name, and starts no watch. A reference in them may be to a component that has been removed.
 */
export function peekValues(data: Data): readonly unknown[] {
  return (data as Partial<Guarded>)[GUARDED]?.values ?? [];
}

/** Makes the `data` objects of one definition. */
export class DataLayout {
  readonly type: PropertyType;
  readonly #context: DataContext;
  readonly #path: string;
  /** Shared by all instances, so that they share one hidden class. */
  readonly #accessors = new Map<string, PropertyDescriptor>();
  readonly #Data: new () => Data;

  constructor(type: PropertyType, path: string, context: DataContext) {
    this.type = type;
    this.#path = path;
    this.#context = context;
    for (const [name, field] of Object.entries(type.fields!)) {
      // Outside a world, counters and sums stay plain properties: an accessor would cost more than a message does.
      const isPlain = !context.guard && (field.kind === "integer" || field.kind === "double");
      if (!isPlain) this.#accessors.set(name, this.#accessor(name, field, this.#accessors.size));
    }
    // Ordinary objects with a hidden class of their own: V8 gives up on one that has two getters for a name.
    const Plain = function (): void {};
    Plain.prototype = Object.prototype;
    this.#Data = Plain as unknown as new () => Data;
  }

  /** Makes data that holds checked copies of some values, and defaults for the rest. */
  create(owner: Owner, given: unknown = {}, reading: Reading = this.#context.dataReading): Data {
    const values = readValue(this.type, given, this.#path, { ...reading, unrounded: true }) as Data;
    const data = new this.#Data();
    const guarded: Guarded[typeof GUARDED] = { owner, values: [], removalsSeen: [], watched: [] };
    for (const [name, field] of Object.entries(this.type.fields!)) {
      const value = getOwn(values, name);
      const accessor = this.#accessors.get(name);
      if (accessor) {
        Object.defineProperty(data, name, accessor);
        guarded.values.push(field.kind === "float" ? Math.fround(value as number) : value);
      } else {
        setOwn(data, name, value);
      }
    }
    if (this.#accessors.size > 0) Object.defineProperty(data, GUARDED, { value: guarded });
    return Object.preventExtensions(data);
  }

  #accessor(name: string, type: PropertyType, index: number): PropertyDescriptor {
    const context = this.#context;
    const path = `${this.#path}.${name}`;
    const { kind } = type;
    const hasRefs = holdsRefs(type);

    function set(this: Guarded, value: unknown): void {
      const { owner, values, watched } = this[GUARDED];
      if (fitsPlainly(type, value)) {
        values[index] = kind === "float" ? Math.fround(value as number) : value;
      } else {
        values[index] = readOwned(owner, type, value, path, context.assignReading);
        if (watched[index]) context.guard?.forget(watched[index]);
      }
    }
    function get(this: Guarded): unknown {
      return this[GUARDED].values[index];
    }
    function getLiveRefs(this: Guarded): unknown {
      const { values, removalsSeen } = this[GUARDED];
      if (type.kind === "ref" || removalsSeen[index] !== context.removals) {
        values[index] = clearRemoved(type, values[index]);
        removalsSeen[index] = context.removals;
      }
      return values[index];
    }
    /** Whoever takes a list, struct or vector may change it in place, so the guard watches it from then on. */
    function getWatched(this: Guarded): unknown {
      const { owner, values, watched } = this[GUARDED];
      const value = hasRefs ? getLiveRefs.call(this) : values[index];
      if (watched[index]?.value !== value) {
        watched[index] = context.guard?.watch({ owner, type, path, value }, watched[index]);
      }
      return value;
    }
    if (context.guard && isContainer(type)) return { enumerable: true, set, get: getWatched };
    return { enumerable: true, set, get: hasRefs ? getLiveRefs : get };
  }
}

/** Turns references to removed components into null: in place, except in a frozen message that a list took in. */
function clearRemoved(type: PropertyType, value: unknown): unknown {
  if (type.kind === "ref") return (value as { removed: boolean } | null)?.removed ? null : value;
  if (typeof value !== "object" || value === null || !(type.of ?? type.fields)) return value;
  const thawed = Array.isArray(value) ? [...value] : { ...value };
  const container = (Object.isFrozen(value) ? thawed : value) as Data;
  for (const key of Object.keys(container)) {
    const inner = type.of ?? getOwn(type.fields, key);
    if (inner) setOwn(container, key, clearRemoved(inner, container[key]));
  }
  return container;
}
