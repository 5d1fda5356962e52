import { readValue } from "../types/values.js";
import { readConfig } from "./blueprint.js";
import { type Cell, Link } from "./cell.js";
import type { Graph } from "./graph.js";
import { linksInto } from "./wiring.js";

/** Copies a component as it is now. References to it, or to its parts, become references to the copies. */
export function cloneCell(graph: Graph, original: Cell): Cell {
  const originals = original.family();
  // Copying data is what can fail, so it is tried before anything is built.
  for (const cell of originals) cell.blueprint.data.create(cell, cell.self.data);

  const clone = graph.build(original.blueprint, original.config);
  const clones = clone.family();
  const copies = new Map(originals.map((cell, index) => [cell, clones[index]]));
  const ref = (value: unknown): unknown => copies.get(graph.cellOf(value))?.self ?? graph.reading.ref(value);

  for (const [cell, copy] of copies) {
    copy.state = cell.state;
    copy.config = readConfig(cell.blueprint, cell.config, { ref });
    copy.self.data = cell.blueprint.data.create(copy, cell.self.data, { ...graph.dataReading, ref });
    for (const [name, { slot, last }] of cell.outlets) {
      copy.outlets.get(name)!.last = readValue(slot.type, last, slot.path, { ref });
    }
  }

  const { schedule } = graph.messenger;
  const pending = originals.flatMap((cell) => [...(cell.awaited ?? [])]).sort((a, b) => a.serial - b.serial);
  for (const { due, link, timer, value, from } of pending) {
    const target = copies.get(link.cell)!;
    if (timer !== undefined) {
      schedule.setTimer(due - schedule.now, new Link(target, link.handler), timer);
    } else if (original.parts && from && copies.has(from)) {
      const { name, type, path } = link.input!;
      const copied = readValue(type, value, path, { ref, ignoresRanges: true });
      schedule.addMessage(due - schedule.now, linksInto(target, name)[0], copied, copies.get(from));
    }
  }
  for (const [cell, copy] of copies) graph.owner?.cloned(cell, copy);
  return clone;
}
