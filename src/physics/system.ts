/**
 * Rigid bodies, on Jolt.
 *
 * - `rigid-body.ts`, `carriable.ts`, `joints.ts` and `map-entities.ts` are the definitions that games use.
 * - `shapes/` is a body as traces, touches, walkers and movers meet it. It needs no Jolt, and runs on clients too.
 * - The system here loads `simulation.ts`, which keeps the entities and Jolt in step. Clients download none of that.
 * - `jolt/` is all that calls the library, and minds its memory.
 */
import { Vector3 } from "three";
import {
  Contents,
  defineSystem,
  type Entity,
  GuffError,
  lazyCode,
  type Level,
  type System,
  type Vec3,
  type World,
} from "../world/public.js";
import { type Body, FASTEST } from "./body-fields.js";
import { drawPhysics } from "./debug.js";
import { modelHulls } from "./shapes/choose-geometry.js";
import { shapeOf } from "./shapes/turned-shape.js";

/** What `world.system(physics)` gives. A body's place and velocity are its entity's own. */
export interface Physics {
  /** Gives a body an impulse at a point in the world, which also turns it. */
  pushAt(body: Entity, impulse: Vec3, point: Vec3): void;
  /** The axis that a body turns about, as long as its speed in radians a second. */
  spinOf(body: Entity): Vector3;
  setSpin(body: Entity, spin: Vec3): void;
  /** Whether a body has come to rest, and so costs no time and no traffic. */
  isAsleep(body: Entity): boolean;
}

/** The system that moves rigid bodies. Every definition that is `with` a `rigidBody` brings it. */
export const physics: System<Physics> = defineSystem({
  name: "physics",
  needs: [modelHulls],
  onClients: "none",
  debug: (pen, _, world) => drawPhysics(pen, world),
  prepare(level) {
    checkLevelSize(level);
    return lazyCode("physics", import("./simulation.js"));
  },
  beforeStart: ({ reserveRoom }) => reserveRoom(),
  start(world, { shared, scope, on, keep, warn }): Physics {
    const told = new Set<string>();
    const simulation = new shared.Simulation(world, (warning) => {
      if (!told.has(warning.message)) warn(warning);
      told.add(warning.message);
    });
    scope.defer(() => simulation.dispose());
    on("move", (step) => simulation.step(step));
    // The bodies' places and velocities show any difference within a tick, and Jolt's snapshot takes long to make.
    keep({
      version: 1,
      hashed: false,
      capture: () => simulation.capture(),
      restore: (bytes) => simulation.restore(bytes),
    });
    return {
      pushAt(entity, impulse, point) {
        const body = bodyIn(world, entity);
        const [push, at] = [vectorOf(impulse, "impulse"), vectorOf(point, "point")];
        applyImpulse(body, push);
        simulation.twist(body, at.sub(shapeOf(body)!.middle()).cross(push));
      },
      spinOf: (entity) => simulation.spinOf(bodyIn(world, entity)),
      setSpin: (entity, spin) => simulation.setSpin(bodyIn(world, entity), vectorOf(spin, "spin")),
      isAsleep: (entity) => simulation.isAsleep(bodyIn(world, entity)),
    };
  },
});

export function applyImpulse({ velocity, config }: Pick<Body, "velocity" | "config">, impulse: Vec3): void {
  const change = new Vector3().copy(impulse).clampScalar(-1e30, 1e30).divideScalar(config.mass);
  if (change.add(velocity).length() > FASTEST) change.setLength(FASTEST);
  velocity.copy(change);
}

function bodyIn(world: World, entity: Entity): Body {
  const shape = entity?.world === world ? shapeOf(entity) : undefined;
  if (shape) return shape.entity;
  throw new GuffError("bad-argument", `Expected a rigid body of this world, not ${entity?.type ?? typeof entity}.`);
}

function vectorOf(given: Vec3, name: string): Vector3 {
  const parts = [given?.x, given?.y, given?.z];
  if (parts.every(Number.isFinite)) return new Vector3(...parts).clampScalar(-1e30, 1e30);
  throw new GuffError(
    "bad-argument",
    `A body's ${name} must be a finite vector, not (${parts.map(String).join(", ")}).`,
  );
}

/** They take 40 bytes each of Jolt's heap, which cannot grow. */
const MOST_TRIANGLES = 1_500_000;

function checkLevelSize(level: Level): void {
  const count = level.triangles(Contents.solid, { hulls: false }).contents.length;
  if (count <= MOST_TRIANGLES) return;
  const message = `${level.path} has ${count} solid triangles, and physics takes at most ${MOST_TRIANGLES}.`;
  throw new GuffError("too-many-triangles", `${message} Give detailed objects simpler shapes to collide with.`);
}
