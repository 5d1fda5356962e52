import { type ComponentManager, GRAPH } from "../../components/manager.js";
import type { SavedValue } from "../../components/saved-graph.js";
import { inputOf, outputOf, stateOf } from "../../components/runtime/blueprint.js";
import type { Cell } from "../../components/runtime/cell.js";
import { readValue } from "../../components/types/values.js";
import { GuffError } from "../../core/errors.js";
import type { ViewIndex } from "./view-index.js";

export interface Sending {
  readonly node: string;
  readonly side: "input" | "output";
  readonly slot: string;
  /** A reference is a node's key. */
  readonly value: SavedValue | undefined;
}

/** Throws if a value cannot be sent, and otherwise gives what sends it. So a refusal is told from a handler's error. */
export function prepareSend(manager: ComponentManager, index: ViewIndex, sending: Sending): () => void {
  const { node, side, slot, value } = sending;
  const cell = index.cells.get(node);
  if (!cell || cell.removed) throw new GuffError("removed-component", "That component has been removed.");
  if (cell.saved) {
    throw new GuffError("unknown-type", `${index.label(cell.self)} is a placeholder: its type is not registered.`);
  }

  const { type, path } = side === "input" ? inputOf(cell.blueprint, slot) : outputOf(cell.blueprint, slot);
  const ref = (key: unknown): unknown => index.cells.get(key as string)?.self;
  const checked = readValue(type, value, path, { ref });
  if (side === "input") return () => cell.self.send(slot, checked);

  const [emitter, output] = innermost(cell, slot);
  const outlet = emitter.outlets.get(output)!;
  // That slot must never disagree with the state.
  if (outlet === emitter.stateOutlet) {
    stateOf(emitter.blueprint, checked as string);
    return () => emitter.self.enter(checked as string);
  }
  return () => manager[GRAPH].messenger.emit(outlet, checked);
}

function innermost(cell: Cell, output: string): [Cell, string] {
  const [inner] = outputOf(cell.blueprint, output).inner;
  return inner ? innermost(cell.parts!.get(inner.part)!, inner.name) : [cell, output];
}
