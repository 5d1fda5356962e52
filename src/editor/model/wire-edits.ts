import { GuffError } from "../../core/errors.js";
import type { GraphWire, WireEnds } from "../session.js";
import { sameData, withSheet } from "./draft.js";
import { refuseIfLocked, refusePlaceholder } from "./node-edits.js";
import type { Workbench } from "./workbench.js";

export function refusal(bench: Workbench, ends: WireEnds): string | undefined {
  try {
    checkWire(bench, plainWire("", ends));
    return undefined;
  } catch (error) {
    if (error instanceof GuffError) return error.message;
    throw error;
  }
}

export function connect(bench: Workbench, ends: WireEnds): string {
  const wire = plainWire(bench.binding.newWireKey(), ends);
  checkWire(bench, wire);
  putWire(bench, "Connect", wire);
  return wire.key;
}

export function changeWire(bench: Workbench, key: string, change: Partial<Omit<GraphWire, "key">>): void {
  const old = bench.sheet.wires.get(key);
  if (!old) throw new GuffError("bad-edit", `There is no wire "${key}" here.`);
  refuseIfLocked(bench.lockOn(old.from) ?? bench.lockOn(old.to));
  const changed = { ...old, ...change };
  const wire = { ...plainWire(key, changed), when: changed.when, delay: changed.delay };
  if (sameData(wire, old)) return;
  checkWire(bench, wire);
  putWire(bench, "Change wire", wire);
}

export function isSameWire(a: GraphWire, b: GraphWire): boolean {
  const hasSameEnds = a.from === b.from && a.output === b.output && a.to === b.to && a.input === b.input;
  return hasSameEnds && a.when === b.when && (a.delay ?? 0) === (b.delay ?? 0);
}

function plainWire(key: string, { from, output, to, input }: WireEnds): GraphWire {
  return { key, from, output, to, input, when: undefined, delay: undefined };
}

function checkWire(bench: Workbench, wire: GraphWire): void {
  const { sheet } = bench;
  for (const end of [wire.from, wire.to]) {
    refusePlaceholder(bench.node(end), "wired");
    refuseIfLocked(bench.lockOn(end));
  }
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
