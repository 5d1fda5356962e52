/** Picking up, carrying and throwing. A held body is steered by its velocity, so walls stop it as they stop any other. */
import { Vector3 } from "three";
import { checkNumber, checkOptions, defineEntity, type Entity, t } from "../world/public.js";
import { RigidBody } from "./rigid-body.js";
import { shapeOf } from "./shapes/turned-shape.js";
import { physics } from "./system.js";

/** What `carriable` takes: the defaults of its config. */
export interface CarriableOptions {
  /** In kilograms. With more mass than this it cannot be lifted. Default: 40. */
  readonly liftLimit?: number;
  /** In metres a second. Default: 14. */
  readonly throwSpeed?: number;
}

/** In metres: from the eye to the body's near side, and how far the body may lag before it is let go. */
const ARM = 1;
const LONGEST_LAG = 2.5;
/** In seconds. The body heads for its place at the speed that would take this long, but no faster than `FASTEST`. */
const CATCH_UP = 0.06;
const FASTEST = 20;
/** In metres a second. A body that is let go keeps no more of the swing than this. */
const FASTEST_DROP = 5;

function configOf({ liftLimit = 40, throwSpeed = 14 }: CarriableOptions) {
  return {
    liftLimit: t.float({ default: liftLimit, min: 0, doc: "With more mass than this it cannot be lifted" }),
    throwSpeed: t.float({ default: throwSpeed, min: 0, doc: "How fast it is thrown" }),
  };
}

/** What every `carriable` is `with`, for `isA` and `world.all`. */
export const Carriable = defineEntity({
  name: "carriable",
  with: [RigidBody],
  config: configOf({}),
  data: {
    heldBy: t.entity(undefined, { doc: "The player who carries it" }),
    handledAt: t.integer({ default: -1, doc: "The tick in which it was last picked up or let go" }),
  },
  inputs: { use: t.signal({ doc: "The player who uses it picks it up" }), drop: t.signal(), throw: t.signal() },
  outputs: { pickedUp: t.signal(), dropped: t.signal({ doc: "It was let go or thrown" }) },
  map: { lengths: ["throwSpeed"] },
  on: {
    use(self) {
      const { world, config, data } = self;
      const player = world.activator;
      // The press that drops one body picks up no other, nor that one again.
      const isBusy = (each: { data: typeof data }) =>
        each.data.heldBy === player || each.data.handledAt === world.ticks;
      if (!player?.isPlayer || data.heldBy || config.mass > config.liftLimit) return;
      if (world.near(player.position, 2 * LONGEST_LAG).some((each) => hasHandler(each) && isBusy(each))) return;
      data.heldBy = player;
      data.handledAt = world.ticks;
      self.out.pickedUp();
    },
    drop(self) {
      if (!self.data.heldBy) return;
      self.velocity.clampLength(0, FASTEST_DROP);
      letGo(self);
    },
    throw(self) {
      if (!self.data.heldBy) return;
      self.data.heldBy.forward(self.velocity).multiplyScalar(self.config.throwSpeed);
      letGo(self);
    },
  },
  tick(self, step) {
    const { heldBy: holder, handledAt } = self.data;
    if (!holder) return;
    const { world } = self;
    const pressed = handledAt === world.ticks ? [] : holder.input.pressed;
    if (pressed.includes("fire")) return self.send("throw");

    const shape = shapeOf(self)!;
    const [eye, middle] = [holder.eye(), shape.middle()];
    const reach = ARM + shape.choice.geometry.bounds.getSize(new Vector3()).length() / 2;
    const way = holder.forward().multiplyScalar(reach).add(eye).sub(middle);
    const { fraction, entity: between } = world.traceRay(middle, eye, { ignore: self });
    const isCutOff = fraction < 1 && (!between || (between.brushModel > 0 && !shapeOf(between)));
    const isTooFar = middle.distanceTo(eye) > reach + LONGEST_LAG;
    if (pressed.includes("use") || holder.state === "dead" || isCutOff || isTooFar) return self.send("drop");

    way.divideScalar(Math.max(CATCH_UP, step)).add(holder.velocity).clampLength(0, FASTEST);
    self.velocity.copy(way).y += world.gravity * step;
    world.system(physics).setSpin(self, { x: 0, y: holder.input.turnYaw / step, z: 0 });
  },
});

/** Lets a player pick a rigid body up with "use", put it down with "use", and throw it with "fire". */
export function carriable(options: CarriableOptions = {}): typeof Carriable {
  checkOptions(options, ["liftLimit", "throwSpeed"], "carriable");
  for (const [key, value] of Object.entries(options)) checkNumber(value ?? 0, `carriable: ${key}`, { min: 0 });
  return defineEntity({ name: "carriable()", with: [Carriable], config: configOf(options) });
}

interface Handled {
  readonly world: Entity["world"];
  readonly data: { heldBy: Entity | null; handledAt: number };
}

function hasHandler(entity: Entity): entity is Entity & Handled {
  return shapeOf(entity)?.isCarriable === true;
}

function letGo(self: Handled & { out: { dropped(): void } }): void {
  self.data.heldBy = null;
  self.data.handledAt = self.world.ticks;
  self.out.dropped();
}
