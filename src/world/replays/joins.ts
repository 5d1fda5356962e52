import { GRAPH } from "../../components/manager.js";
import type { SavedRecord } from "../../components/saved-graph.js";
import { readValue } from "../../components/types/values.js";
import { getOwn } from "../../core/records.js";
import { damaged } from "../../persistence/refusals.js";
import { isEntity } from "../entity-handle.js";
import { captureConfig, captureStart } from "../map/origins.js";
import { capturePlace, type PlaceState, restorePlace } from "../place-state.js";
import { check } from "../saves/document.js";
import { readPlace } from "../saves/saved-world.js";
import type { Entity, World } from "../world.js";

/** A player who came or went by a call from outside the simulation, which no input would repeat. */
export interface Join {
  /** Counted from 0 in its level. It comes before this tick, or with `late`, after the tick's handlers. */
  readonly tick: number;
  readonly late?: true;
  readonly player: number;
  /** "setUp" is a newcomer before their first tick: the game may have teleported them, or put a name in their data. */
  readonly action: "join" | "leave" | "setUp";
  readonly place?: PlaceState;
  readonly config?: SavedRecord;
  readonly data?: SavedRecord;
}

/** Adds to `joins` as players come and go, until the result is called. */
export function recordJoins(world: World, joins: Join[], countTicks: () => number): () => void {
  const graph = world.manager[GRAPH];
  const firstTick = world.ticks;
  const players = new Set(world.players);
  const newcomers = new Set<Entity>();
  let observing: { dispose(): void } | undefined;

  const isInTick = () => world.ticks - firstTick > countTicks();
  function note({ id }: Entity, action: Join["action"], more?: object): void {
    joins.push({ tick: countTicks(), ...(isInTick() && { late: true }), player: id, action, ...more });
  }
  function describe(player: Entity) {
    const cell = graph.cellOf(player);
    return { place: capturePlace(player), config: captureConfig(cell), data: captureStart(world, cell).data };
  }
  function beforeTick(): void {
    for (const player of newcomers) if (!player.removed) note(player, "setUp", describe(player));
    newcomers.clear();
    observing?.dispose();
    observing = undefined;
  }

  const spawning = world.on("spawn", (entity) => {
    if (!world.players.includes(entity)) return;
    players.add(entity);
    note(entity, "join");
    newcomers.add(entity);
    observing ??= world.manager.observe({ beforeTick });
  });
  const removing = world.on("remove", (entity) => {
    const isByHandler = isInTick() && graph.messenger.dispatcher.busy;
    if (players.delete(entity) && !isByHandler) note(entity, "leave");
  });
  return () => {
    for (const each of [spawning, removing, observing]) each?.dispose();
  };
}

/** Does nothing where a handler of the replayed world has already done the same. */
export function playJoin(world: World, { player: id, action, place, config = {}, data = {} }: Join): void {
  const graph = world.manager[GRAPH];
  const player = world.manager.get(id);
  if (action === "join" && id >= graph.nextId) world.addPlayer();
  if (!isEntity(player)) return;
  if (action === "leave") world.remove(player);
  if (action !== "setUp") return;

  const { blueprint, self } = graph.cellOf(player);
  const reading = { ref: (target: unknown) => world.manager.get(target as number) ?? null, ignoresRanges: true };
  const read = (fields: typeof blueprint.config.fields, values: SavedRecord) =>
    Object.entries(values).flatMap(([key, value]) => {
      const type = getOwn(fields, key);
      return type ? [[key, readValue(type, value, key, { ...reading, fillsGaps: true })] as const] : [];
    });
  if (place) restorePlace(player, place);
  world.manager.reconfigure(player, Object.fromEntries(read(blueprint.config.fields, config)));
  for (const [key, value] of read(blueprint.data.type.fields, data)) self.data[key] = value;
}

/** Gives a level's joins by their tick. */
export function readJoins(value: unknown, place: string): Map<number, Join[]> {
  const byTick = new Map<number, Join[]>();
  for (const [index, item] of check.list(value, place).entries()) {
    const at = `${place}[${index}]`;
    const record = check.record(item, at);
    const { action } = record;
    if (action !== "join" && action !== "leave" && action !== "setUp") {
      throw damaged(`${at}.action`, 'expected "join", "leave" or "setUp".');
    }
    const tick = check.count(record.tick, `${at}.tick`);
    if (!byTick.has(tick)) byTick.set(tick, []);
    byTick.get(tick)!.push({
      tick,
      ...(check.flag(record.late ?? false, `${at}.late`) && { late: true }),
      player: check.count(record.player, `${at}.player`),
      action,
      ...(action === "setUp" && {
        place: readPlace(record.place, `${at}.place`),
        config: check.record(record.config, `${at}.config`) as SavedRecord,
        data: check.record(record.data, `${at}.data`) as SavedRecord,
      }),
    });
  }
  return byTick;
}
