import type { ReactNode } from "react";
import type { GraphNode } from "../../session.js";

/** One component as it runs: its state, data and timers, and a way to send to each slot. */
export function LivePane(_props: { node: GraphNode }): ReactNode {
  return null;
}
