import { Vector3 } from "three";
import { type Component, type Entity, type Place, t, type Vec3 } from "../world/public.js";
import { directionOf } from "./keys.js";

/** In metres. Steps that should add up to the whole way may fall short by rounding. */
const NEAR_ENOUGH = 1e-9;

/** The data of doors, lifts and buttons, which slide between two places. */
export const slidingData = {
  rest: t.vec3({ doc: "Where it waits" }),
  away: t.vec3({ doc: "Where it goes" }),
  activator: t.ref({ doc: "Who set it off" }),
};

/** Where a brush is once it has moved by its own size, but for its lip. */
export function slidAside(self: Place, config: { angle: number; angles: Vec3; lip: number }): Vector3 {
  const direction = directionOf(config);
  const { x, y, z } = self.bounds().getSize(new Vector3());
  const size = Math.abs(direction.x) * x + Math.abs(direction.y) * y + Math.abs(direction.z) * z;
  return direction.multiplyScalar(size - config.lip).add(self.position);
}

/** Moves up to `distance` towards a goal, pushing what is in the way. Gives whoever is trapped, if it could not. */
export function slide(self: Entity, goal: Vec3, distance: number): Entity | null {
  const next = new Vector3().copy(goal);
  const left = next.distanceTo(self.position);
  if (left > distance + NEAR_ENOUGH) next.lerpVectors(self.position, goal, distance / left);
  return self.world.push(self, next);
}

export function isAt({ position }: Place, { x, y, z }: Vec3): boolean {
  return position.x === x && position.y === y && position.z === z;
}

/** Lets what a mover or timer now emits act on whoever set it off. */
export function recallActivator(self: Place & { data: { activator: Component | null } }): void {
  self.world.activator = self.data.activator as Entity | null;
}
