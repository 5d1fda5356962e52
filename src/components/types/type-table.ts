import { GuffError } from "../../core/errors.js";
import { type PropertyType, typeName } from "./property-type.js";

/** All that decides whether two slots connect: a type without its default, range or help text. */
export interface Shape {
  readonly id: number;
  readonly name: string;
}

/** Interns types, so that comparing two is one reference check. */
export class TypeTable {
  #shapes = new Map<string, Shape>();
  #structs = new Map<string, { shape: Shape; type: PropertyType }>();

  intern(type: PropertyType): Shape {
    const key = JSON.stringify([type.kind, type.name, this.#contents(type)]);
    const shape = this.#shapes.get(key) ?? { id: this.#shapes.size, name: typeName(type) };
    this.#shapes.set(key, shape);
    if (type.name !== undefined) this.#claimName(type.name, shape, type);
    return shape;
  }

  /** Gives a function that forgets all that is interned from now on. */
  checkpoint(): () => void {
    const [shapes, structs] = [new Map(this.#shapes), new Map(this.#structs)];
    return () => ([this.#shapes, this.#structs] = [shapes, structs]);
  }

  #contents({ of, fields, values }: PropertyType): unknown {
    if (of) return this.intern(of).id;
    if (!fields) return values?.toSorted();
    const names = Object.keys(fields).sort();
    return names.map((name) => [name, this.intern(fields[name]).id]);
  }

  #claimName(name: string, shape: Shape, type: PropertyType): void {
    const known = this.#structs.get(name) ?? { shape, type };
    this.#structs.set(name, known);
    if (known.shape === shape) return;
    throw new GuffError("struct-conflict", `The struct "${name}" is both ${outline(known.type)} and ${outline(type)}.`);
  }
}

function outline({ fields = {} }: PropertyType): string {
  const parts = Object.entries(fields).map(([name, type]) => `${name}: ${typeName(type)}`);
  return `{ ${parts.join(", ")} }`;
}
