import type { GuffError } from "../../core/errors.js";
import type { Entity, PlayerInput } from "../../world/entity.js";
import type { World } from "../../world/world.js";
import type { Link } from "../link.js";
import type { Messages, MessageValue } from "../messages.js";
import type { SeatInfo } from "../protocol.js";
import type { ClientEvents, ClientOptions, ClientStats } from "./client-types.js";

export declare class Client<M extends Messages = Messages> {
  constructor(link: Link, options: ClientOptions<M>);
  /** Undefined until the first "world" event. `world.player`, and `players[0]`, is the local player. Never tick it. */
  readonly world: World | undefined;
  readonly player: Entity | undefined;
  readonly seat: SeatInfo | undefined;
  readonly seats: readonly SeatInfo[];
  /** Call `tick` this often a second. */
  readonly tickRate: number;
  readonly closed: boolean;
  readonly stats: ClientStats;
  /** Sends and predicts one input, and moves the others. It does nothing while loading, suspended or closed. */
  tick(input?: Partial<PlayerInput>): void;
  send<Name extends keyof M & string>(name: Name, value: MessageValue<M, Name>): void;
  on<Name extends keyof ClientEvents>(
    name: Name,
    listener: (event: ClientEvents<M>[Name]) => void,
  ): Disposable & { dispose(): void };
  /** Its link broke. It plays again after the host's next `level`, on the same link or that of `resume`. */
  suspend(): void;
  resume(link: Link): void;
  /** Ends it with a "closed" event, unless it has ended already. */
  close(error: GuffError): void;
  dispose(): void;
}
