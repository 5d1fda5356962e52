import type { WireEnds } from "../../session.js";
import { slotName } from "./flow-graph.js";
import type { Side } from "./node-shape.js";

/** One end of a wire that is being drawn. */
export interface LooseEnd {
  readonly node: string;
  readonly side: Side;
  readonly slot: string;
}

export function endAt(handle: { nodeId: string; type: string; id?: string | null }): LooseEnd {
  return { node: handle.nodeId, side: handle.type === "source" ? "output" : "input", slot: slotName(handle.id) };
}

/** The slot that an element of the canvas stands for, if any. */
export function slotOf(element: EventTarget): LooseEnd | undefined {
  const { nodeid, side, slot } = (element as HTMLElement).dataset;
  return nodeid === undefined || slot === undefined ? undefined : { node: nodeid, side: side as Side, slot };
}

export function wireBetween(one: LooseEnd, other: LooseEnd): WireEnds {
  const [from, to] = one.side === "output" ? [one, other] : [other, one];
  return { from: from.node, output: from.slot, to: to.node, input: to.slot };
}

/** Why no wire can join these ends, if none can. */
export function refusalOf(
  edits: { refusal(ends: WireEnds): string | undefined },
  one: LooseEnd,
  other: LooseEnd,
): string | undefined {
  if (one.side === other.side) return "A wire runs from an out-slot, on the right, to an in-slot, on the left.";
  return edits.refusal(wireBetween(one, other));
}
