/** The joints. Each notes where it holds its two ends when it starts, and `joint-links.ts` hands that to Jolt. */
import { CylinderGeometry, Mesh, MeshLambertMaterial, Vector3 } from "three";
import { defineEntity, type Entity, type EntityOf, t, type Vec3 } from "../world/public.js";
import { canHold, Joint, type JointKind } from "./joint-fields.js";
import { shapeOf } from "./shapes/turned-shape.js";
import { physics } from "./system.js";

const UP = new Vector3(0, 1, 0);
const DEGREE = Math.PI / 180;

/** Lets a body turn about an axis through the joint's position. */
export const Hinge = defineEntity({
  name: "joint_hinge",
  doc: "Lets a body turn about an axis through this point.",
  with: [Joint],
  systems: [physics],
  config: {
    axis: t.vec3({ doc: "The direction of its pin, of any length. With none, it is upright" }),
    min: t.float({ min: -180, max: 0, doc: "How far it turns back, in degrees. With no min or max it turns freely" }),
    max: t.float({ min: 0, max: 180, doc: "How far it turns on, in degrees" }),
    friction: t.float({ min: 0, doc: "The torque that it takes to turn, in newton metres" }),
  },
  start(self) {
    const { axis, min, max, friction } = self.config;
    attach(self, "hinge", axis);
    Object.assign(self.data, { min: min * DEGREE, max: max * DEGREE, friction });
  },
});

/** Lets a body move along one axis, without turning. */
export const Slider = defineEntity({
  name: "joint_slider",
  doc: "Lets a body move along one axis, without turning.",
  with: [Joint],
  systems: [physics],
  config: {
    axis: t.vec3({ doc: "The direction that it slides in, of any length. With none, it is up" }),
    min: t.float({ max: 0, doc: "How far it slides back. With no min or max it slides freely" }),
    max: t.float({ min: 0, doc: "How far it slides on" }),
    friction: t.float({ min: 0, doc: "The force that it takes to slide, in newtons" }),
  },
  map: { lengths: ["min", "max"] },
  start(self) {
    const { axis, min, max, friction } = self.config;
    attach(self, "slider", axis);
    Object.assign(self.data, { min, max, friction });
  },
});

/** Keeps a body within a length of the joint's position. It is tied to the side that faces the joint, and is drawn. */
export const Rope = defineEntity({
  name: "joint_rope",
  doc: "A rope from this point to the side of a body that faces it.",
  with: [Joint],
  systems: [physics],
  config: { length: t.float({ min: 0, doc: "With 0 it starts taut" }) },
  map: { lengths: ["length"] },
  start(self) {
    const { body, length } = self.config;
    const knot = (body && shapeOf(body)?.surfaceTowards(self.position)) ?? self.position;
    attach(self, "rope", UP, knot);
    self.data.max = length || knot.distanceTo(self.position);
  },
  view(self, { object, scope }) {
    const geometry = scope.own(new CylinderGeometry(0.02, 0.02, 1, 6));
    const rope = new Mesh(geometry, scope.own(new MeshLambertMaterial({ color: 0x9c7a4a })));
    object.add(rope);
    const inView = (point: Vec3, end: Entity | null): Vector3 => {
      const placed = new Vector3().copy(point);
      if (end) (turns(end) ? placed.applyQuaternion(end.quaternion) : placed).add(end.position);
      return placed.sub(object.position).applyQuaternion(object.quaternion.clone().invert());
    };
    return {
      update() {
        const { config, data } = self;
        rope.visible = data.holds && config.body !== null && (data.toLevel || config.other !== null);
        if (!rope.visible) return;
        const [from, to] = [inView(data.otherEnd.point, config.other), inView(data.bodyEnd.point, config.body)];
        rope.position.lerpVectors(from, to, 0.5);
        rope.scale.y = from.distanceTo(to);
        rope.quaternion.setFromUnitVectors(UP, to.sub(from).normalize());
      },
    };
  },
});

/** Holds a body fast until it gets `release`. */
export const FixedJoint = defineEntity({
  name: "joint_fixed",
  doc: "Holds a body fast until it gets `release`.",
  with: [Joint],
  systems: [physics],
  start: (self) => attach(self, "fixed", UP),
});

function attach(joint: EntityOf<typeof Joint>, kind: JointKind, direction: Vec3, knot = joint.position): void {
  const { config, data } = joint;
  const { body, other } = config;
  data.isFaulty = !canHold(joint);
  if (data.isFaulty) return;
  const axis = new Vector3().copy(direction).normalize();
  if (axis.lengthSq() === 0) axis.copy(UP);
  const normal = new Vector3(1, 0, 0).cross(axis);
  if (normal.lengthSq() < 0.1) normal.set(0, 0, 1).cross(axis);
  normal.normalize();

  const endOn = (end: Entity | null, place: Vector3) => {
    const frame = { point: place.clone(), axis: axis.clone(), normal: normal.clone() };
    if (end) frame.point.sub(end.position);
    if (end && turns(end))
      for (const each of Object.values(frame)) each.applyQuaternion(end.quaternion.clone().invert());
    return frame;
  };
  const ends = { bodyEnd: endOn(body, knot), otherEnd: endOn(other, joint.position) };
  Object.assign(data, { kind, holds: true, toLevel: !other, ...ends });
}

/** A walker's box never turns. */
function turns(entity: Entity): boolean {
  return entity.brushModel > 0 || shapeOf(entity) !== undefined;
}
