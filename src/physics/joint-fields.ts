// What all joints share. It stands apart from their definitions, which name the system that reads it.
import { defineEntity, type EntityOf, t } from "../world/public.js";
import { shapeOf } from "./shapes/turned-shape.js";

/** Which of the joints an entity is, as its `data.kind` tells. */
/** How a joint lets two bodies move. */
export type JointKind = "hinge" | "slider" | "rope" | "fixed";

const KINDS: readonly JointKind[] = ["hinge", "slider", "rope", "fixed"];
const end = t.struct("JointEnd", { point: t.vec3(), axis: t.vec3(), normal: t.vec3() });

/** What every joint is `with`. Its position is where it holds. */
export const Joint = defineEntity({
  name: "joint",
  config: {
    body: t.entity(undefined, { doc: "The rigid body that it holds" }),
    other: t.entity(undefined, { doc: "The body or mover that it hangs from. With none, it hangs from the level" }),
  },
  data: {
    kind: t.enum(KINDS),
    holds: t.boolean({ doc: "False once it is released" }),
    isFaulty: t.boolean({ doc: "It had nothing to hold when it started" }),
    toLevel: t.boolean(),
    bodyEnd: end,
    otherEnd: end,
    min: t.float(),
    max: t.float(),
    friction: t.float(),
  },
  inputs: { release: t.signal({ doc: "Lets the body go, for good" }) },
  outputs: { released: t.signal() },
  map: { color: [204, 102, 0] },
  on: {
    release(self) {
      if (!self.data.holds) return;
      self.data.holds = false;
      self.out.released();
    },
  },
});

export function canHold({ config: { body, other } }: EntityOf<typeof Joint>): boolean {
  if (!body || !shapeOf(body) || body === other) return false;
  return !other || other.solid || shapeOf(other) !== undefined;
}
