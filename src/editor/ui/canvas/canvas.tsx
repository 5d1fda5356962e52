// The canvas. `useFlowGraph` turns the session's graph into xyflow's nodes and edges, less those that the camera's
// filter hides, and hands back what is selected and moved. `useWiring` does the same for wires. A large graph has
// elements only for what is in view, and from afar is drawn by `Overview` instead.
import { Panel, ReactFlow, SelectionMode, useReactFlow, useViewportStore } from "@xyflow/react";
import {
  type DragEvent,
  type FocusEvent,
  type KeyboardEvent,
  type MouseEvent as ReactMouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
} from "react";
import type { Point } from "../../session.js";
import { IconButton } from "../icon.js";
import { DRAGGED_TYPE, useFrame, useSession, useStore } from "../session-context.js";
import { Breadcrumbs } from "./breadcrumbs.js";
import { CanvasTools } from "./canvas-tools.js";
import { ComponentNode } from "./component-node.js";
import { DrawnWire } from "./drawn-wire.js";
import type { FlowNode, FlowNote, FlowWire } from "./flow-graph.js";
import { Grid } from "./grid.js";
import { type LooseEnd, slotOf } from "./loose-end.js";
import { Minimap } from "./minimap.js";
import { NoteNode } from "./note-node.js";
import { OutlineNode, Overview, useOverviewPointer } from "./overview.js";
import { WireDialog } from "./pickers.js";
import { type Camera, LEAST_ZOOM } from "./use-camera.js";
import { useFlowGraph } from "./use-flow-graph.js";
import { isOverCanvas, useWiring } from "./use-wiring.js";
import { MisfitEdge, WireEdge } from "./wire-edge.js";

const NODE_TYPES = { component: ComponentNode, outline: OutlineNode, note: NoteNode };
const EDGE_TYPES = { wire: WireEdge, misfit: MisfitEdge };
const NO_WIRES: FlowWire[] = [];
const ADD_TO_SELECTION = ["Shift", "Control", "Meta"];
/** Above this many nodes, only what is in view is drawn, or from afar an overview. */
const LARGE_GRAPH = 100;
const OUTLINE_ZOOM = 0.35;
const READABLE_ZOOM = 0.5;

interface CanvasProps {
  readonly camera: Camera;
  /** Asks for the menu that adds a node. */
  readonly onAdd: (at: Point, end?: LooseEnd) => void;
  readonly onFind: () => void;
}

export function Canvas({ camera, onAdd, onFind }: CanvasProps): ReactNode {
  const session = useSession();
  const { attempt } = useFrame();
  const flow = useReactFlow();
  const { nodes } = useStore(session.graph);
  const graph = useFlowGraph(useStore(camera.filter.filtered).shown);
  const wiring = useWiring(onAdd);
  const large = graph.nodes.length > LARGE_GRAPH;
  const far = useViewportStore(({ transform }) => transform[2] < OUTLINE_ZOOM);
  const overview = large && far;
  const [outlines, overviewPointer] = useOverviewPointer(graph.nodes);
  const drawn = overview ? outlines : graph.nodes;
  const flowNodes = useMemo(() => [...graph.notes, ...drawn], [graph.notes, drawn]);
  const [wiringFrom, setWiringFrom] = useState<LooseEnd>();
  useFollowing(camera);

  function wireByKey(event: KeyboardEvent): void {
    const end = slotOf(event.target);
    if (!end || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    event.stopPropagation();
    setWiringFrom(end);
  }

  /** xyflow brings a node into view as Tab reaches it, but not its slots. */
  function showSlot({ target, currentTarget }: FocusEvent): void {
    const end = slotOf(target);
    if (!end) return;
    const [{ x, y }, { left, top, right, bottom }] = [target, currentTarget].map((each) =>
      each.getBoundingClientRect(),
    );
    if (target.matches(":focus-visible") && (x < left || x > right || y < top || y > bottom)) camera.fit([end.node]);
  }

  function openComposite(_: unknown, { id, data }: FlowNode | FlowNote): void {
    if ("node" in data && data.definition?.composite) attempt(() => session.edits.open(id));
  }

  function drop(event: DragEvent): void {
    const type = event.dataTransfer.getData(DRAGGED_TYPE);
    if (!type) return;
    event.preventDefault();
    const position = camera.place({ x: event.clientX, y: event.clientY });
    attempt(() => session.select([session.edits.add(type, position)]));
  }

  function offerToAdd(event: ReactMouseEvent): void {
    if (!isOverCanvas(event.nativeEvent)) return;
    event.preventDefault();
    onAdd({ x: event.clientX, y: event.clientY });
  }

  return (
    <>
      <ReactFlow<FlowNode | FlowNote, FlowWire>
        nodes={flowNodes}
        edges={overview ? NO_WIRES : graph.wires}
        onNodesChange={graph.apply}
        onEdgesChange={graph.apply}
        {...wiring}
        {...(overview && overviewPointer)}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        connectionLineComponent={DrawnWire}
        onlyRenderVisibleElements={large && !far}
        minZoom={LEAST_ZOOM}
        selectionMode={SelectionMode.Partial}
        multiSelectionKeyCode={ADD_TO_SELECTION}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        zoomOnDoubleClick={false}
        connectOnClick={false}
        elevateEdgesOnSelect={false}
        onNodeDoubleClick={openComposite}
        onKeyDownCapture={wireByKey}
        onFocus={showSlot}
        onDoubleClick={offerToAdd}
        onContextMenu={offerToAdd}
        onDragOver={(event) => event.dataTransfer.types.includes(DRAGGED_TYPE) && event.preventDefault()}
        onDrop={drop}
      >
        {!far && <Grid />}
        {overview && <Overview nodes={graph.nodes} wires={graph.wires} />}
        <Panel position="top-left" className="canvas-top">
          <Breadcrumbs />
          <CanvasTools camera={camera} onFind={onFind} />
        </Panel>
        <Panel position="bottom-left" className="canvas-card">
          <IconButton icon="minus" label="Zoom out" onClick={() => void flow.zoomOut()} />
          <IconButton icon="plus" label="Zoom in" onClick={() => void flow.zoomIn()} />
          <IconButton icon="fit" label="Show all" hint="Show all (Home)" onClick={() => camera.fit()} />
        </Panel>
        {graph.nodes.length > 0 && <Minimap nodes={graph.nodes} />}
        {nodes.length + graph.notes.length === 0 && (
          <p className="canvas-empty">Drag a component here from the list, or double-click to add one.</p>
        )}
      </ReactFlow>
      {wiringFrom && <WireDialog end={wiringFrom} onClose={() => setWiringFrom(undefined)} />}
    </>
  );
}

/** Frames the graph on opening it or a composite, and goes to a node that is selected out of view. */
function useFollowing(camera: Camera): void {
  const session = useSession();
  const selection = useStore(session.selection);
  const place = useStore(session.graph).path.join("\n");
  const { viewportInitialized } = useReactFlow();
  const ready = useViewportStore(({ width }) => width > 0) && viewportInitialized;
  const frame = useEffectEvent(() => camera.fit(undefined, READABLE_ZOOM));
  useEffect(() => {
    if (ready) frame();
  }, [ready, place]);
  useEffect(() => {
    if (ready && selection.length === 1 && !camera.sees(selection[0])) camera.fit(selection);
  }, [ready, camera, selection]);
}
