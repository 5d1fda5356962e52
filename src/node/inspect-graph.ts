import { open, readFile, stat } from "node:fs/promises";
import { formatOfPath } from "../persistence/extensions.js";
import { toJson } from "../persistence/formats/json-text.js";
import { GLANCE_BYTES } from "../persistence/formats/text.js";
import { BUILT_IN_FORMATS, readGraph } from "../persistence/read-graph.js";
import { checkSize } from "../persistence/refusals.js";
import type {
  SavedComponent,
  SavedConnection,
  SavedEvent,
  SavedGraph,
  SavedRecord,
} from "../components/saved-graph.js";

export type GraphReport = { format: string } & SavedGraph;

/** Told by content. A graph's extension counts too, so that a damaged one is reported as such. */
export async function isGraphFile(path: string): Promise<boolean> {
  // A .map starts as JSON does, and a failed download of a .pk3 as XML does.
  if (/\.(pk3|zip|bsp|map)$/i.test(path)) return false;
  const info = await stat(path).catch(() => undefined);
  if (!info?.isFile()) return false;
  if (formatOfPath(path)) return true;
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(new Uint8Array(GLANCE_BYTES));
    return BUILT_IN_FORMATS.some((format) => format.detect(buffer.subarray(0, bytesRead)));
  } finally {
    await file.close();
  }
}

export async function inspectGraph(path: string): Promise<GraphReport> {
  checkSize((await stat(path)).size, path);
  const { format, graph } = await readGraph(await readFile(path), { name: path });
  return { format: format.name, ...graph };
}

/** The report as data that `JSON.stringify` keeps whole: NaN and its kin are written as in a JSON save. */
export function graphReportData(report: GraphReport): object {
  return JSON.parse(toJson(report as unknown as SavedRecord)) as object;
}

export function formatGraphReport(report: GraphReport): string {
  const types = new Map(report.components.map(({ id, type }) => [id, type]));
  const label = (id: number) => `${types.get(id) ?? "(missing)"}#${id}`;
  const section = (title: string, lines: string[]) => [
    `${title} (${lines.length})`,
    ...lines.map((line) => `  ${line}`),
  ];

  function componentLine({ id, version, state, parent, part, config, data, outputs }: SavedComponent): string {
    const words = [label(id)];
    if (version !== 1) words.push(`version ${version}`);
    if (parent !== undefined) words.push(`part "${part}" of ${label(parent)}`);
    if (state) words.push(`[${state}]`);
    for (const [name, record] of Object.entries({ config, data, outputs })) {
      if (Object.keys(record).length > 0) words.push(`${name} ${toJson(record)}`);
    }
    return words.join("  ");
  }

  function connectionLine({ from, output, to, input, when, delay, value, once }: SavedConnection): string {
    const words = [`${label(from)}.${output} -> ${label(to)}.${input}`];
    if (when !== undefined) words.push(`when ${when}`);
    if (delay) words.push(`after ${delay} s`);
    if (value !== undefined) words.push(`value ${toJson(value)}`);
    if (once) words.push("once");
    return words.join("  ");
  }

  function eventLine({ ticks, component, timer, input, value }: SavedEvent): string {
    const start = `in ${ticks} ${ticks === 1 ? "tick" : "ticks"}: ${label(component)}`;
    if (timer !== undefined) return `${start} timer ${timer}`;
    return value === undefined ? `${start}.${input}` : `${start}.${input} gets ${toJson(value)}`;
  }

  const composites = report.composites.map(({ name, parts }) => `${name}: ${Object.keys(parts).join(", ")}`);
  return [
    `A saved graph: ${report.format}, format version ${report.version}, at tick ${report.ticks} of ${report.tickRate} a second`,
    ...section("Composites", composites),
    ...section("Components", report.components.map(componentLine)),
    ...section("Connections", report.connections.map(connectionLine)),
    ...section("Pending", report.pending.map(eventLine)),
  ].join("\n");
}
