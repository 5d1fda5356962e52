import { type ReactNode, useState } from "react";
import type { GraphNode } from "../../session.js";
import { CompositeForm } from "../composites/composite-form.js";
import { MakeCompositeDialog } from "../composites/make-composite-dialog.js";
import { UnusedComposites } from "../composites/unused-composites.js";
import { useSession, useStore } from "../session-context.js";
import { DeletedEntities } from "./deleted-entities.js";
import { NodeForm } from "./node-form.js";
import { WireForm } from "./wire-form.js";

/** The form of what is selected: a node's config, a wire's options, or with nothing the open composite. */
export function Inspector(): ReactNode {
  return (
    <section className="inspector" aria-label="Inspector">
      <Selected />
    </section>
  );
}

function Selected(): ReactNode {
  const session = useSession();
  const graph = useStore(session.graph);
  const selection = new Set(useStore(session.selection));
  const nodes = graph.nodes.filter(({ key }) => selection.has(key));
  const wires = graph.wires.filter(({ key }) => selection.has(key));
  if (nodes.length === 1) return <NodeForm key={nodes[0].key} node={nodes[0]} />;
  if (nodes.length > 1) return <SeveralNodes nodes={nodes} />;
  if (wires.length === 1) return <WireForm key={wires[0].key} wire={wires[0]} />;
  if (wires.length > 1) return <h2>{wires.length} wires</h2>;
  return <WholeGraph />;
}

function SeveralNodes({ nodes }: { nodes: readonly GraphNode[] }): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <h2>{nodes.length} components</h2>
      <p className="muted">A composite makes them one component, to use as often as you like.</p>
      <button type="button" onClick={() => setAsking(true)}>
        Make composite…
      </button>
      {asking && <MakeCompositeDialog nodes={nodes.map(({ key }) => key)} onClose={() => setAsking(false)} />}
    </>
  );
}

function WholeGraph(): ReactNode {
  const { path, slots } = useStore(useSession().graph);
  if (slots) return <CompositeForm name={path.at(-1)!} slots={slots} />;
  return (
    <>
      <p className="muted">Select a component or a wire to change it.</p>
      <DeletedEntities />
      <UnusedComposites />
    </>
  );
}
