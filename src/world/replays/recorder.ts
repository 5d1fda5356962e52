import "../../core/dispose-symbol.js";
import { GRAPH } from "../../components/manager.js";
import { GuffError } from "../../core/errors.js";
import { liveWorld } from "../live-world.js";
import { IDLE } from "../player-input.js";
import { writeDocument } from "../saves/document.js";
import type { Entity, PlayerInput, World } from "../world.js";
import { hashWorld } from "./hash-world.js";
import { changeOf, type InputEntry } from "./input-log.js";
import { describeStart, type LevelStart } from "./level-start.js";

type RecordedLevel = LevelStart & { inputs: InputEntry[]; hashes: string[] };

/** Records how each level began, every player's input, and the world's hash after each tick. */
export class Recorder {
  readonly #levels: RecordedLevel[] = [];
  #following: { world: World; listening: { dispose(): void } } | undefined;

  /** Records this world from its next tick on, in place of the one before. */
  follow(world: World): void {
    if (liveWorld(world) === this.#following?.world) return;
    if (world.manager[GRAPH].messenger.dispatcher.busy) {
      throw new GuffError("bad-argument", "A recording begins between ticks, not inside a handler.");
    }
    const level: RecordedLevel = { ...describeStart(world), inputs: [], hashes: [] };
    const latest = new Map<Entity, PlayerInput>(world.players.map((player) => [player, IDLE]));
    this.dispose();
    this.#levels.push(level);
    this.#following = { world, listening: world.on("tick", () => recordTick(world, level, latest)) };
  }

  /** All that has been recorded so far, for `playReplay`. Recording goes on. */
  bytes(): Uint8Array<ArrayBuffer> {
    if (this.#levels.length === 0)
      throw new GuffError("bad-argument", "Nothing is recorded: call follow(world) first.");
    return writeDocument("replay", { levels: this.#levels });
  }

  /** Stops recording, and keeps what it has. */
  dispose(): void {
    this.#following?.listening.dispose();
    this.#following = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

function recordTick(world: World, level: RecordedLevel, latest: Map<Entity, PlayerInput>): void {
  const hash = hashWorld(world);
  for (const player of world.players) if (!latest.has(player)) latest.set(player, IDLE);
  // One who was removed in this tick has acted in it too.
  for (const [player, before] of latest) {
    const change = changeOf(before, player.input);
    if (Object.keys(change).length > 0) level.inputs.push([level.hashes.length, player.id, change]);
    if (player.removed) latest.delete(player);
    else latest.set(player, player.input);
  }
  level.hashes.push(hash);
}
