import { damaged } from "../../persistence/refusals.js";
import type { Files } from "../../toolkit/files/types.js";
import type { GameParts } from "../game-parts.js";
import { liveWorld } from "../live-world.js";
import { check, readDocument } from "../saves/document.js";
import type { PlayerInput, World, WorldOptions } from "../world.js";
import { canHash, readFields, type RecordedFields } from "./hash-fields.js";
import { HASH_VERSION, hashMoves, hashWorldAs } from "./hash-world.js";
import { type InputEntry, readInputLog } from "./input-log.js";
import { type Join, playJoin, readJoins } from "./joins.js";
import { followChange, type LevelStart, readStart, startLevel } from "./level-start.js";
import { partsOfVersion1, Version1Hashes } from "./version-1.js";

/** For `playReplay`. */
export type ReplayOptions = Pick<WorldOptions, "entities" | "levelKinds" | "signal">;

/** How far a replay ran, and whether it matched its recording. */
export interface ReplayResult {
  /** How many were played, in all levels. */
  readonly ticks: number;
  /** The first tick that did not end as recorded, counted from 1 through all levels. Playing stops there. */
  readonly firstDifference: number | undefined;
  /** The last world, as playing left it. */
  readonly world: World;
}

interface Level {
  /** Its path in the file. */
  readonly place: string;
  readonly start: LevelStart;
  readonly inputs: ReadonlyMap<number, InputEntry[]>;
  readonly joins: ReadonlyMap<number, Join[]>;
  /** The ticks that players sat out, each as "tick,player". */
  readonly waits: ReadonlySet<string>;
  readonly hashes: readonly string[];
  /** What the hashes cover, and a check that needs none of that. Version 1 has neither. */
  readonly checks?: { version: number; fields: Map<string, RecordedFields>; moves: readonly string[] };
}

export async function runReplay(
  files: Files,
  replay: Uint8Array | ArrayBuffer,
  parts: GameParts,
  { entities, signal }: ReplayOptions,
): Promise<ReplayResult> {
  const document = await readDocument("replay", replay);
  let world: World | undefined;
  let ticks = 0;
  const hashVersion = document.version === 1 ? undefined : check.count(document.hashVersion, "hashVersion");
  const levels = check.list(document.levels, "levels");
  for (const level of levels.map((each, index) => readLevel(each, `levels[${index}]`, hashVersion))) {
    if ("change" in level.start) {
      if (!world) throw damaged(level.place, "a replay cannot begin with a change of level.");
      await followChange(world, level.start.change);
    } else {
      world?.dispose();
      const asRecorded = document.version === 1 ? partsOfVersion1(parts) : parts;
      world = await startLevel(files, level.start, level.place, asRecorded, { signal });
    }
    const matched = playLevel(world, level, entities);
    ticks += matched;
    if (matched < level.hashes.length) return { ticks: ticks + 1, firstDifference: ticks + 1, world };
  }
  if (!world) throw damaged("levels", "there are none.");
  return { ticks, firstDifference: undefined, world };
}

/** Gives how many ticks matched. A handler that throws ends the replay, so nobody else can dispose its world. */
function playLevel(world: World, level: Level, entities: ReplayOptions["entities"]): number {
  try {
    return countMatchingTicks(world, level, comparerOf(world, level, entities));
  } catch (error) {
    world.dispose();
    throw error;
  }
}

function readLevel(value: unknown, place: string, version: number | undefined): Level {
  const level = check.record(value, place);
  const texts = (key: string) =>
    check.list(level[key], `${place}.${key}`).map((text) => check.text(text, `${place}.${key}`));
  return {
    place,
    start: readStart(level, place),
    inputs: readInputLog(level.inputs, `${place}.inputs`),
    joins: readJoins(level.joins ?? [], `${place}.joins`),
    waits: new Set(
      check.list(level.waits ?? [], `${place}.waits`).map((wait) => check.list(wait, `${place}.waits`).join()),
    ),
    hashes: texts("hashes"),
    ...(version !== undefined && {
      checks: { version, fields: readFields(level.fields, `${place}.fields`), moves: texts("moves") },
    }),
  };
}

/** Gives a function that tells whether the world is as the recorded one was after a tick. */
function comparerOf(world: World, { hashes, checks }: Level, entities: ReplayOptions["entities"] = []) {
  if (!checks) {
    const old = new Version1Hashes(
      world,
      entities.map(({ name }) => name),
    );
    return (tick: number) => old.matches(hashes[tick]);
  }
  if (checks.version <= HASH_VERSION && canHash(world, checks.fields)) {
    return (tick: number) => hashWorldAs(world, checks) === hashes[tick];
  }
  return (tick: number) => hashMoves(world) === checks.moves[tick];
}

function countMatchingTicks(
  world: World,
  { inputs, joins, waits, hashes }: Level,
  matches: (tick: number) => boolean,
): number {
  const held = new Map<number, Partial<PlayerInput>>();
  const playJoins = (tick: number, late?: true): void => {
    for (const join of joins.get(tick) ?? []) if (join.late === late) playJoin(world, join);
  };
  // The recording says which changes of level took place.
  const { campaign, ticker } = liveWorld(world);
  campaign.request = undefined;
  for (const tick of hashes.keys()) {
    playJoins(tick);
    for (const [, id, change] of inputs.get(tick) ?? []) held.set(id, { ...held.get(id), ...change });
    for (const player of world.players) {
      world.control(player, held.get(player.id) ?? {});
      if (waits.has(`${tick},${player.id}`)) ticker.waiting.add(player);
    }
    world.tick();
    campaign.request = undefined;
    playJoins(tick, true);
    if (!matches(tick)) return tick;
  }
  playJoins(hashes.length);
  return hashes.length;
}
