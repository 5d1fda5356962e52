/**
 * How every world comes to be: loaded, continued, replayed, hosted or mirrored in a client.
 *
 * `prepareLevel` does all that has to be waited for: it reads the level and its wiring file, and runs the systems'
 * `prepare`. `buildWorld` then makes any number of worlds from that, at once. What differs between them is only how
 * each is filled: from the map (`startWorld`), from a save, or by a server's snapshots.
 */
import { checkNumber } from "../core/checks.js";
import { GuffError, messageOf, type Warning } from "../core/errors.js";
import type { Level } from "../level/level.js";
import { type OpenLevel, openLevel } from "../level/open-level.js";
import type { Files } from "../toolkit/files/types.js";
import type { GameParts } from "./game-parts.js";
import { LiveWorld, type WorldSettings } from "./live-world.js";
import { populate } from "./map/populate.js";
import type { PreparedLevel } from "./prepared-level.js";
import type { SystemDefinition } from "./systems/define-system.js";
import { hasEntityChanges, loadEntityChanges, loadWiring } from "./wiring/read-wiring.js";
import { besideMap } from "./wiring/wiring.js";
import type { EntityDefinition, WorldOptions } from "./world.js";

const MOST_PLAYERS = 1024;

export interface PrepareOptions extends Pick<WorldOptions, "signal" | "onProgress"> {
  /** A client needs only the definitions of a wiring file, and none of the systems that stay on the server. */
  readonly isClient?: boolean;
}

interface Preparation {
  readonly definitions: readonly EntityDefinition[];
  readonly result: Promise<unknown>;
}

/** What each system's `prepare` gave for a level. It goes when the level does. */
const preparations = new WeakMap<Level, Map<SystemDefinition, Preparation>>();

export async function prepareLevel(
  files: Files,
  map: string | OpenLevel,
  given: GameParts,
  { signal, onProgress, isClient = false }: PrepareOptions = {},
): Promise<PreparedLevel> {
  const game = given.ofGame ?? given;
  const { level, kind } =
    typeof map === "object" && map?.level ? map : await openLevel(files, map as string, game.levelKinds);
  const warnings: Warning[] = [...(level.warnings ?? [])];
  const wiring = await loadWiring(files, level.path, warnings);
  const changes =
    wiring && hasEntityChanges(wiring)
      ? await (await loadEntityChanges()).prepareChanges(game, wiring, besideMap(level.path, "wiring"), warnings)
      : undefined;
  const parts = changes?.parts ?? game;

  const systems = [...parts.systems].filter(([system]) => !isClient || system.onClients !== "none");
  const shared = new Map<SystemDefinition, unknown>();
  for (const [system, definitions] of systems) {
    signal?.throwIfAborted();
    const done = shared.size;
    const report = (fraction: number): void => onProgress?.((done + fraction) / systems.length);
    shared.set(system, system.prepare && (await prepareOnce({ system, level, files, definitions, report })));
    await system.beforeStart?.(shared.get(system));
  }
  signal?.throwIfAborted();
  return { level, kind, files, parts, wiring, ...changes, warnings, shared, isClient };
}

/** The one maker of worlds. `fill` adds the entities, and calls `world.systems.start()` once they stand. */
export function buildWorld(
  prepared: PreparedLevel,
  settings: WorldSettings,
  fill: (world: LiveWorld) => void,
): LiveWorld {
  const world = new LiveWorld(prepared, settings);
  try {
    fillWorld(world, fill);
    return world;
  } catch (error) {
    // Systems may hold memory that only they can free.
    world.dispose();
    throw error;
  }
}

/** Fills a world that is empty: a new one, or one that has just entered another level. */
export function fillWorld(world: LiveWorld, fill: (world: LiveWorld) => void): void {
  for (const definition of world.prepared.parts.definitions) world.manager.register(definition);
  world.campaign.setUp(() => fill(world));
}

/** A world with its level's entities and its players, all started. */
export function startWorld(
  prepared: PreparedLevel,
  settings: WorldSettings & Pick<WorldOptions, "players"> = {},
): LiveWorld {
  const { players = 1 } = settings;
  checkNumber(players, "players", { min: 0, max: MOST_PLAYERS, whole: true });
  return buildWorld(prepared, settings, (world) => {
    populate(world, players, prepared.wiring);
    world.warnings.push(...prepared.warnings);
  });
}

interface PrepareRequest {
  readonly system: SystemDefinition;
  readonly level: Level;
  readonly files: Files;
  readonly definitions: readonly EntityDefinition[];
  readonly report: (fraction: number) => void;
}

async function prepareOnce({ system, level, files, definitions, report }: PrepareRequest): Promise<unknown> {
  const ofLevel = preparations.get(level) ?? new Map<SystemDefinition, Preparation>();
  preparations.set(level, ofLevel);
  let preparation = ofLevel.get(system);
  try {
    // A result may depend on the definitions, as a navigation mesh does on their sizes.
    if (!preparation || !isSameList(definitions, preparation.definitions)) {
      const result = Promise.resolve(system.prepare!(level, files, { definitions, onProgress: report }));
      preparation = { definitions, result };
      ofLevel.set(system, preparation);
    }
    return await preparation.result;
  } catch (cause) {
    // The cause may pass, as a download that failed does.
    ofLevel.delete(system);
    if (cause instanceof GuffError) throw cause;
    const message = `The system ${system.name} could not prepare ${level.path}: ${messageOf(cause)}`;
    throw new GuffError("bad-system", message, { cause });
  }
}

function isSameList(one: readonly unknown[], other: readonly unknown[]): boolean {
  return one.length === other.length && one.every((item, index) => item === other[index]);
}
