export type { BodyShapeName } from "../physics/body-fields.js";
export { Carriable, carriable, type CarriableOptions } from "../physics/carriable.js";
export { DebrisChunk } from "../physics/debris.js";
export type { JointKind } from "../physics/joint-fields.js";
export { FixedJoint, Hinge, Rope, Slider } from "../physics/joints.js";
export { PhysicsBrush, physicsEntities, PhysicsProp, PressurePlate } from "../physics/map-entities.js";
export { RigidBody, rigidBody, type RigidBodyOptions } from "../physics/rigid-body.js";
export { type Physics, physics } from "../physics/system.js";
