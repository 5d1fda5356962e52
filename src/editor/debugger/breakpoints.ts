import type { Connection } from "../../components/component.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Breakpoint } from "../session.js";
import type { ViewIndex } from "./view-index.js";

function sameBreakpoint(a: Breakpoint, b: Breakpoint): boolean {
  if ("wire" in a) return "wire" in b && a.wire === b.wire;
  return "node" in b && a.node === b.node && a.state === b.state;
}

/** Each holds on to the live thing that it was last seen on, so it also fires while another view is shown. */
export class Breakpoints {
  list: readonly Breakpoint[] = [];
  readonly #targets = new Map<Breakpoint, Cell | Connection | undefined>();

  toggle(breakpoint: Breakpoint, index: ViewIndex): void {
    const present = this.list.find((each) => sameBreakpoint(each, breakpoint));
    if (present) this.#targets.delete(present);
    else this.#targets.set(breakpoint, undefined);
    this.list = [...this.#targets.keys()];
    this.follow(index);
  }

  /** An edit, an undo or a reset may put a new component or connection behind a key. */
  follow(index: ViewIndex): void {
    for (const breakpoint of this.list) {
      const target = "wire" in breakpoint ? index.connections.get(breakpoint.wire) : index.cells.get(breakpoint.node);
      if (target) this.#targets.set(breakpoint, "parts" in target ? faceOf(target) : target);
    }
  }

  onWire(connection: Connection): boolean {
    return this.list.some((breakpoint) => this.#targets.get(breakpoint) === connection);
  }

  onState(cell: Cell, state: string): boolean {
    return this.list.some((each) => "state" in each && each.state === state && this.#targets.get(each) === cell);
  }
}

/** The innermost part whose state a composite shows. */
function faceOf(cell: Cell): Cell {
  const face = cell.blueprint.composite?.face;
  return face === undefined ? cell : faceOf(cell.parts!.get(face)!);
}
