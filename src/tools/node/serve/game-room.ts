import { messageOf } from "../../../core/errors.js";
import { Host, type Seat } from "../../../net/host/host.js";
import type { Messages, MessageValue } from "../../../net/messages.js";
import type { Files } from "../../../toolkit/files/types.js";
import { loadWorld } from "../../../world/load-world.js";
import type { World } from "../../../world/world.js";
import type { RoomOptions, ServedRoom } from "./options.js";
import { startTicker } from "./ticker.js";

export interface RoomSetup<M extends Messages = Messages> extends RoomOptions<M> {
  readonly files: Files;
  readonly log: (line: string) => void;
}

const MOST_REMEMBERED_ERRORS = 100;

/** A host that ticks by itself, and loads its own levels. */
export class GameRoom<M extends Messages = Messages> implements ServedRoom<M> {
  readonly name: string;
  readonly host: Host<M>;
  readonly #setup: RoomSetup<M>;
  readonly #stopTicker: () => void;
  readonly #reported = new Set<string>();
  #loading = new AbortController();
  #isClosed = false;

  static async open<M extends Messages>(name: string, setup: RoomSetup<M>): Promise<GameRoom<M>> {
    return new GameRoom(name, setup, await loadRoomWorld(setup, setup.map));
  }

  private constructor(name: string, setup: RoomSetup<M>, world: World) {
    const { messages, onMessage } = setup;
    this.name = name;
    this.#setup = setup;
    this.host = new Host(world, {
      messages,
      onMessage: onMessage && ((message) => this.guard(() => onMessage(message, this))),
      log: (line) => this.log(line),
    });
    this.#stopTicker = startTicker(world.manager.tickRate, () => this.guard(() => this.host.tick()));
    this.#welcome(world);
  }

  get world(): World {
    return this.host.world;
  }

  get seats(): readonly Seat[] {
    return this.host.seats;
  }

  send<Name extends keyof M & string>(name: Name, value: MessageValue<M, Name>, options?: { to?: Seat; from?: Seat }) {
    this.host.send(name, value, options);
  }

  async changeLevel(map: string, { values }: { values?: Record<string, unknown> } = {}): Promise<boolean> {
    if (this.#isClosed) return false;
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    try {
      const world = await loadRoomWorld({ ...this.#setup, values: values ?? this.#setup.values }, map, signal);
      if (signal.aborted) {
        world.dispose();
        return false;
      }
      this.host.changeLevel(world);
      this.#welcome(world);
      return true;
    } catch (error) {
      if (!signal.aborted) this.log(`Cannot change to ${map}: ${messageOf(error)}`);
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
    this.#loading.abort();
    this.#stopTicker();
    this.guard(() => this.host.dispose());
    this.log("Closed.");
  }

  #welcome(world: World): void {
    this.log(`Playing ${world.level.path}.`);
    this.guard(() => this.#setup.onWorld?.(world, this));
  }

  #report(error: unknown): void {
    const message = messageOf(error);
    if (this.#reported.has(message)) return;
    if (this.#reported.size >= MOST_REMEMBERED_ERRORS) this.#reported.clear();
    this.#reported.add(message);
    this.log(`Error: ${message}`);
  }
}

export function loadRoomWorld<M extends Messages>(setup: RoomSetup<M>, map: string, signal?: AbortSignal) {
  const { files, entities, seed, tickRate, values } = setup;
  return loadWorld(files, map, { entities, seed, tickRate, values: structuredClone(values), players: 0, signal });
}
