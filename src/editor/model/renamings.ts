import { getOwn, mapValues } from "../../core/records.js";
import type { GraphWire } from "../session.js";
import { changeEach, type Draft, type DraftComposite, type DraftNode, filterMap } from "./draft.js";
import { sameData, type Sheet, splitPath, withComposite } from "./draft.js";
import { isSameWire } from "./wire-edits.js";

type Side = "inputs" | "outputs" | "config";
type Table = Record<string, string | string[]>;
/** What a node's slot or config key is called now. */
type Follow = (node: DraftNode | undefined, side: Side, name: string) => string;

/** Brings every use of a composite up to the names that its slots and config keys have been given. */
export function followRenamings(draft: Draft, old: DraftComposite): Draft {
  const present = draft.composites.get(old.name)!;
  const follow: Follow = (node, side, name) =>
    node?.type === old.name ? newName(name, old[side], present[side]) : name;

  let next = { ...draft, ...followSheet(draft, follow) };
  for (const holder of draft.composites.values()) {
    const followPath = (side: Side) => (path: string) => {
      const [key, name] = splitPath(path);
      return `${key}.${follow(holder.nodes.get(key), side, name)}`;
    };
    const followLists = (side: "inputs" | "config"): Record<string, string[]> =>
      mapValues(holder[side], (paths) => [...new Set(paths.map(followPath(side)))]);
    const { nodes, wires } = followSheet(holder, follow);
    const [inputs, config] = [followLists("inputs"), followLists("config")];
    const outputs = mapValues(holder.outputs, followPath("outputs"));
    const hasSameFace = sameData([inputs, outputs, config], [holder.inputs, holder.outputs, holder.config]);
    if (hasSameFace && nodes === holder.nodes && wires === holder.wires) continue;
    next = withComposite(next, holder.name, { nodes, wires, inputs, outputs, config });
  }
  return next;
}

/** A name that is gone was renamed if another, new or not, has come to lead everywhere that it did. */
function newName(name: string, before: Table, after: Table): string {
  if (!Object.hasOwn(before, name) || Object.hasOwn(after, name)) return name;
  const pathsOf = (table: Table, each: string): string[] => [getOwn(table, each) ?? []].flat();
  const covers = (table: Table, each: string): boolean =>
    pathsOf(before, name).every((path) => pathsOf(table, each).includes(path));
  return Object.keys(after).find((each) => covers(after, each) && !covers(before, each)) ?? name;
}

function followSheet(sheet: Sheet, follow: Follow): Sheet {
  const moved = new Set<GraphWire>();
  const wires = changeEach(sheet.wires, (wire) => {
    const output = follow(sheet.nodes.get(wire.from), "outputs", wire.output);
    const input = follow(sheet.nodes.get(wire.to), "inputs", wire.input);
    if (output === wire.output && input === wire.input) return wire;
    const followed = { ...wire, output, input };
    moved.add(followed);
    return followed;
  });
  // Where two in-slots became one, a source that was wired to both would deliver twice.
  const isDouble = (wire: GraphWire): boolean =>
    moved.has(wire) && [...wires.values()].some((other) => !moved.has(other) && isSameWire(other, wire));
  return {
    nodes: changeEach(sheet.nodes, (node) => followConfig(node, follow)),
    wires: filterMap(wires, (wire) => !isDouble(wire)),
  };
}

/** Where two keys became one, the one that kept its name keeps its value. */
function followConfig(node: DraftNode, follow: Follow): DraftNode {
  const renamed = Object.entries(node.config).flatMap(([name, value]) => {
    const now = follow(node, "config", name);
    return now === name ? [] : [[now, value] as const];
  });
  if (renamed.length === 0) return node;
  const kept = Object.entries(node.config).filter(([name]) => follow(node, "config", name) === name);
  return { ...node, config: Object.fromEntries([...renamed, ...kept]) };
}
