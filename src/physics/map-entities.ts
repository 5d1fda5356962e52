/** What a mapper places. */
import { defineEntity, type Definition, type Entity, t } from "../world/public.js";
import { Carriable } from "./carriable.js";
import { FixedJoint, Hinge, Rope, Slider } from "./joints.js";
import { groundOf, WALKER_MASS } from "./riders.js";
import { pileOn, shapeOf } from "./shapes/turned-shape.js";

const COLOR = [204, 153, 51] as const;
/** In seconds. */
const WEIGHING_INTERVAL = 0.1;
/** In metres. */
const UNDERFOOT = 0.05;

/** A rigid body with the shape of a model. */
export const PhysicsProp = defineEntity({
  name: "prop_physics",
  doc: "A model that falls, tumbles and can be carried.",
  with: [Carriable],
  config: { model: t.string({ doc: "A glTF, MD3, OBJ or 3DS file" }) },
  model: (self) => self.config.model,
  map: { color: COLOR },
});

/** A rigid body made of brushes. */
export const PhysicsBrush = defineEntity({
  name: "func_physics",
  doc: "Brushes that fall, tumble and can be carried.",
  with: [Carriable],
  body: { brush: true, solid: true },
  map: { color: COLOR },
});

/** Weighs the bodies and walkers on it. */
export const PressurePlate = defineEntity({
  name: "func_pressure_plate",
  doc: "Fires while enough weight lies on it. A walker weighs 80 kilograms.",
  body: { brush: true, solid: true },
  config: { mass: t.float({ default: 10, min: 0.001, doc: "The kilograms that press it" }) },
  data: { load: t.float({ doc: "The kilograms on it" }) },
  states: ["up", "down"],
  outputs: { pressed: t.signal(), released: t.signal() },
  map: { color: COLOR },
  start: (self) => self.after(WEIGHING_INTERVAL, "weigh"),
  timers: {
    weigh(self) {
      self.after(WEIGHING_INTERVAL, "weigh");
      self.data.load = loadOn(self);
      const isDown = self.data.load >= self.config.mass;
      if (isDown === self.is("down")) return;
      self.enter(isDown ? "down" : "up");
      self.out[isDown ? "pressed" : "released"]();
    },
  },
});

function loadOn(plate: Entity): number {
  const bodies = pileOn(plate).filter((body) => !shapeOf(body)!.holder);
  const walkers = new Set<Entity>();
  for (const under of [plate, ...bodies]) {
    const near = plate.world.within(under.bounds().expandByScalar(UNDERFOOT));
    for (const each of near) if (!shapeOf(each) && groundOf(each) === under) walkers.add(each);
  }
  return bodies.reduce((sum, { config }) => sum + config.mass, walkers.size * WALKER_MASS);
}

/** Bodies, joints and a pressure plate for maps: `entities: [...physicsEntities, Hero]`. */
export const physicsEntities: readonly Definition[] = Object.freeze([
  PhysicsProp,
  PhysicsBrush,
  Hinge,
  Slider,
  Rope,
  FixedJoint,
  PressurePlate,
]);
