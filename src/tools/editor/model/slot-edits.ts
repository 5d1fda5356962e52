import { mapValues, setOwn } from "../../../components/types/records.js";
import { GuffError } from "../../../core/errors.js";
import type { CompositeSlots } from "../session.js";
import { changeEach, type Draft, freeName, sameData, type Sheet, splitPath, withComposite } from "./draft.js";
import { refuseIfLocked } from "./node-edits.js";
import { prune } from "./prune.js";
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
  return { inputs: mapValues(nameSlots(entered), (path) => [path]), outputs };
}

function nameSlots(paths: Iterable<string>, rename = (slot: string): string => slot): Record<string, string> {
  const slots: Record<string, string> = {};
  for (const path of paths) {
    const name = freeName(rename(splitPath(path)[1]), (each) => Object.hasOwn(slots, each));
    setOwn(slots, name, path);
  }
  return slots;
}

/** A copy of the slots, which must have names and lead to these nodes. */
export function checkSlots({ inputs, outputs }: CompositeSlots, has: (key: string) => boolean): CompositeSlots {
  for (const [name, paths] of [...Object.entries(inputs), ...Object.entries(outputs)]) {
    if (name.trim() === "") throw new GuffError("bad-edit", "A slot needs a name.");
    if ([paths].flat().every((path) => has(splitPath(path)[0]))) continue;
    throw new GuffError("bad-edit", `The slot "${name}" leads to a node that is not in the composite.`);
  }
  return { inputs: mapValues(inputs, (paths) => [...paths]), outputs: { ...outputs } };
}

/** Wires follow a slot that is renamed, and go with one that is removed. */
export function changeSlots(bench: Workbench, given: CompositeSlots): void {
  const { place, draft } = bench;
  if (place === undefined) throw new GuffError("bad-edit", "Open a composite to change its slots.");
  refuseIfLocked(bench.fixed);
  const old = draft.composites.get(place)!;
  const slots = checkSlots(given, (key) => old.nodes.has(key));
  if (sameData(slots, { inputs: old.inputs, outputs: old.outputs })) return;

  const renamed = { inputs: renamings(old.inputs, slots.inputs), outputs: renamings(old.outputs, slots.outputs) };
  bench.commit("Change slots", prune(followRenamings(withComposite(draft, place, slots), place, renamed)));
}

type Renamed = Record<keyof CompositeSlots, ReadonlyMap<string, string>>;

/** A slot is renamed if its name is gone, and a new one leads to the same place. */
function renamings<Paths>(before: Record<string, Paths>, after: Record<string, Paths>): Map<string, string> {
  const renamed = new Map<string, string>();
  const added = Object.entries(after).filter(([name]) => !Object.hasOwn(before, name));
  for (const [name, paths] of Object.entries(before)) {
    const heir = added.find(([, others]) => sameData(paths, others));
    if (heir && !Object.hasOwn(after, name)) renamed.set(name, heir[0]);
  }
  return renamed;
}

function followRenamings(draft: Draft, type: string, renamed: Renamed): Draft {
  const slotName = (sheet: Sheet, side: keyof Renamed, key: string, slot: string): string =>
    (sheet.nodes.get(key)?.type === type ? renamed[side].get(slot) : undefined) ?? slot;
  const followWires = (sheet: Sheet): Sheet["wires"] =>
    changeEach(sheet.wires, (wire) => {
      const output = slotName(sheet, "outputs", wire.from, wire.output);
      const input = slotName(sheet, "inputs", wire.to, wire.input);
      return output === wire.output && input === wire.input ? wire : { ...wire, output, input };
    });

  let next = { ...draft, wires: followWires(draft) };
  for (const [name, holder] of draft.composites) {
    const follow = (side: keyof Renamed) => (path: string) => {
      const [key, slot] = splitPath(path);
      return `${key}.${slotName(holder, side, key, slot)}`;
    };
    const wires = followWires(holder);
    const inputs = mapValues(holder.inputs, (paths) => paths.map(follow("inputs")));
    const outputs = mapValues(holder.outputs, follow("outputs"));
    if (wires === holder.wires && sameData([inputs, outputs], [holder.inputs, holder.outputs])) continue;
    next = withComposite(next, name, { wires, inputs, outputs });
  }
  return next;
}
