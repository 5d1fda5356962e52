import { type ComponentManager, GRAPH } from "../../components/manager.js";
import type { Cell, Pending } from "../../components/runtime/cell.js";
import type { PropertyType } from "../../components/types/property-type.js";
import type { Hasher } from "../../core/hasher.js";
import { type Fields, type FieldsByType, fieldsOf } from "./hash-fields.js";

/** Hashes what a save of the graph would hold. It reads the graph in place, since a recorder asks on every tick. */
export function hashGraph(hasher: Hasher, manager: ComponentManager, fieldsByType?: FieldsByType): void {
  const graph = manager[GRAPH];
  const pending: Pending[] = [];
  hasher.number(manager.ticks);
  hasher.word(graph.nextId);
  for (const cell of graph.cells.values()) {
    const fields = fieldsByType?.get(cell.blueprint.name) ?? fieldsOf(cell.blueprint);
    hashCell(hasher, cell, fields);
    for (const each of cell.awaited ?? []) {
      if (each.timer === undefined || fields.timers.includes(each.timer)) pending.push(each);
    }
  }
  for (const { from, output, to, input, when, delay, value, once } of graph.wires.keys()) {
    hasher.word(from.id);
    hasher.text(output);
    hasher.word(to.id);
    hasher.text(input);
    hasher.data(when);
    hasher.number(delay ?? 0);
    if (value !== undefined || once) hasher.data({ value, once });
  }
  // A save keeps their order, but not their serial numbers.
  pending.sort((a, b) => a.due - b.due || a.serial - b.serial);
  for (const { due, link, timer, value } of pending) {
    hasher.number(due);
    hasher.word(link.cell.id);
    hasher.text(timer ?? link.input!.name);
    if (link.input) hashValue(hasher, link.input.type, value);
  }
}

function hashCell(hasher: Hasher, cell: Cell, fields: Fields): void {
  const { blueprint } = cell;
  hasher.word(cell.id);
  hasher.text(blueprint.name);
  hasher.text(cell.state);
  hashFields(hasher, fields.config, blueprint.config, cell.config);
  hashFields(hasher, fields.data, blueprint.data.type, cell.self.data);
  for (const name of fields.outputs) {
    const outlet = cell.outlets.get(name);
    if (outlet) hashValue(hasher, outlet.slot.type, outlet.last);
  }
}

/** Only an object needs its type, which is slow to look up. */
function hashFields(
  hasher: Hasher,
  names: readonly string[],
  { fields }: PropertyType,
  record: Record<string, unknown>,
): void {
  for (const name of names) {
    const value = record[name];
    if (typeof value === "object" && value !== null) hashValue(hasher, fields![name], value);
    else hasher.data(value);
  }
}

function hashValue(hasher: Hasher, type: PropertyType, value: unknown): void {
  // Handlers write to data unchecked, so a value may not be of its type.
  if (typeof value !== "object" || value === null) return hasher.data(value);
  if (type.kind === "ref") {
    const { id, removed } = value as { id: number; removed: boolean };
    hasher.data(removed ? null : id);
  } else if (type.kind === "vec3") {
    const { x, y, z } = value as Record<"x" | "y" | "z", number>;
    hasher.number(x);
    hasher.number(y);
    hasher.number(z);
  } else if (type.of && Array.isArray(value)) {
    hasher.word(value.length);
    for (const item of value) hashValue(hasher, type.of, item);
  } else {
    for (const name in type.fields) hashValue(hasher, type.fields[name], (value as Record<string, unknown>)[name]);
  }
}
