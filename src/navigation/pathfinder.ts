/** The definition that makes an entity find its own way, and the part of the tick that walks all such entities. */
import { Vector3 } from "three";
import { checkNumber, checkOptions, defineEntity, defineSystem, type Entity, GuffError } from "../world/public.js";
import { isEntity, type System, t } from "../world/public.js";
import { drawRoute } from "./drawing.js";
import { giveOrder, JOURNEY, type Journey } from "./journey.js";
import { flatDistance } from "./mesh.js";
import { hasMesh, navigation, navigatorOf } from "./navigation.js";
import { guide } from "./party.js";
import { type Habits, Traveller } from "./traveller.js";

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

/** One pathfinder in its world. */
interface Walking {
  readonly self: Entity & {
    readonly config: Habits & { readonly turnSpeed: number };
    readonly data: { readonly journey: Journey };
    readonly out: Record<"arrived" | "stuck", () => void>;
  };
  readonly traveller: Traveller;
  /** Where it was as the tick began. */
  readonly before: Vector3;
}

const AHEAD = new Vector3();

const pathfinding: System<void> = defineSystem({
  name: "pathfinding",
  needs: [navigation],
  onClients: "none",
  start(world, { on, all }) {
    const known = new WeakMap<Entity, Walking>();
    /** Undefined for one that lacks a box or a mesh. Its `start` has said so. */
    function walkingOf(self: Walking["self"]): Walking | undefined {
      const found = known.get(self);
      if (found || !hasMesh(world, self)) return found;
      const made = { self, traveller: new Traveller(self, navigatorOf(world, self)), before: new Vector3(NaN) };
      known.set(self, made);
      return made;
    }

    on("begin", () => {
      for (const self of all(Pathfinder)) walkingOf(self)?.before.copy(self.position);
    });
    on("move", (step) => {
      const walkers = all(Pathfinder)
        .map(walkingOf)
        .filter((each) => each !== undefined);
      guide(world, walkers.map(brief));
      for (const walking of walkers) walk(walking, step);
      // Handlers may remove or order anyone, so they run once all have moved.
      for (const walking of walkers) tell(walking);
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

/** Hands a traveller its entity's data and config, as they are in this tick. */
function brief({ self, traveller }: Walking): Traveller {
  const journey = (traveller.journey = self.data.journey);
  traveller.habits = self.config;
  if (self.state === "dead" && journey.order !== "none") giveOrder(journey, "none", self.world.ticks);
  return traveller;
}

function walk({ self, traveller, before }: Walking, step: number): void {
  const { journey, effort, wishX, wishZ, quarry } = traveller;
  const { position, velocity } = self;
  const isCrossing = journey.stage !== "walking";
  // One with no order may be walked by its own `tick`, and must not fall twice as fast for that.
  if (journey.order === "none" && !isCrossing && before.distanceToSquared(position) > 0) return;
  self.world.walk(self, traveller.steer(), step);

  // It faces where it is going, or else whom it follows.
  const limit = self.config.turnSpeed * step;
  const way = isCrossing ? AHEAD.copy(velocity).setY(0) : AHEAD.set(wishX, 0, wishZ);
  const isGoing = isCrossing ? way.lengthSq() > 1 : effort > 0;
  if (limit > 0 && (isGoing || quarry)) self.face(isGoing ? way.add(position) : quarry!.position, limit);
}

function tell({ self, traveller: { news, journey } }: Walking): void {
  if (!news || self.removed) return;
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
  for (const key of ["speed", "turnSpeed", "reach", "keepDistance"] as const) {
    checkNumber(options[key] ?? 0, `pathfinder: ${key}`, { min: 0 });
  }
  return defineEntity({ name: "pathfinder options", with: [Pathfinder], config: configOf(options) });
}
