// The peer: xyflow as it comes, with its default nodes, already placed, and the same wires and furniture.
import { Background, MiniMap, ReactFlow } from "@xyflow/react";
import styles from "@xyflow/react/dist/style.css?inline";
import { createRoot } from "react-dom/client";
import { NODES, parentOf } from "./graph.js";

const nodes = Array.from({ length: NODES }, (_, index) => ({
  id: `${index}`,
  position: { x: (index % 32) * 344, y: Math.floor(index / 32) * 180 },
  data: { label: "Relay" },
}));
const edges = nodes.flatMap(({ id }, index) => {
  const parent = parentOf(index);
  return parent === undefined ? [] : { id: `wire${id}`, source: `${parent}`, target: id };
});

createRoot(document.body).render(
  <div style={{ position: "fixed", inset: "41px 320px 0 220px" }}>
    <style>{styles}</style>
    <ReactFlow defaultNodes={nodes} defaultEdges={edges} minZoom={0.04} defaultViewport={{ x: 56, y: 56, zoom: 0.5 }}>
      <Background gap={24} />
      <MiniMap />
    </ReactFlow>
  </div>,
);
