import type { IUniform } from "three";
import type { Wave } from "../../formats/shader-spec.js";

/** Writes some vectors as they are at a time, from the float `at` on. */
export type Writer = (time: number, floats: Float32Array, at: number) => void;

/** Keeps a script's numbers out of its GLSL, so that scripts of one shape share a program. */
export class Parameters {
  /** Of its uniform. */
  readonly name: string;
  readonly #values: number[] = [];
  readonly #writers: { write: Writer; at: number; moves: boolean }[] = [];

  constructor(name: string) {
    this.name = name;
  }

  /** How long the uniform must be. */
  get vectors(): number {
    return this.#values.length / 4;
  }

  /** GLSL for a float or a vector that holds up to four numbers. */
  add(...numbers: number[]): string {
    const slot = this.#values.length / 4;
    for (let at = 0; at < 4; at++) this.#values.push(numbers[at] ?? 0);
    return `${this.name}[${slot}].${"xyzw".slice(0, numbers.length)}`;
  }

  /** GLSL for each of the vectors that `write` fills: once, or whenever the time has changed if it `moves`. */
  addWritten(count: number, write: Writer, moves: boolean): string[] {
    this.#writers.push({ write, at: this.#values.length, moves });
    return Array.from({ length: count }, () => this.add(0, 0, 0, 0).replace(".xyzw", ""));
  }

  /** GLSL for a wave's value now. `shift` is added to its phase. */
  wave({ form, base, amplitude, phase, frequency }: Wave, shift = "0.0"): string {
    const numbers = this.add(base, amplitude, phase, frequency);
    return `(${numbers}.x + ${numbers}.y * ${form}Wave(${numbers}.z + ${shift} + time * ${numbers}.w))`;
  }

  /** What moves is worked out as three.js reads it, and so only for materials that are drawn. */
  toUniform(time: IUniform<number>): IUniform<Float32Array> {
    // A shared program may read more than this pass has, and three.js cannot send an empty array.
    const floats = new Float32Array(Math.max(this.#values.length, 4));
    floats.set(this.#values);
    for (const { write, at } of this.#writers) write(0, floats, at);
    const moving = this.#writers.filter(({ moves }) => moves);
    if (moving.length === 0) return { value: floats };
    let writtenAt = 0;
    return {
      get value() {
        if (writtenAt === time.value) return floats;
        writtenAt = time.value;
        for (let index = 0; index < moving.length; index++) moving[index].write(writtenAt, floats, moving[index].at);
        return floats;
      },
    };
  }
}
