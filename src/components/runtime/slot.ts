import type { PropertyKind, PropertyType } from "../types/property-type.js";
import type { Shape } from "../types/type-table.js";
import type { Reading } from "../types/values.js";
import type { Handler } from "../definition.js";
import { type Owner, readOwned } from "./within.js";

/** Any smaller number is still finite as a float. */
export const FLOAT_LIMIT = 3.4e38;

/** A slot of one component. */
interface SlotEnd {
  readonly cell: Owner;
}

/** A part of a composite, and a slot or config key of that part. */
export interface Inner {
  readonly part: string;
  readonly name: string;
}

export interface SlotOptions {
  name: string;
  /** What errors call it. */
  path: string;
  type: PropertyType;
  shape: Shape;
  handler?: Handler;
  inner?: readonly Inner[];
  reach?: number;
}

/** An in-slot or out-slot of a definition. */
export class Slot {
  readonly name: string;
  readonly path: string;
  readonly type: PropertyType;
  readonly shape: Shape;
  readonly handler: Handler | undefined;
  /** Where a composite's slot leads. Empty for any other. */
  readonly inner: readonly Inner[];
  /** How many handlers a message to it reaches. */
  readonly reach: number;

  /** The kind, where a look at a value is check enough. */
  readonly #plainKind: PropertyKind | undefined;

  constructor({ name, path, type, shape, handler, inner = [], reach = 1 }: SlotOptions) {
    this.name = name;
    this.path = path;
    this.type = type;
    this.shape = shape;
    this.handler = handler;
    this.inner = inner;
    this.reach = reach;
    this.#plainKind = hasRange(type) ? undefined : type.kind;
  }

  /** Checks a value, and gives it as it travels: rounded, copied and frozen. Scalars allocate nothing. */
  accept(value: unknown, reading: Reading, end: SlotEnd): unknown {
    const kind = this.#plainKind;
    if (typeof value === "number") {
      if (kind === "integer" ? Number.isSafeInteger(value) : kind === "double" && Number.isFinite(value)) return value;
      // Handing on the very same number spares the engine boxing a new one.
      if (kind === "float" && Math.abs(value) < FLOAT_LIMIT)
        return Math.fround(value) === value ? value : Math.fround(value);
    } else if (value === undefined) {
      if (kind === "signal") return value;
    } else if (kind === "string" ? typeof value === "string" : kind === "boolean" && typeof value === "boolean") {
      return value;
    }
    return readOwned(end.cell, this.type, value, this.path, reading);
  }

  /** Whether a wire from `output` may end here. */
  takes(output: Slot): boolean {
    if (this.type.anyNumber && typeof output.type.default === "number") return true;
    return this.shape === output.shape || this.type.kind === "signal";
  }
}

export function hasRange({ min, max }: PropertyType): boolean {
  return min !== undefined || max !== undefined;
}
