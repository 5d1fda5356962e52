import { quote } from "../../core/checks.js";
import { checkJsonCounts, type ComponentsPath } from "../../persistence/formats/json-counts.js";
import { loadJsonParser, toJson } from "../../persistence/formats/json-text.js";
import { describeOpening, openingOf } from "../../persistence/formats/text.js";
import { withName } from "../../persistence/read-graph.js";
import { checkSize, damaged } from "../../persistence/refusals.js";
import type { SavedValue } from "../../components/saved-graph.js";
import { optionsOfWire, type PlainWireOptions } from "../../components/wire-options.js";
import { isRecord } from "../../core/records.js";
import { GuffError } from "../../core/errors.js";
import { closestName } from "../../core/suggest.js";
import { decodeText } from "../../core/text.js";

/** The version of each layout. Every release opens every earlier one. */
const VERSIONS = { save: 2, replay: 2, wiring: 2 };

type Kind = keyof typeof VERSIONS;

/** How JSON with comments begins. */
const OPENING = /^(\{|\/[/*])/;

const COMPONENTS_PATHS: Partial<Record<Kind, ComponentsPath>> = {
  save: ["graph", "components"],
  replay: ["levels", null, "save", "graph", "components"],
};

/** Saves, replays and wiring files are JSON that keeps every number exactly, and says what it is. */
export function writeDocument(kind: Kind, content: object): Uint8Array<ArrayBuffer> {
  const text = toJson({ guff: kind, version: VERSIONS[kind], ...content } as SavedValue);
  const bytes = new TextEncoder().encode(`${text}\n`);
  checkLimits(bytes, kind);
  return bytes;
}

export async function readDocument(kind: Kind, input: Uint8Array | ArrayBuffer): Promise<Record<string, unknown>> {
  const bytes = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
  if (!(bytes instanceof Uint8Array)) {
    throw new GuffError("bad-argument", `A ${kind} is a Uint8Array or an ArrayBuffer, not ${quote(bytes)}.`);
  }
  checkLimits(bytes, kind);
  const text = decodeText(bytes);
  const document = OPENING.test(text.trimStart()) ? await parse(text, kind) : undefined;
  if (kind === "wiring" && isRecord(document)) checkWiringKeys(document);
  if (!isRecord(document) || document.guff !== kind) {
    const cause = isRecord(document) ? ` It lacks "guff": "${kind}".` : ` ${describeOpening(bytes)}`;
    const other = isRecord(document) && typeof document.guff === "string" ? `, but a ${quote(document.guff)}` : "";
    throw new GuffError("unknown-format", `This is not a ${kind} of a Guff world${other}.${other ? "" : cause}`);
  }
  const version = check.count(document.version, "version");
  if (version > VERSIONS[kind]) {
    const problem = `The ${kind}'s version is ${version}, and this Guff reads up to ${VERSIONS[kind]}.`;
    throw new GuffError("save-too-new", `${problem} Update Guff to open it.`);
  }
  return document;
}

/** People type wiring files, so a misspelt "guff" or "version" is named before it is missed. */
function checkWiringKeys(document: Record<string, unknown>): void {
  const missing = ["guff", "version"].filter((key) => document[key] === undefined);
  for (const key of Object.keys(document)) {
    const meant = closestName(key, missing);
    if (meant) throw new GuffError("bad-save", `It has no key ${quote(key)}. Did you mean "${meant}"?`);
  }
}

function checkLimits(bytes: Uint8Array, kind: Kind): void {
  checkSize(bytes.length, `The ${kind}`);
  // Any other file is told what it is not, rather than that it nests too deep.
  if (/^[^{/]/.test(openingOf(bytes))) return;
  try {
    checkJsonCounts(bytes, COMPONENTS_PATHS[kind]);
  } catch (error) {
    throw withName(error, `The ${kind}`);
  }
}

async function parse(text: string, kind: Kind): Promise<unknown> {
  const parseJson = await loadJsonParser();
  try {
    return parseJson(text);
  } catch (error) {
    throw withName(error, `The ${kind}`);
  }
}

function expecting<T>(wanted: string, fits: (value: unknown) => boolean): (value: unknown, place: string) => T {
  return (value, place) => {
    if (fits(value)) return value as T;
    throw damaged(place, value === undefined ? `${wanted} is missing.` : `expected ${wanted}, not ${quote(value)}.`);
  };
}

/** Checks of a document's fields. `place` is the field's path, for the error. */
export const check = {
  text: expecting<string>("a string", (value) => typeof value === "string"),
  flag: expecting<boolean>("true or false", (value) => typeof value === "boolean"),
  number: expecting<number>("a number", (value) => Number.isFinite(value)),
  seed: expecting<number | string>(
    "a number or a string",
    (value) => Number.isFinite(value) || typeof value === "string",
  ),
  count: expecting<number>("a whole number", (value) => Number.isSafeInteger(value) && (value as number) >= 0),
  list: expecting<unknown[]>("a list", Array.isArray),
  record: expecting<Record<string, unknown>>("an object", isRecord),
};

export function readTriple(value: unknown, place: string): [number, number, number] {
  const list = check.list(value, place);
  if (list.length !== 3) throw damaged(place, `expected three numbers, not ${list.length}.`);
  const [x, y, z] = list.map((each) => check.number(each, place));
  return [x, y, z];
}

export function readWireOptions(
  { when, delay, value, once }: Record<string, unknown>,
  place: string,
): PlainWireOptions {
  return optionsOfWire({
    when: when === undefined ? undefined : check.text(when, `${place}.when`),
    delay: delay === undefined ? undefined : check.number(delay, `${place}.delay`),
    value,
    once: check.flag(once ?? false, `${place}.once`),
  });
}
