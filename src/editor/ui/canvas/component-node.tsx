import { Handle, type NodeProps, Position, useConnection } from "@xyflow/react";
import { type CSSProperties, memo, type ReactNode, useMemo, useSyncExternalStore } from "react";
import { Icon } from "../icon.js";
import { useSession, useStore } from "../session-context.js";
import { titleColour, typeColour, typeName } from "../type-look.js";
import { briefValue } from "./brief-value.js";
import { type FlowNode, handleId } from "./flow-graph.js";
import { endAt, refusalOf } from "./loose-end.js";
import { ROW_HEIGHT, shareOfRow, type SlotShape } from "./node-shape.js";

type Props = FlowNode["data"];

export const ComponentNode = memo(
  function ComponentNode({ data }: NodeProps<FlowNode>): ReactNode {
    return <Face {...data} />;
  },
  (before, after) => before.data === after.data,
);

function Face({ node, label, definition, shape, problem }: Props): ReactNode {
  const background = node.placeholder ? undefined : titleColour(node.type);
  const absence = node.placeholder ? "unknown type" : node.removed && "removed";
  const kinds = [
    node.placeholder && "placeholder",
    definition?.composite && "composite",
    node.removed && "removed",
  ].filter(Boolean);
  return (
    <div className={["node", ...kinds].join(" ")} data-type={node.type} data-name={node.name}>
      <header className="node-title" style={{ height: shape.titleHeight, background }} title={definition?.doc}>
        {definition?.composite && <Icon name="composite" />}
        <div className="node-names">
          <b>{label}</b>
          {node.name !== undefined && <small>{node.type}</small>}
        </div>
        {problem !== undefined && (
          <span className="node-problem" role="img" aria-label={problem} title={problem}>
            !
          </span>
        )}
        {node.locked !== undefined && (
          <span title={node.locked}>
            <Icon name="lock" />
          </span>
        )}
        {absence ? <span className="node-state">{absence}</span> : <StateBadge node={node.key} />}
      </header>
      <Slots node={node.key} slots={shape.slots} />
      {shape.data.length > 0 && <Data node={node.key} fields={shape.data} />}
    </div>
  );
}

function StateBadge({ node }: { node: string }): ReactNode {
  const { debug } = useSession();
  const status = useMemo(() => debug.node(node), [debug, node]);
  const state = useSyncExternalStore(status.subscribe, () => status.get()?.state);
  const watched = useSyncExternalStore(debug.status.subscribe, () =>
    debug.status.get().breakpoints.some((breakpoint) => "node" in breakpoint && breakpoint.node === node),
  );
  return (
    <>
      {watched && <span className="node-breakpoint" title="Breaks on a state" />}
      {state && <span className="node-state">{state}</span>}
    </>
  );
}

function Data({ node, fields }: { node: string; fields: readonly string[] }): ReactNode {
  const { debug } = useSession();
  const status = useStore(useMemo(() => debug.node(node), [debug, node]));
  return (
    <dl className="node-data">
      {fields.map((field) => (
        <div key={field}>
          <dt>{field}</dt>
          <dd>{briefValue(status?.data[field])}</dd>
        </div>
      ))}
    </dl>
  );
}

function Slots({ node, slots }: { node: string; slots: readonly SlotShape[] }): ReactNode {
  const { edits } = useSession();
  const held = useConnection(({ fromHandle }) => fromHandle && endAt(fromHandle));
  return slots.map((slot) => {
    const { name, side, type, y, exposed } = slot;
    const isHeld = held?.node === node && held.side === side && held.slot === name;
    const unfit = held && !isHeld && refusalOf(edits, held, { node, side, slot: name }) !== undefined;
    const width = `${100 * shareOfRow(slot, slots)}%`;
    const style = { top: y - ROW_HEIGHT / 2, width, height: ROW_HEIGHT, "--type": typeColour(type) } as CSSProperties;
    const offered = exposed !== undefined && `The composite's slot "${exposed}"`;
    const help = [`${name}: ${type ? typeName(type) : "unknown"}`, type?.doc, offered].filter(Boolean).join("\n");
    return (
      <div
        key={`${side} ${name}`}
        className={["node-slot", side, unfit && "unfit", !type && "unknown"].filter(Boolean).join(" ")}
        style={style}
        title={help}
      >
        <Handle
          id={handleId(name)}
          type={side === "input" ? "target" : "source"}
          position={side === "input" ? Position.Left : Position.Right}
          data-slot={name}
          data-side={side}
          data-kind={type?.kind}
          role="button"
          tabIndex={0}
          aria-label={`${side === "input" ? "In" : "Out"}-slot ${name}`}
        />
        {exposed !== name && <span className="node-slot-name">{name}</span>}
        {exposed !== undefined && <span className="node-slot-name node-exposed">{exposed}</span>}
      </div>
    );
  });
}
