// The config and slots of a rigid body. They stand apart from its definition, which names the system that reads them.
import { type Entity, t } from "../world/public.js";

/** What a body's shape is made from. */
export type BodyShapeName = "auto" | "box" | "sphere" | "capsule" | "model";

export const SHAPES: readonly BodyShapeName[] = ["auto", "box", "sphere", "capsule", "model"];

export const bodyConfig = {
  mass: t.float({ default: 20, min: 0.001, max: 1e6, doc: "In kilograms" }),
  shape: t.enum(SHAPES, { doc: "With auto it is its brushes, or else its box, or else its model's convex hull" }),
  friction: t.float({ default: 0.6, min: 0, max: 10, doc: "0 is ice, 1 is rubber" }),
  bounce: t.float({ min: 0, max: 1, doc: "The part of its speed that it keeps in a collision" }),
  damping: t.float({ default: 0.1, min: 0, max: 100, doc: "The part of its speed that it loses in a second" }),
  spinDamping: t.float({ default: 0.5, min: 0, max: 100, doc: "The part of its spin that it loses in a second" }),
  buoyancy: t.float({
    min: 0,
    max: 10,
    doc: "Over 1 it floats, and under 1 it sinks. With 0 its mass and size decide",
  }),
};

export const hitType = t.struct("Hit", {
  speed: t.float({ doc: "How fast the two met, in metres a second" }),
  other: t.entity(undefined, { doc: "What it hit; null for the level" }),
  point: t.vec3(),
  normal: t.vec3({ doc: "Of the surface that it hit" }),
});

export const bodyInputs = {
  push: t.vec3({ doc: "An impulse, in kilograms times metres a second" }),
  hit: hitType,
};

/** An entity that is a rigid body. */
export type Body = Entity<{
  config: typeof bodyConfig;
  data: {};
  inputs: typeof bodyInputs;
  outputs: {};
  state: string;
  trigger: string;
  parts: {};
}>;

/** In metres a second. */
export const FASTEST = 200;
