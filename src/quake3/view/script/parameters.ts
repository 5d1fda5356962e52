import type { Wave } from "../../formats/shader-spec.js";

/** Keeps a script's numbers out of its GLSL, so that scripts of one shape share a program. */
export class Parameters {
  readonly #values: number[] = [];

  get values(): Float32Array {
    return Float32Array.from(this.#values);
  }

  get declaration(): string {
    return this.#values.length > 0 ? `uniform vec4 parameters[${this.#values.length / 4}];` : "";
  }

  /** GLSL for a float or a vector that holds up to four numbers. */
  add(...numbers: number[]): string {
    const slot = this.#values.length / 4;
    for (let at = 0; at < 4; at++) this.#values.push(numbers[at] ?? 0);
    return `parameters[${slot}].${"xyzw".slice(0, numbers.length)}`;
  }

  /** GLSL for a wave's value now. `shift` is added to its phase. */
  wave({ form, base, amplitude, phase, frequency }: Wave, shift = "0.0"): string {
    const numbers = this.add(base, amplitude, phase, frequency);
    return `(${numbers}.x + ${numbers}.y * ${form}Wave(${numbers}.z + ${shift} + time * ${numbers}.w))`;
  }
}
