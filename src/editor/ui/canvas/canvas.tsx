import { Background, Panel, ReactFlow, SelectionMode, useReactFlow, useViewportStore } from "@xyflow/react";
import { type DragEvent, type MouseEvent as ReactMouseEvent, type ReactNode, useEffect, useEffectEvent } from "react";
import type { Point } from "../../session.js";
import { IconButton } from "../icon.js";
import { DRAGGED_TYPE, useFrame, useSession, useStore } from "../session-context.js";
import { Breadcrumbs } from "./breadcrumbs.js";
import { ComponentNode } from "./component-node.js";
import { DetailContext } from "./detail.js";
import { DrawnWire } from "./drawn-wire.js";
import type { FlowNode, FlowWire } from "./flow-graph.js";
import type { LooseEnd } from "./loose-end.js";
import { Minimap } from "./minimap.js";
import { type Camera, LEAST_ZOOM } from "./use-camera.js";
import { useFlowGraph } from "./use-flow-graph.js";
import { isOverCanvas, useWiring } from "./use-wiring.js";
import { WireEdge } from "./wire-edge.js";

const NODE_TYPES = { component: ComponentNode };
const EDGE_TYPES = { wire: WireEdge };
const ADD_TO_SELECTION = ["Shift", "Control", "Meta"];
/** Above this many nodes, only what is in view is drawn, or from afar, the outlines of all. */
const LARGE_GRAPH = 100;
const OUTLINE_ZOOM = 0.35;
const READABLE_ZOOM = 0.5;

interface CanvasProps {
  readonly camera: Camera;
  /** Asks for the menu that adds a node. */
  readonly onAdd: (at: Point, end?: LooseEnd) => void;
}

export function Canvas({ camera, onAdd }: CanvasProps): ReactNode {
  const session = useSession();
  const { attempt } = useFrame();
  const flow = useReactFlow();
  const { nodes, path } = useStore(session.graph);
  const graph = useFlowGraph();
  const wiring = useWiring(onAdd);
  const large = nodes.length > LARGE_GRAPH;
  const far = useViewportStore(({ transform }) => transform[2] < OUTLINE_ZOOM);
  useFollowing(camera);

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
    <DetailContext value={!(large && far)}>
      <ReactFlow<FlowNode, FlowWire>
        {...graph}
        {...wiring}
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
        onNodeDoubleClick={(_, { id, data }) => data.definition?.composite && attempt(() => session.edits.open(id))}
        onDoubleClick={offerToAdd}
        onContextMenu={offerToAdd}
        onDragOver={(event) => event.dataTransfer.types.includes(DRAGGED_TYPE) && event.preventDefault()}
        onDrop={drop}
      >
        {!far && <Background gap={24} size={1.5} color="var(--grid)" />}
        <Breadcrumbs path={path} />
        <Panel position="bottom-left" className="canvas-card">
          <IconButton icon="minus" label="Zoom out" onClick={() => void flow.zoomOut()} />
          <IconButton icon="plus" label="Zoom in" onClick={() => void flow.zoomIn()} />
          <IconButton icon="fit" label="Show all" hint="Show all (Home)" onClick={() => camera.fit()} />
        </Panel>
        {graph.nodes?.length ? <Minimap nodes={graph.nodes} /> : null}
        {nodes.length === 0 && (
          <p className="canvas-empty">Drag a component here from the list, or double-click to add one.</p>
        )}
      </ReactFlow>
    </DetailContext>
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
