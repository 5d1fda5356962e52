import { isComposite } from "../../components/composite.js";
import { captureFamily, toSaved } from "../../persistence/capture.js";
import type { SavedRecord } from "../../components/saved-graph.js";
import type { Cell } from "../../components/runtime/cell.js";
import { getOwn, mapValues } from "../../core/records.js";
import type { GraphWire } from "../session.js";
import type { Binding } from "./binding.js";
import { draftComposite, savedComposite } from "./composite-data.js";
import { changeEach, type Draft, type DraftComposite, type DraftNode, filterMap } from "./draft.js";
import { graphWire, keepIfSame, sameData, spellWire } from "./draft.js";
import type { GraphSource } from "./host.js";
import { mapRefs } from "./refs.js";

/**
 * Brings a draft up to what a manager holds now, and keeps what play has removed of a source. It gives the very same
 * draft if nothing differs.
 */
export function followManager(binding: Binding, draft: Draft, source?: GraphSource): Draft {
  const nodes = followNodes(binding, draft, source?.authored().nodes ?? new Map());
  const wires = followWires(binding, draft, source);
  const composites = followComposites(binding, draft, source !== undefined);
  const isSame = nodes === draft.nodes && wires === draft.wires && composites === draft.composites;
  return isSame ? draft : { ...draft, nodes, wires, composites };
}

/** How far a source has brought an edit. What still differs from `after` is in config or wires that the game made. */
export function leftBySource(binding: Binding, before: Draft, after: Draft, source: GraphSource): Draft {
  const uncut = filterMap(before.wires, (wire, key) => after.wires.get(key) !== wire && isConnected(binding, key));
  const followed = followManager(binding, after, source);
  return {
    ...after,
    nodes: changeEach(after.nodes, (node, key) => (node !== before.nodes.get(key) && followed.nodes.get(key)) || node),
    wires: new Map([...after.wires, ...uncut]),
    composites: followed.composites,
  };
}

function followNodes(binding: Binding, draft: Draft, authored: Draft["nodes"]): Draft["nodes"] {
  const nodes = new Map(authored);
  for (const cell of binding.graph.cells.values()) {
    if (cell.parent) continue;
    const key = binding.keyOf(cell.id);
    const placeholder = cell.saved && (draft.nodes.get(key) ?? placeholderOf(binding, cell));
    nodes.set(key, placeholder ?? nodeOf(binding, cell, authored.get(key)));
  }
  for (const [key, node] of nodes) if (isSameNode(draft.nodes.get(key), node)) nodes.set(key, draft.nodes.get(key)!);
  return keepIfSame(draft.nodes, nodes);
}

function isSameNode(known: DraftNode | undefined, { type, name, added, pose, config }: DraftNode): boolean {
  const hasSameNames = known?.type === type && known.name === name && known.added === added;
  return hasSameNames && sameData(known.pose, pose) && sameData(known.config, config);
}

function placeholderOf({ graph }: Binding, cell: Cell): DraftNode {
  const saved = captureFamily(graph, cell);
  return { type: cell.blueprint.name, config: cell.saved!.config, placeholder: true, saved };
}

function nodeOf(binding: Binding, { blueprint, config: values }: Cell, authored: DraftNode | undefined): DraftNode {
  const withIds = toSaved(blueprint.config, values) as SavedRecord;
  const config = mapRefs(blueprint, withIds, (id) => binding.keyOf(Number(id)));
  const node = { ...authored, type: blueprint.name, config };
  if (!authored || !blueprint.configHoldsRefs) return node;
  // A reference to what play has removed reads as null, and the source still has it.
  const alive = mapRefs(blueprint, authored.config, (key) => (binding.cellOf(String(key)) ? key : null));
  const asAuthored = mapValues(config, (value, key) =>
    sameData(value, getOwn(alive, key)) ? authored.config[key] : value,
  );
  return { ...node, config: asAuthored };
}

function isConnected({ connections, graph }: Binding, key: string): boolean {
  return connections.has(key) && graph.wires.has(connections.get(key)!);
}

function followWires(binding: Binding, draft: Draft, source: GraphSource | undefined): Draft["wires"] {
  const { connections, graph, spent } = binding;
  for (const key of connections.keys()) if (!isConnected(binding, key)) connections.delete(key);
  spent.clear();

  // A wire that has been made anew keeps its key, which steps to undo and breakpoints go by.
  const unbound = new Map<string, GraphWire[]>();
  for (const [key, wire] of draft.wires) {
    if (!connections.has(key)) unbound.set(spellWire(wire), [...(unbound.get(spellWire(wire)) ?? []), wire]);
  }
  const found = new Map<string, GraphWire>();
  const keyFor = (wanted: Omit<GraphWire, "key">): string => {
    const wire = unbound.get(spellWire(wanted))?.shift() ?? graphWire(binding.newWireKey(), wanted, wanted);
    found.set(wire.key, wire);
    return wire.key;
  };

  const known = new Set(connections.values());
  for (const connection of graph.wires.keys()) {
    if (known.has(connection)) continue;
    const ends = { ...connection, from: binding.keyOf(connection.from.id), to: binding.keyOf(connection.to.id) };
    connections.set(keyFor(graphWire("", ends, connection)), connection);
  }
  const live = [
    ...filterMap(draft.wires, (_, key) => connections.has(key) && !found.has(key)).values(),
    ...found.values(),
  ];
  for (const wire of source ? spentWires(binding, source, live) : []) spent.add(keyFor(wire));

  const kept = filterMap(draft.wires, (_, key) => connections.has(key) || spent.has(key));
  return keepIfSame(draft.wires, new Map([...kept, ...found]));
}

/** A source's wires that went with a removed component, or by firing once. Those that the game has cut are left out. */
function spentWires(binding: Binding, source: GraphSource, live: readonly GraphWire[]): Omit<GraphWire, "key">[] {
  const unfired = live.filter(({ once }) => once).map(spellWire);
  return source.authored().wires.filter((wire) => {
    if (source.isMirror || !binding.cellOf(wire.from) || !binding.cellOf(wire.to)) return true;
    if (!wire.once) return false;
    const index = unfired.indexOf(spellWire(wire));
    if (index >= 0) unfired.splice(index, 1);
    return index < 0;
  });
}

/** With `mayChange`, something other than this editor can change or drop a composite. */
function followComposites({ graph: { registry } }: Binding, draft: Draft, mayChange: boolean): Draft["composites"] {
  const composites = new Map<string, DraftComposite>(mayChange ? [] : draft.composites);
  for (const [name, definition] of registry.definitions) {
    if (composites.has(name) || !isComposite(definition) || registry.missing(name).length > 0) continue;
    const known = draft.composites.get(name);
    const now = known?.source === definition ? known : draftComposite(definition);
    composites.set(
      name,
      known && (known === now || sameData(savedComposite(known), savedComposite(now))) ? known : now,
    );
  }
  return keepIfSame(draft.composites, composites);
}
