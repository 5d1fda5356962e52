import { decodeText } from "../../core/text.js";
import { isRecord } from "../../core/records.js";
import type { Format, SavedValue } from "../../components/saved-graph.js";
import { compactGraph } from "./compact.js";
import { checkJsonCounts } from "./json-counts.js";
import { loadJsonParser, toJson, toJsonKey } from "./json-text.js";
import { openingOf } from "./text.js";

const LINE_WIDTH = 120;

/** JSON for people to read, diff and edit. */
export const json: Format = {
  name: "json",
  detect: (bytes) => /^(\{|\/[/*])/.test(openingOf(bytes)),
  write(graph) {
    const sections = Object.entries(compactGraph(graph)).map(([key, value]) => {
      if (!Array.isArray(value)) return `"${key}": ${toJson(value)}`;
      const items = value.map((item) => (key === "connections" ? toJson(item) : layOut(item, "    ")));
      return `"${key}": ${block("[", items, "]", "  ")}`;
    });
    return new TextEncoder().encode(`${block("{", sections, "}", "")}\n`);
  },
  async read(bytes) {
    checkJsonCounts(bytes, ["components"]);
    const parse = await loadJsonParser();
    return parse(decodeText(bytes));
  },
};

/** On one line if it fits, or else a line for each member. */
function layOut(value: SavedValue, indent: string): string {
  const line = toJson(value);
  if (indent.length + line.length <= LINE_WIDTH) return line;
  const deeper = `${indent}  `;
  if (Array.isArray(value)) {
    const items = value.map((item) => layOut(item, deeper));
    return block("[", items, "]", indent);
  }
  if (!isRecord(value)) return line;
  const members = Object.keys(value).map((key) => `${toJsonKey(key)}: ${layOut(value[key], deeper)}`);
  return block("{", members, "}", indent);
}

function block(open: string, lines: string[], close: string, indent: string): string {
  if (lines.length === 0) return open + close;
  return `${open}\n${indent}  ${lines.join(`,\n${indent}  `)}\n${indent}${close}`;
}
