import { quote } from "../core/checks.js";
import { GuffError, messageOf } from "../core/errors.js";
import { checkGraph } from "./check-graph.js";
import { cbor } from "./formats/cbor.js";
import { json } from "./formats/json.js";
import { sqlite } from "./formats/sqlite.js";
import { describeOpening } from "./formats/text.js";
import { xml } from "./formats/xml.js";
import { checkSize, damaged } from "./refusals.js";
import type { Format, SavedGraph } from "../components/saved-graph.js";

export const BUILT_IN_FORMATS: readonly Format[] = [sqlite, cbor, xml, json];

/** For `load`. */
export interface LoadOptions {
  /** Your own formats. They are asked before the built-in ones. */
  readonly formats?: readonly Format[];
  /** What errors call the bytes, such as the file's name. */
  readonly name?: string;
}

/** Bytes in any format to a graph whose form is checked. It needs no definitions. */
export async function readGraph(
  input: Uint8Array | ArrayBuffer,
  { formats = [], name }: LoadOptions,
): Promise<{ format: Format; graph: SavedGraph }> {
  const bytes = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
  if (!(bytes instanceof Uint8Array)) {
    throw new GuffError("bad-argument", `load needs a Uint8Array or an ArrayBuffer, not ${quote(bytes)}.`);
  }
  for (const format of formats) checkFormat(format, "load");
  checkSize(bytes.length, name ?? "The save");
  try {
    const format = detectFormat(bytes, [...formats, ...BUILT_IN_FORMATS]);
    return { format, graph: checkGraph(await read(format, bytes)) };
  } catch (error) {
    throw withName(error, name);
  }
}

export function checkFormat(format: Format | undefined, caller: string): void {
  const methods = ["detect", "read", "write"] as const;
  if (methods.every((method) => typeof format?.[method] === "function")) return;
  const wanted = 'json, xml, cbor or sqlite from "guff/persistence", or an object with detect, read and write';
  throw new GuffError("bad-argument", `${caller} needs a format, not ${quote(format)}: ${wanted}.`);
}

export function withName(error: unknown, name: string | undefined): unknown {
  if (name === undefined || !(error instanceof GuffError)) return error;
  return new GuffError(error.code, `${name}: ${error.message}`, { cause: error });
}

function detectFormat(bytes: Uint8Array, formats: readonly Format[]): Format {
  const found = formats.find((format) => format.detect(bytes));
  if (found) return found;
  const names = formats.map((format) => format.name).join(", ");
  const problem =
    bytes.length === 0
      ? "It is empty."
      : `It is not a saved graph in any of these formats: ${names}. ${describeOpening(bytes)}`;
  throw new GuffError("unknown-format", problem);
}

async function read(format: Format, bytes: Uint8Array): Promise<unknown> {
  try {
    return await format.read(bytes);
  } catch (error) {
    throw error instanceof GuffError ? error : damaged(`Not readable as ${format.name}`, messageOf(error), error);
  }
}
