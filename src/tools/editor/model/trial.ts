import { captureFamily, captureIdleGraph } from "../../../components/persistence/capture.js";
import type { SavedGraph } from "../../../components/persistence/saved-graph.js";
import { applyDraft } from "./apply.js";
import { Binding } from "./binding.js";
import { emptyTwin } from "./catalogue.js";
import { changeEach, type Draft } from "./draft.js";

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
