import { mapValues, setOwn } from "../../core/records.js";
import { GuffError } from "../../core/errors.js";
import type { CompositeSlots } from "../session.js";
import { openComposite } from "./composite-edits.js";
import { freeName, sameData, splitPath, withComposite } from "./draft.js";
import { describePruning, prune } from "./prune.js";
import { followRenamings } from "./renamings.js";
import type { Workbench } from "./workbench.js";

export function suggestSlots(bench: Workbench, keys: readonly string[]): CompositeSlots {
  const chosen = new Set(keys);
  const [entered, left] = [new Set<string>(), new Set<string>()];
  for (const { from, output, to, input } of bench.sheet.wires.values()) {
    if (chosen.has(to) && !chosen.has(from)) entered.add(`${to}.${input}`);
    if (chosen.has(from) && !chosen.has(to)) left.add(`${from}.${output}`);
  }
  // The slots of the composite around them lead in and out as wires do.
  const around = bench.place === undefined ? undefined : bench.draft.composites.get(bench.place);
  const isChosen = (path: string): boolean => chosen.has(splitPath(path)[0]);
  for (const path of Object.values(around?.inputs ?? {}).flat()) if (isChosen(path)) entered.add(path);
  for (const path of Object.values(around?.outputs ?? {})) if (isChosen(path)) left.add(path);

  const outputs = nameSlots(left, (slot) => (slot === "state" ? "partState" : slot));
  const inputs = mapValues(nameSlots(entered), (path) => [path]);
  return { inputs, outputs, ...(around?.state !== undefined && chosen.has(around.state) && { state: around.state }) };
}

function nameSlots(paths: Iterable<string>, rename = (slot: string): string => slot): Record<string, string> {
  const slots: Record<string, string> = {};
  for (const path of paths) {
    const name = freeName(rename(splitPath(path)[1]), (each) => Object.hasOwn(slots, each));
    setOwn(slots, name, path);
  }
  return slots;
}

export type WholeSlots = CompositeSlots & Required<Pick<CompositeSlots, "config">>;

export function slotsOf({ inputs, outputs, config = {}, state }: CompositeSlots): WholeSlots {
  return { inputs, outputs, config, state };
}

/** A copy of the slots, which must have names and lead to these nodes. */
export function checkSlots(given: CompositeSlots, has: (key: string) => boolean): WholeSlots {
  const slots = structuredClone(slotsOf(given));
  const { inputs, outputs, config, state } = slots;
  for (const [name, paths] of [inputs, outputs, config].flatMap(Object.entries<string | string[]>)) {
    if (name.trim() === "") throw new GuffError("bad-edit", "A slot or a config key needs a name.");
    if ([paths].flat().every((path) => has(splitPath(path)[0]))) continue;
    throw new GuffError("bad-edit", `"${name}" leads to a node that is not in the composite.`);
  }
  if (state !== undefined && !has(state)) throw new GuffError("bad-edit", "A composite's state must be a part's.");
  return slots;
}

/** Wires and values follow what is renamed, and go with what is removed. */
export function changeSlots(bench: Workbench, change: Partial<CompositeSlots>): string | undefined {
  const old = openComposite(bench);
  const slots = checkSlots({ ...slotsOf(old), ...change }, (key) => old.nodes.has(key));
  if (sameData(slots, slotsOf(old))) return undefined;
  const renamed = followRenamings(withComposite(bench.draft, old.name, slots), old);
  bench.commit(`Change ${old.name}`, prune(renamed));
  return describePruning(renamed, bench.draft, old.name);
}
