import type { Cell } from "../../components/runtime/cell.js";
import type { EntityTraits } from "../../world/entity-traits.js";
import type { ViewIndex } from "../debugger/view-index.js";
import type { GraphWire, WayIn, WaysIn } from "../session.js";
import type { Reach } from "./reach.js";

/** Past so many wires, sources are listed but not followed. */
const MOST_FOLLOWED = 200;

export interface WaysParts {
  readonly index: ViewIndex;
  /** Only a level has one. */
  readonly reach: Reach | undefined;
  readonly countOf: (wire: string) => number;
}

/** Why each of a view's wires can never fire, for those that cannot. */
export function findNeverFiring(index: ViewIndex, reach: Reach): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const wire of index.view.wires) {
    const reason = whyNever(wire, index, reach);
    if (reason) reasons.set(wire.key, reason);
  }
  return reasons;
}

/** What could set a node off. Each wire that has not fired is followed back, to what could set off its own source. */
export function findWaysIn(node: string, { index, reach, countOf }: WaysParts): WaysIn {
  const wiresTo = new Map<string, GraphWire[]>();
  for (const wire of index.view.wires) {
    if (!wiresTo.has(wire.to)) wiresTo.set(wire.to, []);
    wiresTo.get(wire.to)!.push(wire);
  }
  const followed = new Set([node]);

  function waysInto(key: string): WaysIn {
    const cell = index.cells.get(key);
    const wires = (wiresTo.get(key) ?? []).map((wire): WayIn => {
      const count = countOf(wire.key);
      const follows = count === 0 && !followed.has(wire.from) && followed.size < MOST_FOLLOWED;
      if (follows) followed.add(wire.from);
      return {
        wire: wire.key,
        node: wire.from,
        text: `${index.labelOfNode(wire.from)}.${wire.output} → ${wire.input}${wire.when ? `, when ${wire.when}` : ""}`,
        count,
        never: reach && whyNever(wire, index, reach),
        source: follows ? waysInto(wire.from) : undefined,
      };
    });
    const namers = (cell && reach?.namersOf(cell)) ?? [];
    const others = [
      ...(cell ? ownWays(cell) : []),
      ...namers.map(({ self }) => `${index.label(self)}, which names it`),
    ];
    return { wires, others };
  }
  return waysInto(node);
}

function whyNever(wire: GraphWire, index: ViewIndex, reach: Reach): string | undefined {
  const source = index.cells.get(wire.from);
  const connection = index.connections.get(wire.key);
  const emitter = connection && source && [...source.wires!].find((each) => each.connection === connection)?.links[0];
  if (!emitter || !reach.isIdle(emitter.outlet!.cell)) return undefined;
  return `Nothing in the level can set off ${index.label(emitter.outlet!.cell.self)}.`;
}

/** What sets a component off without a wire. */
function ownWays(cell: Cell): string[] {
  const ways = cell.family().flatMap(({ blueprint, timers }) => {
    const { touch, body } = (blueprint.traits ?? {}) as EntityTraits;
    return [
      touch && "a touch",
      body && blueprint.inputs.has("use") && "a player who uses it",
      body && blueprint.inputs.has("damage") && "damage",
      blueprint.tick && "its own tick handler",
      ...Array.from(timers?.keys() ?? [], (name) => `its timer ${name}, which is set`),
    ];
  });
  return [...new Set(ways.filter((way) => typeof way === "string"))];
}
