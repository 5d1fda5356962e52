/** Picking up, carrying and throwing. A held body is steered by its velocity, so walls stop it as they stop any other. */
import { Vector3 } from "three";
import {
  checkNumber,
  checkOptions,
  defineEntity,
  defineSystem,
  type Entity,
  filterInput,
  type System,
  t,
} from "../world/public.js";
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
/** What the action "fire" is called for a player whose hands are busy, so that no weapon answers it. */
const THROW = "guff:throw";
/** In metres. A body lies this deep in walls and floors at the most. */
const SUNK = 0.03;

const carrying: System<void> = defineSystem({
  name: "carrying",
  onClients: "run",
  start(world, { on, all }): void {
    filterInput(world, (input, player) => {
      const { down, pressed } = input;
      if (!down.includes("fire") && !pressed.includes("fire")) return input;
      if (!all(Carriable).some(({ data }) => data.heldBy === player || data.thrownBy === player)) return input;
      const rename = (action: string): string => (action === "fire" ? THROW : action);
      return { ...input, down: down.map(rename), pressed: pressed.map(rename) };
    });
    if (!world.isClient) return;
    // Snapshots have the body where its holder was a round trip ago.
    on("end", () => {
      const [own] = world.players;
      const held = own && all(Carriable).find(({ data }) => data.heldBy === own);
      if (held) showInHand(held, own);
    });
  },
});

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
  systems: [carrying],
  config: configOf({}),
  data: {
    heldBy: t.entity(undefined, { doc: "The player who carries it" }),
    thrownBy: t.entity(undefined, { doc: "The player who threw it, while the button that did so stays down" }),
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
      const isBusy = (each: Handled) => each.data.heldBy === player || each.data.handledAt === world.ticks;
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
    const { heldBy: holder, thrownBy } = self.data;
    if (thrownBy && !thrownBy.input.down.includes(THROW)) self.data.thrownBy = null;
    if (!holder) return;
    const { world } = self;
    const pressed = self.data.handledAt === world.ticks ? [] : holder.input.pressed;
    if (pressed.includes(THROW)) {
      self.data.thrownBy = holder;
      return self.send("throw");
    }

    const [eye, middle] = [holder.eye(), shapeOf(self)!.middle()];
    const way = wayToHand(self, holder);
    const { fraction, entity: between } = world.traceRay(middle, eye, { ignore: self });
    const isCutOff = fraction < 1 && (!between || (between.brushModel > 0 && !shapeOf(between)));
    const isTooFar = middle.distanceTo(eye) > reachFor(self) + LONGEST_LAG;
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

/** From a holder's eye to the middle of the body. */
function reachFor(body: Entity): number {
  return ARM + shapeOf(body)!.choice.geometry.bounds.getSize(new Vector3()).length() / 2;
}

function wayToHand(body: Entity, holder: Entity): Vector3 {
  return holder.forward().multiplyScalar(reachFor(body)).add(holder.eye()).sub(shapeOf(body)!.middle());
}

/** Moves a body on a client to its holder's predicted hand, as far as walls allow. The next tick starts from a snapshot again. */
function showInHand(body: Entity, holder: Entity): void {
  const { world, position } = body;
  const box = body.box!.clone();
  box.expandByVector(box.getSize(new Vector3()).divideScalar(-4).clampScalar(-SUNK, 0));
  const { startSolid, point } = world.traceBox(position, wayToHand(body, holder).add(position), box, {
    ignore: holder,
  });
  if (!startSolid) position.copy(point);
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
