import { checkOptions } from "../../core/checks.js";
import { messageOf } from "../../core/errors.js";
import { liveWorld } from "../../world/live-world.js";
import type { World } from "../../world/world.js";
import { Host } from "../host/host.js";
import type { Seat } from "../host/seat.js";
import type { Messages, MessageValue } from "../messages.js";
import type { RoomOptions, ServedRoom } from "./options.js";
import { createRoomWorld, type RoomMap } from "./room-map.js";
import { startTicker } from "./ticker.js";

export interface RoomSetup<M extends Messages = Messages> extends RoomOptions<M> {
  readonly readMap: (map: string) => Promise<RoomMap>;
  readonly firstMap: RoomMap;
  readonly log: (line: string) => void;
}

const MOST_REMEMBERED_ERRORS = 100;

/** A host that ticks by itself, and loads its own levels. */
export class GameRoom<M extends Messages = Messages> implements ServedRoom<M> {
  readonly name: string;
  readonly host: Host<M>;
  /** Whether any player has entered it yet. */
  isPlayed = false;
  readonly #setup: RoomSetup<M>;
  readonly #stopTicker: () => void;
  readonly #reported = new Set<string>();
  #levelRequests = 0;
  #isClosed = false;

  constructor(name: string, setup: RoomSetup<M>) {
    const world = createRoomWorld(setup.firstMap, setup);
    const { messages, onMessage } = setup;
    this.name = name;
    this.#setup = setup;
    this.host = new Host(world, {
      messages,
      strides: true,
      onMessage: onMessage && ((message) => this.guard(() => onMessage(message, this))),
      log: (line) => this.log(line),
    });
    const tick = (): void => {
      this.isPlayed ||= this.world.players.length > 0;
      this.guard(() => this.host.tick());
    };
    // A tick that follows another at once finds the world in the processor's caches, and costs far less.
    this.#stopTicker = startTicker(world.manager.tickRate, tick, () => this.host.ticksToSnapshot);
    this.#welcome(world);
  }

  get world(): World {
    return this.host.world;
  }

  get seats(): readonly Seat[] {
    return this.host.seats;
  }

  send<Name extends keyof M & string>(name: Name, value: MessageValue<M, Name>, options?: { to?: Seat; from?: Seat }) {
    checkOptions(options ?? {}, ["to", "from"], "send");
    this.host.send(name, value, options);
  }

  async changeLevel(map: string, options: { values?: Record<string, unknown> } = {}): Promise<boolean> {
    checkOptions(options, ["values"], "changeLevel");
    const { values } = options;
    const request = ++this.#levelRequests;
    const isWanted = (): boolean => !this.#isClosed && request === this.#levelRequests;
    try {
      // Copied now: the old world goes on while the map is read.
      const setup = { ...this.#setup, values: structuredClone(values ?? this.#setup.values) };
      const read = await setup.readMap(map);
      if (!isWanted()) return false;
      const world = createRoomWorld(read, setup);
      this.host.changeLevel(world);
      this.#welcome(world);
      return true;
    } catch (error) {
      if (isWanted()) this.log(`Cannot change to ${map}: ${messageOf(error)}`);
      return false;
    }
  }

  /** A fault in one game's code must not end the other rooms, nor fill the log on every tick. */
  guard(work: () => unknown): void {
    try {
      const result = work();
      if (result instanceof Promise) result.catch((error: unknown) => this.#report(error));
    } catch (error) {
      this.#report(error);
    }
  }

  log(line: string): void {
    this.#setup.log(`[${this.name}] ${line}`);
  }

  dispose(): void {
    this.#isClosed = true;
    this.#stopTicker();
    this.guard(() => this.host.dispose());
    this.log("Closed.");
  }

  #welcome(world: World): void {
    this.log(`Playing ${world.level.path}.`);
    // `onWorld` runs again in the next level, so what it listens to ends with this one.
    liveWorld(world).campaign.setUp(() => this.guard(() => this.#setup.onWorld?.(world, this)));
    const arriving = world.on("level", () => {
      arriving.dispose();
      this.#welcome(world);
    });
  }

  #report(error: unknown): void {
    const message = messageOf(error);
    if (this.#reported.has(message)) return;
    if (this.#reported.size >= MOST_REMEMBERED_ERRORS) this.#reported.clear();
    this.#reported.add(message);
    this.log(`Error: ${message}`);
  }
}
