import type { Warning } from "../../core/errors.js";
import { Tokens } from "./tokens.js";

/** One line of a script, such as `blendFunc GL_ONE GL_ONE`. Unknown keywords are kept like any other. */
export interface ShaderDirective {
  /** In lower case. */
  keyword: string;
  /** As written, less the parentheses around vectors. */
  args: string[];
  line: number;
}

/** One named definition in a `.shader` file. */
export interface ShaderScript {
  /** As `shaderKey` spells it. */
  name: string;
  file: string;
  line: number;
  directives: ShaderDirective[];
  stages: ShaderDirective[][];
}

/** The most arguments of keywords after which real scripts go on with another keyword on the same line. */
const MOST_ARGUMENTS: ReadonlyMap<string, number> = new Map([
  ["map", 1],
  ["clampmap", 1],
  ["alphafunc", 1],
  ["depthfunc", 1],
  ["depthwrite", 0],
  ["detail", 0],
  ["cull", 1],
  ["sort", 1],
  ["surfaceparm", 1],
  ["nopicmip", 0],
  ["nomipmaps", 0],
  ["polygonoffset", 0],
]);

const WARNINGS_PER_FILE = 20;

/** The spelling by which shader names match: lower case, forward slashes and no image extension. */
export function shaderKey(name: string): string {
  return name
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/\.(tga|jpe?g|png|pcx|bmp|webp)$/, "");
}

/** The first of `directives` with a keyword, which is given in lower case. */
export function findDirective(directives: readonly ShaderDirective[], keyword: string): ShaderDirective | undefined {
  return directives.find((directive) => directive.keyword === keyword);
}

/** Reads a `.shader` file. It never throws: a broken definition is left out, with a warning, and the rest are kept. */
export function parseShaderScripts(text: string, file: string): { scripts: ShaderScript[]; warnings: Warning[] } {
  const parser = new Parser(file);
  const tokens = new Tokens(text, { multilineStrings: false });
  while (tokens.next()) {
    if (tokens.is("{")) parser.open(tokens.line);
    else if (tokens.is("}")) parser.close(tokens.line);
    else parser.word(tokens.text, tokens.line);
  }
  parser.finish();
  return { scripts: parser.scripts, warnings: parser.warnings };
}

class Parser {
  readonly scripts: ShaderScript[] = [];
  readonly warnings: Warning[] = [];

  readonly #file: string;
  #depth = 0;
  /** Undefined between definitions, and while skipping a broken one. */
  #script: ShaderScript | undefined;
  /** The last word, if it was the first on its line or outside any braces: what a `{` would take as a name. */
  #name: { text: string; line: number } | undefined;
  #directive: ShaderDirective | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  word(text: string, line: number): void {
    if (this.#depth === 0) {
      this.#dropName();
      this.#name = { text, line };
      return;
    }
    const current = this.#directive;
    if (current?.line === line && current.args.length < (MOST_ARGUMENTS.get(current.keyword) ?? Infinity)) {
      this.#name = undefined;
      const argument = text.replace(/^\(|\)$/g, "");
      if (argument !== "") current.args.push(argument);
      return;
    }
    this.#name = current?.line === line ? undefined : { text, line };
    this.#directive = { keyword: text.toLowerCase(), args: [], line };
    const list = this.#depth === 1 ? this.#script?.directives : this.#script?.stages.at(-1);
    list?.push(this.#directive);
  }

  open(line: number): void {
    // No keyword has a slash, so a path before a brace starts the next definition, whatever was left open.
    if (this.#depth > 0 && /[/\\]/.test(this.#name?.text ?? "")) {
      this.#abandon('lacks a "}"');
      this.#depth = 0;
    }
    if (this.#depth === 0) this.#begin(line);
    else if (this.#depth === 1) this.#script?.stages.push([]);
    else this.#abandon(`has a "{" inside a stage, on line ${line}`);
    this.#depth++;
    this.#name = undefined;
    this.#directive = undefined;
  }

  close(line: number): void {
    if (this.#depth === 0) {
      this.#dropName();
      this.#warn(line, 'this "}" closes nothing');
      return;
    }
    this.#name = undefined;
    this.#directive = undefined;
    if (--this.#depth > 0) return;
    if (this.#script) this.scripts.push(this.#script);
    this.#script = undefined;
  }

  finish(): void {
    if (this.#depth === 0) this.#dropName();
    else this.#abandon('lacks a "}"');
  }

  #begin(line: number): void {
    const name = this.#name;
    if (!name) this.#warn(line, "this block has no name, and is ignored");
    else this.#script = { name: shaderKey(name.text), file: this.#file, line: name.line, directives: [], stages: [] };
  }

  #dropName(): void {
    if (this.#name) this.#warn(this.#name.line, `${JSON.stringify(this.#name.text.slice(0, 64))} has no "{" after it`);
    this.#name = undefined;
  }

  #abandon(cause: string): void {
    if (this.#script) this.#warn(this.#script.line, `the shader ${this.#script.name} ${cause}, and is ignored`);
    this.#script = undefined;
  }

  #warn(line: number, cause: string): void {
    if (this.warnings.length === WARNINGS_PER_FILE) return;
    this.warnings.push({ code: "bad-shader-script", message: `${this.#file}:${line}: ${cause}.` });
  }
}
