import type { Connection, WireOptions } from "../component.js";
import { optionsOfWire } from "../wire-options.js";
import { inputOf, outputOf, readWireValue, stateOf } from "./blueprint.js";
import { type Cell, type Inlet, Link, type Outlet, Route, type Wire } from "./cell.js";
import type { Schedule } from "./schedule.js";

export interface WirePlan extends WireOptions {
  readonly from: Cell;
  readonly output: string;
  readonly to: Cell;
  readonly input: string;
}

/** Makes a wire that has been checked. Composites drop out here: its links join the innermost components. */
export function attachWire(plan: WirePlan, schedule: Schedule): Wire {
  const { from, output, to, input, delay, value } = plan;
  const isLive = !from.saved && !to.saved;
  const slot = isLive && value !== undefined ? inputOf(to.blueprint, input) : undefined;
  const options = optionsOfWire(slot ? { ...plan, value: readWireValue(slot, value, { unrounded: true }) } : plan);
  const connection: Connection = Object.freeze({ from: from.self, output, to: to.self, input, ...options });
  const links = isLive ? linksInto(to, input, slot && readWireValue(slot, value)) : [];

  for (const link of links) {
    link.outlet = outletOf(from, output);
    link.connection = connection;
    link.delay = delay ? schedule.ticksFor(delay) : 0;
  }
  return plugIn({ connection, from, to, links });
}

/** Joins a wire to its two ends. It undoes `detachWire`. */
export function plugIn(wire: Wire): Wire {
  for (const link of wire.links) homeOf(link).add(link);
  (wire.from.wires ??= new Set()).add(wire);
  (wire.to.wires ??= new Set()).add(wire);
  return wire;
}

export function detachWire(wire: Wire): void {
  for (const link of wire.links) homeOf(link).delete(link);
  wire.from.wires!.delete(wire);
  wire.to.wires!.delete(wire);
}

/** What `send` delivers through. */
export function inletOf(cell: Cell, input: string): Inlet {
  let inlet = cell.inlets?.get(input);
  if (!inlet) {
    inlet = { cell, slot: inputOf(cell.blueprint, input), route: Route.through(linksInto(cell, input))! };
    (cell.inlets ??= new Map()).set(input, inlet);
  }
  return inlet;
}

/** New links to the handlers behind an in-slot. */
export function linksInto(cell: Cell, input: string, constant?: unknown): Link[] {
  const slot = inputOf(cell.blueprint, input);
  if (slot.handler) return [new Link(cell, slot.handler, slot, constant)];
  return slot.inner.flatMap(({ part, name }) => linksInto(cell.parts!.get(part)!, name, constant));
}

function outletOf(cell: Cell, output: string): Outlet {
  const [inner] = outputOf(cell.blueprint, output).inner;
  return inner ? outletOf(cell.parts!.get(inner.part)!, inner.name) : cell.outlets.get(output)!;
}

/** A plain wire's links are held by its out-slot, and a `when` wire's by its state. */
function homeOf({ outlet, connection }: Link): { add(link: Link): void; delete(link: Link): void } {
  const { when } = connection!;
  if (when === undefined) return outlet!;
  const triggers = (outlet!.cell.triggers ??= new Map());
  const state = stateOf(outlet!.cell.blueprint, when);
  if (!triggers.has(state)) triggers.set(state, new Set());
  return triggers.get(state)!;
}
