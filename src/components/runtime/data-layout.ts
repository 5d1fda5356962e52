import { holdsRefs, type Kind, type PropertyType } from "../types/property-type.js";
import { getOwn, setOwn } from "../../core/records.js";
import { type Reading, readValue } from "../types/values.js";

export type Data = Record<string, unknown>;

/** What a component's data needs from its graph. */
export interface DataContext {
  readonly dataReading: Reading;
  /** Rises with each removal, which tells when references need a second look. */
  readonly removals: number;
}

const GUARDED = Symbol("guarded fields");

interface Guarded {
  [GUARDED]: { values: unknown[]; removalsSeen: number[] };
}

/** Assigning one of these needs no rounding or copying, so it stays a plain property, and as fast as one. */
const PLAIN_KINDS: ReadonlySet<Kind> = new Set(["boolean", "integer", "double", "character", "string", "enum"]);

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
      if (!PLAIN_KINDS.has(field.kind)) this.#accessors.set(name, this.#accessor(name, field, this.#accessors.size));
    }
    // Ordinary objects with a hidden class of their own: V8 gives up on one that has two getters for a name.
    const Plain = function (): void {};
    Plain.prototype = Object.prototype;
    this.#Data = Plain as unknown as new () => Data;
  }

  /** Makes data that holds checked copies of some values, and defaults for the rest. */
  create(given: unknown = {}, reading: Reading = this.#context.dataReading, path = this.#path): Data {
    const values = readValue(this.type, given, path, { ...reading, unrounded: true }) as Data;
    const data = new this.#Data();
    const guarded: Guarded[typeof GUARDED] = { values: [], removalsSeen: [] };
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
    const isFloat = type.kind === "float";

    function set(this: Guarded, value: unknown): void {
      const quick = isFloat && typeof value === "number";
      this[GUARDED].values[index] = quick ? Math.fround(value) : readValue(type, value, path, context.dataReading);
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
    return { enumerable: true, set, get: holdsRefs(type) ? getLiveRefs : get };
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
