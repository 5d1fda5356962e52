import type { ReactNode } from "react";
import type { SavedRecord, SavedValue } from "../../../components/saved-graph.js";
import { getOwn } from "../../../core/records.js";
import { valueText } from "../../debugger/shown-value.js";
import type { GraphNode } from "../../session.js";
import { useSession, useStore } from "../session-context.js";
import { SlotSenders } from "./slot-senders.js";

/** One component as it runs: its state, data and timers, and a way to send to each slot. */
export function LivePane({ node }: { node: GraphNode }): ReactNode {
  const description = useStore(useSession().graph).definitions.get(node.type);
  if (node.placeholder || !description) return null;
  const { states, timers, inputs, outputs } = description;
  const ownOutputs = Object.entries(outputs).filter(([name]) => name !== "state");
  return (
    <section key={node.key} className="live-pane" aria-label="Live">
      {states.length > 0 && <States node={node.key} states={states} />}
      <Values node={node.key} timers={timers} />
      <SlotSenders node={node.key} side="input" slots={Object.entries(inputs)} />
      <SlotSenders node={node.key} side="output" slots={ownOutputs} />
    </section>
  );
}

function States({ node, states }: { node: string; states: readonly string[] }): ReactNode {
  const { debug } = useSession();
  const present = useStore(debug.node(node))?.state;
  const { breakpoints } = useStore(debug.status);
  const breaking = breakpoints.flatMap((each) => ("node" in each && each.node === node ? [each.state] : []));
  return (
    <>
      <h3>State</h3>
      <ul className="live-states">
        {states.map((state) => (
          <li key={state} aria-current={state === present}>
            <label title={`Pause when it enters ${state}`}>
              <input
                type="checkbox"
                aria-label={`Break on ${state}`}
                checked={breaking.includes(state)}
                onChange={() => debug.toggleBreakpoint({ node, state })}
              />
              {state}
            </label>
          </li>
        ))}
      </ul>
      <small className="muted">Click a state to pause when it is entered.</small>
    </>
  );
}

/** Timers that are not set keep their rows, so that the buttons beneath hold still. */
function Values({ node, timers }: { node: string; timers: readonly string[] }): ReactNode {
  const status = useStore(useSession().debug.node(node));
  const dataRows = rowsOf(status?.data ?? {});
  const timerRows = timers.map((name): Row => {
    const seconds = getOwn(status?.timers, name);
    return [name, seconds === undefined ? "not set" : `in ${seconds.toFixed(2)} s`];
  });
  return (
    <>
      {dataRows.length > 0 && <h3>Data</h3>}
      <Rows rows={dataRows} />
      {timerRows.length > 0 && <h3>Timers</h3>}
      <Rows rows={timerRows} />
    </>
  );
}

function rowsOf(members: SavedRecord | SavedValue[]): Row[] {
  return Object.entries(members).map(([name, value]) => [name, <Value key={name} value={value} />]);
}

type Row = readonly [name: string, content: ReactNode];

function Rows({ rows }: { rows: readonly Row[] }): ReactNode {
  return rows.map(([name, content]) => (
    <div key={name} className="live-row">
      <span className="muted">{name}</span>
      <div className="mono">{content}</div>
    </div>
  ));
}

/** A list or a struct is one line, which opens to show its members. */
function Value({ value }: { value: SavedValue }): ReactNode {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return valueText(value);
  const rows = rowsOf(value);
  if (rows.length === 0) return valueText(value);
  const hidden = Array.isArray(value) ? value.length - rows.length : 0;
  return (
    <details>
      <summary>{valueText(value)}</summary>
      <Rows rows={rows} />
      {hidden > 0 && <span className="muted">and {hidden} more</span>}
    </details>
  );
}
