import { useReactFlowStoreApi } from "@xyflow/react";
import { type ReactNode, useState } from "react";
import { labelNodes } from "../../node-labels.js";
import type { GraphNode, Session } from "../../session.js";
import { type Choice, Picker } from "../picker.js";
import { useFrame, useSession } from "../session-context.js";
import { typeName } from "../type-look.js";
import { type LooseEnd, wireBetween } from "./loose-end.js";

/** A node that was out of view takes xyflow a few frames to draw. */
const FOCUS_FRAMES = 10;

/** Finds a node by its name, type, slots or config, or a frame or note by its words, and goes there. */
export function FindDialog({ onClose }: { onClose: () => void }): ReactNode {
  const session = useSession();
  const { reveal } = useFrame();
  const { optionsStore } = useReactFlowStoreApi();

  function focus(key: string, frames = FOCUS_FRAMES): void {
    const selector = `.react-flow__node:not(.react-flow__node-outline)[data-id="${CSS.escape(key)}"]`;
    const node = optionsStore.getState().domNode?.querySelector<HTMLElement>(selector);
    if (node) node.focus({ preventScroll: true });
    else if (frames > 0) requestAnimationFrame(() => focus(key, frames - 1));
  }

  const [choices] = useState(() =>
    nodeChoices(session, (key) => {
      reveal([key]);
      focus(key);
    }),
  );
  return <Picker label="Find a node" choices={choices} onClose={onClose} />;
}

export function nodeChoices({ graph }: Session, go: (key: string) => void): Choice[] {
  const { nodes, notes, definitions } = graph.get();
  const labels = labelNodes(nodes);
  const ofNodes = nodes.map(({ key, type, name, config }) => {
    const { inputs = {}, outputs = {} } = definitions.get(type) ?? {};
    const texts = Object.values(config).filter((value) => typeof value === "string");
    const keywords = [...Object.keys(inputs), ...Object.keys(outputs), ...texts].join(" ");
    return { title: labels.get(key)!, detail: name === undefined ? "" : type, keywords, pick: () => go(key) };
  });
  return [
    ...ofNodes,
    ...Array.from(notes, ([key, { kind, text }]) => ({ title: text, detail: kind, pick: () => go(key) })),
  ];
}

/** Wires a slot without a pointer: it lists the slots that fit, nearest first. */
export function WireDialog({ end, onClose }: { end: LooseEnd; onClose: () => void }): ReactNode {
  const { graph, edits } = useSession();
  const { attempt } = useFrame();
  const [{ label, choices }] = useState(() => {
    const { nodes, definitions } = graph.get();
    const labels = labelNodes(nodes);
    const side = end.side === "input" ? "output" : "input";
    const { x = 0, y = 0 } = nodes.find(({ key }) => key === end.node)?.position ?? {};
    const distance = ({ key, position }: GraphNode): number =>
      key === end.node || !position ? Number.MAX_VALUE : Math.hypot(position.x - x, position.y - y);
    const choicesOf = ({ key, type }: GraphNode): Choice[] =>
      Object.entries(definitions.get(type)?.[`${side}s`] ?? {}).map(([slot, slotType]) => {
        const ends = wireBetween(end, { node: key, side, slot });
        return {
          title: `${labels.get(key)}.${slot}`,
          detail: typeName(slotType),
          keywords: type,
          isPossible: () => edits.refusal(ends) === undefined,
          pick: () => void attempt(() => edits.connect(ends)),
        };
      });
    return {
      label: `Wire ${labels.get(end.node)}.${end.slot} ${side === "input" ? "to" : "from"}`,
      choices: nodes.toSorted((a, b) => distance(a) - distance(b)).flatMap(choicesOf),
    };
  });
  return <Picker label={label} choices={choices} onClose={onClose} />;
}
