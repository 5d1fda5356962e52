import type { Handler } from "../components/definition.js";
import { Link } from "../components/runtime/cell.js";
import type { Graph } from "../components/runtime/graph.js";
import { ValueGuard, type Watched } from "../components/runtime/value-guard.js";
import { GuffError, throwCollected } from "../core/errors.js";
import { isSameVector } from "../level/vectors.js";
import { placementOf } from "./entity-handle.js";
import type { Events } from "./events.js";
import type { Placement } from "./placement.js";
import { IDLE } from "./player-input.js";
import type { Roster } from "./roster.js";
import type { Space } from "./space/space.js";
import { Touching } from "./space/touching.js";
import type { RunningSystems } from "./systems/running-systems.js";
import type { Entity, PlayerInput } from "./world.js";

interface TickerParts {
  readonly graph: Graph;
  readonly space: Space;
  readonly roster: Roster;
  readonly events: Events;
  readonly systems: RunningSystems;
}

/** The order of things in a tick, and who caused what is being delivered. */
export class Ticker {
  /** For the next tick. */
  readonly inputs = new Map<Entity, PlayerInput>();
  /** Those whose `tick` handler sits out the next tick. A recorder reads it as that tick ends. */
  readonly waiting = new Set<Entity>();
  readonly inputFilters: ((input: PlayerInput, player: Entity) => PlayerInput)[] = [];
  readonly #graph: Graph;
  readonly #space: Space;
  readonly #roster: Roster;
  readonly #events: Events;
  readonly #systems: RunningSystems;
  readonly #step: number;
  readonly #beginSystems = (): void => this.#systems.run("begin", this.#step);
  readonly #touching: Touching;
  readonly #guard: ValueGuard;
  #values: Watched | undefined;
  /** What has gone wrong in this tick. Undefined between ticks. */
  #errors: unknown[] | undefined;
  #isWorking = false;
  #activator: Entity | null = null;
  #activatorsCause = 0;

  constructor({ graph, space, roster, events, systems }: TickerParts) {
    this.#systems = systems;
    this.#step = 1 / graph.messenger.schedule.tickRate;
    this.#graph = graph;
    this.#space = space;
    this.#roster = roster;
    this.#events = events;
    this.#touching = new Touching(space, (toucher, other) => this.#touch(toucher, other));
    this.#guard = graph.guard = new ValueGuard(graph.assignReading);
  }

  /** Takes the world's values as they are now for good, and checks each later change. */
  watchValues(values: Record<string, unknown>): void {
    this.#values = this.#guard.watch({ path: "world.values", value: values }, this.#values);
  }

  /** Undoes wrong values before a save. One of a wrong type throws now; the next tick reports a NaN or an infinity. */
  checkBeforeSave(): void {
    const { problems } = this.#guard;
    this.#graph.guard?.check();
    const found = problems.splice(0);
    problems.push(...found.filter(({ nonFinite }) => nonFinite));
    throwCollected(found.filter(({ nonFinite }) => !nonFinite).map(({ error }) => error));
  }

  /** It lasts until all that follows from the present handler has been delivered. */
  get activator(): Entity | null {
    const isCurrent = this.#activatorsCause === this.#graph.messenger.dispatcher.cause;
    return isCurrent && !this.#activator?.removed ? this.#activator : null;
  }

  set activator(entity: Entity | null) {
    this.#activator = entity;
    this.#activatorsCause = this.#graph.messenger.dispatcher.cause;
  }

  /** Whether a tick's work or a delivery is under way. To the listeners of "tick", the world is whole again. */
  get isInsideTick(): boolean {
    return this.#isWorking || this.#graph.messenger.dispatcher.busy;
  }

  /** Keeps an error until the tick, or the delivery, is over. With neither under way, it throws. */
  fail(error: unknown): void {
    const { dispatcher } = this.#graph.messenger;
    if (dispatcher.busy) dispatcher.fail(error);
    else if (this.#errors) this.#errors.push(error);
    else throw error;
  }

  /** "begin", timers, `tick` handlers, "move", touches, "end". An error stops none of it, and is thrown at the end. */
  tick(): void {
    const { dispatcher } = this.#graph.messenger;
    if (this.#errors || dispatcher.busy) throw new GuffError("tick-in-handler", "A handler cannot tick its own world.");
    const errors: unknown[] = (this.#errors = []);
    this.#attempt(() => this.#guard.check());
    this.#isWorking = true;
    this.#begin();
    this.#attempt(() => this.#graph.tick(this.waiting, this.#beginSystems));
    this.#systems.run("move", this.#step);
    dispatcher.hold();
    this.#attempt(() => this.#settle());
    this.#attempt(() => dispatcher.release());
    this.#systems.run("end", this.#step);
    this.#attempt(() => this.#guard.check());
    this.#isWorking = false;
    this.#events.notify("tick", undefined);
    // Clearing allocates, even where there is nothing to clear.
    if (this.waiting.size > 0) this.waiting.clear();
    for (const { error } of this.#guard.problems.splice(0)) errors.push(error);
    this.#errors = undefined;
    throwCollected(errors);
  }

  /** Makes an input the one that a player's handlers read. */
  giveInput(player: Entity, given: PlayerInput): void {
    let input = given;
    try {
      for (const filter of this.inputFilters) input = filter(input, player);
    } catch (error) {
      this.fail(error);
    }
    placementOf(player).input = input;
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#errors!.push(error);
    }
  }

  #begin(): void {
    this.activator = null;
    for (const player of this.#roster.players.list) this.giveInput(player, this.inputs.get(player) ?? IDLE);
    if (this.inputs.size > 0) this.inputs.clear();
    for (const placement of this.#roster.placements.list) {
      placement.walked = false;
      placement.remember();
    }
  }

  #settle(): void {
    for (const placement of this.#roster.placements.list) {
      if (!isSameVector(placement.position, placement.previous.position)) this.#checkMoved(placement);
      this.#touching.consider(placement);
    }
    this.#touching.settle();
  }

  /** Finite numbers can still add up to an infinity as an entity walks. */
  #checkMoved(placement: Placement): void {
    const { position, previous, entity } = placement;
    if (Number.isFinite(position.x + position.y + position.z)) return;
    this.#space.grid.suspect(placement);
    const given = `(${position.x}, ${position.y}, ${position.z})`;
    position.copy(previous.position);
    placement.motion.velocity.set(0, 0, 0);
    this.fail(new GuffError("bad-value", `${entity.type} #${entity.id} moved to ${given}, and was put back.`));
  }

  #touch(toucher: Placement, other: Placement): void {
    const link = new Link(this.#graph.cellOf(toucher.entity), toucher.traits.touch as Handler);
    this.activator = other.entity;
    this.#graph.messenger.dispatcher.run(link.alone, other.entity);
  }
}
