import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Cell, Link } from "./cell.js";

const MOST_NAMED = 8;

/** Explains runaway feedback, from the links that delivered last. */
export function feedbackError(recent: ReadonlySet<Link>): GuffError {
  const cells = cellsInLoop(recent).sort((a, b) => a.id - b.id);
  const named = cells.slice(0, MOST_NAMED).map((cell) => cell.label);
  const rest = cells.length > MOST_NAMED ? ` and ${cells.length - MOST_NAMED} more` : "";
  const limit = LIMITS.deliveriesPerCause.toLocaleString("en");
  const advice = "Give one of their wires a delay, or let a handler stop.";
  return new GuffError(
    "feedback-loop",
    `One cause led to ${limit} deliveries, through ${named.join(", ")}${rest}. ${advice}`,
  );
}

/** Peels off the components that only listen to the loop, then those that only fed them, and so on. */
function cellsInLoop(recent: ReadonlySet<Link>): Cell[] {
  const senders = new Map<Cell, Cell[]>();
  const outgoing = new Map<Cell, number>();
  for (const { cell, outlet } of recent) {
    if (!senders.has(cell)) senders.set(cell, []);
    if (!outlet) continue;
    senders.get(cell)!.push(outlet.cell);
    outgoing.set(outlet.cell, (outgoing.get(outlet.cell) ?? 0) + 1);
  }

  const all = [...senders.keys()];
  const deadEnds = all.filter((cell) => !outgoing.has(cell));
  for (const cell of deadEnds) {
    for (const sender of senders.get(cell) ?? []) {
      outgoing.set(sender, outgoing.get(sender)! - 1);
      if (outgoing.get(sender) === 0) deadEnds.push(sender);
    }
  }
  const looping = all.filter((cell) => outgoing.get(cell));
  // A loop of direct sends has no wires to follow.
  return looping.length > 0 ? looping : all;
}
