import { getOwn, mapValues } from "../../core/records.js";
import { nodesOf } from "../misfit.js";
import { changeEach, type Draft, type DraftComposite, type DraftNode, filterMap } from "./draft.js";
import { nodeKey, type Place, sameData, type Sheet, sheetAt, splitPath, withComposite } from "./draft.js";

type Side = "inputs" | "outputs" | "config";

/** Drops the wires, slots and config keys that lead to what an edit took away, outwards through every composite. */
export function prune(draft: Draft): Draft {
  for (const [name, composite] of draft.composites) {
    const pruned = pruneComposite(draft, composite);
    if (pruned) return prune(withComposite(draft, name, pruned));
  }
  const misfits = filterMap(draft.misfits, ({ composite, kept }) =>
    nodesOf(kept).every((node) => sheetAt(draft, composite).nodes.has(nodeKey(composite, node))),
  );
  return { ...draft, ...pruneSheet(draft, draft), misfits };
}

/** A notice of what an edit inside a composite took from its face and from the sheets that are not in view. */
export function describePruning(before: Draft, after: Draft, place: Place): string | undefined {
  if (place === undefined) return undefined;
  const lost: string[] = [];
  let wires = before.wires.size - after.wires.size;
  for (const [name, old] of before.composites) {
    const now = after.composites.get(name)!;
    if (name !== place) wires += old.wires.size - now.wires.size;
    for (const side of ["inputs", "outputs", "config"] as const) {
      const gone = Object.keys(old[side]).filter((each) => !Object.hasOwn(now[side], each));
      lost.push(...gone.map((each) => `${name}.${each}`));
    }
  }
  if (wires > 0) lost.push(`${wires} ${wires === 1 ? "wire" : "wires"} outside ${place}`);
  if (lost.length === 0) return undefined;
  return `That also removed ${new Intl.ListFormat("en").format(lost)}. Undo brings everything back.`;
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
