import { LIMITS } from "../../core/limits.js";
import type { GraphWire } from "../session.js";
import { type Draft, type DraftNode, filterMap, sameData, spellWire } from "./draft.js";
import type { AuthoredGraph } from "./host.js";

export interface Step {
  readonly label: string;
  readonly before: Draft;
  readonly after: Draft;
  /** The nodes that were open, so that an undo can show what it changes. */
  readonly opened: readonly string[];
}

export class History {
  readonly done: Step[] = [];
  readonly undone: Step[] = [];

  record(step: Step): void {
    this.done.push(step);
    if (this.done.length > LIMITS.undoSteps) this.done.shift();
    this.undone.length = 0;
  }
}

/** Makes the change between two drafts in a third, which a game or a first layout may have changed since. */
export function replay(present: Draft, from: Draft, to: Draft, authored?: AuthoredGraph): Draft {
  const nodes = replayMap(present.nodes, from.nodes, to.nodes, replayConfig);
  const wires = replayMap(present.wires, from.wires, to.wires);
  // Another tab may have put in the file a wire that the step brings back, and it would then deliver twice.
  const returning = new Set(Array.from(filterMap(to.wires, (_, key) => !from.wires.has(key)).values(), spellWire));
  const doubled = new Set(authored?.wires.map(spellWire).filter((wire) => returning.has(wire)));
  const isDouble = (wire: GraphWire): boolean => !to.wires.has(wire.key) && doubled.has(spellWire(wire));
  return {
    nodes,
    wires: filterMap(wires, (wire) => nodes.has(wire.from) && nodes.has(wire.to) && !isDouble(wire)),
    composites: replayMap(present.composites, from.composites, to.composites),
    positions: replayMap(present.positions, from.positions, to.positions),
    notes: replayMap(present.notes, from.notes, to.notes),
    misfits: replayMap(present.misfits, from.misfits, to.misfits),
  };
}

function replayMap<Value>(
  present: ReadonlyMap<string, Value>,
  from: ReadonlyMap<string, Value>,
  to: ReadonlyMap<string, Value>,
  merge = (_present: Value, _from: Value, next: Value): Value => next,
): ReadonlyMap<string, Value> {
  if (present === from) return to;
  if (from === to) return present;
  const result = new Map<string, Value>();
  for (const [key, next] of to) {
    const [now, was] = [present.get(key), from.get(key)];
    if (was === undefined) result.set(key, next);
    // What the game has removed stays removed.
    else if (now !== undefined) result.set(key, was === next ? now : merge(now, was, next));
  }
  for (const [key, now] of present) if (!from.has(key) && !to.has(key)) result.set(key, now);
  return result;
}

/** Keeps the keys that the game has set and the step did not. */
function replayConfig(present: DraftNode, from: DraftNode, to: DraftNode): DraftNode {
  if (present === from) return to;
  const [now, was] = [new Map(Object.entries(present.config)), new Map(Object.entries(from.config))];
  const entries = Object.entries(to.config).map(([key, value]) => {
    const isUntouched = now.has(key) && sameData(value, was.get(key));
    return [key, isUntouched ? now.get(key)! : value] as const;
  });
  return { ...to, config: Object.fromEntries(entries) };
}
