import { type Edge, type Node, Position } from "@xyflow/react";
import type { Description } from "../../../components/describe.js";
import { nodesOf } from "../../misfit.js";
import { nodeKey } from "../../model/draft.js";
import { labelNodes } from "../../node-labels.js";
import type { GraphNode, GraphView, GraphWire, Note, Point, WireEnds } from "../../session.js";
import { typeColour } from "../type-look.js";
import {
  misfitWires,
  NODE_WIDTH,
  type NodeShape,
  shapeOf,
  type SlotShape,
  slotUses,
  SOCKET_SIZE,
} from "./node-shape.js";

export type FlowNode = Node<
  {
    node: GraphNode;
    label: string;
    definition: Description | undefined;
    shape: NodeShape;
    problem: string | undefined;
  },
  "component" | "outline"
>;
export type FlowNote = Node<{ note: Note }, "note">;
/** `lane` tells apart the wires that join the same two slots. */
export type FlowWire = Edge<{ wire: GraphWire; colour: string; lane: number }, "wire" | "misfit">;

/** Behind the wires, even when xyflow lifts what is selected. */
const FRAME_LAYER = -2000;

/** xyflow puts a handle's id into a CSS selector, where a quote would break it. */
export function handleId(slot: string): string {
  return slot.replace(/[^\w-]/g, (character) => `%${character.charCodeAt(0)};`);
}

export function slotName(handle: string | null | undefined): string {
  return (handle ?? "").replace(/%(\d+);/g, (_, code: string) => String.fromCharCode(Number(code)));
}

export function endsOf(link: Pick<Edge, "source" | "sourceHandle" | "target" | "targetHandle">): WireEnds {
  return {
    from: link.source,
    output: slotName(link.sourceHandle),
    to: link.target,
    input: slotName(link.targetHandle),
  };
}

function handleOf({ name, side, y }: SlotShape): NonNullable<Node["handles"]>[number] {
  const input = side === "input";
  return {
    id: handleId(name),
    type: input ? "target" : "source",
    position: input ? Position.Left : Position.Right,
    x: (input ? 0 : NODE_WIDTH) - SOCKET_SIZE / 2,
    y: y - SOCKET_SIZE / 2,
    width: SOCKET_SIZE,
    height: SOCKET_SIZE,
  };
}

/** A graph as xyflow wants it. What has not changed keeps its object, and so is not drawn again. */
export class FlowGraph {
  readonly #nodes = new WeakMap<GraphNode, { flow: FlowNode; uses: string }>();
  readonly #wires = new WeakMap<GraphWire, FlowWire>();

  /** Those with no place yet are left out. */
  nodes(view: GraphView, selected: ReadonlySet<string>, dragged: ReadonlyMap<string, Point>): FlowNode[] {
    const allUses = slotUses(view);
    const labels = labelNodes(view.nodes);
    const problems = problemsOf(view);
    return view.nodes.flatMap((node) => {
      const position = dragged.get(node.key) ?? node.position;
      if (!position) return [];
      const definition = view.definitions.get(node.type);
      const uses = JSON.stringify(allUses.get(node.key) ?? []);
      const label = labels.get(node.key)!;
      const known = this.#nodes.get(node);
      const problem = problems.get(node.key);
      const looksSame =
        known?.uses === uses &&
        known.flow.data.problem === problem &&
        known.flow.data.definition === definition &&
        known.flow.data.label === label;
      let flow = looksSame ? known.flow : undefined;
      if (!flow) {
        const shape = shapeOf(node, definition, allUses.get(node.key));
        const size = { width: NODE_WIDTH, height: shape.height };
        flow = {
          ...size,
          id: node.key,
          type: "component",
          position,
          measured: size,
          handles: shape.slots.map(handleOf),
          ariaLabel: label,
          data: { node, label, definition, shape, problem },
        };
      }
      if (flow.position !== position || flow.selected !== selected.has(node.key)) {
        flow = { ...flow, position, selected: selected.has(node.key) };
      }
      this.#nodes.set(node, { flow, uses });
      return [flow];
    });
  }

  notes(view: GraphView, selected: ReadonlySet<string>, dragged: ReadonlyMap<string, Point>): FlowNote[] {
    return Array.from(view.notes, ([id, note]) => {
      const { kind, x, y, width, height, text } = note;
      return {
        id,
        type: "note",
        position: dragged.get(id) ?? { x, y },
        width,
        height,
        measured: { width, height },
        selected: selected.has(id),
        ariaLabel: `${kind === "frame" ? "Frame" : "Note"}: ${text}`,
        data: { note },
        // The canvas is panned, and nodes are boxed, through a frame.
        ...(kind === "frame" && { zIndex: FRAME_LAYER, style: { pointerEvents: "none" } }),
      };
    });
  }

  wires(view: GraphView, selected: ReadonlySet<string>): FlowWire[] {
    const types = new Map(view.nodes.map((node) => [node.key, node.type]));
    const lanes = new Map<string, number>();
    const wires = view.wires.map((wire) => {
      const { key, from, output, to, input } = wire;
      const colour = typeColour(view.definitions.get(types.get(from) ?? "")?.outputs[output]);
      const route = [from, output, to, input].join("\n");
      const lane = lanes.get(route) ?? 0;
      lanes.set(route, lane + 1);
      const known = this.#wires.get(wire);
      if (known?.data?.colour === colour && known.data.lane === lane && known.selected === selected.has(key)) {
        return known;
      }
      const flow: FlowWire = {
        ...linkOf(wire),
        type: "wire",
        selected: selected.has(key),
        ariaLabel: `Wire from ${output} to ${input}`,
        data: { wire, colour, lane },
      };
      this.#wires.set(wire, flow);
      return flow;
    });
    const inert = { selectable: false, focusable: false, reconnectable: false };
    return [...wires, ...misfitWires(view).map((wire): FlowWire => ({ ...linkOf(wire), ...inert, type: "misfit" }))];
  }
}

function linkOf({ key, from, output, to, input }: WireEnds & { key: string }): FlowWire {
  return { id: key, source: from, sourceHandle: handleId(output), target: to, targetHandle: handleId(input) };
}

/** By node, what is wrong with its misfits, and with those inside it. */
function problemsOf({ misfits, path, nodes }: GraphView): Map<string, string> {
  const place = path.at(-1);
  const problems = new Map<string, Set<string>>();
  for (const { composite, kept, problem } of misfits) {
    const keys =
      composite === place
        ? nodesOf(kept).map((node) => nodeKey(place, node))
        : nodes.filter(({ type }) => type === composite).map(({ key }) => key);
    for (const key of keys) problems.set(key, (problems.get(key) ?? new Set<string>()).add(problem));
  }
  return new Map(Array.from(problems, ([key, texts]) => [key, [...texts].join("\n")]));
}
