import { getOwn } from "../../core/records.js";
import type { Layout } from "../model/host.js";
import type { Point } from "../session.js";

/** Where one node stands. */
export interface Placing {
  /** The composite that the node is a part of, if any. */
  readonly composite?: string;
  readonly node: string;
  readonly at: Point;
}

export const NO_LAYOUT: Layout = { nodes: {}, composites: {} };

export function placingsOf({ nodes, composites }: Layout): Placing[] {
  const parts = Object.entries(composites).flatMap(([composite, places]) =>
    Object.entries(places).map(([node, at]) => ({ composite, node, at })),
  );
  return [...Object.entries(nodes).map(([node, at]) => ({ node, at })), ...parts];
}

export function placeIn(layout: Layout, { composite, node }: Placing): Point | undefined {
  return getOwn(composite === undefined ? layout.nodes : getOwn(layout.composites, composite), node);
}

/** Whether a layout has the node at that place, to the whole pixel that a file keeps. */
export function hasPlacing(layout: Layout, placing: Placing): boolean {
  const [found, { x, y }] = [placeIn(layout, placing), placing.at];
  return found !== undefined && Math.round(found.x) === Math.round(x) && Math.round(found.y) === Math.round(y);
}

/** The nodes that have been moved or added on the way from one layout to another. */
export function movesBetween(before: Layout, after: Layout): Placing[] {
  return placingsOf(after).filter((placing) => !hasPlacing(before, placing));
}

/** Of two placings of one node, the later wins. */
export function layoutFrom(placings: readonly Placing[]): Layout {
  const sheets = new Map<string | undefined, Map<string, Point>>();
  for (const { composite, node, at } of placings) {
    sheets.set(composite, (sheets.get(composite) ?? new Map<string, Point>()).set(node, at));
  }
  const nodes = Object.fromEntries(sheets.get(undefined) ?? []);
  sheets.delete(undefined);
  const composites = Array.from(sheets, ([name, places]) => [name!, Object.fromEntries(places)] as const);
  return { nodes, composites: Object.fromEntries(composites) };
}

/** Their layout, with the moves that led from `base` to mine. Nodes that theirs lacks stand where mine has them. */
export function mergeLayouts(base: Layout, mine: Layout, theirs: Layout): Layout {
  return layoutFrom([...placingsOf(mine), ...placingsOf(theirs), ...movesBetween(base, mine)]);
}

/** Whether both sides have moved one node, to different places. */
export function movesClash(base: Layout, mine: Layout, theirs: Layout): boolean {
  return movesBetween(base, theirs).some((their) => {
    const at = placeIn(base, their) && placeIn(mine, their);
    return at !== undefined && !hasPlacing(base, { ...their, at }) && !hasPlacing(mine, their);
  });
}
