import type { Component, Connection } from "../../components/component.js";
import { type ComponentManager, GRAPH } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import { Handle } from "../../components/runtime/handle.js";
import { spellWireOptions } from "../../components/wire-options.js";
import { labelNodes } from "../node-labels.js";
import type { GraphNode, GraphView, GraphWire } from "../session.js";
import type { DebuggerOptions } from "./options.js";

/** The name that a part has in its composite. */
export function partNameOf(cell: Cell): string {
  return [...cell.parent!.parts!].find(([, member]) => member === cell)![0];
}

/** Which live components and connections the nodes and wires of one view stand for. */
export class ViewIndex {
  readonly view: GraphView;
  readonly cells = new Map<string, Cell>();
  readonly connections = new Map<string, Connection>();
  readonly wires = new Map<Connection, GraphWire>();
  readonly #nodes = new Map<Cell, GraphNode>();
  readonly #manager: ComponentManager;
  readonly #labels: Map<string, string>;
  /** What whole components were last called, for those that are removed or outside the view. */
  readonly #lastLabels: WeakMap<Cell, string>;

  /** A node whose component has been removed, and its wires, stand for what they did in the `earlier` index. */
  constructor(
    { manager, graph, componentOf }: Pick<DebuggerOptions, "manager" | "graph" | "componentOf">,
    earlier?: ViewIndex,
  ) {
    const view = (this.view = graph.get());
    this.#manager = manager();
    this.#labels = labelNodes(view.nodes);
    this.#lastLabels = earlier ? earlier.#lastLabels : new WeakMap();
    for (const node of view.nodes) {
      const before = earlier?.cells.get(node.key);
      const cell = this.cellOf(componentOf(node.key)) ?? (before?.removed ? before : undefined);
      if (!cell) continue;
      this.cells.set(node.key, cell);
      this.#nodes.set(cell, node);
      if (!cell.parent) this.#lastLabels.set(cell, this.#labels.get(node.key)!);
    }
    for (const wire of view.wires) {
      const connection = this.#findConnection(wire) ?? earlier?.connections.get(wire.key);
      if (!connection) continue;
      this.connections.set(wire.key, connection);
      this.wires.set(connection, wire);
    }
  }

  cellOf(component: unknown): Cell | undefined {
    return Handle.cellOf(component, this.#manager[GRAPH]);
  }

  /** The node that is this component, or holds it as a part. */
  nodeOf(component: unknown): GraphNode | undefined {
    for (let cell = this.cellOf(component); cell; cell = cell.parent) {
      const node = this.#nodes.get(cell);
      if (node) return node;
    }
    return undefined;
  }

  /** As people know it: `door1`, `Valve 2`, or `Tap/inlet` for a part. */
  label(component: Component): string {
    const cell = this.cellOf(component);
    if (!cell) return component.type;
    const node = this.#nodes.get(cell);
    if (node) return this.labelOfNode(node.key);
    if (!cell.parent) return this.#lastLabels.get(cell) ?? cell.label;
    return `${this.label(cell.parent.self)}/${partNameOf(cell)}`;
  }

  labelOfNode(key: string): string {
    return this.#labels.get(key) ?? key;
  }

  #findConnection(wire: GraphWire): Connection | undefined {
    const [from, to] = [this.cells.get(wire.from), this.cells.get(wire.to)];
    if (!from?.wires || !to?.wires) return undefined;
    // Searching the end with fewer wires keeps a hub from costing the square of its wires.
    for (const candidate of from.wires.size < to.wires.size ? from.wires : to.wires) {
      const { connection } = candidate;
      const sameEnds = candidate.from === from && candidate.to === to;
      const sameSlots = connection.output === wire.output && connection.input === wire.input;
      const sameOptions = spellWireOptions(connection) === spellWireOptions(wire);
      if (sameEnds && sameSlots && sameOptions && !this.wires.has(connection)) return connection;
    }
    return undefined;
  }
}
