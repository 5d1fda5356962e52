import type { ReactNode } from "react";
import type { Description } from "../../../components/describe.js";
import type { Point } from "../../session.js";
import { QuickAdd } from "../palette/quick-add.js";
import { useFrame, useSession } from "../session-context.js";
import { typeName } from "../type-look.js";
import type { LooseEnd } from "./loose-end.js";
import { NODE_WIDTH } from "./node-shape.js";
import { connectFirstFit } from "./use-wiring.js";

export interface AddRequest {
  /** In the window's coordinates. */
  readonly at: Point;
  /** A wire that was dropped there, for the new node to take up. */
  readonly end?: LooseEnd;
}

export function AddMenu({ at, end, onClose }: AddRequest & { onClose: () => void }): ReactNode {
  const session = useSession();
  const { attempt, place } = useFrame();

  function fits({ inputs, outputs }: Description): boolean {
    const { nodes, definitions } = session.graph.get();
    const holder = definitions.get(nodes.find(({ key }) => key === end?.node)?.type ?? "");
    const held = end && holder?.[`${end.side}s`][end.slot];
    if (!held) return true;
    return Object.values(end.side === "output" ? inputs : outputs).some((type) => {
      const taker = end.side === "output" ? type : held;
      return taker.kind === "signal" || typeName(type) === typeName(held);
    });
  }

  function add(type: string): void {
    const { x, y } = place(at);
    const node = session.edits.add(type, { x: end?.side === "input" ? x - NODE_WIDTH : x, y });
    session.select([node]);
    if (end) connectFirstFit(session, end, node);
  }

  return <QuickAdd at={at} filter={end && fits} onAdd={(type) => attempt(() => add(type))} onClose={onClose} />;
}
