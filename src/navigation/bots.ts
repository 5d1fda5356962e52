/** Players that roam a level by themselves. They act only through `world.control`, so a replay holds them as input. */
import { type Definition, type Entity, type Files, GuffError, Random, type World } from "../world/public.js";
import { checkOptions } from "../world/public.js";
import { bodyOf } from "./body.js";
import { inputOf, PLAYER_HABITS } from "./bot.js";
import { Gates } from "./gates.js";
import { giveOrder, JOURNEY } from "./journey.js";
import { loadMesh } from "./load-mesh.js";
import { Navigator } from "./navigator.js";
import { guide } from "./party.js";
import { type Habits, Traveller } from "./traveller.js";

/** For `addBots`. */
export interface BotOptions {
  readonly count: number;
  /** The world's definition of a player: `Player`, or the game's own. */
  readonly player: Definition;
}

/** What `addBots` gives. Disposing of it removes the bots. */
export interface Bots extends Disposable {
  readonly players: readonly Entity[];
  dispose(): void;
}

const MOST_BOTS = 256;
const HABITS: Habits = { ...PLAYER_HABITS, reach: 1 };
/** How far a bot looks for its next goal, in metres of running. */
const FARTHEST_GOAL = 150;

/**
 * Adds players that keep walking to random places. They stand until a level's mesh for a player is there, and go along
 * to other levels as the world's other players do.
 */
export async function addBots(world: World, files: Files, options: BotOptions): Promise<Bots> {
  checkOptions(options, ["count", "player"], "addBots");
  const { count, player } = options;
  if (!Number.isInteger(count) || count < 0 || count > MOST_BOTS) {
    throw new GuffError("bad-argument", `addBots needs a count from 0 to ${MOST_BOTS}, not ${String(count)}.`);
  }
  const body = bodyOf(world.level, player);
  const random = new Random(`bots ${world.seed}`);
  let bots: Entity[] = Array.from({ length: count }, () => world.addPlayer());
  /** Players arrive in a level as new entities, which only their order tells apart. */
  let everyone: Entity[] = [...world.players];
  let travellers: Traveller[] = [];
  const failures: unknown[] = [];

  async function setOff(): Promise<void> {
    const starting = bots;
    const prepared = await loadMesh(world.level, files, body, () => {});
    if (starting.every(({ removed }) => removed)) return;
    const navigator = new Navigator(world, new Gates(world, { onlyWatches: true }), prepared);
    travellers = starting.map((bot) => {
      const traveller = new Traveller(bot, navigator);
      [traveller.journey, traveller.habits] = [structuredClone(JOURNEY.default), HABITS];
      return traveller;
    });
  }

  function arrive(): void {
    // A room takes only its seats along.
    const haveCome = world.players.length >= everyone.length;
    bots = haveCome ? world.players.filter((_, index) => bots.includes(everyone[index])) : [];
    everyone = [...world.players];
    if (bots.length === 0) return dispose();
    // Nobody waits for this, so the next tick tells of an error.
    setOff().catch((error: unknown) => failures.push(error));
  }

  function dispose(): void {
    for (const listener of listeners) listener.dispose();
    for (const bot of bots) if (!bot.removed) world.remove(bot);
  }

  const listeners = [
    world.on("tick", () => {
      if (failures.length > 0) throw failures.shift();
      drive(world, travellers, random);
    }),
    world.on("remove", (entity) => {
      if (everyone.includes(entity)) everyone = everyone.filter((each) => each !== entity);
    }),
    world.on("level", arrive),
  ];
  try {
    await setOff();
  } catch (error) {
    dispose();
    throw error;
  }
  return {
    get players() {
      return bots;
    },
    dispose,
    [Symbol.dispose]: dispose,
  };
}

function drive(world: World, travellers: readonly Traveller[], random: Random): void {
  const living = travellers.filter(({ entity }) => !entity.removed && entity.state !== "dead");
  // One choice a tick keeps the work even.
  const idle = living.filter(({ journey }) => journey.order === "none");
  if (idle.length > 0) chooseGoal(random.pick(idle), random);
  guide(world, living);
  for (const traveller of living) world.control(traveller.entity, inputOf(traveller.entity, traveller));
}

function chooseGoal({ entity, navigator, journey }: Traveller, random: Random): void {
  const start = navigator.locate(entity.position, HABITS, 4);
  if (!start) return;
  giveOrder(journey, "goTo", entity.world.ticks);
  journey.goal = navigator.standAt(navigator.randomSpot(start, navigator.tollOf(HABITS), random, FARTHEST_GOAL));
}
