import type { ReactNode } from "react";
import { getOwn } from "../../../core/records.js";
import { t } from "../../../components/types/t.js";
import type { GraphWire } from "../../session.js";
import { useFrame, useSession, useStore } from "../session-context.js";
import { defaultOf } from "./defaults.js";
import { Labelled } from "./labelled.js";
import { labelNodes } from "../../node-labels.js";
import { ValueField } from "./value-field.js";

const TRIGGER = t.string({ doc: "With a state, it sends the slot's last value only as its source enters that state" });
const DELAY = t.double({ min: 0, doc: "In seconds" });
const CONSTANT = t.boolean({ doc: "It delivers a value of its own, in place of what is emitted" });
const ONCE = t.boolean({ doc: "It is removed as it first fires" });
const BREAK = t.boolean({ doc: "Pause when a message crosses it" });

export function WireForm({ wire }: { wire: GraphWire }): ReactNode {
  const { graph, edits } = useSession();
  const { attempt, reveal } = useFrame();
  const { nodes, definitions } = useStore(graph);
  const labels = labelNodes(nodes);
  const source = nodes.find(({ key }) => key === wire.from);
  const triggers = source && getOwn(definitions.get(source.type)?.triggers, wire.output);
  const states = triggers ?? (wire.when === undefined ? [] : [wire.when]);
  const target = nodes.find(({ key }) => key === wire.to);
  const taken = target && getOwn(definitions.get(target.type)?.inputs, wire.input);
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
      {taken && taken.kind !== "signal" && taken.kind !== "ref" && (
        <Labelled name="constant" type={CONSTANT}>
          <ValueField
            type={CONSTANT}
            value={wire.value !== undefined}
            label="constant"
            onChange={(isSet) => change({ value: isSet ? defaultOf(taken) : undefined })}
          />
        </Labelled>
      )}
      {taken && wire.value !== undefined && (
        <Labelled name="value" type={taken}>
          <ValueField type={taken} value={wire.value} label="value" onChange={(value) => change({ value })} />
        </Labelled>
      )}
      <Labelled name="once" type={ONCE}>
        <ValueField type={ONCE} value={wire.once} label="once" onChange={(once) => change({ once: once === true })} />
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
