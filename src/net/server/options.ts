import { checkOptions } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import type { ServedSource } from "../../node/mounts.js";
import type { World, WorldOptions } from "../../world/world.js";
import type { HostMessage } from "../host/host.js";
import type { Seat } from "../host/seat.js";
import type { Messages, MessageValue } from "../messages.js";

const SERVER_OPTIONS = ["sources", "pages", "host", "port", "redis", "publicAddress", "log"] as const;
const ROOM_OPTIONS = ["messages", "onMessage", "onWorld", "graceSeconds"] as const;
const ROOM_LIMITS = ["maxPlayers", "maxRooms", "maxRoomsPerAddress"] as const;
const LEVEL_OPTIONS = ["map", "entities", "seed", "tickRate", "values"] as const;

/** One room of a server, as a game's own code sees it. */
export interface ServedRoom<M extends Messages = Messages> {
  readonly name: string;
  readonly world: World;
  readonly seats: readonly Seat[];
  /** Sends one of the game's own messages to all, or to one seat. */
  send<Name extends keyof M & string>(
    name: Name,
    value: MessageValue<M, Name>,
    options?: { to?: Seat; from?: Seat },
  ): void;
  /** Starts a new world for everyone, with nothing carried. False if that did not load, which is logged, or if a later call overtook it. */
  changeLevel(map: string, options?: { values?: Record<string, unknown> }): Promise<boolean>;
}

/** The game that each room plays. */
export interface RoomOptions<M extends Messages = Messages> extends Omit<
  WorldOptions,
  "players" | "signal" | "levelKinds" | "onProgress"
> {
  /** The path or name of the map that a new room starts in. */
  readonly map: string;
  /** The game's own messages, from `defineMessages`. */
  readonly messages?: M;
  /** Hears each message from a player. Without it, they are passed on to the whole room. */
  readonly onMessage?: (message: HostMessage<M>, room: ServedRoom<M>) => unknown;
  /** Called with a room's first world, and again after each change of level. */
  readonly onWorld?: (world: World, room: ServedRoom<M>) => unknown;
  /** In one room. Those who come after get another of the same name. Default: 32. */
  readonly maxPlayers?: number;
  /** In this process. Default: 32. */
  readonly maxRooms?: number;
  /** How many of those rooms one IP address may have opened. Default: a quarter of `maxRooms`. */
  readonly maxRoomsPerAddress?: number;
  /** How long a seat waits for a player whose connection broke. Default: 30. */
  readonly graceSeconds?: number;
}

/** What `serve` takes. */
export interface ServeOptions<M extends Messages = Messages> extends RoomOptions<M> {
  /** Folders, pk3s, maps and files in memory. Later ones win. */
  readonly sources: readonly ServedSource[];
  /** A built site to serve, which brings its own assets. By default, Guff's own page and the sources are served. */
  readonly pages?: string;
  /** The IP address to listen at. By default, only this computer can connect. */
  readonly host?: string;
  /** By default, any free port. */
  readonly port?: number;
  /** A URL such as redis://127.0.0.1:6379. Processes that name the same one share their rooms. */
  readonly redis?: string;
  /** `HOST[:PORT][/PATH]`, where players reach this very process, if that is not where it listens. */
  readonly publicAddress?: string;
  /** Takes one plain line for each event. Default: `console.log`. */
  readonly log?: (line: string) => void;
}

/** A running server, with its addresses and rooms. */
export interface GameServer extends AsyncDisposable {
  /** Ends in a slash. */
  readonly url: string;
  /** Where other devices reach it, if they can. */
  readonly networkUrls: readonly string[];
  readonly port: number;
  /** Those that are open in this process. */
  readonly rooms: readonly ServedRoom[];
  /** Tells the players, closes the rooms, and frees the port. */
  close(): Promise<void>;
}

export function checkRoomOptions<M extends Messages>(options: RoomOptions<M>): void {
  const { map, graceSeconds = 0 } = options;
  if (typeof map !== "string") throw badOption("map must name a map");
  for (const key of ROOM_LIMITS) {
    const { [key]: most = 1 } = options;
    if (!Number.isInteger(most) || most < 1) throw badOption(`${key} must be a whole number above 0`);
  }
  if (!(graceSeconds >= 0 && graceSeconds <= 86_400)) throw badOption("graceSeconds must be from 0 to 86400");
}

export function checkServeOptions<M extends Messages>(options: ServeOptions<M>): void {
  checkOptions(options, [...SERVER_OPTIONS, ...ROOM_OPTIONS, ...ROOM_LIMITS, ...LEVEL_OPTIONS], "serve");
  const { sources, publicAddress = "host" } = options;
  if (!Array.isArray(sources)) throw badOption("sources must be a list");
  if (!isPublicAddress(publicAddress)) throw badOption("publicAddress must be HOST[:PORT][/PATH], with no scheme");
  checkRoomOptions(options);
}

export function isPublicAddress(text: string): boolean {
  return /^[\w.:[\]-]+(\/[\w.-]+)*$/.test(text) && URL.canParse(`http://${text}`);
}

function badOption(rule: string): GuffError {
  return new GuffError("bad-argument", `serve: ${rule}.`);
}
