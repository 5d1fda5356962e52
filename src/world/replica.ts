import { GRAPH } from "../components/manager.js";
import { type Cell, Link } from "../components/runtime/cell.js";
import type { Graph } from "../components/runtime/graph.js";
import { buildWorld } from "./build-world.js";
import { placementOf } from "./entity-handle.js";
import type { LiveWorld, WorldSettings } from "./live-world.js";
import type { Placement } from "./placement.js";
import type { PreparedLevel } from "./prepared-level.js";
import { Touching } from "./space/touching.js";
import type { Phase } from "./systems/define-system.js";
import type { Entity, EntitySelf, PlayerInput } from "./world.js";

/** What a replica spawns by itself is numbered from here, far from any id of its source. */
const FIRST_OWN_ID = 2 ** 40;

/** A timer that is running, and the tick that it falls on. */
export interface RunningTimer {
  readonly name: string;
  readonly due: number;
}

/** In the order in which they were set. */
export function timersOf(cell: Cell): RunningTimer[] {
  return Array.from(cell.timers ?? [], ([name, { due }]) => ({ name, due }));
}

/**
 * A world that mirrors another, and starts empty. It removes nothing, and its only handlers to run are those that
 * `predict` and `predictTimers` call, and the inputs of its `hearers`.
 */
export class Replica {
  readonly world: LiveWorld;
  readonly #graph: Graph;

  constructor(prepared: PreparedLevel, settings: WorldSettings = {}) {
    this.world = buildWorld({ ...prepared, isClient: true }, settings, (world) => world.systems.start());
    this.#graph = this.world.manager[GRAPH];
    this.#graph.messenger.muted = true;
    // Its source has checked all that it holds.
    this.#graph.guard = undefined;
    this.#graph.nextId = FIRST_OWN_ID;
  }

  /** What `world.ticks` and `world.time` give. */
  set ticks(ticks: number) {
    this.#graph.messenger.schedule.now = ticks;
  }

  get ticks(): number {
    return this.world.ticks;
  }

  /** Those that `send` reaches. Whoever names them must undo what they do. */
  set hearers(entities: ReadonlySet<Entity> | undefined) {
    this.#graph.messenger.hearers = entities;
  }

  /** Makes every present place the previous one, which views draw from. */
  beginTick(): void {
    for (const placement of this.world.roster.placements.list) placement.remember();
  }

  /** Runs a phase of the systems that run on clients. */
  runPhase(phase: Phase): void {
    const { systems, manager } = this.world;
    this.#unheard(() => systems.run(phase, 1 / manager.tickRate));
  }

  /** Tells the world's listeners that a tick has passed. */
  endTick(): void {
    this.world.events.notify("tick", undefined);
  }

  /**
   * Runs one player's `tick` handler, then the `touch` of what it meets and `touches` allows, such as jump pads. No
   * listener hears of it, and what it spawns is gone afterwards.
   */
  predict(player: Entity, input: PlayerInput, touches: (toucher: Entity) => boolean = () => false): void {
    const { space, manager } = this.world;
    const placement = placementOf(player);
    const touching = new Touching(space, (toucher: Placement, other: Placement) => {
      if (touches(toucher.entity)) toucher.traits.touch?.(toucher.entity as EntitySelf, other.entity);
    });
    this.world.ticker.giveInput(player, input);
    placement.walked = false;
    placement.remember();
    this.#unheard(() => {
      const cell = this.#graph.cellOf(player);
      cell.blueprint.tick?.(cell.self, 1 / manager.tickRate);
      touching.consider(placement);
      touching.settle();
    });
  }

  /** Runs those timers of a player and of the `hearers` that fall on this tick. What they send reaches the player too. */
  predictTimers(player: Entity, input: PlayerInput): void {
    const { messenger } = this.#graph;
    const { schedule, dispatcher, hearers } = messenger;
    const due = schedule.due();
    if (!due) return;
    this.world.ticker.giveInput(player, input);
    const predicted = (messenger.hearers = new Set([player, ...(hearers ?? [])]));
    try {
      for (const pending of due) {
        if (!predicted.has(pending.link.cell.self)) continue;
        schedule.cancel(pending);
        this.#unheard(() => dispatcher.post(pending.link.alone, undefined));
      }
    } finally {
      messenger.hearers = hearers;
    }
  }

  /** Replaces a component's timers. One that is overdue, or that its definition lacks, is left out. */
  setTimers(cell: Cell, timers: readonly RunningTimer[]): void {
    const { schedule } = this.#graph.messenger;
    for (const pending of cell.timers?.values() ?? []) schedule.cancel(pending);
    for (const { name, due } of timers) {
      const handler = cell.blueprint.timers.get(name);
      if (handler && due > schedule.now) schedule.setTimer(due - schedule.now, new Link(cell, handler), name);
    }
  }

  /** Sets `ticks`, and leaves the timers of these entities as much time as they had. */
  turnClockTo(ticks: number, entities: Iterable<Entity>): void {
    const shift = ticks - this.ticks;
    this.ticks = ticks;
    for (const entity of entities) {
      const cell = this.#graph.cellOf(entity);
      const shifted = timersOf(cell).map(({ name, due }) => ({ name, due: due + shift }));
      this.setTimers(cell, shifted);
    }
  }

  #unheard(work: () => void): void {
    const { events } = this.world;
    const firstSpawned = this.#graph.nextId;
    events.muted = true;
    try {
      work();
    } finally {
      for (let id = firstSpawned; id < this.#graph.nextId; id++) this.#discard(this.#graph.cells.get(id));
      events.muted = false;
    }
  }

  #discard(cell: Cell | undefined): void {
    if (cell) this.#graph.discard(cell);
  }
}
