import { createStore } from "../../model/store.js";
import type { GraphView, Session, Store } from "../../session.js";
import { slotUses } from "./node-shape.js";

export type Showing = "all" | "wired" | "neighbours";

export interface Filtered {
  readonly showing: Showing;
  /** The keys of the nodes that are shown. Undefined if all are. */
  readonly shown: ReadonlySet<string> | undefined;
}

/** Chooses the nodes that the canvas shows. A selected node is always among them. */
export class NodeFilter {
  readonly #session: Session;
  readonly #filtered = createStore<Filtered>({ showing: "all", shown: undefined });
  #path: GraphView["path"] | undefined;
  /** The nodes that were selected last. Their neighbours stay while a wire, or nothing, is selected. */
  #centre: readonly string[] = [];

  constructor(session: Session) {
    this.#session = session;
  }

  get filtered(): Store<Filtered> {
    return this.#filtered;
  }

  readonly shows = (node: string): boolean => this.#filtered.get().shown?.has(node) ?? true;

  show(showing: Showing): void {
    this.#centre = [];
    this.#update(showing, []);
  }

  /** Keeps up with the graph and the selection, until the function that it gives is called. */
  follow(): () => void {
    const { graph, selection } = this.#session;
    const update = (): void => {
      const { showing, shown } = this.#filtered.get();
      if (showing !== "all") this.#update(showing, graph.get().path === this.#path ? (shown ?? []) : []);
    };
    const stops = [graph.subscribe(update), selection.subscribe(update)];
    return () => stops.forEach((stop) => stop());
  }

  #update(showing: Showing, earlier: Iterable<string>): void {
    const view = this.#session.graph.get();
    this.#path = view.path;
    const present = new Set(view.nodes.map(({ key }) => key));
    const selected = this.#session.selection.get().filter((key) => present.has(key));
    this.#centre = selected.length > 0 ? selected : this.#centre.filter((key) => present.has(key));

    let keys: string[] | undefined;
    // A node that has been shown stays, so that none vanishes as it is being wired or unwired.
    if (showing === "wired") keys = [...earlier, ...selected, ...wiredNodes(view)];
    if (showing === "neighbours" && this.#centre.length > 0) keys = withNeighbours(view, this.#centre);
    this.#filtered.set({ showing, shown: keys && new Set(keys.filter((key) => present.has(key))) });
  }
}

/** Those whose slots the open composite offers count too, and those with a wire that does not fit. */
function wiredNodes(view: GraphView): string[] {
  return [...view.wires.flatMap(({ from, to }) => [from, to]), ...slotUses(view).keys()];
}

function withNeighbours({ wires }: GraphView, nodes: readonly string[]): string[] {
  const centre = new Set(nodes);
  return [...nodes, ...wires.flatMap(({ from, to }) => (centre.has(from) || centre.has(to) ? [from, to] : []))];
}
