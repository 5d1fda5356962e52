import type { Component, Connection } from "../../components/component.js";
import { type ComponentManager, GRAPH } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Graph } from "../../components/runtime/graph.js";
import type { Reading } from "../../components/types/values.js";

/** Ties a draft's keys to a manager's components and wires. A node's key is the id that its component first had. */
export class Binding {
  readonly manager: ComponentManager;
  readonly graph: Graph;
  readonly connections = new Map<string, Connection>();
  /** The wires that play has removed, and that the draft shows all the same. No edit makes them again. */
  readonly spent = new Set<string>();
  /** Reads a config whose references are keys. */
  readonly reading: Reading = { ref: (key) => this.cellOf(String(key))?.self ?? null };

  // A game that makes its own components gives a new id to one that an undo brings back.
  readonly #ids = new Map<string, number>();
  readonly #keys = new Map<number, string>();
  #wireCount = 0;

  constructor(manager: ComponentManager) {
    this.manager = manager;
    this.graph = manager[GRAPH];
  }

  idOf(key: string): number {
    return this.#ids.get(key) ?? Number(key);
  }

  keyOf(id: number): string {
    return this.#keys.get(id) ?? String(id);
  }

  cellOf(key: string): Cell | undefined {
    return this.graph.cells.get(this.idOf(key));
  }

  tie(key: string, { id }: Component): void {
    this.#ids.set(key, id);
    this.#keys.set(id, key);
  }

  newId(): number {
    return this.graph.nextId++;
  }

  newWireKey(): string {
    return `wire${++this.#wireCount}`;
  }
}
