import type { Connection } from "../components/component.js";
import { type CompositeDefinition, isComposite } from "../components/composite.js";
import { type ComponentManager, GRAPH } from "../components/manager.js";
import type { Cell } from "../components/runtime/cell.js";
import type { Graph } from "../components/runtime/graph.js";
import { compositeData } from "../components/runtime/registry.js";
import { within } from "../components/runtime/within.js";
import {
  type SavedComponent,
  type SavedComposite,
  type SavedConnection,
  type SavedEvent,
  type SavedGraph,
  type SavedRecord,
  type SavedValue,
} from "../components/saved-graph.js";
import type { PropertyType } from "../components/types/property-type.js";
import { readValue } from "../components/types/values.js";
import { formatVersionFor, optionsOfWire } from "../components/wire-options.js";
import { getOwn, mapValues, setOwn } from "../core/records.js";
import { AS_SAVED, type LoadedComposite } from "./migrate-composites.js";
import { mixinVersionsOf } from "./migrate.js";

/** Nine digits tell any two 32-bit floats apart. */
const FLOAT_DIGITS = 9;

/** Takes a manager's whole state as plain data: at once, or from a handler, when its deliveries have ended. */
export async function captureGraph(manager: ComponentManager): Promise<SavedGraph> {
  if (manager[GRAPH].messenger.dispatcher.busy) await Promise.resolve();
  return captureIdleGraph(manager);
}

/** The same, for a caller who knows that no handler is running. */
export function captureIdleGraph(manager: ComponentManager): SavedGraph {
  const graph = manager[GRAPH];
  const composites = [...graph.registry.definitions.values()].filter(isComposite);
  const wholes = [...graph.cells.values()].filter((cell) => !cell.parent);
  return {
    version: formatVersionFor(manager.connections),
    tickRate: manager.tickRate,
    ticks: manager.ticks,
    nextId: graph.nextId,
    composites: composites.map((composite) => captureComposite(graph, composite)),
    components: wholes.flatMap((cell) => captureFamily(graph, cell)),
    connections: manager.connections.map(captureConnection),
    pending: capturePending(graph),
  };
}

export function captureConnection(wire: Connection): SavedConnection {
  return { from: wire.from.id, output: wire.output, to: wire.to.id, input: wire.input, ...optionsOfWire(wire) };
}

function captureComposite({ registry }: Graph, definition: CompositeDefinition): SavedComposite {
  const asSaved = (definition as LoadedComposite)[AS_SAVED];
  if (asSaved) return structuredClone(asSaved);
  const data = compositeData(definition);
  const parts = mapValues(data.parts, ({ type, config }) => {
    const version = registry.missing(type as string).length === 0 ? registry.blueprintOf(type).version : 1;
    return { type, version: version === 1 ? undefined : version, config };
  });
  return withoutUndefined({ ...data, parts }) as SavedComposite;
}

export function captureFamily(graph: Graph, cell: Cell, part?: string): SavedComponent[] {
  const own = cell.saved ? structuredClone(cell.saved) : captureCell(graph, cell, part);
  if (!cell.parts) return [own];
  return [own, ...[...cell.parts].flatMap(([name, member]) => captureFamily(graph, member, name))];
}

function captureCell(graph: Graph, cell: Cell, part: string | undefined): SavedComponent {
  const { id, blueprint, parent, state } = cell;
  const outputs: SavedRecord = {};
  for (const [name, outlet] of cell.outlets) {
    const { type } = outlet.slot;
    if (outlet !== cell.stateOutlet && !Object.is(outlet.last, type.default))
      setOwn(outputs, name, toSaved(type, outlet.last));
  }
  return {
    id,
    type: blueprint.name,
    version: blueprint.version,
    ...(parent && { parent: parent.id, part }),
    ...(blueprint.states.size > 0 && !blueprint.composite && { state }),
    // A part's config follows from its composite's.
    config: parent ? {} : (toSaved(blueprint.config, cell.config) as SavedRecord),
    data: { ...within(cell.label, () => captureData(graph, cell)), ...mixinVersionsOf(blueprint) },
    outputs,
  };
}

/** Outside a world, some writes to data are unchecked, so a wrong value may come to light here. */
function captureData(graph: Graph, { blueprint, self }: Cell): SavedRecord {
  const { type } = blueprint.data;
  const checked = readValue(type, self.data, "data", { ...graph.dataReading, fillsGaps: false, unrounded: true });
  // A float that was pushed into a list has not been rounded, and must come back as it is.
  return mapValues(type.fields!, (field, name) =>
    toSaved(field, getOwn(checked as SavedRecord, name), field.kind !== "float"),
  );
}

function capturePending(graph: Graph): SavedEvent[] {
  const { now } = graph.messenger.schedule;
  const entries = graph.parked
    .filter(({ event }) => graph.cells.has(event.component))
    .map((entry) => structuredClone(entry));
  for (const { id, awaited = [] } of graph.cells.values()) {
    for (const { due, serial, link, timer, value, from } of awaited) {
      const event: SavedEvent = { ticks: due - now, component: id };
      if (timer !== undefined) event.timer = timer;
      else event.input = link.input!.name;
      if (value !== undefined) event.value = toSaved(link.input!.type, value);
      if (from && !from.removed) event.from = from.id;
      entries.push({ event, serial });
    }
  }
  entries.sort((a, b) => a.event.ticks - b.event.ticks || a.serial - b.serial);
  return entries.map(({ event }) => event);
}

export function toSaved(type: PropertyType, value: unknown, exact = false): SavedValue {
  switch (type.kind) {
    case "float":
      return exact ? (value as number) : shortestFloat(value as number);
    case "ref": {
      const component = value as { id: number; removed: boolean } | null;
      return !component || component.removed ? null : component.id;
    }
    case "vec3":
      return { ...(value as SavedRecord) };
    case "vector":
      return (value as unknown[]).map((item) => toSaved(type.of!, item, exact));
    case "struct":
      return mapValues(type.fields!, (field, name) => toSaved(field, getOwn(value as SavedRecord, name), exact));
    default:
      return value as SavedValue;
  }
}

/** 0.1, not 0.10000000149011612: loading rounds it back to the same float. */
export function shortestFloat(value: number): number {
  if (Number.isSafeInteger(value) || !Number.isFinite(value)) return value;
  for (let digits = 1; digits <= FLOAT_DIGITS; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
  return value;
}

function withoutUndefined(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutUndefined);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return Object.fromEntries(entries.map(([key, inner]) => [key, withoutUndefined(inner)]));
}
