import type { ShaderDirective } from "./shader-script.js";
import type { Wave } from "./shader-spec.js";

const WAVE_FORMS = ["sin", "triangle", "square", "sawtooth", "inversesawtooth", "noise"] as const;
const LONGEST_SHOWN = 40;

/** Hears what is wrong with a line of a script. */
export type Complain = (line: number, cause: string) => void;

/** Reads one directive's arguments in order. As in the game, a slip is survived: it is reported, and a default stands in. */
export class Arguments {
  /** Whether an argument was asked for that the line does not have. */
  short = false;

  readonly #directive: ShaderDirective;
  readonly #complain: Complain;
  #next = 0;

  constructor(directive: ShaderDirective, complain: Complain) {
    this.#directive = directive;
    this.#complain = complain;
  }

  /** The arguments not yet read. */
  get rest(): string[] {
    return this.#directive.args.slice(this.#next);
  }

  /** The next argument as written, or "" if there is none. */
  word(): string {
    const word = this.#directive.args.at(this.#next++);
    if (word !== undefined) return word;
    this.short = true;
    this.complain("lacks a value");
    return "";
  }

  /** The next argument in lower case, if it is one of `known`. */
  choice<Name extends string>(known: readonly Name[]): Name | undefined {
    const word = this.word();
    const name = known.find((candidate) => candidate === word.toLowerCase());
    if (name === undefined && !this.short) this.complain(`does not take ${quote(word)}`);
    return name;
  }

  /** What `table` holds for the next argument. */
  lookUp<Value>(table: Readonly<Record<string, Value>>): Value | undefined {
    const name = this.choice(Object.keys(table));
    return name === undefined ? undefined : table[name];
  }

  /** Reads as far as the digits go, so "1.5f" is 1.5. What is no number at all is 0. */
  number(): number {
    const word = this.word();
    const value = Number.parseFloat(word);
    const usable = Number.isFinite(Math.fround(value));
    if (!usable && !this.short) this.complain(`needs a number, not ${quote(word)}`);
    else if (/^[-+]?\d*,\d/.test(word)) this.complain(`needs a decimal point in ${quote(word)}`);
    return usable ? value : 0;
  }

  triple(): [number, number, number] {
    return [this.number(), this.number(), this.number()];
  }

  wave(form: Wave["form"] = this.choice(WAVE_FORMS) ?? "sin"): Wave {
    return { form, base: this.number(), amplitude: this.number(), phase: this.number(), frequency: this.number() };
  }

  complain(cause: string): void {
    this.#complain(this.#directive.line, `${this.#directive.keyword} ${cause}`);
  }
}

function quote(word: string): string {
  return JSON.stringify(word.slice(0, LONGEST_SHOWN));
}
