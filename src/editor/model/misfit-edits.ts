import { GuffError } from "../../core/errors.js";
import { getOwn } from "../../core/records.js";
import { faultOf, type Fix, type Kept, type KeptProgress, type Misfit, nodesOf } from "../misfit.js";
import type { Catalogue } from "./catalogue.js";
import { type Draft, filterMap, graphWire, nodeKey, sheetAt, withComposite, withSheet } from "./draft.js";
import { mapRefs } from "./refs.js";
import type { Workbench } from "./workbench.js";

/** Changes misfits, or without a change drops them. All that then fit go back into the graph, in the same step. */
export function settleMisfits(bench: Workbench, keys: readonly string[], change?: Fix["change"]): void {
  const misfits = new Map(bench.draft.misfits);
  for (const key of keys) {
    const misfit = misfits.get(key);
    if (misfit && change) misfits.set(key, { ...misfit, kept: { ...misfit.kept, ...change } as Kept });
    else misfits.delete(key);
  }
  // A mended slot of a composite brings back the wires to it, and those may lie in another composite.
  let next: Draft = { ...bench.draft, misfits };
  for (let left = Infinity; next.misfits.size < left;) {
    left = next.misfits.size;
    next = withFitting(bench, next);
  }
  bench.commit(change ? "Mend what did not fit" : "Drop what did not fit", next);
}

/** Those of the open sheet's nodes would be lost in a new composite. */
export function refuseMisfits({ draft, place }: Workbench, keys: readonly string[]): void {
  for (const { composite, kept, problem } of draft.misfits.values()) {
    if (composite !== place || !nodesOf(kept).some((node) => keys.includes(nodeKey(place, node)))) continue;
    throw new GuffError("bad-edit", `${problem} Mend or drop that first.`);
  }
}

/** A value that is entered takes the place of one that was kept. */
export function withoutKeptValues({ draft, place }: Workbench, key: string, names: readonly string[]): Draft {
  const isReplaced = ({ composite, kept }: Misfit): boolean =>
    kept.kind === "value" && composite === place && nodeKey(place, kept.node) === key && names.includes(kept.name);
  const misfits = filterMap(draft.misfits, (misfit) => !isReplaced(misfit));
  return misfits === draft.misfits ? draft : { ...draft, misfits };
}

function withFitting(bench: Workbench, draft: Draft): Draft {
  const catalogue = bench.catalogue(draft);
  const misfits = new Map<string, Misfit>();
  const wiresLeft = new Map<string | undefined, number>();
  let next = draft;
  for (const misfit of draft.misfits.values()) {
    const { key, composite, kept } = misfit;
    if (misfit.lasting || kept.kind === "progress") {
      misfits.set(key, misfit);
      continue;
    }
    const { nodes } = sheetAt(draft, composite);
    const fault = faultOf(kept, (node) => catalogue.blueprintOf(nodes.get(nodeKey(composite, node))!.type));
    const earlier = wiresLeft.get(composite) ?? 0;
    if (fault) misfits.set(key, { ...misfit, ...fault });
    else
      next = withKept(next, misfit, kept.kind === "wire" ? { ...kept, index: kept.index - earlier } : kept, catalogue);
    if (fault && kept.kind === "wire") wiresLeft.set(composite, earlier + 1);
  }
  return { ...next, misfits };
}

function withKept(draft: Draft, misfit: Misfit, kept: Exclude<Kept, KeptProgress>, catalogue: Catalogue): Draft {
  const place = misfit.composite;
  const sheet = sheetAt(draft, place);
  if (kept.kind === "wire") {
    const wire = graphWire(misfit.key, { ...kept, from: nodeKey(place, kept.from), to: nodeKey(place, kept.to) }, kept);
    return withSheet(draft, place, { wires: new Map([...sheet.wires].toSpliced(kept.index, 0, [wire.key, wire])) });
  }
  const key = nodeKey(place, kept.node);
  if (kept.kind === "value") {
    const node = sheet.nodes.get(key)!;
    const config = mapRefs(catalogue.blueprintOf(node.type), { ...node.config, [kept.name]: kept.value }, String);
    return withSheet(draft, place, { nodes: new Map(sheet.nodes).set(key, { ...node, config }) });
  }
  const table = draft.composites.get(place!)![kept.side];
  const path = `${key}.${kept.name}`;
  const paths = kept.side === "outputs" ? path : [getOwn<string | string[]>(table, kept.shownAs) ?? [], path].flat();
  return withComposite(draft, place!, { [kept.side]: { ...table, [kept.shownAs]: paths } });
}
