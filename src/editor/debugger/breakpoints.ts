import type { Connection } from "../../components/component.js";
import type { Cell } from "../../components/runtime/cell.js";
import { spellWireOptions } from "../../components/wire-options.js";
import type { Breakpoint } from "../session.js";
import { partNameOf, type ViewIndex } from "./view-index.js";

function sameBreakpoint(a: Breakpoint, b: Breakpoint): boolean {
  if ("wire" in a) return "wire" in b && a.wire === b.wire;
  return "node" in b && a.node === b.node && a.state === b.state;
}

/**
 * Each knows its component or wire by an address, so it fires while another view is shown, and after a reset. A part has
 * one address in all uses of its composite.
 */
export class Breakpoints {
  list: readonly Breakpoint[] = [];
  readonly #addresses = new Map<Breakpoint, string | undefined>();

  toggle(breakpoint: Breakpoint, index: ViewIndex): void {
    const present = this.list.find((each) => sameBreakpoint(each, breakpoint));
    if (present) this.#addresses.delete(present);
    else this.#addresses.set(breakpoint, undefined);
    this.list = [...this.#addresses.keys()];
    this.follow(index);
  }

  /** An edit or an undo may put another component or connection behind a key. */
  follow(index: ViewIndex): void {
    for (const breakpoint of this.list) {
      const connection = "wire" in breakpoint && index.connections.get(breakpoint.wire);
      const cell = "node" in breakpoint && index.cells.get(breakpoint.node);
      if (connection) this.#addresses.set(breakpoint, wireAddress(connection, index));
      if (cell) this.#addresses.set(breakpoint, addressOf(cell));
    }
  }

  onWire(connection: Connection, index: ViewIndex): boolean {
    if (this.list.length === 0) return false;
    const address = wireAddress(connection, index);
    // A wire that was deleted and drawn again is another wire.
    const shownAs = index.wires.get(connection)?.key;
    return this.list.some(
      (each) => "wire" in each && this.#addresses.get(each) === address && (shownAs ?? each.wire) === each.wire,
    );
  }

  onState(cell: Cell, state: string): boolean {
    const watching = this.list.filter((each) => "state" in each && each.state === state);
    if (watching.length === 0) return false;
    const addresses = withFacing(cell).map(addressOf);
    return watching.some((each) => addresses.includes(this.#addresses.get(each)!));
  }
}

function addressOf(cell: Cell): string {
  return JSON.stringify(cell.parent ? [cell.parent.blueprint.name, partNameOf(cell)] : cell.id);
}

function wireAddress(connection: Connection, index: ViewIndex): string {
  const [from, to] = [connection.from, connection.to].map((end) => addressOf(index.cellOf(end)!));
  return JSON.stringify([from, connection.output, to, connection.input, spellWireOptions(connection)]);
}

/** A cell, and the composites that show its state as theirs. */
function withFacing(cell: Cell): Cell[] {
  const { parent } = cell;
  return parent && parent.blueprint.composite?.face === partNameOf(cell) ? [cell, ...withFacing(parent)] : [cell];
}

/** The innermost part whose state a composite shows. */
export function faceOf(cell: Cell): Cell {
  const face = cell.blueprint.composite?.face;
  return face === undefined ? cell : faceOf(cell.parts!.get(face)!);
}
