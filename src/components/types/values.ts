import { quote } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import { getOwn, isRecord, setOwn } from "../../core/records.js";
import { describeChoices } from "../../core/suggest.js";
import { ONLY, type PropertyType, typeName } from "./property-type.js";

/** How strictly a value is read. Messages, config, data and saves each differ a little. */
export interface Reading {
  /** Gives the component that a value stands for, null if that is gone, or undefined if it stands for none. */
  readonly ref: (value: unknown) => unknown;
  /** A struct's missing fields take their defaults. */
  readonly fillsGaps?: boolean;
  /** The result is not frozen. */
  readonly mutable?: boolean;
  readonly ignoresRanges?: boolean;
  /** A world refuses NaN everywhere; and outside config, an infinity that the type does not ask for. */
  readonly refuses?: "NaN" | "non-finite";
  /** Floats are kept as they are. */
  readonly unrounded?: boolean;
  /** Takes the message about a field that the type lacks, in place of an error. */
  readonly onUnknownField?: (message: string) => void;
}

/** Checks a value against a type, and gives a copy that shares nothing with it. `path` names it in errors. */
export function readValue(type: PropertyType, value: unknown, path: string, reading: Reading): unknown {
  return new Reader(path, reading).read(type, value);
}

class Reader {
  readonly #reading: Reading;
  /** The way down to the value in hand. It only becomes text when something is wrong. */
  readonly #path: (string | number)[];

  constructor(root: string, reading: Reading) {
    this.#path = [root];
    this.#reading = reading;
  }

  read(type: PropertyType, value: unknown): unknown {
    switch (type.kind) {
      case "signal":
        return value === undefined ? undefined : this.#fail("a signal, with no value", value);
      case "boolean":
        return typeof value === "boolean" ? value : this.#fail("true or false", value);
      case "integer":
      case "float":
      case "double":
        return this.#number(type, value);
      case "character":
        return typeof value === "string" && /^.$/su.test(value) ? value : this.#fail("one character", value);
      case "string":
        return typeof value === "string" ? value : this.#fail("a string", value);
      case "enum":
        return this.#choice(type.values!, value);
      case "ref":
        return this.#ref(type, value);
      case "vec3":
        return this.#finish(this.#vec3(type, value));
      case "vector":
        return this.#finish(this.#vector(type, value));
      default:
        return this.#finish(this.#struct(type, value));
    }
  }

  #number(type: PropertyType, value: unknown): number {
    const { kind, min, max } = type;
    if (typeof value !== "number") return this.#fail("a number", value);
    if (kind === "integer" && !Number.isSafeInteger(value)) return this.#fail("a whole number", value);
    // The bounds round as the value does, or a float could not hold its own maximum of 0.1.
    const round = kind === "float" && !this.#reading.unrounded ? Math.fround : Number;
    const number = round(value);
    if (!Number.isFinite(number) && this.#refuses(number, [type.default, min, max])) {
      this.#fail(Number.isFinite(value) ? "small enough for a float" : "a finite number", value);
    }
    if (this.#reading.ignoresRanges) return number;
    if (min !== undefined && !(number >= round(min))) this.#fail(`at least ${min}`, value, "out-of-range");
    if (max !== undefined && !(number <= round(max))) this.#fail(`at most ${max}`, value, "out-of-range");
    return number;
  }

  /** A type asks for infinities by having one among the numbers that declare it. */
  #refuses(number: number, declared: readonly unknown[]): boolean {
    const { refuses } = this.#reading;
    if (Number.isNaN(number)) return refuses !== undefined;
    return refuses === "non-finite" && !declared.includes(Infinity) && !declared.includes(-Infinity);
  }

  #choice(choices: readonly string[], value: unknown): unknown {
    if (choices.includes(value as string)) return value;
    const advice = describeChoices(quote(value).replaceAll('"', ""), choices);
    throw new GuffError("bad-value", `${this.#where()} cannot be ${quote(value)}. ${advice}`);
  }

  #ref({ [ONLY]: only }: PropertyType, value: unknown): unknown {
    const component = value === null ? null : this.#reading.ref(value);
    // A placeholder's type is unknown for now, and a save must keep what refers to it.
    if (only && isRecord(component) && !component.placeholder && !only.accepts(component)) {
      const given = `${component.type as string} #${component.id as number}`;
      throw new GuffError("bad-value", `${this.#where()} must be ${only.what} or null, not ${given}.`);
    }
    return component === undefined ? this.#fail("a component of this graph, or null", value) : component;
  }

  #vec3(type: PropertyType, value: unknown): object {
    const { x, y, z } = isRecord(value) ? value : ({} as Record<string, unknown>);
    if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") {
      return this.#fail("three numbers, as { x, y, z }", value);
    }
    if (Number.isFinite(x + y + z)) return { x, y, z };
    for (const [axis, number] of Object.entries({ x, y, z })) {
      if (Number.isFinite(number) || !this.#refuses(number, Object.values(type.default as object))) continue;
      this.#path.push(axis);
      this.#fail("a finite number", number);
    }
    return { x, y, z };
  }

  #vector(type: PropertyType, value: unknown): object {
    if (!Array.isArray(value)) return this.#fail(`a ${typeName(type)}`, value);
    return Array.from(value, (item, index) => this.#inside(index, type.of!, item));
  }

  #struct(type: PropertyType, value: unknown): object {
    if (!isRecord(value)) return this.#fail(`an object with the fields of ${type.name}`, value);
    const fields = type.fields!;
    for (const name of Object.keys(value)) {
      if (!Object.hasOwn(fields, name)) this.#unknownField(name, Object.keys(fields));
    }

    const result: Record<string, unknown> = {};
    for (const name of Object.keys(fields)) {
      let given = getOwn(value, name);
      if (given === undefined && this.#reading.fillsGaps) given = getOwn(type.default as typeof result, name);
      setOwn(result, name, this.#inside(name, fields[name], given));
    }
    return result;
  }

  #unknownField(name: string, known: string[]): void {
    const message = `${this.#where()} has no field ${quote(name)}. ${describeChoices(name, known)}`;
    if (!this.#reading.onUnknownField) throw new GuffError("unknown-field", message);
    this.#reading.onUnknownField(message);
  }

  #inside(step: string | number, type: PropertyType, value: unknown): unknown {
    this.#path.push(step);
    const result = this.read(type, value);
    this.#path.pop();
    return result;
  }

  #finish(container: object): object {
    return this.#reading.mutable ? container : Object.freeze(container);
  }

  #where(): string {
    const [root, ...steps] = this.#path;
    return root + steps.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
  }

  #fail(expected: string, value: unknown, code = "bad-value"): never {
    throw new GuffError(code, `${this.#where()} must be ${expected}, not ${quote(value)}.`);
  }
}
