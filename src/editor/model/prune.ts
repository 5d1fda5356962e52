import { getOwn, mapValues } from "../../core/records.js";
import { changeEach, type Draft, type DraftComposite, type DraftNode, filterMap } from "./draft.js";
import { sameData, type Sheet, splitPath, withComposite } from "./draft.js";

type Side = "inputs" | "outputs" | "config";

/** Drops the wires, slots and config keys that lead to what an edit took away, outwards through every composite. */
export function prune(draft: Draft): Draft {
  for (const [name, composite] of draft.composites) {
    const pruned = pruneComposite(draft, composite);
    if (pruned) return prune(withComposite(draft, name, pruned));
  }
  return { ...draft, ...pruneSheet(draft, draft) };
}

/** Undefined if nothing in it dangles. */
function pruneComposite(draft: Draft, composite: DraftComposite): Partial<DraftComposite> | undefined {
  const leads = (side: Side) => (path: string) => {
    const [key, name] = splitPath(path);
    return offers(draft, composite.nodes.get(key), side, name);
  };
  const pruneLists = (side: "inputs" | "config"): Record<string, string[]> => {
    const lists = mapValues(composite[side], (paths) => paths.filter(leads(side)));
    return filterRecord(lists, (paths) => paths.length > 0);
  };
  const { inputs, outputs, config, state } = composite;
  const face = {
    inputs: pruneLists("inputs"),
    outputs: filterRecord(outputs, leads("outputs")),
    config: pruneLists("config"),
    state: state !== undefined && composite.nodes.has(state) ? state : undefined,
  };
  const { nodes, wires } = pruneSheet(draft, composite);
  const isSame = nodes === composite.nodes && wires === composite.wires;
  return isSame && sameData(face, { inputs, outputs, config, state }) ? undefined : { ...face, nodes, wires };
}

function pruneSheet(draft: Draft, { nodes, wires }: Sheet): Sheet {
  return {
    nodes: changeEach(nodes, (node) => {
      const kept = Object.entries(node.config).filter(([name]) => offers(draft, node, "config", name));
      return kept.length === Object.keys(node.config).length ? node : { ...node, config: Object.fromEntries(kept) };
    }),
    wires: filterMap(
      wires,
      ({ from, output, to, input }) =>
        offers(draft, nodes.get(from), "outputs", output) && offers(draft, nodes.get(to), "inputs", input),
    ),
  };
}

/** Only a composite that has been edited can have lost anything. */
function offers(draft: Draft, node: DraftNode | undefined, side: Side, name: string): boolean {
  if (!node) return false;
  const composite = draft.composites.get(node.type);
  if (!composite || composite.source || (side === "outputs" && name === "state")) return true;
  return getOwn<unknown>(composite[side], name) !== undefined;
}

function filterRecord<Value>(record: Record<string, Value>, keep: (value: Value) => boolean): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => keep(value)));
}
