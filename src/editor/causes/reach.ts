import type { Component } from "../../components/component.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Graph } from "../../components/runtime/graph.js";
import { Handle } from "../../components/runtime/handle.js";
import { isPlainObject } from "../../core/records.js";
import type { EntityTraits } from "../../world/entity-traits.js";

/**
 * Which components of a level can still be set off. It errs on the side of "can": whatever ticks, has a body or a
 * system, awaits a timer, or has been sent to by code counts, and so does all that those are wired to or name.
 */
export class Reach {
  readonly #graph: Graph;
  readonly #byName = new Map<string, Cell[]>();
  readonly #live = new Set<Cell>();
  readonly #namedBy = new Map<Cell, Set<Cell>>();

  /** `wasSentTo` tells of messages that came by no wire. */
  constructor(graph: Graph, nameOf: (component: Component) => string, wasSentTo: (cell: Cell) => boolean) {
    this.#graph = graph;
    const wiredTo = new Map<Cell, Cell[]>();
    for (const cell of graph.cells.values()) {
      const name = nameOf(cell.self).toLowerCase();
      if (name) listIn(this.#byName, name).push(cell);
      if (actsByItself(cell) || wasSentTo(cell)) this.#live.add(cell);
      for (const { from, links } of cell.wires ?? []) {
        if (from === cell) for (const link of links) listIn(wiredTo, link.outlet!.cell).push(link.cell);
      }
      // A placeholder's wires have no links, and its definition might do anything.
      if (cell.saved) listIn(wiredTo, cell).push(...Array.from(cell.wires ?? [], ({ to }) => to.family()).flat());
    }
    // The set grows as it is walked.
    for (const cell of this.#live) {
      for (const target of wiredTo.get(cell) ?? []) this.#live.add(target);
      for (const named of this.#namedIn(cell.config)) {
        if (named !== cell) this.#namedBy.set(named, (this.#namedBy.get(named) ?? new Set<Cell>()).add(cell));
        for (const member of named.family()) this.#live.add(member);
      }
    }
  }

  /** One that has a `start` and no in-slot is made to fire as it starts, so it is not idle. */
  isIdle(cell: Cell): boolean {
    const { start, inputs } = cell.blueprint;
    return !this.#live.has(cell) && !(start && inputs.size === 0);
  }

  /** Those whose config refers to it or holds its name, as a sequence's steps do. */
  namersOf(cell: Cell): Cell[] {
    return [...(this.#namedBy.get(cell) ?? [])];
  }

  #namedIn(value: unknown): Cell[] {
    if (typeof value === "string") {
      const text = value.trim().toLowerCase();
      return this.#byName.get(text) ?? this.#byName.get(text.replace(/\.[^.]*$/, "")) ?? [];
    }
    if (Array.isArray(value) || isPlainObject(value))
      return Object.values(value).flatMap((each) => this.#namedIn(each));
    const cell = Handle.cellOf(value, this.#graph);
    return cell ? [cell] : [];
  }
}

function actsByItself({ blueprint, awaited, saved }: Cell): boolean {
  const { body, shape, touch, systems } = (blueprint.traits ?? {}) as EntityTraits;
  return Boolean(blueprint.tick || body || shape || touch || systems?.length || awaited?.size || saved);
}

function listIn<Key>(lists: Map<Key, Cell[]>, key: Key): Cell[] {
  if (!lists.has(key)) lists.set(key, []);
  return lists.get(key)!;
}
