import { GRAPH } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import { isEntity, placementOf } from "../../world/entity-handle.js";
import { capturePlace, moveTo } from "../../world/place-state.js";
import { IDLE } from "../../world/player-input.js";
import type { Replica } from "../../world/replica.js";
import type { Entity, PlayerInput } from "../../world/world.js";
import { isMover } from "../movers.js";
import type { Decoder } from "../replication/decoder.js";
import { protectBystanders } from "./bystanders.js";
import { Riders } from "./riders.js";
import { Smoothing } from "./smoothing.js";

/**
 * Runs the local player ahead of the host, and with it the solid brushes that move, since it rides and meets them.
 * Each tick starts afresh from the newest snapshot, so nothing that was guessed wrong outlasts the host's word.
 */
export class Prediction {
  readonly #replica: Replica;
  readonly #decoder: Decoder;
  readonly #riders = new Riders();
  #smoothings = new Map<Entity, Smoothing>();

  constructor(replica: Replica, decoder: Decoder) {
    this.#replica = replica;
    this.#decoder = decoder;
  }

  /** Call it while all are as in a snapshot that has just been played. Who rides what then holds until the next. */
  findRides(player: Entity | undefined): void {
    const others = this.#replica.world.all().filter((entity) => entity !== player);
    this.#riders.find(others.some(isMover) ? others.filter(isBody) : []);
  }

  /**
   * Plays the inputs that the host had not played by `hostTick`, of which the last is new. Gives how far off the last
   * prediction of the player was, in metres.
   */
  run(player: Entity, hostTick: number, inputs: readonly PlayerInput[]): number {
    const { world } = this.#replica;
    const step = 1 / world.manager.tickRate;
    const viewTick = this.#replica.ticks;
    const known = world.all().filter((entity) => entity !== player && this.#decoder.latest(entity.id));
    const movers = new Set(known.filter((entity) => isMover(entity)));
    const bodies = known.filter((entity) => isBody(entity));
    const shownPlaces = bodies.map((body) => capturePlace(body));
    this.#riders.noteMovers(movers);
    this.#follow([...movers, player]);
    const restoreBystanders = protectBystanders(this.#bystanders(), world.values);

    for (const body of bodies) moveTo(body, this.#decoder.latest(body.id)!.place!);
    this.#replica.ticks = hostTick;
    for (const entity of this.#smoothings.keys()) this.#rewind(entity);
    // A lift starts by sending itself a message. Movers are rewound, so they may hear.
    this.#replica.hearers = movers;
    try {
      inputs.slice(0, -1).forEach((input, index) => this.#play(player, movers, input, hostTick + index + 1));
      for (const mover of movers) this.#smoothings.get(mover)!.compare();
      const error = this.#smoothings.get(player)!.compare();
      this.#play(player, movers, inputs.at(-1)!, hostTick + inputs.length);
      return error;
    } finally {
      this.#replica.hearers = undefined;
      this.#replica.turnClockTo(viewTick, this.#smoothings.keys());
      restoreBystanders();
      for (const smoothing of this.#smoothings.values()) smoothing.show(step);
      bodies.forEach((body, index) => moveTo(body, shownPlaces[index]));
      this.#riders.carry(bodies, step);
    }
  }

  #follow(entities: readonly Entity[]): void {
    const before = this.#smoothings;
    this.#smoothings = new Map(entities.map((entity) => [entity, before.get(entity) ?? new Smoothing(entity)]));
  }

  #bystanders(): Cell[] {
    const { cells } = this.#replica.world.manager[GRAPH];
    return [...cells.values()].filter(({ self }) => !isEntity(self) || !this.#smoothings.has(self));
  }

  #rewind(entity: Entity): void {
    const sample = this.#decoder.latest(entity.id);
    if (!sample?.place) return;
    this.#decoder.restore(sample);
    placementOf(entity).teleports = sample.place.teleports;
  }

  /** As on the host: timers first, then `tick` handlers from the oldest entity on. */
  #play(player: Entity, movers: ReadonlySet<Entity>, input: PlayerInput, tick: number): void {
    const replica = this.#replica;
    replica.ticks = tick;
    replica.predictTimers(player, input);
    for (const mover of movers) if (mover.id < player.id) replica.predict(mover, IDLE);
    replica.predict(player, input, (toucher) => movers.has(toucher) || isForeseeable(toucher));
    for (const mover of movers) if (mover.id > player.id) replica.predict(mover, IDLE);
  }
}

/** What can stop a player or be carried by a mover. */
function isBody(entity: Entity): boolean {
  const { boxes, shape, solid } = placementOf(entity);
  return (boxes ?? shape) !== undefined && (solid || entity.onGround);
}

function isForeseeable(toucher: Entity): boolean {
  const { predictsTouch = false } = placementOf(toucher).traits;
  return typeof predictsTouch === "function" ? predictsTouch(toucher) : predictsTouch;
}
