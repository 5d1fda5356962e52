import { checkOptions } from "../../core/checks.js";
import { damaged } from "../../persistence/refusals.js";
import type { Files } from "../../toolkit/files/types.js";
import { WORLD_OPTIONS } from "../load-world.js";
import { check, readDocument } from "../saves/document.js";
import type { PlayerInput, World, WorldOptions } from "../world.js";
import { hashWorld } from "./hash-world.js";
import { type InputEntry, readInputLog } from "./input-log.js";
import { type LevelStart, readStart, startLevel } from "./level-start.js";

export type ReplayOptions = Pick<WorldOptions, "entities" | "signal">;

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
  readonly start: LevelStart;
  readonly inputs: ReadonlyMap<number, InputEntry[]>;
  readonly hashes: readonly string[];
}

/** Runs a recording with no screen, as fast as it can, and compares the hash after every tick. */
export async function playReplay(
  files: Files,
  replay: Uint8Array | ArrayBuffer,
  options: ReplayOptions = {},
): Promise<ReplayResult> {
  checkOptions(options, WORLD_OPTIONS, "playReplay");
  const { entities, signal } = options;
  const { levels } = await readDocument("replay", replay);
  let world: World | undefined;
  let ticks = 0;
  for (const level of check.list(levels, "levels").map(readLevel)) {
    world?.dispose();
    world = await startLevel(files, level.start, { entities, signal });
    const matched = countMatchingTicks(world, level);
    ticks += matched;
    if (matched < level.hashes.length) return { ticks: ticks + 1, firstDifference: ticks + 1, world };
  }
  if (!world) throw damaged("levels", "there are none.");
  return { ticks, firstDifference: undefined, world };
}

function readLevel(value: unknown, index: number): Level {
  const place = `levels[${index}]`;
  const level = check.record(value, place);
  return {
    start: readStart(level, place),
    inputs: readInputLog(level.inputs, `${place}.inputs`),
    hashes: check.list(level.hashes, `${place}.hashes`).map((hash) => check.text(hash, `${place}.hashes`)),
  };
}

function countMatchingTicks(world: World, { inputs, hashes }: Level): number {
  const held = new Map<number, Partial<PlayerInput>>();
  for (const [tick, hash] of hashes.entries()) {
    for (const [, id, change] of inputs.get(tick) ?? []) held.set(id, { ...held.get(id), ...change });
    for (const player of world.players) world.control(player, held.get(player.id) ?? {});
    world.tick();
    if (hashWorld(world) !== hash) return tick;
  }
  return hashes.length;
}
