import { captureFamily, captureIdleGraph } from "../../persistence/capture.js";
import type { SavedComponent, SavedGraph } from "../../components/saved-graph.js";
import { applyDraft } from "./apply.js";
import { Binding } from "./binding.js";
import { emptyTwin } from "./catalogue.js";
import { changeEach, type Draft, filterMap, sameData } from "./draft.js";
import { refsIn } from "./refs.js";

/** What a file held beside its nodes and wires, when it was opened. */
export type Origin = Pick<SavedGraph, "ticks" | "nextId" | "pending">;

/** Notes each node's state and data, for a reset or a save to go back to. */
export function withSavedStates(binding: Binding, draft: Draft): Draft {
  const nodes = changeEach(draft.nodes, (node, key) => {
    return { ...node, saved: captureFamily(binding.graph, binding.cellOf(key)!) };
  });
  return { ...draft, nodes };
}

/** Empties a manager, and fills it with a draft as it is before any run. */
export function resetManager(binding: Binding, draft: Draft, { ticks, pending }: Origin): void {
  const { graph } = binding;
  for (const cell of graph.cells.values()) graph.remove(cell);
  graph.parked.length = 0;
  graph.messenger.schedule.now = ticks;
  binding.connections.clear();
  applyDraft(binding, { ...draft, nodes: new Map(), wires: new Map() }, draft, { host: {}, pending });
}

/** Whether a loaded node is just as its `start` would leave it. Then it can start again with another config. */
export function isAsStarted(live: Binding, draft: Draft, key: string, origin: Origin): boolean {
  const node = draft.nodes.get(key)!;
  const family = live.cellOf(key)?.family() ?? [];
  if (!node.saved || !family.some(({ blueprint }) => blueprint.start)) return false;
  const referred = refsIn(family[0].blueprint, node.config);
  const around = filterMap(draft.nodes, (_, other) => referred.includes(other));
  const outcome = (saved: SavedComponent[] | undefined): unknown => {
    const alone = { ...draft, nodes: new Map(around).set(key, { ...node, saved }), wires: new Map() };
    const { components, pending } = authoredGraph(live, alone, origin);
    const ids: number[] = [];
    for (const { id, parent } of components) if (id === Number(key) || ids.includes(parent!)) ids.push(id);
    return {
      states: components.filter(({ id }) => ids.includes(id)).map(({ state, data }) => [state, data]),
      events: pending
        .filter(({ component }) => ids.includes(component))
        .map(({ ticks, component, timer, input }) => [ticks, ids.indexOf(component), timer, input]),
    };
  };
  return sameData(outcome(node.saved), outcome(undefined));
}

/** A draft as a save. It depends on nothing that a run or an undone edit did. */
export function authoredGraph(live: Binding, draft: Draft, origin: Origin): SavedGraph {
  const binding = new Binding(emptyTwin(live.manager));
  const { graph } = binding;
  graph.nextId = origin.nextId;
  for (const [key, { saved = [] }] of draft.nodes) {
    for (const { id } of [{ id: Number(key) }, ...saved]) graph.nextId = Math.max(graph.nextId, id + 1);
  }
  resetManager(binding, draft, origin);

  // A save lists components as the manager holds them, and new ones were built first.
  for (const key of draft.nodes.keys()) {
    const cell = binding.cellOf(key);
    if (cell && graph.cells.delete(cell.id)) graph.cells.set(cell.id, cell);
  }
  return captureIdleGraph(binding.manager);
}
