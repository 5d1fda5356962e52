/** The definition that makes an entity find its own way, and the part of the tick that walks all such entities. */
import { Vector3 } from "three";
import { checkOptions, defineEntity, defineSystem, type Entity, GuffError } from "../world/public.js";
import { isEntity, type System, t } from "../world/public.js";
import { drawRoute } from "./drawing.js";
import { giveOrder, JOURNEY, type Journey } from "./journey.js";
import { flatDistance } from "./mesh.js";
import { hasMesh, navigation, navigatorOf } from "./navigation.js";
import { guide } from "./party.js";
import { Traveller } from "./traveller.js";

/** For `pathfinder(options)`. Each is the default of the config key of that name. */
export interface PathfinderOptions {
  /** In metres a second. Default: its `movement.speed`, which is also the most. Links are always taken at that. */
  readonly speed?: number;
  /** In radians a second; with 0 it leaves its yaw alone. Default: 8. */
  readonly turnSpeed?: number;
  /** How near it must come to have arrived, in metres. Default: 0.5. */
  readonly reach?: number;
  /** The gap that it leaves to an entity that it follows, in metres. Default: 0, so that it touches. */
  readonly keepDistance?: number;
  /** Whether it opens the doors that open for a player who comes near. Default: true. */
  readonly opensDoors?: boolean;
  /** Whether it crouches through low gaps. Default: false. */
  readonly crouches?: boolean;
}

const OPTIONS = ["speed", "turnSpeed", "reach", "keepDistance", "opensDoors", "crouches"] as const;

function configOf({
  speed = 0,
  turnSpeed = 8,
  reach = 0.5,
  keepDistance = 0,
  opensDoors = true,
  crouches = false,
}: PathfinderOptions) {
  return {
    speed: t.float({ default: speed, min: 0, doc: "Metres a second; 0 is as fast as it can" }),
    turnSpeed: t.float({ default: turnSpeed, min: 0, doc: "Radians a second; 0 does not turn it" }),
    reach: t.float({ default: reach, min: 0, doc: "How near it must come to have arrived, in metres" }),
    keepDistance: t.float({ default: keepDistance, min: 0, doc: "The gap to one that it follows, in metres" }),
    opensDoors: t.boolean({ default: opensDoors, doc: "It opens the doors that open for players" }),
    crouches: t.boolean({ default: crouches, doc: "It crouches through low gaps" }),
  };
}

const pathfinding: System<void> = defineSystem({
  name: "pathfinding",
  needs: [navigation],
  onClients: "none",
  start(world, { on, all }) {
    const known = new WeakMap<Entity, { traveller: Traveller; before: Vector3 }>();
    const recordOf = (self: Entity) => {
      if (!known.has(self))
        known.set(self, { traveller: new Traveller(self, navigatorOf(world, self)), before: new Vector3(NaN) });
      return known.get(self)!;
    };

    // One that lacks a box or a mesh has been told so by its `start`.
    const canWalk = (self: Entity): boolean => known.has(self) || hasMesh(world, self);

    on("begin", () => {
      for (const self of all(Pathfinder)) if (canWalk(self)) recordOf(self).before.copy(self.position);
    });
    on("move", (step) => {
      const walkers = all(Pathfinder).filter(canWalk);
      const travellers = walkers.map((self) => {
        const { traveller } = recordOf(self);
        [traveller.journey, traveller.habits] = [self.data.journey, self.config];
        if ((self as Entity).state === "dead" && traveller.journey.order !== "none")
          giveOrder(traveller.journey, "none", world.ticks);
        return traveller;
      });
      guide(world, travellers);
      for (const [index, self] of walkers.entries()) {
        const traveller = travellers[index];
        const { before } = recordOf(self);
        // One with no order may be walked by its own `tick`, and must not fall twice as fast for that.
        const isLeftAlone =
          traveller.journey.order === "none" &&
          traveller.journey.stage === "walking" &&
          before.distanceToSquared(self.position) > 0;
        if (!isLeftAlone) world.walk(self, traveller.steer(), step);
        turn(traveller, self.config.turnSpeed * step);
      }
      // Handlers may remove or order anyone, so they run once all have moved.
      for (const [index, self] of walkers.entries()) if (!self.removed) tell(self, travellers[index]);
    });
  },
  debug(pen, _, world) {
    for (const self of world.all(Pathfinder).filter((each) => hasMesh(world, each))) {
      const traveller = new Traveller(self, navigatorOf(world, self));
      traveller.journey = self.data.journey;
      drawRoute(pen, traveller);
    }
  },
});

/** It faces where it wants to go, or else whom it follows. */
function turn({ entity, effort, wishX, wishZ, quarry, journey }: Traveller, limit: number): void {
  const { position, velocity } = entity;
  const way = journey.stage === "walking" ? new Vector3(wishX, 0, wishZ) : new Vector3(velocity.x, 0, velocity.z);
  const isMoving = journey.stage === "walking" ? effort > 0 : way.lengthSq() > 1;
  if (limit === 0) return;
  if (isMoving && way.lengthSq() > 0) entity.face(way.add(position), limit);
  else if (quarry) entity.face(quarry.position, limit);
}

function tell(
  self: Entity & { readonly out: Record<"arrived" | "stuck", () => void> },
  { news, journey }: Traveller,
): void {
  if (!news) return;
  if (news === "arrived" && journey.order === "patrol") {
    const { target, wait } = journey.target!.config;
    const next = isCorner(target) && target !== journey.target && Number(wait) >= 0 ? target : null;
    [journey.order, journey.target] = [next ? "patrol" : "none", next];
    journey.setbacks = journey.leastCost = 0;
    journey.planAt = self.world.ticks + Math.ceil(Math.max(0, Number(wait) || 0) * self.world.manager.tickRate);
  }
  self.out[news]();
  if (!self.removed) self.send(news, undefined);
}

function isCorner(value: unknown): value is Entity {
  return isEntity(value as Entity) && (value as Entity).type === "path_corner";
}

/** What every `pathfinder()` is made of, for `isA` and `world.all`. */
export const Pathfinder = defineEntity({
  name: "pathfinder",
  systems: [navigation, pathfinding],
  config: { ...configOf({}), target: t.ref({ doc: "A path_corner here is the first of its patrol" }) },
  data: { journey: JOURNEY },
  inputs: {
    goTo: t.vec3({ doc: "Walks to a place" }),
    follow: t.entity(undefined, { doc: "Keeps walking to an entity" }),
    patrol: t.signal({ doc: "Begins its patrol again" }),
    stop: t.signal(),
    arrived: t.signal({ doc: "It sends itself what it emits, for its own handlers" }),
    stuck: t.signal({ doc: "It sends itself what it emits, for its own handlers" }),
  },
  outputs: { arrived: t.signal(), stuck: t.signal({ doc: "It cannot get there" }) },

  start(self) {
    if (!self.box) throw new GuffError("bad-definition", `${self.type} is with pathfinder(), so its body needs a box.`);
    if (!self.world.isClient) navigatorOf(self.world, self);
    if (isCorner(self.config.target)) self.send("patrol");
  },
  on: {
    goTo({ data, world }, { x, y, z }) {
      const journey: Journey = data.journey;
      if (journey.order === "goTo" && flatDistance(journey.goal, { x, y, z }) === 0 && journey.goal.y === y) return;
      giveOrder(journey, "goTo", world.ticks);
      [journey.goal, journey.target] = [{ x, y, z }, null];
    },
    follow({ data, world }, target) {
      const journey: Journey = data.journey;
      if (journey.order === "follow" && journey.target === target) return;
      giveOrder(journey, target ? "follow" : "none", world.ticks);
      journey.target = target;
    },
    patrol(self) {
      const journey: Journey = self.data.journey;
      if (journey.order === "patrol") return;
      const corner = isCorner(self.config.target) ? self.config.target : undefined;
      giveOrder(journey, corner ? "patrol" : "none", self.world.ticks);
      journey.target = corner ?? null;
    },
    stop({ data, world }) {
      const journey: Journey = data.journey;
      giveOrder(journey, "none", world.ticks);
      journey.target = null;
    },
    arrived() {},
    stuck() {},
  },
});

/** Gives a definition for `with`, which walks an entity wherever it is sent: round walls, and over gaps, pads and lifts. */
export function pathfinder(options: PathfinderOptions = {}) {
  checkOptions(options, OPTIONS, "pathfinder");
  return defineEntity({ name: "pathfinder options", with: [Pathfinder], config: configOf(options) });
}
