import type { Description } from "../../../components/describe.js";
import type { Fields, PropertyType } from "../../../components/types/property-type.js";
import { nodeKey } from "../../model/draft.js";
import type { GraphNode, GraphView, WireEnds } from "../../session.js";

// A node's size is worked out, not measured, so that those out of view need no elements.
export const NODE_WIDTH = 224;
export const ROW_HEIGHT = 22;
export const SOCKET_SIZE = 12;
const TITLE_HEIGHT = 30;
const NAMED_TITLE_HEIGHT = 42;
const DATA_HEIGHT = 18;
const PADDING = 5;
const MOST_DATA = 3;
const LEAST_SHARE = 0.24;
// The room that these take in a row, as so many letters.
const SOCKET_LETTERS = 3;
const TAG_LETTERS = 2;

export type Side = "input" | "output";

export interface SlotShape {
  readonly name: string;
  readonly side: Side;
  /** Unknown on a placeholder, and where only a wire that does not fit names it. */
  readonly type: PropertyType | undefined;
  /** Its middle, from the top of the node. */
  readonly y: number;
  /** The name under which the open composite offers it. */
  readonly exposed: string | undefined;
}

export interface NodeShape {
  readonly titleHeight: number;
  readonly height: number;
  readonly slots: readonly SlotShape[];
  /** The fields of its data that are shown. */
  readonly data: readonly string[];
}

/** What the rest of the graph says of a node's slots. */
export interface SlotUse {
  readonly side: Side;
  readonly name: string;
  readonly exposed?: string;
}

/** The wires of the open sheet that are kept, but do not fit. */
export function misfitWires({ misfits, path }: GraphView): (WireEnds & { key: string })[] {
  const place = path.at(-1);
  return misfits.flatMap(({ key, composite, kept }) => {
    if (kept.kind !== "wire" || composite !== place) return [];
    return [{ ...kept, key, from: nodeKey(place, kept.from), to: nodeKey(place, kept.to) }];
  });
}

/** By node: the slots that only wires name, and those that the open composite offers. */
export function slotUses(view: GraphView): Map<string, SlotUse[]> {
  const { nodes, wires, slots } = view;
  const uses = new Map<string, SlotUse[]>();
  const note = (node: string, use: SlotUse) => uses.set(node, [...(uses.get(node) ?? []), use]);
  const placeholders = new Set(nodes.filter((node) => node.placeholder).map((node) => node.key));
  for (const { from, output, to, input } of wires) {
    if (placeholders.has(from)) note(from, { side: "output", name: output });
    if (placeholders.has(to)) note(to, { side: "input", name: input });
  }
  for (const { from, output, to, input } of misfitWires(view)) {
    note(from, { side: "output", name: output });
    note(to, { side: "input", name: input });
  }
  const expose = (side: Side, exposed: string, path: string) => {
    const node = nodes.find(({ key }) => path.startsWith(`${key}.`));
    if (node) note(node.key, { side, name: path.slice(node.key.length + 1), exposed });
  };
  for (const [name, paths] of Object.entries(slots?.inputs ?? {})) {
    for (const path of paths) expose("input", name, path);
  }
  for (const [name, path] of Object.entries(slots?.outputs ?? {})) expose("output", name, path);
  return uses;
}

/** By definition and height of title, since most nodes of a large graph look alike. */
const usualShapes = new WeakMap<Description, Map<number, NodeShape>>();

export function shapeOf(node: GraphNode, definition: Description | undefined, uses?: readonly SlotUse[]): NodeShape {
  const titleHeight = node.name === undefined ? TITLE_HEIGHT : NAMED_TITLE_HEIGHT;
  if (!definition || uses) return newShape(titleHeight, definition, uses);
  if (!usualShapes.has(definition)) usualShapes.set(definition, new Map());
  const shapes = usualShapes.get(definition)!;
  if (!shapes.has(titleHeight)) shapes.set(titleHeight, newShape(titleHeight, definition));
  return shapes.get(titleHeight)!;
}

/** The height of a new node of this definition, if it has a name. */
export function greatestHeight(definition: Description | undefined): number {
  return newShape(NAMED_TITLE_HEIGHT, definition).height;
}

function newShape(titleHeight: number, definition: Description | undefined, uses: readonly SlotUse[] = []): NodeShape {
  const column = (side: Side, fields: Fields = {}): SlotShape[] => {
    const types = new Map(Object.entries(fields));
    const used = uses.filter((use) => use.side === side);
    const names = new Set([...types.keys(), ...used.map((use) => use.name)]);
    return Array.from(names, (name, row) => ({
      name,
      side,
      type: types.get(name),
      y: titleHeight + PADDING + (row + 0.5) * ROW_HEIGHT,
      exposed: used.find((use) => use.name === name && use.exposed !== undefined)?.exposed,
    }));
  };
  const inputs = column("input", definition?.inputs);
  const outputs = column("output", definition?.outputs);
  const data = Object.keys(definition?.data ?? {}).slice(0, MOST_DATA);
  const slotsHeight = Math.max(inputs.length, outputs.length, 1) * ROW_HEIGHT + 2 * PADDING;
  const dataHeight = data.length === 0 ? 0 : data.length * DATA_HEIGHT + 2 * PADDING;
  return { titleHeight, height: titleHeight + slotsHeight + dataHeight, slots: [...inputs, ...outputs], data };
}

/** How much of a node's width a slot takes. The two that share a row divide it by the length of their words. */
export function shareOfRow(slot: SlotShape, slots: readonly SlotShape[]): number {
  const lengthOf = ({ name, exposed }: SlotShape): number =>
    SOCKET_LETTERS + name.length + (exposed === undefined ? 0 : TAG_LETTERS + (exposed === name ? 0 : exposed.length));
  const other = slots.find(({ y, side }) => y === slot.y && side !== slot.side);
  if (!other) return 0.95;
  return Math.min(Math.max(lengthOf(slot) / (lengthOf(slot) + lengthOf(other)), LEAST_SHARE), 1 - LEAST_SHARE);
}
