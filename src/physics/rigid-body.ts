import { Box3, Vector3 } from "three";
import { checkOptions, defineEntity, GuffError, t } from "../world/public.js";
import { type Body, bodyConfig, bodyInputs, type BodyShapeName, hitType, SHAPES } from "./body-fields.js";
import { modelHulls } from "./shapes/choose-geometry.js";
import { TurnedShape } from "./shapes/turned-shape.js";
import { applyImpulse, physics } from "./system.js";

/** What `rigidBody` takes. All but `radius` and `height` are the defaults of config, which a map or a spawn may change. */
export interface RigidBodyOptions {
  /** In kilograms. Default: 20. */
  readonly mass?: number;
  /** Default: "auto", which is its brushes, or else its box, or else its model's convex hull. */
  readonly shape?: BodyShapeName;
  /** In metres. It makes a solid sphere; with a `height`, a capsule. */
  readonly radius?: number;
  readonly height?: number;
  /** 0 is ice, and 1 rubber. Default: 0.6. */
  readonly friction?: number;
  /** The part of its speed that it keeps in a collision. Default: 0. */
  readonly bounce?: number;
  /** The parts of its speed and of its spin that it loses in a second. Defaults: 0.1 and 0.5. */
  readonly damping?: number;
  readonly spinDamping?: number;
  /** Over 1 it floats, and under 1 it sinks. By default its mass and size decide. */
  readonly buoyancy?: number;
}

const NUMBERS = ["mass", "friction", "bounce", "damping", "spinDamping", "buoyancy"] as const;

/** What every `rigidBody` is `with`, for `isA` and `world.all`. */
export const RigidBody = defineEntity({
  name: "rigid body",
  systems: [modelHulls, physics],
  shape: (self, context) => new TurnedShape(self as Body, context),
  config: bodyConfig,
  inputs: bodyInputs,
  outputs: { hit: hitType },
  on: {
    push: applyImpulse,
    hit: (self, hit) => self.out.hit(hit),
  },
});

/** Makes an entity fall, tumble and collide: `with: [rigidBody({ mass: 20 })]`. */
export function rigidBody(options: RigidBodyOptions = {}): typeof RigidBody {
  checkOptions(options, [...NUMBERS, "shape", "radius", "height"], "rigidBody");
  const { radius, height } = options;
  const round = height === undefined ? "sphere" : "capsule";
  const { shape = radius === undefined ? "auto" : round } = options;
  if (!SHAPES.includes(shape)) refuse("shape", `one of ${SHAPES.join(", ")}`, shape);

  const config = { ...bodyConfig, shape: t.enum(SHAPES, { default: shape, doc: bodyConfig.shape.doc }) };
  for (const key of NUMBERS) {
    const { min, max, doc, default: usual } = bodyConfig[key];
    const { [key]: value = usual } = options;
    if (!(typeof value === "number" && value >= min! && value <= max!)) refuse(key, `from ${min} to ${max}`, value);
    config[key] = t.float({ default: value, min, max, doc });
  }
  const body = radius === undefined && height === undefined ? undefined : { box: boxAround(options), solid: true };
  return defineEntity({ name: "rigidBody()", with: [RigidBody], config, body });
}

function boxAround({ radius = NaN, height = 2 * radius }: RigidBodyOptions): Box3 {
  if (!(Number.isFinite(radius) && radius > 0)) refuse("radius", "a number over 0", radius);
  if (!(Number.isFinite(height) && height >= 2 * radius)) refuse("height", "at least twice its radius", height);
  return new Box3().setFromCenterAndSize(new Vector3(), new Vector3(2 * radius, height, 2 * radius));
}

function refuse(key: string, rule: string, value: unknown): never {
  throw new GuffError("bad-argument", `The ${key} of a rigidBody must be ${rule}, not ${String(value)}.`);
}
