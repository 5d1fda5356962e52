// The outlines of bodies, and where joints hold, for the editor's panel.
import { Vector3 } from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";
import { type DebugPen, exact, type World } from "../world/public.js";
import { Joint } from "./joint-fields.js";
import type { Convex } from "./shapes/convex.js";
import { cached } from "./shapes/geometry.js";
import { shapeOf } from "./shapes/turned-shape.js";

const COLORS = { awake: 0x40ff70, asleep: 0x4090ff, joint: 0xff9020 };
const CIRCLE_SIDES = 16;
/** In metres. */
const AXIS_LENGTH = 0.4;

type Edge = readonly [Vector3, Vector3];

export function drawPhysics(pen: DebugPen, world: World): void {
  for (const entity of world.all()) {
    const shape = shapeOf(entity);
    if (!shape) continue;
    const { position, quaternion, velocity } = entity;
    const color = velocity.lengthSq() > 0 ? COLORS.awake : COLORS.asleep;
    const placed = (point: Vector3) => point.clone().applyQuaternion(quaternion).add(position);
    for (const [from, to] of shape.choice.geometry.pieces.flatMap(edgesOf)) {
      pen.line(placed(from), placed(to), color);
    }
  }
  for (const { config, data, position } of world.all(Joint)) {
    const { body } = config;
    if (!body || !data.holds) continue;
    const point = new Vector3().copy(data.bodyEnd.point).applyQuaternion(body.quaternion).add(body.position);
    const axis = new Vector3().copy(data.bodyEnd.axis).applyQuaternion(body.quaternion).multiplyScalar(AXIS_LENGTH);
    pen.line(point, data.kind === "rope" && data.toLevel ? position : body.position, COLORS.joint);
    if (data.kind !== "rope") pen.line(point.clone().sub(axis), point.clone().add(axis), COLORS.joint);
  }
}

const edgesOf = cached((piece: Convex): Edge[] => (piece.radius > 0 ? roundEdges(piece) : hullEdges(piece)));

/** Leaves out the edges that only part a flat side into triangles. */
function hullEdges({ points }: Convex): Edge[] {
  const { faces } = new ConvexHull().setFromPoints([...points]);
  const halves = faces.flatMap(({ edge }) => [edge, edge.next, edge.prev]);
  return halves
    .filter(
      ({ face, twin }) => face.normal.dot(twin.face.normal) < 0.9999 && faces.indexOf(face) < faces.indexOf(twin.face),
    )
    .map((edge) => [edge.tail().point, edge.head().point]);
}

/** Three circles around each end, and lines between the ends. */
function roundEdges({ points, radius }: Convex): Edge[] {
  const onCircle = (axis: number, side: number): Vector3 => {
    const angle = (2 * Math.PI * side) / CIRCLE_SIDES;
    return new Vector3()
      .setComponent(axis, radius * exact.cos(angle))
      .setComponent((axis + 1) % 3, radius * exact.sin(angle));
  };
  const edges: Edge[] = [];
  for (let axis = 0; axis < 3; axis++) {
    for (let side = 0; side < CIRCLE_SIDES; side++) {
      for (const end of points) edges.push([onCircle(axis, side).add(end), onCircle(axis, side + 1).add(end)]);
      if (points.length > 1 && side % (CIRCLE_SIDES / 2) === 0) {
        edges.push([onCircle(axis, side).add(points[0]), onCircle(axis, side).add(points[1])]);
      }
    }
  }
  return edges;
}
