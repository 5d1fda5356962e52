// Joints as Jolt's constraints.
import type Jolt from "jolt-physics/types";
import type { Vec3 } from "../../world/public.js";
import type { JointKind } from "../joint-fields.js";

/** Where a joint holds one body, in that body's own space. `normal` is square to `axis`. */
export interface JointEnd {
  readonly id: number;
  readonly point: Vec3;
  readonly axis: Vec3;
  readonly normal: Vec3;
}

/** All that Jolt is told of a joint. It is plain data, which a save keeps. */
export interface JointPlan {
  readonly kind: JointKind;
  /** The body, and what it hangs from. */
  readonly ends: readonly [JointEnd, JointEnd];
  /** In radians or metres. Equal limits leave it free. */
  readonly min: number;
  readonly max: number;
  readonly friction: number;
}

/** The caller releases it. */
export function createConstraint(
  jolt: typeof Jolt,
  plan: JointPlan,
  body: Jolt.Body,
  other: Jolt.Body,
): Jolt.Constraint {
  const { kind, ends, min, max, friction } = plan;
  const [own, base] = ends;
  const write = (target: Jolt.Vec3, { x, y, z }: Vec3): void => target.Set(x, y, z);
  let settings;
  if (kind === "rope") {
    settings = new jolt.DistanceConstraintSettings();
    settings.mMinDistance = 0;
    settings.mMaxDistance = max;
  } else if (kind === "fixed") {
    settings = new jolt.FixedConstraintSettings();
    write(settings.mAxisX1, base.axis);
    write(settings.mAxisY1, base.normal);
    write(settings.mAxisX2, own.axis);
    write(settings.mAxisY2, own.normal);
  } else {
    if (kind === "hinge") {
      settings = new jolt.HingeConstraintSettings();
      write(settings.mHingeAxis1, base.axis);
      write(settings.mHingeAxis2, own.axis);
      settings.mMaxFrictionTorque = friction;
    } else {
      settings = new jolt.SliderConstraintSettings();
      write(settings.mSliderAxis1, base.axis);
      write(settings.mSliderAxis2, own.axis);
      settings.mMaxFrictionForce = friction;
    }
    write(settings.mNormalAxis1, base.normal);
    write(settings.mNormalAxis2, own.normal);
    if (min < max) [settings.mLimitsMin, settings.mLimitsMax] = [min, max];
  }
  settings.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
  writeFromCentreOfMass(settings.mPoint1, base.point, other);
  writeFromCentreOfMass(settings.mPoint2, own.point, body);
  const constraint = settings.Create(other, body);
  constraint.AddRef();
  jolt.destroy(settings);
  return constraint;
}

function writeFromCentreOfMass(target: Jolt.RVec3, { x, y, z }: Vec3, body: Jolt.Body): void {
  const centre = body.GetShape().GetCenterOfMass();
  target.Set(x - centre.GetX(), y - centre.GetY(), z - centre.GetZ());
}
