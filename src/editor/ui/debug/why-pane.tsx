import { type ReactNode, useMemo } from "react";
import { valueText } from "../../debugger/shown-value.js";
import { labelNodes } from "../../node-labels.js";
import type { LogEntry, WayIn, WaysIn } from "../../session.js";
import { useFrame, useSession, useStore } from "../session-context.js";
import { Causes, EventLine } from "./event-line.js";

/** A source with more data than this shows only its state. */
const MOST_FIELDS = 2;

/** Why the selected node or wire is as it is. With none selected, the wires that can never fire. */
export function WhyPane(): ReactNode {
  const selection = useStore(useSession().selection);
  return (
    <section className="why-pane" aria-label="Why">
      {selection.length === 1 ? <Explained subject={selection[0]} /> : <NeverFiring />}
    </section>
  );
}

function Explained({ subject }: { subject: string }): ReactNode {
  const { debug, graph } = useSession();
  const { nodes, wires } = useStore(graph);
  const explanation = useStore(useMemo(() => debug.explain(subject), [debug, subject]));
  if (!explanation) return <NeverFiring />;
  const { stateChange, message, ways } = explanation;
  const wire = wires.find(({ key }) => key === subject);
  const label = labelNodes(nodes).get(wire?.from ?? subject);
  // A message of the same cause would tell the same story twice.
  const isTold = stateChange && message && debug.causesOf(stateChange).includes(debug.causesOf(message)[0]);
  return (
    <>
      <h2>{wire ? `${label}.${wire.output}` : label}</h2>
      {stateChange && <Chain title="Its last change of state" entry={stateChange} />}
      {message && !isTold && <Chain title="The last message" entry={message} />}
      {!stateChange && !message && (
        <p className="muted">{wire ? "It has not fired" : "Nothing has happened to it"} since the editor opened.</p>
      )}
      <h3>What could set off {label}</h3>
      <Ways ways={ways} />
    </>
  );
}

function Chain({ title, entry }: { title: string; entry: LogEntry }): ReactNode {
  return (
    <div className="mono">
      <h3>{title}</h3>
      <EventLine entry={entry} />
      <Causes entry={entry} />
    </div>
  );
}

function Ways({ ways: { wires, others } }: { ways: WaysIn }): ReactNode {
  return (
    <ul className="ways">
      {wires.map((way) => (
        <Way key={way.wire} way={way} />
      ))}
      {(wires.length === 0 || others.length > 0) && (
        <li className="muted">
          {wires.length === 0 && "No wire leads to it. "}
          {others.length > 0 && `Without a wire: ${others.join("; ")}.`}
        </li>
      )}
    </ul>
  );
}

function Way({ way: { node, text, count, never, source } }: { way: WayIn }): ReactNode {
  const { reveal } = useFrame();
  const [fate, words] = fateOf(count, never);
  return (
    <li>
      <button type="button" className="mono" onClick={() => reveal([node])}>
        {text}
      </button>{" "}
      <span data-fate={fate} title={never}>
        {words}
      </span>
      {fate === "waiting" && <Now node={node} />}
      {source && <Ways ways={source} />}
    </li>
  );
}

function fateOf(count: number, never: string | undefined): [fate: string, words: string] {
  if (count > 0) return ["fired", count === 1 ? "fired once" : `fired ${count} times`];
  return never ? ["never", "can never fire"] : ["waiting", "has not fired"];
}

/** A source's state and data, which often tell what it waits for. */
function Now({ node }: { node: string }): ReactNode {
  const status = useStore(useSession().debug.node(node));
  if (!status) return null;
  const fields = Object.entries(status.data).map(([name, value]) => `${name} ${valueText(value)}`);
  const facts = [status.state, ...(fields.length <= MOST_FIELDS ? fields : [])].filter(Boolean);
  return facts.length > 0 && <small className="muted"> ({facts.join(", ")})</small>;
}

function NeverFiring(): ReactNode {
  const session = useSession();
  const { reveal } = useFrame();
  const reasons = useStore(session.debug.neverFiring);
  const { nodes, wires } = useStore(session.graph);
  const labels = labelNodes(nodes);
  return (
    <>
      <p className="muted">Select a component or a wire, to see what set it off and what could.</p>
      {reasons.size > 0 && <h3>Can never fire</h3>}
      <ul className="ways">
        {wires
          .filter(({ key }) => reasons.has(key))
          .map(({ key, from, output, to, input }) => (
            <li key={key}>
              <button type="button" className="mono" onClick={() => reveal([from])}>
                {labels.get(from)}.{output} → {labels.get(to)}.{input}
              </button>
              <div className="muted">{reasons.get(key)}</div>
            </li>
          ))}
      </ul>
    </>
  );
}
