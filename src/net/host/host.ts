import type { World } from "../../world/world.js";
import type { Entity } from "../../world/entity.js";
import type { Link } from "../link.js";
import type { Messages, MessageValue } from "../messages.js";

export interface HostOptions<M extends Messages = Messages> {
  messages?: M;
  /** Default: 2. */
  snapshotTicks?: number;
  /** Hears each checked message. Default: passes it on to all, with its sender. */
  onMessage?: (message: { name: keyof M & string; value: unknown; from: Seat }, host: Host<M>) => void;
  /** One plain line for each join, leave and drop. */
  log?: (line: string) => void;
}

export interface Seat {
  readonly id: number;
  readonly name: string;
  readonly player: Entity | null;
  readonly connected: boolean;
}

export declare class Host<M extends Messages = Messages> {
  /** The world starts with `players: 0`, and is the host's to dispose. */
  constructor(world: World, options?: HostOptions<M>);
  readonly world: World;
  readonly seats: readonly Seat[];
  join(link: Link, options?: { name?: unknown }): Seat;
  /** Its link broke: the player stands still until `resume` or `leave`. */
  suspend(seat: Seat): void;
  resume(seat: Seat, link: Link): void;
  /** Safe to call twice, and after a drop. */
  leave(seat: Seat): void;
  /** Plays inputs, ticks the world, sends snapshots. A handler's error is thrown at the end. */
  tick(): void;
  changeLevel(world: World): void;
  send<Name extends keyof M & string>(
    name: Name,
    value: MessageValue<M, Name>,
    options?: { to?: Seat; from?: Seat },
  ): void;
  dispose(): void;
}
