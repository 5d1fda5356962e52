// The public ways to get a world. They hand the kernel what it does not know: the stock entities and the kinds of level.
import type { Definition } from "../components/definition.js";
import { checkOptions } from "../core/checks.js";
import { lazyCode } from "../core/lazy-code.js";
import { adaptEntities } from "../stock/adapt-entities.js";
import { joiningVersion1, sinceVersion1, standIns, stock } from "../stock/index.js";
import { Player } from "../stock/player.js";
import { isUnplayed } from "../stock/unplayed.js";
import type { Files } from "../toolkit/files/types.js";
import { prepareLevel, startWorld } from "../world/build-world.js";
import { type BuiltIns, type GameParts, gatherParts, type PartsOptions } from "../world/game-parts.js";
import { Marker } from "../world/map/populate.js";
import { type ReplayOptions, type ReplayResult, runReplay } from "../world/replays/play-replay.js";
import { type ContinueOptions, openSave } from "../world/saves/continue-world.js";
import type { World, WorldOptions } from "../world/world.js";
import { LEVEL_KINDS } from "./level-kinds.js";

let stockEmitter: Definition | undefined;

const BUILT_INS: BuiltIns = {
  definitions: [...new Set([Player, Marker, ...standIns, ...Object.values(stock)])],
  extras: {
    sequence: async () => (await lazyCode("sequences", import("../stock/sequence/sequence.js"))).Sequence,
    async env_effect() {
      const { effectEmitter } = await lazyCode("effects", import("../effects/emitters.js"));
      return (stockEmitter ??= effectEmitter());
    },
  },
  levelKinds: LEVEL_KINDS,
  isUnplayed,
  adaptEntities,
  sinceVersion1,
  joiningVersion1,
  async loadTravel(world, request) {
    const { loadTravel } = await lazyCode("changing levels", import("../world/campaign/travel.js"));
    return loadTravel(world, request);
  },
};

/** A game may hand all three functions one object. A save or a replay has its own seed, values and players. */
const OPTIONS = ["entities", "levelKinds", "signal", "onProgress", "seed", "tickRate", "values", "players"] as const;

/** A game's own `entities`, with all that they bring and all that every game has. */
export function partsOf(options: PartsOptions): GameParts {
  return gatherParts(BUILT_INS, options);
}

/** Reads a map by its path or name, and brings its entities to life. It needs no screen. */
export async function loadWorld(files: Files, map: string, options: WorldOptions = {}): Promise<World> {
  checkOptions(options, OPTIONS, "loadWorld");
  return startWorld(await prepareLevel(files, map, partsOf(options), options), options);
}

/**
 * Loads a save's map, and gives the world as it was saved. No `start` runs, and no wire fires. If the game has been
 * updated since, the world is the new map's, with all that the player had changed.
 */
export async function continueWorld(
  files: Files,
  save: Uint8Array | ArrayBuffer,
  options: ContinueOptions = {},
): Promise<World> {
  checkOptions(options, OPTIONS, "continueWorld");
  return openSave(files, save, partsOf(options), options);
}

/** Runs a recording with no screen, as fast as it can, and compares the hash after every tick. */
export async function playReplay(
  files: Files,
  replay: Uint8Array | ArrayBuffer,
  options: ReplayOptions = {},
): Promise<ReplayResult> {
  checkOptions(options, OPTIONS, "playReplay");
  return runReplay(files, replay, partsOf(options), options);
}
