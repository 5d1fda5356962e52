import type { Warning } from "../../core/errors.js";
import { ODD_SPACE, Tokens } from "./tokens.js";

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

/** Keywords that take no value. */
const SWITCHES: ReadonlySet<string> = new Set(
  "depthwrite detail entitymergable nomipmaps nopicmip polygonoffset portal".split(" "),
);
/** Keywords after whose values another keyword may follow on the same line. Any other takes the rest of its line. */
const SETTINGS: ReadonlySet<string> = new Set([
  ..."map clampmap videomap blendfunc rgbgen alphagen tcgen texgen alphafunc depthfunc".split(" "),
  ..."cull sort surfaceparm deformvertexes skyparms fogparms tesssize".split(" "),
]);
const OTHER_KEYWORDS = /^(tcmod$|(clamp)?animmap$|q3map_|qer_)/;

const WARNINGS_PER_FILE = 20;

/** The spelling by which shader names match: lower case, composed accents, forward slashes and no image extension. */
export function shaderKey(name: string): string {
  return name
    .toLowerCase()
    .normalize("NFC")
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
  // To the game a lone carriage return is a space, and OpenArena's cosmoflash.shader has many. A file that has no
  // other line ends can only mean them as such.
  const lines = text.includes("\n") ? text : text.replaceAll("\r", "\n");
  const plain = lines.replace(new RegExp(ODD_SPACE, "g"), " ").replace(/[“”„]/g, '"');
  const tokens = new Tokens(plain, { multilineStrings: false });
  while (tokens.next()) {
    if (tokens.is("{")) parser.open(tokens.line);
    else if (tokens.is("}")) parser.close(tokens.line);
    else parser.word(tokens.text, tokens.line);
  }
  parser.finish();
  return { scripts: parser.scripts, warnings: parser.warnings };
}

function isKeyword(word: string): boolean {
  return SWITCHES.has(word) || SETTINGS.has(word) || OTHER_KEYWORDS.test(word);
}

/** Whether a word on a directive's line is one of its values, and not the next keyword. */
function isValueOf({ keyword, args }: ShaderDirective, word: string): boolean {
  if (SWITCHES.has(keyword)) return false;
  // The first value may be spelled like a keyword, as in `alphaGen portal`.
  return args.length === 0 || !SETTINGS.has(keyword) || !isKeyword(word.toLowerCase());
}

interface Name {
  text: string;
  line: number;
}

class Parser {
  readonly scripts: ShaderScript[] = [];
  readonly warnings: Warning[] = [];

  readonly #file: string;
  #depth = 0;
  /** Undefined between definitions, and while skipping a broken one. */
  #script: ShaderScript | undefined;
  /** The last word, if it was the first on its line or outside any braces: what a `{` would take as a name. */
  #name: Name | undefined;
  /** The word before the open stage, if it is no keyword: it names the next definition, should this one lack a `}`. */
  #wordBeforeStage: Name | undefined;
  /** One fault upsets what follows it, so nothing more is said until a definition begins. */
  #hasWarned = false;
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
    if (current?.line === line && isValueOf(current, text)) {
      this.#name = undefined;
      const argument = text.replace(/^\(|\)$/g, "");
      if (argument !== "") current.args.push(this.#withDecimalPoint(argument, current));
      return;
    }
    this.#name = current?.line === line ? undefined : { text, line };
    this.#directive = { keyword: text.toLowerCase(), args: [], line };
    const list = this.#depth === 1 ? this.#script?.directives : this.#script?.stages.at(-1);
    list?.push(this.#directive);
  }

  open(line: number): void {
    if (this.#depth > 0) this.#recoverFromMissingBrace();
    if (this.#depth === 0) this.#begin(this.#name, line);
    else if (this.#depth === 1) this.#script?.stages.push([]);
    else this.#abandon(`has a "{" inside a stage, on line ${line}`);
    this.#wordBeforeStage = this.#depth === 1 ? this.#possibleName() : undefined;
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

  /** Only the compiler reads `q3map_` lines, so a decimal comma there need not be misread as the game misreads it. */
  #withDecimalPoint(argument: string, { keyword, line }: ShaderDirective): string {
    if (!keyword.startsWith("q3map_") || !/^[-+]?\d*,\d+$/.test(argument)) return argument;
    if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(argument))
      this.#warn(line, `the comma in ${argument} is read as a decimal point`);
    return argument.replace(",", ".");
  }

  /** Called at a `{` inside a definition, which may really belong to the next one. */
  #recoverFromMissingBrace(): void {
    const name = this.#possibleName();
    // No keyword has a slash, and stages do not nest.
    if (name && (this.#depth > 1 || /[/\\]/.test(name.text))) {
      this.#abandon('lacks a "}"');
      this.#depth = 0;
    } else if (this.#depth === 2 && this.#wordBeforeStage) {
      const directives = this.#script?.stages.at(-1) ?? [];
      this.#abandon('lacks a "}"');
      this.#begin(this.#wordBeforeStage, this.#wordBeforeStage.line, directives);
      this.#depth = 1;
    }
  }

  #possibleName(): Name | undefined {
    return this.#name && !isKeyword(this.#name.text.toLowerCase()) ? this.#name : undefined;
  }

  #begin(name: Name | undefined, line: number, directives: ShaderDirective[] = []): void {
    if (!name) return this.#warn(line, "this block has no name, and is ignored");
    this.#script = { name: shaderKey(name.text), file: this.#file, line: name.line, directives, stages: [] };
    this.#hasWarned = false;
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
    if (this.#hasWarned || this.warnings.length === WARNINGS_PER_FILE) return;
    this.#hasWarned = true;
    this.warnings.push({ code: "bad-shader-script", message: `${this.#file}:${line}: ${cause}.` });
  }
}
