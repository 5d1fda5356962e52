import { GRAPH } from "../../components/manager.js";
import type { Warning } from "../../core/errors.js";
import { Scope } from "../../core/scope.js";
import { restoreGraph } from "../../persistence/restore.js";
import type { Files } from "../../toolkit/files/types.js";
import { buildWorld, prepareLevel } from "../build-world.js";
import { isEntity } from "../entity-handle.js";
import type { GameParts } from "../game-parts.js";
import type { LiveWorld } from "../live-world.js";
import { finishStartsInNextTick, hashSources, originsOf, startOrigins } from "../map/origins.js";
import { restorePlace } from "../place-state.js";
import { restoreWorldState } from "../world-state.js";
import type { World, WorldOptions } from "../world.js";
import { freeStuckEntities } from "./free-stuck.js";
import { FreshLevel } from "./fresh-level.js";
import { guessPairs, joiningOrigins } from "./match-entities.js";
import { restoreValues } from "./plain-values.js";
import { decodeSystem } from "./saved-systems.js";
import { hashMap, readProgress, readSavedWorld, type SavedWorld } from "./saved-world.js";
import { WorldUpdate } from "./update-world.js";

export interface RestoreOptions extends Pick<WorldOptions, "tickRate" | "signal" | "onProgress"> {
  /** Where the save lies in a replay's file, with a dot at the end. */
  inReplayAt?: string;
}

/** Builds the world of a save that has been parsed, and not yet checked. */
export async function restoreWorld(
  files: Files,
  document: Record<string, unknown>,
  parts: GameParts,
  { inReplayAt, ...options }: RestoreOptions,
): Promise<World> {
  const saved = readSavedWorld(document, inReplayAt ?? "");
  const progress = readProgress(document, inReplayAt ?? "");
  const { tickRate = saved.graph.tickRate } = options;
  const prepared = await prepareLevel(files, saved.map, parts, options);
  return buildWorld(prepared, { tickRate, seed: saved.seed }, (world) => {
    // An edit of the map may have put a wall where the checkpoint was.
    const { checkpoint, ...others } = progress;
    world.campaign.progress = checkpoint && hashMap(world.level) !== saved.mapHash ? others : progress;
    restoreLevel(world, saved, inReplayAt !== undefined);
  });
}

/** Fills an empty world with a saved level. */
export function restoreLevel(world: LiveWorld, saved: SavedWorld, isInReplay = false): void {
  const aside = new Scope();
  try {
    carryOver(world, saved, aside, isInReplay);
  } finally {
    aside.dispose();
  }
}

/** `aside` owns the worlds that are built only to compare with. */
function carryOver(world: LiveWorld, saved: SavedWorld, aside: Scope, isInReplay: boolean): void {
  const { level, prepared, seed, manager } = world;
  const { wiring } = prepared;
  world.warnings.push(...prepared.warnings);
  const isSameMap = hashMap(level) === saved.mapHash;
  if (!isSameMap) {
    const message = `${level.path} has changed since the save. The player's changes were carried over to it.`;
    world.warnings.push({ code: "map-changed", message });
  }

  const { origins } = saved;
  const { players, values } = origins ?? { players: saved.players.length, values: restoreValues(saved) };
  const drawAfresh = (options: { seed?: string; muted?: boolean } = {}) => {
    const fresh = new FreshLevel(prepared, { tickRate: manager.tickRate, seed, players, values, ...options });
    aside.own(fresh.world);
    return fresh;
  };

  if (origins?.hash === hashSources(world, wiring)) {
    fill(world, saved);
    originsOf.set(world, origins);
    if (world.ticks === 0) finishStartsInNextTick(world, origins.entities);
  } else if (!origins && isSameMap) {
    fill(world, saved);
    adoptOrigins(world, saved, drawAfresh({ muted: true }), isInReplay);
    // Version 1 does not tell whether the level's walls have changed.
    if (!isInReplay) freeStuckEntities(world, { wallsOnly: true });
  } else {
    const update = new WorldUpdate(world, saved, { drawAfresh, isSameMap });
    fill(world, update.survivors(), ({ code }) => code !== "removed-component");
    update.apply();
    freeStuckEntities(world);
  }
}

function fill(world: LiveWorld, saved: SavedWorld, isOfNote = (_warning: Warning) => true): void {
  for (const warning of restoreGraph(world.manager, saved.graph).warnings) {
    if (isOfNote(warning)) world.warnings.push(warning);
  }
  restoreWorldState(world, { ...saved, values: restoreValues(saved) });
  world.systems.restore(saved.systems.map(decodeSystem));
  // The saved world drew no random numbers in a `restore`.
  world.random.state = saved.random;
}

/** Gives a world from a save of version 1 the origins that it lacks, while its map is still there to tell them. */
function adoptOrigins(world: LiveWorld, saved: SavedWorld, fresh: FreshLevel, isInReplay: boolean): void {
  const { pairs } = guessPairs(saved, fresh, true);
  const ids = new Map(Array.from(pairs, ([{ id }, old]) => [id, old.id]));
  const joined = isInReplay ? new Set<number>() : addJoiners(world, fresh, ids);
  const { cells } = world.manager[GRAPH];
  const { origins } = fresh;
  const entities = origins.entities.flatMap((origin) => {
    const id = ids.get(origin.id);
    if (id === undefined) return [];
    return { ...origin, id, config: cells.has(id) ? fresh.configOf(origin, ids) : {} };
  });
  originsOf.set(world, { ...origins, entities, wires: fresh.wiresAmong(ids) });
  if (joined.size > 0)
    startOrigins(
      world,
      entities.filter(({ id }) => joined.has(id)),
    );
}

/** Adds the map's entities that were not yet played when the save was written, with their wires. Gives their ids. */
function addJoiners(world: LiveWorld, fresh: FreshLevel, ids: Map<number, number>): Set<number> {
  const graph = world.manager[GRAPH];
  const joined = new Set<number>();
  for (const { id, type, name } of joiningOrigins(fresh)) {
    const cell = graph.build(graph.registry.blueprintOf(type), fresh.families.get(id)![0].config);
    world.roster.name(cell.self, name);
    if (isEntity(cell.self)) restorePlace(cell.self, fresh.drawnPlaces.get(id)!);
    ids.set(id, cell.id);
    joined.add(cell.id);
  }
  for (const wire of fresh.wiresAmong(ids)) {
    const [from, to] = [graph.cells.get(wire.from), graph.cells.get(wire.to)];
    if (from && to && (joined.has(from.id) || joined.has(to.id))) graph.connect({ ...wire, from, to });
  }
  return joined;
}
