/** What a world's doors, lifts and other brush entities allow just now. It knows them by the stock entities' states and slots. */
import { Vector3 } from "three";
import { type Entity, parsePoint, type World } from "../world/public.js";

/** One may go on; may once it has moved, which it does when asked or by itself; or must go another way. */
export type Passage = "open" | "soon" | "shut";

/** The names that one kind of mover has for its states and inputs. */
interface MoverWords {
  readonly atRest: string;
  readonly leaving: string;
  readonly away: string;
  readonly leave: string;
}

const LIFT: MoverWords = { atRest: "down", leaving: "rising", away: "up", leave: "raise" };
const DOOR: MoverWords = { atRest: "closed", leaving: "opening", away: "open", leave: "open" };

/** In metres. A brush entity this far from where the map has it is no longer the wall or the floor that the mesh knows. */
const DISPLACED = 0.25;

/** Each method takes the index of a brush model. */
export class Gates {
  readonly #world: World;
  readonly #entities = new Map<number, Entity>();
  /** The middle of each, where the map has it. */
  readonly #homes = new Map<number, Vector3>();
  readonly #onlyWatches: boolean;

  /** With `onlyWatches`, it sends nothing: doors and lifts notice players by themselves. */
  constructor(world: World, { onlyWatches = false } = {}) {
    this.#world = world;
    this.#onlyWatches = onlyWatches;
    for (const entity of world.all()) if (entity.brushModel > 0) this.#entities.set(entity.brushModel, entity);
    const { level } = world;
    for (const { model: name, origin } of level.entities) {
      const model = name?.startsWith("*") ? Number(name.slice(1)) : 0;
      if (!this.#entities.has(model)) continue;
      this.#homes.set(model, level.model(model).bounds.getCenter(new Vector3()).add(parsePoint(origin, level.unit)));
    }
  }

  entityOf(model: number): Entity | undefined {
    const entity = this.#entities.get(model);
    return entity?.removed ? undefined : entity;
  }

  /** Through the place where it stands when it is shut. The keys of `user` count. */
  through(model: number, mayOperate: boolean, user?: Entity): Passage {
    const gate = this.entityOf(model);
    if (gate?.type === "trigger_hurt") return gate.state === "off" ? "open" : "shut";
    if (!gate?.solid) return "open";
    const words = wordsOf(gate);
    if (!words && this.#isDisplaced(gate)) return "open";
    if (words !== DOOR) return "shut";
    const [clear, clearing] = gate.config.startOpen ? ["closed", "closing"] : ["open", "opening"];
    if (gate.state === clear) return "open";
    const willClear = gate.config.startOpen ? comesBack(gate) : mayOperate && answers(gate, user);
    return gate.state === clearing || willClear ? "soon" : "shut";
  }

  /** Onto its top, where it rests. */
  onto(model: number): Passage {
    const deck = this.entityOf(model);
    if (!deck?.solid) return "shut";
    const words = wordsOf(deck);
    if (!words) return this.#isDisplaced(deck) ? "shut" : "open";
    if (deck.state === words.atRest) return "open";
    const isReturning = deck.state !== words.leaving && deck.state !== words.away;
    return isReturning || comesBack(deck) ? "soon" : "shut";
  }

  /** Whether it would carry a rider who asked. */
  carries(model: number): boolean {
    const deck = this.entityOf(model);
    return deck !== undefined && answers(deck);
  }

  /** Whether it has got to the far end of a ride. */
  isAway(model: number): boolean {
    const deck = this.entityOf(model);
    return deck !== undefined && deck.state === wordsOf(deck)?.away;
  }

  /** Sets it off, or keeps a door open, as a player's coming near would. */
  operate(model: number, user: Entity): void {
    const mover = this.entityOf(model);
    const words = mover && wordsOf(mover);
    if (!words || this.#onlyWatches || mover.state === words.leaving || !answers(mover, user)) return;
    this.#world.activator = user;
    mover.send(words.leave);
  }

  #isDisplaced(entity: Entity): boolean {
    const home = this.#homes.get(entity.brushModel);
    return home !== undefined && entity.bounds().getCenter(new Vector3()).distanceTo(home) > DISPLACED;
  }
}

function wordsOf(entity: Entity): MoverWords | undefined {
  if (entity.inputType("raise") && "rest" in entity.data) return LIFT;
  return entity.inputType("open") && "automatic" in entity.data ? DOOR : undefined;
}

/** Whether it moves for one who comes, and not only for a wire, a shot or a key that this one lacks. */
function answers(mover: Entity, user?: Entity): boolean {
  const { name, config, data } = mover;
  if (wordsOf(mover) === LIFT) return (name === "" || Boolean(config.startUp)) && !data.held;
  return Boolean(data.automatic) && (!data.locked || (user !== undefined && hasKey(user, mover)));
}

/** The key of any door of its team will do. */
function hasKey(user: Entity, door: Entity): boolean {
  if (!user.inputType("give") || !Array.isArray(user.data.items)) return false;
  const items: readonly { name: string; count: number }[] = user.data.items;
  const { team } = door.config;
  const doors = team ? door.world.all(door.type).filter(({ config }) => config.team === team) : [door];
  return doors.some(({ config }) => items.some(({ name, count }) => name === config.key && count > 0));
}

function comesBack({ config, data }: Entity): boolean {
  return Number(config.wait) >= 0 && !data.held && !config.toggles;
}
