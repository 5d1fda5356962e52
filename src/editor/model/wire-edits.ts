import { hasValueOrOnce, spellWireOptions } from "../../components/wire-options.js";
import { GuffError } from "../../core/errors.js";
import { toSaved } from "../../persistence/capture.js";
import type { GraphWire, WireEnds } from "../session.js";
import { graphWire, sameData, withSheet } from "./draft.js";
import { refuseIfLocked, refusePlaceholder } from "./node-edits.js";
import type { Workbench } from "./workbench.js";

export function refusal(bench: Workbench, ends: WireEnds): string | undefined {
  try {
    checkWire(bench, newWire(bench, "", ends));
    return undefined;
  } catch (error) {
    if (error instanceof GuffError) return error.message;
    throw error;
  }
}

export function connect(bench: Workbench, ends: WireEnds): string {
  const wire = newWire(bench, bench.binding.newWireKey(), ends);
  checkWire(bench, wire);
  putWire(bench, "Connect", wire);
  return wire.key;
}

export function changeWire(bench: Workbench, key: string, change: Partial<Omit<GraphWire, "key">>): void {
  const old = bench.sheet.wires.get(key);
  if (!old) throw new GuffError("bad-edit", `There is no wire "${key}" here.`);
  refuseIfLocked(bench.lockOn(old.from) ?? bench.lockOn(old.to));
  const changed = { ...old, ...change };
  const wire = graphWire(key, changed, changed);
  if (sameData(wire, old)) return;
  checkWire(bench, wire);
  putWire(bench, "Change wire", wire);
}

export function isSameWire(a: GraphWire, b: GraphWire): boolean {
  const hasSameEnds = a.from === b.from && a.output === b.output && a.to === b.to && a.input === b.input;
  return hasSameEnds && spellWireOptions(a) === spellWireOptions(b);
}

/** A composite's wires are part of its definition, which all its instances share, and which holds no values. */
export function refuseInComposite(wire: GraphWire): void {
  if (!hasValueOrOnce(wire)) return;
  throw new GuffError("bad-edit", "A wire inside a composite cannot carry a value, nor fire only once.");
}

/** A signal brings no value, so its wire to an input that needs one starts with that input's default. */
function newWire(bench: Workbench, key: string, ends: WireEnds): GraphWire {
  const [from, to] = [bench.node(ends.from), bench.node(ends.to)];
  if (bench.place !== undefined || from.placeholder || to.placeholder) return graphWire(key, ends);
  const catalogue = bench.catalogue();
  const emitted = catalogue.blueprintOf(from.type).outputs.get(ends.output)?.type;
  const taken = catalogue.blueprintOf(to.type).inputs.get(ends.input)?.type;
  const needsValue = emitted?.kind === "signal" && taken && taken.kind !== "ref";
  return graphWire(key, ends, { value: needsValue ? toSaved(taken, taken.default) : undefined });
}

function checkWire(bench: Workbench, wire: GraphWire): void {
  const { sheet } = bench;
  for (const end of [wire.from, wire.to]) {
    refusePlaceholder(bench.node(end), "wired");
    refuseIfLocked(bench.lockOn(end));
  }
  if (bench.place !== undefined) refuseInComposite(wire);
  bench.catalogue().checkWire(sheet, wire);
  for (const other of sheet.wires.values()) {
    if (other.key !== wire.key && isSameWire(other, wire))
      throw new GuffError("bad-edit", "These slots are wired already.");
  }
}

function putWire(bench: Workbench, label: string, wire: GraphWire): void {
  const wires = new Map(bench.sheet.wires).set(wire.key, wire);
  bench.commit(label, withSheet(bench.draft, bench.place, { wires }));
}
