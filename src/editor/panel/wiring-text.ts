import type { SavedValue } from "../../components/saved-graph.js";
import { hasValueOrOnce } from "../../components/wire-options.js";
import { getOwn, isRecord } from "../../core/records.js";
import { toJson, toJsonKey } from "../../persistence/formats/json-text.js";
import { writeDocument } from "../../world/saves/document.js";
import { hasEntityChanges } from "../../world/wiring/read-wiring.js";
import { ENTITY_CHANGES, type Wiring } from "../../world/wiring/wiring.js";
import { sameData } from "../model/draft.js";
import { entriesOf } from "./wiring-edits.js";

const FORMATTING = { insertSpaces: true, tabSize: 2 };

/**
 * The text of a wiring file after some edits. A file with comments is changed entry by entry, so that they stay.
 * `before` is what `text` holds, and `after` shares the objects of the wires that the edits left alone.
 */
export async function rewriteWiring(text: string, before: Wiring, after: Wiring): Promise<string> {
  const { applyEdits, format, modify, stripComments } = await import("jsonc-parser");
  // The earliest version that holds it, so that as many releases as possible open it.
  const version = hasEntityChanges(after) || [...after.connect, ...after.disconnect].some(hasValueOrOnce) ? 2 : 1;
  // The sections stand in the order that they are applied.
  const sections = Object.fromEntries(ENTITY_CHANGES.flatMap((key) => (after[key] ? [[key, after[key]]] : [])));
  if (stripComments(text) === text) return writeLines({ version, ...sections, ...after });

  // `modify` can take the last item out of a list only if white space follows it.
  let result = applyEdits(text, format(text, undefined, FORMATTING));
  function set(path: (string | number)[], value: unknown): void {
    const plain: unknown = value === undefined ? undefined : JSON.parse(toJson(value as SavedValue));
    result = applyEdits(result, modify(result, path, plain, { formattingOptions: FORMATTING }));
  }

  for (const section of ENTITY_CHANGES) {
    const [old, entries] = [entriesOf(before, section), entriesOf(after, section)];
    const isList = section === "composites" || section === "remove";
    const pathOf = (name: string, index: number) => [section, isList ? index : name];
    const itemOf = (name: string) => (section === "remove" ? name : entries[name]);
    for (const [index, name] of [...Object.keys(old).entries()].reverse()) {
      if (!Object.hasOwn(entries, name)) set(pathOf(name, index), undefined);
      else if (!sameData(old[name], entries[name])) {
        set(pathOf(name, index), itemOf(name));
      }
    }
    for (const name of Object.keys(entries)) if (!Object.hasOwn(old, name)) set(pathOf(name, -1), itemOf(name));
  }
  for (const entity of Object.keys({ ...before.config, ...after.config })) {
    const [old, values] = [getOwn(before.config, entity), getOwn(after.config, entity)];
    const keys = Object.keys({ ...old, ...values }).filter((key) => !sameData(getOwn(old, key), getOwn(values, key)));
    if (!values) set(["config", entity], undefined);
    else for (const key of keys) set(["config", entity, key], getOwn(values, key));
  }
  for (const list of ["disconnect", "connect"] as const) {
    for (const [index, wire] of [...before[list].entries()].reverse()) {
      if (!after[list].includes(wire)) set([list, index], undefined);
    }
    for (const wire of after[list]) if (!before[list].includes(wire)) set([list, -1], wire);
  }
  if (version > 1) set(["version"], version);
  return result;
}

/** A line for each entity and wire, so that two people's edits of a level merge. */
function writeLines(content: object): string {
  // It refuses a file that is too large to be read again.
  writeDocument("wiring", content);
  return `${spread({ guff: "wiring", ...content }, 2, "")}\n`;
}

/** JSON whose outermost `levels` have a line for each member. */
function spread(value: SavedValue, levels: number, indent: string): string {
  if (levels === 0 || typeof value !== "object" || value === null || Object.keys(value).length === 0)
    return toJson(value);
  const inner = `${indent}  `;
  const lines = Object.entries(value).map(
    ([key, member]) => inner + (isRecord(value) ? `${toJsonKey(key)}: ` : "") + spread(member, levels - 1, inner),
  );
  const [open, close] = isRecord(value) ? "{}" : "[]";
  return `${open}\n${lines.join(",\n")}\n${indent}${close}`;
}
