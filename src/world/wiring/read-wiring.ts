import { WIRE_OPTIONS } from "../../components/wire-options.js";
import { quote } from "../../core/checks.js";
import { GuffError, type Warning, messageOf } from "../../core/errors.js";
import { lazyCode } from "../../core/lazy-code.js";
import { describeChoices } from "../../core/suggest.js";
import { damaged } from "../../persistence/refusals.js";
import type { Files } from "../../toolkit/files/types.js";
import { check, readDocument, readWireOptions } from "../saves/document.js";
import { besideMap, ENTITY_CHANGES, type EntityChanges, type KeptWire, type Wiring } from "./wiring.js";

const FILE_KEYS = ["guff", "version", ...ENTITY_CHANGES, "config", "disconnect", "connect"];
const WIRE_KEYS = ["from", "output", "to", "input", ...WIRE_OPTIONS];

export function hasEntityChanges(wiring: Partial<Record<keyof EntityChanges, unknown>>): boolean {
  return ENTITY_CHANGES.some((key) => wiring[key] !== undefined);
}

export function loadEntityChanges(): Promise<typeof import("./entity-changes.js")> {
  return lazyCode("the entities of a wiring file", import("./entity-changes.js"));
}

/** A map's wiring file, if it has one. A damaged one is a warning, as any fault in a map is. */
export async function loadWiring(files: Files, levelPath: string, warnings: Warning[]): Promise<Wiring | undefined> {
  const path = besideMap(levelPath, "wiring");
  if (!(await files.exists(path))) return undefined;
  const bytes = await files.read(path);
  try {
    return await readWiring(bytes, (problem) => warnings.push({ code: "bad-wiring", message: `${path}: ${problem}` }));
  } catch (error) {
    // The file is sound, and the level would be another without it.
    if (error instanceof GuffError && error.code.startsWith("download-")) throw error;
    warnings.push({ code: "bad-wiring", message: `${path} is ignored. ${messageOf(error)}` });
    return undefined;
  }
}

/** Without `warn`, an unknown key is an error, so that an editor does not write the file back without it. */
export async function readWiring(bytes: Uint8Array, warn?: (problem: string) => void): Promise<Wiring> {
  const document = await readDocument("wiring", bytes);
  const checkKeys = (record: Record<string, unknown>, known: string[], place: string): void => {
    for (const key of Object.keys(record)) {
      if (known.includes(key)) continue;
      const problem = `the key ${quote(key)} is unknown. ${describeChoices(key, known)}`;
      if (!warn) throw damaged(place, problem);
      warn(`${place}: ${problem}`);
    }
  };
  checkKeys(document, FILE_KEYS, "At the top");
  const wires = (key: string): KeptWire[] =>
    check.list(document[key] ?? [], key).map((wire, index) => {
      const place = `${key}[${index}]`;
      checkKeys(check.record(wire, place), WIRE_KEYS, place);
      return readWire(wire, place);
    });
  const config = check.record(document.config ?? {}, "config");
  for (const [label, values] of Object.entries(config)) check.record(values, `config.${label}`);
  return {
    ...(hasEntityChanges(document) && (await loadEntityChanges()).readEntityChanges(document, checkKeys)),
    config: config as Wiring["config"],
    disconnect: wires("disconnect"),
    connect: wires("connect"),
  };
}

function readWire(wire: unknown, place: string): KeptWire {
  const { from, output, to, input, ...options } = check.record(wire, place);
  return {
    from: check.text(from, `${place}.from`),
    output: check.text(output, `${place}.output`),
    to: check.text(to, `${place}.to`),
    input: check.text(input, `${place}.input`),
    ...readWireOptions(options, place),
  };
}
