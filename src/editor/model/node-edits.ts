import type { SavedRecord } from "../../components/saved-graph.js";
import { GuffError } from "../../core/errors.js";
import type { Pose } from "../../world/wiring/wiring.js";
import type { Point } from "../session.js";
import {
  changeEach,
  type DraftNode,
  filterMap,
  graphWire,
  newPart,
  sameData,
  withPositions,
  withSheet,
} from "./draft.js";
import { withoutKeptValues } from "./misfit-edits.js";
import { movedNotes } from "./note-edits.js";
import { describePruning, prune } from "./prune.js";
import { mapRefs, refsIn } from "./refs.js";
import type { Workbench } from "./workbench.js";

export function refuseIfLocked(reason: string | undefined): void {
  if (reason !== undefined) throw new GuffError("locked", reason);
}

/** A new node and its key, for the open sheet, which holds `nodes`. */
export function newNode(bench: Workbench, node: DraftNode, nodes = bench.sheet.nodes): [string, DraftNode] {
  const { place } = bench;
  if (place === undefined) return [String(bench.binding.newId()), node];
  const { key, part } = newPart(place, node.type, nodes);
  return [key, { ...node, part }];
}

export function addNode(bench: Workbench, type: string, position: Point): string {
  refuseIfLocked(bench.fixed);
  const [key, node] = newNode(bench, { type, config: checkConfig(bench, type, {}) });
  const next = withSheet(bench.draft, bench.place, { nodes: new Map(bench.sheet.nodes).set(key, node) });
  bench.commit(`Add ${type}`, withPositions(next, [[key, position]]));
  return key;
}

export function remove(bench: Workbench, keys: readonly string[]): string | undefined {
  const { draft, sheet, place } = bench;
  const going = new Set(keys.filter((key) => sheet.nodes.has(key) || sheet.wires.has(key)));
  const asked = new Set(keys);
  const notes = filterMap(draft.notes, (_, key) => !asked.has(key));
  if (going.size === 0) {
    if (notes !== draft.notes) bench.commit("Delete frames and notes", { ...draft, notes });
    return undefined;
  }
  for (const key of going) {
    const wire = sheet.wires.get(key);
    refuseIfLocked(wire ? (bench.lockOn(wire.from) ?? bench.lockOn(wire.to)) : (bench.fixed ?? bench.lockOn(key)));
  }

  const catalogue = bench.catalogue();
  const forget = (node: DraftNode): DraftNode => {
    if (node.placeholder) return node;
    const blueprint = catalogue.blueprintOf(node.type);
    if (!refsIn(blueprint, node.config).some((ref) => going.has(ref))) return node;
    return { ...node, config: mapRefs(blueprint, node.config, (ref) => (going.has(String(ref)) ? null : ref)) };
  };
  const kept = filterMap(sheet.nodes, (_, key) => !going.has(key));
  const wires = filterMap(sheet.wires, (_, key) => !going.has(key));
  const [first] = going;
  const what = going.size > 1 ? `${going.size} items` : (sheet.nodes.get(first)?.type ?? "wire");
  bench.commit(
    `Delete ${what}`,
    prune(withSheet({ ...draft, notes }, place, { nodes: changeEach(kept, forget), wires })),
  );
  return describePruning(draft, bench.draft, place);
}

export function bringBack(bench: Workbench, label: string, position: Point): string {
  const { draft, host, binding } = bench;
  if (!host.source?.deleted().some((each) => each.label === label)) {
    throw new GuffError("bad-edit", `"${label}" is not among the map's deleted entities.`);
  }
  const returning = host.source.returning(label, draft);
  const nodes = new Map([...draft.nodes, ...returning.nodes]);
  const wires = new Map(draft.wires);
  for (const wire of returning.wires.map((each) => graphWire(binding.newWireKey(), each, each)))
    wires.set(wire.key, wire);
  bench.commit(`Bring back ${label}`, withPositions({ ...draft, nodes, wires }, [[returning.key, position]]));
  return returning.key;
}

export function move(bench: Workbench, positions: ReadonlyMap<string, Point>, undoable: boolean): void {
  const { draft, sheet } = bench;
  const moved = filterMap(
    positions,
    (point, key) => sheet.nodes.has(key) && !sameData(point, draft.positions.get(key)),
  );
  const notes = movedNotes(draft, positions);
  if (moved.size === 0 && notes === draft.notes) return;
  bench.commit(undoable ? "Move" : undefined, withPositions({ ...draft, notes }, moved));
}

/** Changes the keys given, and keeps the others. */
export function configure(bench: Workbench, key: string, given: SavedRecord): void {
  const node = bench.node(key);
  refuseIfLocked(bench.lockOn(key));
  refusePlaceholder(node, "configured");
  const config = checkConfig(bench, node.type, { ...node.config, ...given }, node);
  const draft = withoutKeptValues(bench, key, Object.keys(given));
  if (sameData(config, node.config) && draft === bench.draft) return;
  // Loading starts nothing, so a timer that `start` set from the old config would outlive it.
  const saved = bench.isAsStarted(key) ? undefined : node.saved;
  const nodes = new Map(bench.sheet.nodes).set(key, { ...node, config, saved });
  bench.commit(`Configure ${node.type}`, withSheet(draft, bench.place, { nodes }));
}

export function rename(bench: Workbench, key: string, text: string): void {
  const node = bench.node(key);
  const name = text.trim();
  refuseIfLocked(node.added ? undefined : "Only what was added in this editor can be renamed here.");
  if (name !== node.name) putNode(bench, `Rename ${node.name}`, key, { ...node, name });
}

export function changePose(bench: Workbench, key: string, change: Pose): void {
  const node = bench.node(key);
  if (!node.pose) throw new GuffError("locked", `This ${node.type} has no place that the editor can change.`);
  const pose = { ...node.pose, ...change };
  if (![...pose.position, pose.yaw, pose.pitch].every(Number.isFinite)) {
    throw new GuffError("bad-edit", "A position and its angles must be finite numbers.");
  }
  if (!sameData(pose, node.pose)) putNode(bench, `Place ${node.name ?? node.type}`, key, { ...node, pose });
}

function putNode(bench: Workbench, label: string, key: string, node: DraftNode): void {
  bench.commit(label, withSheet(bench.draft, bench.place, { nodes: new Map(bench.sheet.nodes).set(key, node) }));
}

export function refusePlaceholder({ placeholder, type }: DraftNode, action: string): void {
  if (placeholder) throw new GuffError("unknown-type", `${type} is not registered, so it cannot be ${action}.`);
}

function checkConfig(bench: Workbench, type: string, config: SavedRecord, node?: DraftNode): SavedRecord {
  const catalogue = bench.catalogue();
  if (bench.place !== undefined) {
    if (refsIn(catalogue.blueprintOf(type), config).length === 0) return catalogue.readPartConfig(type, config);
    const advice = `Add the key to ${bench.place}'s config, and set it on each use.`;
    throw new GuffError("bad-edit", `A part cannot hold a reference. ${advice}`);
  }
  // A reference that it came with may name a part, which is no node.
  const held = node ? refsIn(catalogue.blueprintOf(type), node.config) : [];
  return catalogue.readConfig(type, config, (key) => bench.draft.nodes.has(key) || held.includes(key));
}
