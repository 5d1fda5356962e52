// Takes a world from one level to another. See `campaign.ts`.
import type { Component, Connection } from "../../components/component.js";
import { GRAPH } from "../../components/manager.js";
import { GuffError } from "../../core/errors.js";
import { describeChoices } from "../../core/suggest.js";
import type { Level } from "../../level/level.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import { fillWorld, prepareLevel } from "../build-world.js";
import { type LiveWorld, liveWorld } from "../live-world.js";
import { findPlaces } from "../map/map-place.js";
import { captureStart, originsOf, startOrigins } from "../map/origins.js";
import { drawMap } from "../map/populate.js";
import type { PreparedLevel } from "../prepared-level.js";
import { captureValues } from "../saves/plain-values.js";
import { restoreLevel } from "../saves/restore-world.js";
import { captureLevel, readSavedWorld } from "../saves/saved-world.js";
import { replaceValues } from "../world-state.js";
import type { World } from "../world.js";
import type { Kit, LevelRequest, Progress } from "./campaign.js";
import { captureKit, giveKit } from "./kit.js";

/** Loads a level, and gives a function that takes the world there. If that throws, the world is as it was. */
export async function loadTravel(world: World, request: LevelRequest): Promise<() => void> {
  const live = liveWorld(world);
  const { files, parts } = live.prepared;
  const prepared = await prepareLevel(files, request.map, parts);
  if (request.spawn !== undefined) checkSpawn(prepared.level, request.spawn);
  return () => travel(live, prepared, request);
}

function checkSpawn(level: Level, spawn: string): void {
  if (findPlaces(level, spawn).length > 0) return;
  const names = level.entities.flatMap(({ targetname }) => targetname?.trim() ?? []);
  const advice = describeChoices(
    spawn,
    names.filter((name) => findPlaces(level, name).length > 0),
  );
  throw new GuffError("unknown-spawn", `${level.path} has no point with the targetname "${spawn}". ${advice}`);
}

function travel(world: LiveWorld, prepared: PreparedLevel, { spawn, fresh = false }: LevelRequest): void {
  const { campaign, totalTime } = world;
  const from = world.level.path;
  world.ticker.checkBeforeSave();
  const kits = new Map(world.players.map((player) => [player, captureKit(player)]));
  const arriving = campaign.onArrival ? [] : [...kits.values()];

  // The values go with the players, so a level that is left needs none.
  const { shared: _, ...leaving } = captureLevel(world);
  const known = [...campaign.progress.left, { ...leaving, values: {} }] as Progress["left"];
  const visited = known.find(({ map }) => normalizePath(map as string) === normalizePath(prepared.level.path));
  const progress = {
    seconds: totalTime,
    left: known.filter((each) => each !== visited),
    from,
    ...(spawn && { spawn }),
  };

  const before = { progress: campaign.progress, origins: originsOf.get(world), values: structuredClone(world.values) };
  try {
    world.enterLevel(prepared, () =>
      fillWorld(world, () => {
        if (visited && !fresh) comeBack(world, visited, progress, arriving);
        else startLevel(world, progress, arriving);
      }),
    );
  } catch (error) {
    campaign.progress = before.progress;
    if (before.origins) originsOf.set(world, before.origins);
    replaceValues(world, before.values);
    world.ticker.watchValues(world.values);
    throw error;
  }
  campaign.onArrival?.(kits);
  world.events.notify("level", { from, spawn, fresh });
}

function startLevel(world: LiveWorld, progress: Progress, kits: readonly Kit[]): void {
  const { campaign, prepared } = world;
  campaign.progress = { ...progress, spawn: undefined };
  const origins = drawMap(world, { players: kits.length, wiring: prepared.wiring });
  originsOf.set(world, origins);

  // The map did not make a kit, nor choose the spawn, so an update of the map must leave both alone.
  const graph = world.manager[GRAPH];
  const asDrawn = new Map(world.players.map((player) => [player.id, captureStart(world, graph.cellOf(player))]));
  campaign.progress = progress;
  for (const [index, player] of world.players.entries()) {
    if (progress.spawn !== undefined) world.respawn(player);
    giveKit(player, kits[index]);
  }
  startOrigins(world, origins.entities);
  for (const origin of origins.entities) if (asDrawn.has(origin.id)) origin.starts = [asDrawn.get(origin.id)!];
  world.warnings.push(...prepared.warnings);
}

function comeBack(world: LiveWorld, left: Record<string, unknown>, progress: Progress, kits: readonly Kit[]): void {
  const { campaign, manager } = world;
  const saved = readSavedWorld({ ...structuredClone(left), ...captureValues(world.values) }, "campaign.left.");
  campaign.progress = { ...progress, seconds: progress.seconds - saved.graph.ticks / manager.tickRate };
  restoreLevel(world, saved);

  const departed: readonly Component[] = world.players;
  const wires = manager.connections.filter(({ from, to }) => departed.includes(from) || departed.includes(to));
  for (const player of departed) world.remove(player);
  const successors = new Map<Component, Component>();
  for (const [index, kit] of kits.entries()) {
    const player = world.addPlayer();
    giveKit(player, kit);
    successors.set(departed[index], player);
  }
  for (const wire of wires) reconnect(world, wire, successors);
}

/** A wiring file may wire the player. */
function reconnect(world: World, wire: Connection, successors: ReadonlyMap<Component, Component>): void {
  const graph = world.manager[GRAPH];
  const [from, to] = [wire.from, wire.to].map((end) => graph.cellOf(successors.get(end) ?? end));
  if (!from.removed && !to.removed) graph.connect({ ...wire, from, to });
}
