const NEWLINE = 10;
const SPACE = 32;
const LONGEST_SHOWN = 40;

/** Text pasted from a web page brings unbreakable spaces, and joined files bring byte order marks. */
export const ODD_SPACE = /[\u00a0\u2000-\u200b\u202f\u3000\ufeff]/;

/** Steps through the words, quoted strings and braces of entity text and shader scripts, skipping comments. */
export class Tokens {
  /** The current token, without its quotes. */
  text = "";
  /** The line of the current token, from 1. */
  line = 1;

  readonly #source: string;
  readonly #stringEnd: RegExp;
  // Braces and comments end a word even with no space before them.
  readonly #wordEnd = /[^!-\uffff]|["{}]|\/\/|\/\*/g;
  #at = 0;
  #lineAhead = 1;
  #isString = false;

  /** Without `multilineStrings`, a quote that is never closed costs only its own line. */
  constructor(source: string, options: { multilineStrings: boolean }) {
    this.#source = source;
    this.#stringEnd = options.multilineStrings ? /"/g : /["\r\n]/g;
  }

  /** Moves to the next token. False at the end of the text. */
  next(): boolean {
    this.#skipBlanks();
    const start = this.#at;
    if (start >= this.#source.length) return false;
    this.line = this.#lineAhead;
    const first = this.#source[start];
    this.#isString = first === '"';
    if (this.#isString) {
      const end = this.#find(this.#stringEnd, start + 1);
      this.text = this.#source.slice(start + 1, end);
      this.#moveTo(end + 1);
    } else {
      this.#at = first === "{" || first === "}" ? start + 1 : this.#find(this.#wordEnd, start + 1);
      this.text = this.#source.slice(start, this.#at);
    }
    return true;
  }

  /** Whether the current token is this brace. A brace in quotes is only text. */
  is(brace: "{" | "}"): boolean {
    return !this.#isString && this.text === brace;
  }

  /** The current token, short and escaped, for a message. */
  quoted(): string {
    return JSON.stringify(this.text.slice(0, LONGEST_SHOWN));
  }

  #skipBlanks(): void {
    const source = this.#source;
    while (this.#at < source.length) {
      if (source.charCodeAt(this.#at) <= SPACE) this.#moveTo(this.#at + 1);
      else if (source.startsWith("//", this.#at)) this.#skipComment("\n");
      else if (source.startsWith("/*", this.#at)) this.#skipComment("*/");
      else return;
    }
  }

  #skipComment(ending: string): void {
    const end = this.#source.indexOf(ending, this.#at + 2);
    this.#moveTo(end < 0 ? this.#source.length : end + ending.length);
  }

  #moveTo(end: number): void {
    for (; this.#at < end; this.#at++) {
      if (this.#source.charCodeAt(this.#at) === NEWLINE) this.#lineAhead++;
    }
  }

  #find(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.exec(this.#source)?.index ?? this.#source.length;
  }
}
