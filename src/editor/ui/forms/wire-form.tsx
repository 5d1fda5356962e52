import type { ReactNode } from "react";
import { getOwn } from "../../../core/records.js";
import { t } from "../../../components/types/t.js";
import type { GraphWire } from "../../session.js";
import { useFrame, useSession, useStore } from "../session-context.js";
import { Labelled } from "./labelled.js";
import { labelNodes } from "../../node-labels.js";
import { ValueField } from "./value-field.js";

const TRIGGER = t.string({ doc: "With a state, it sends the slot's last value only as its source enters that state" });
const DELAY = t.double({ min: 0, doc: "In seconds" });
const BREAK = t.boolean({ doc: "Pause when a message crosses it" });

export function WireForm({ wire }: { wire: GraphWire }): ReactNode {
  const { graph, edits } = useSession();
  const { attempt, reveal } = useFrame();
  const { nodes, definitions } = useStore(graph);
  const labels = labelNodes(nodes);
  const source = nodes.find(({ key }) => key === wire.from);
  const triggers = source && getOwn(definitions.get(source.type)?.triggers, wire.output);
  const states = triggers ?? (wire.when === undefined ? [] : [wire.when]);
  const change = (options: Partial<GraphWire>): void => attempt(() => edits.changeWire(wire.key, options));

  const end = (node: string, slot: string): ReactNode => (
    <button type="button" className="quiet wire-end" onClick={() => reveal([node])}>
      {labels.get(node)} <span className="muted">{slot}</span>
    </button>
  );
  return (
    <>
      <h2>Wire</h2>
      <p className="wire-ends">
        {end(wire.from, wire.output)} → {end(wire.to, wire.input)}
      </p>
      <Labelled name="when" type={TRIGGER}>
        <select
          aria-label="when"
          value={states.findIndex((state) => state === wire.when)}
          onChange={(event) => change({ when: states[Number(event.target.value)] })}
        >
          <option value={-1}>Every message</option>
          {states.map((state, index) => (
            <option key={state} value={index}>
              {state}
            </option>
          ))}
        </select>
      </Labelled>
      <Labelled name="delay" type={DELAY}>
        <ValueField
          type={DELAY}
          value={wire.delay}
          label="delay"
          onChange={(delay) => change({ delay: (delay as number) || undefined })}
        />
      </Labelled>
      <BreakField wire={wire.key} />
      <button type="button" onClick={() => attempt(() => edits.remove([wire.key]))}>
        Delete wire
      </button>
    </>
  );
}

/** On its own, since the debugger's status changes many times a second. */
function BreakField({ wire }: { wire: string }): ReactNode {
  const { debug } = useSession();
  const isSet = useStore(debug.status).breakpoints.some((each) => "wire" in each && each.wire === wire);
  return (
    <Labelled name="break" type={BREAK}>
      <ValueField type={BREAK} value={isSet} label="break" onChange={() => debug.toggleBreakpoint({ wire })} />
    </Labelled>
  );
}
