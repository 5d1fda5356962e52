import { EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import { type CSSProperties, memo, type ReactNode, useEffect, useMemo, useRef, useSyncExternalStore } from "react";
import type { GraphWire, Point } from "../../session.js";
import { useSession, useStore } from "../session-context.js";
import { briefValue } from "./brief-value.js";
import { curveOf } from "./curve.js";
import type { FlowWire } from "./flow-graph.js";

const PULSE_MILLISECONDS = 600;

export const WireEdge = memo(function WireEdge(props: EdgeProps<FlowWire>): ReactNode {
  const { wire, colour, lane } = props.data!;
  const from = { x: props.sourceX, y: props.sourceY };
  const { path, middle } = curveOf(from, { x: props.targetX, y: props.targetY }, lane);
  return (
    <g className={wire.when === undefined ? "wire" : "wire triggered"} style={{ "--type": colour } as CSSProperties}>
      <path className="wire-grip" d={path} />
      <path className="wire-line" d={path} />
      <Pulse wire={wire.key} path={path} />
      <Label wire={wire} at={middle} selected={props.selected ?? false} />
    </g>
  );
});

/** A wire that is kept, though it does not fit its slots. */
export function MisfitEdge({ sourceX, sourceY, targetX, targetY }: EdgeProps<FlowWire>): ReactNode {
  return <path className="wire-misfit" d={curveOf({ x: sourceX, y: sourceY }, { x: targetX, y: targetY }).path} />;
}

/** A spark that runs along the wire when a message does. A steady stream shows as one spark after another. */
function Pulse({ wire, path }: { wire: string; path: string }): ReactNode {
  const { debug } = useSession();
  const spark = useRef<SVGPathElement>(null);
  useEffect(() => {
    const traffic = debug.wire(wire);
    let seen = traffic.get()?.count ?? 0;
    let running: Animation | undefined;
    return traffic.subscribe(() => {
      const count = traffic.get()?.count ?? 0;
      const fresh = count > seen;
      seen = count;
      if (!fresh || running?.playState === "running") return;
      const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
      const frames = { visibility: ["visible", "visible"], strokeDashoffset: still ? [-0.5, -0.5] : [0, -1] };
      running = spark.current?.animate(frames, PULSE_MILLISECONDS);
    });
  }, [debug, wire]);
  return <path ref={spark} className="wire-spark" d={path} pathLength={1} />;
}

function Label({ wire, at, selected }: { wire: GraphWire; at: Point; selected: boolean }): ReactNode {
  const session = useSession();
  const { status, neverFiring } = session.debug;
  const watched = useSyncExternalStore(status.subscribe, () =>
    status.get().breakpoints.some((breakpoint) => "wire" in breakpoint && breakpoint.wire === wire.key),
  );
  const never = useSyncExternalStore(neverFiring.subscribe, () => neverFiring.get().has(wire.key));
  const words = [
    wire.when !== undefined && `when ${wire.when}`,
    wire.delay && `${briefValue(wire.delay)} s`,
    wire.value !== undefined && `= ${briefValue(wire.value)}`,
    wire.once && "once",
  ];
  const text = words.filter(Boolean).join(" · ");
  if (!text && !never && !watched && !selected) return null;
  return (
    <EdgeLabelRenderer>
      <div
        className={selected ? "wire-label selected" : "wire-label"}
        style={{ transform: `translate(${at.x}px, ${at.y}px) translate(-50%, -50%)` }}
      >
        {watched && <span className="node-breakpoint" />}
        {text && <span>{text}</span>}
        {never && <span className="error">never fires</span>}
        {selected && <LastMessage wire={wire.key} />}
      </div>
    </EdgeLabelRenderer>
  );
}

function LastMessage({ wire }: { wire: string }): ReactNode {
  const { debug } = useSession();
  const traffic = useStore(useMemo(() => debug.wire(wire), [debug, wire]));
  if (!traffic?.count) return null;
  return <span className="mono">{`${briefValue(traffic.value ?? undefined)} ×${traffic.count}`}</span>;
}
