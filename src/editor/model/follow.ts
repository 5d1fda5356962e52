import { isComposite } from "../../components/composite.js";
import { captureFamily, toSaved } from "../../persistence/capture.js";
import type { SavedRecord } from "../../components/saved-graph.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { GraphWire } from "../session.js";
import type { Binding } from "./binding.js";
import { draftComposite } from "./composite-data.js";
import { type Draft, type DraftNode, graphWire, keepIfSame, sameData } from "./draft.js";
import { mapRefs } from "./refs.js";

/** Brings a draft up to what a manager holds now. It gives the very same draft if nothing differs. */
export function followManager(binding: Binding, draft: Draft): Draft {
  const nodes = followNodes(binding, draft);
  const wires = followWires(binding, draft);
  const composites = followComposites(binding, draft);
  const isSame = nodes === draft.nodes && wires === draft.wires && composites === draft.composites;
  return isSame ? draft : { ...draft, nodes, wires, composites };
}

function followNodes(binding: Binding, draft: Draft): Draft["nodes"] {
  const nodes = new Map<string, DraftNode>();
  for (const cell of binding.graph.cells.values()) {
    if (cell.parent) continue;
    const key = binding.keyOf(cell.id);
    nodes.set(key, followNode(binding, cell, draft.nodes.get(key)));
  }
  return keepIfSame(draft.nodes, nodes);
}

function followNode(binding: Binding, cell: Cell, known: DraftNode | undefined): DraftNode {
  const { blueprint, saved } = cell;
  const type = blueprint.name;
  if (saved)
    return known ?? { type, config: saved.config, placeholder: true, saved: captureFamily(binding.graph, cell) };
  const withIds = toSaved(blueprint.config, cell.config) as SavedRecord;
  const config = mapRefs(blueprint, withIds, (id) => binding.keyOf(Number(id)));
  return known && sameData(known.config, config) ? known : { type, config };
}

function followWires(binding: Binding, draft: Draft): Draft["wires"] {
  const { connections, graph } = binding;
  const wires = new Map<string, GraphWire>();
  for (const [key, wire] of draft.wires) {
    const connection = connections.get(key);
    if (connection && graph.wires.has(connection)) wires.set(key, wire);
    else connections.delete(key);
  }
  const known = new Set(connections.values());
  for (const connection of graph.wires.keys()) {
    if (known.has(connection)) continue;
    const { from, output, to, input } = connection;
    const key = binding.newWireKey();
    connections.set(key, connection);
    wires.set(
      key,
      graphWire(key, { from: binding.keyOf(from.id), output, to: binding.keyOf(to.id), input }, connection),
    );
  }
  return keepIfSame(draft.wires, wires);
}

function followComposites({ graph: { registry } }: Binding, draft: Draft): Draft["composites"] {
  const composites = new Map(draft.composites);
  for (const [name, definition] of registry.definitions) {
    if (composites.has(name) || !isComposite(definition) || registry.missing(name).length > 0) continue;
    composites.set(name, draftComposite(definition));
  }
  return keepIfSame(draft.composites, composites);
}
