/** A player that goes where it is told and looks at what it is told to, by giving input as a person would. */
import { checkOptions, type Definition, type Entity, exact, type Files, GuffError } from "../world/public.js";
import type { Level, PlayerInput, Vec3, World } from "../world/public.js";
import { bodyOf } from "./body.js";
import { Gates } from "./gates.js";
import { giveOrder, JOURNEY } from "./journey.js";
import { loadMesh } from "./load-mesh.js";
import { distance } from "./mesh.js";
import { Navigator, type PreparedMesh } from "./navigator.js";
import { guide } from "./party.js";
import { type Habits, Traveller } from "./traveller.js";

/** What a bot is to do in one tick. */
export interface BotOrders {
  /** A place to walk to, such as an entity's `position`. Without one, it stands. */
  readonly goTo?: Vec3;
  /** A point to turn to. Without one, it looks where it is going. */
  readonly lookAt?: Vec3;
  /** The actions to hold, such as "fire". One that it did not hold in the last tick is also pressed. */
  readonly hold?: readonly string[];
}

/** Doors and lifts notice a player by themselves. */
export const PLAYER_HABITS: Habits = { speed: 0, reach: 0.3, keepDistance: 0, opensDoors: true, crouches: true };
/** In radians a second. */
const TURN_SPEED = 8;
const STEEPEST_LOOK = 1.4;
/** In metres: a goal that has moved less than this keeps its route. */
const SAME_GOAL = 0.25;

/** Plays a game in a test: it finds its way through each level, and gives the input for each tick. */
export class Bot {
  readonly #files: Files;
  readonly #definition: Definition;
  #loading: { readonly level: Level; readonly done: Promise<void> } | undefined;
  #loaded: { readonly level: Level; readonly mesh: PreparedMesh } | undefined;
  #failure: unknown;
  #traveller: Traveller | undefined;
  #held: readonly string[] = [];

  /** `player` is the world's definition of a player: `Player`, or the game's own. */
  constructor(files: Files, player: Definition) {
    this.#files = files;
    this.#definition = player;
  }

  /** Waits until the world is in its next level, if one is loading, and the bot knows its way there. */
  async ready(world: World): Promise<void> {
    await world.ready();
    await this.#load(world.level);
  }

  /** The input with which a player follows the orders in the next tick. Until the bot is `ready`, it only turns. */
  steer(player: Entity, orders: BotOrders = {}): PlayerInput {
    checkOptions(orders, ["goTo", "lookAt", "hold"], "steer");
    const { goTo, lookAt, hold = [] } = orders;
    for (const point of [goTo, lookAt]) {
      if (point === undefined || Number.isFinite(point?.x + point?.y + point?.z)) continue;
      throw new GuffError("bad-argument", "A bot's goTo and lookAt are points, such as an entity's position.");
    }
    const traveller = this.#travellerFor(player);
    if (traveller) {
      order(traveller, player.state === "dead" ? undefined : goTo);
      guide(player.world, [traveller]);
    }
    const input = inputOf(player, traveller, lookAt);
    const pressed = hold.filter((action) => !this.#held.includes(action));
    this.#held = [...hold];
    return { ...input, down: [...new Set([...input.down, ...hold])], pressed };
  }

  #load(level: Level): Promise<void> {
    if (this.#loading?.level === level) return this.#loading.done;
    this.#failure = undefined;
    const done = loadMesh(level, this.#files, bodyOf(level, this.#definition), () => {}).then((mesh) => {
      if (this.#loading?.level === level) this.#loaded = { level, mesh };
    });
    // Where nobody waits for it, the next `steer` throws.
    done.catch((error: unknown) => (this.#failure = error));
    this.#loading = { level, done };
    return done;
  }

  #travellerFor(player: Entity): Traveller | undefined {
    if (this.#traveller?.entity === player) return this.#traveller;
    const { world } = player;
    void this.#load(world.level);
    if (this.#failure) throw this.#failure;
    if (this.#loaded?.level !== world.level) return undefined;
    const navigator = new Navigator(world, new Gates(world, { onlyWatches: true }), this.#loaded.mesh);
    this.#traveller = new Traveller(player, navigator);
    [this.#traveller.journey, this.#traveller.habits] = [structuredClone(JOURNEY.default), PLAYER_HABITS];
    return this.#traveller;
  }
}

function order({ journey, entity }: Traveller, goal: Vec3 | undefined): void {
  if (!goal) {
    if (journey.order !== "none") giveOrder(journey, "none", entity.world.ticks);
  } else if (journey.order !== "goTo" || distance(journey.goal, goal) > SAME_GOAL) {
    giveOrder(journey, "goTo", entity.world.ticks);
    journey.goal = { x: goal.x, y: goal.y, z: goal.z };
  }
}

const STILL = { move: { x: 0, y: 0, z: 0 }, jump: false, crouch: false };

/** The input with which `steerPlayer` gives a traveller's controls. */
export function inputOf(player: Entity, traveller: Traveller | undefined, lookAt?: Vec3): PlayerInput {
  const { move, jump, crouch } = traveller?.steer() ?? STILL;
  const { yaw, pitch, velocity, swimming, climbing, world } = player;
  const level = exact.hypot(move.x, move.z);
  // In water and on ladders, a player moves the way that it looks.
  const isFree = (swimming || climbing) && level + Math.abs(move.y) > 0;
  const sight = lookAt && !isFree ? player.eye().negate().add(lookAt) : undefined;
  const heading = sight ?? (isFree || exact.hypot(velocity.x, velocity.z) < 1 ? move : velocity);
  const wanted = heading.x === 0 && heading.z === 0 ? yaw : exact.atan2(-heading.x, -heading.z);
  const rise = sight || isFree ? exact.atan2(heading.y, exact.hypot(heading.x, heading.z)) : 0;
  const mostTurn = TURN_SPEED * (1 / world.manager.tickRate);
  const turnYaw = within(mostTurn, exact.wrapAngle(wanted - yaw));
  const [sin, cos] = [exact.sin(yaw + turnYaw), exact.cos(yaw + turnYaw)];
  return {
    moveX: within(1, move.x * cos - move.z * sin),
    moveY: isFree ? 1 : within(1, -move.x * sin - move.z * cos),
    turnYaw,
    turnPitch: within(mostTurn, within(STEEPEST_LOOK, rise) - pitch),
    down: [...(jump ? ["jump"] : []), ...(crouch ? ["crouch"] : [])],
    pressed: [],
  };
}

function within(limit: number, value: number): number {
  return Math.max(-limit, Math.min(limit, value));
}
