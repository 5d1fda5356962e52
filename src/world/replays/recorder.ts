import "../../core/dispose-symbol.js";
import { GRAPH } from "../../components/manager.js";
import { GuffError } from "../../core/errors.js";
import { setOwn } from "../../core/records.js";
import { liveWorld } from "../live-world.js";
import { IDLE } from "../player-input.js";
import { writeDocument } from "../saves/document.js";
import type { Entity, PlayerInput, World } from "../world.js";
import { type RecordedFields, recordFields } from "./hash-fields.js";
import { HASH_VERSION, hashMoves, hashWorld } from "./hash-world.js";
import { changeOf, type InputEntry } from "./input-log.js";
import { type Join, recordJoins } from "./joins.js";
import { describeStart, type LevelStart } from "./level-start.js";

type RecordedLevel = LevelStart & {
  inputs: InputEntry[];
  joins: Join[];
  /** On a host, each tick that a player sat out, since their input was late. */
  waits?: [tick: number, player: number][];
  fields: Record<string, RecordedFields>;
  hashes: string[];
  moves: string[];
};

/** Records how each level began, who joined and left, every player's input, and the world's hash after each tick. */
export class Recorder {
  readonly #levels: RecordedLevel[] = [];
  #following: { world: World; stop(): void } | undefined;

  /** Records this world from its next tick on, through all its levels, in place of the one before. */
  follow(world: World): void {
    if (liveWorld(world) === this.#following?.world) return;
    if (world.manager[GRAPH].messenger.dispatcher.busy) {
      throw new GuffError("bad-argument", "A recording begins between ticks, not inside a handler.");
    }
    this.#record(world, describeStart(world));
  }

  #record(world: World, start: LevelStart): void {
    const level: RecordedLevel = { ...start, inputs: [], joins: [], fields: {}, hashes: [], moves: [] };
    const latest = new Map<Entity, PlayerInput>(world.players.map((player) => [player, IDLE]));
    this.dispose();
    this.#levels.push(level);
    const stopJoins = recordJoins(world, level.joins, () => level.hashes.length);
    const listening = [
      world.on("spawn", (entity) => {
        if (world.players.includes(entity)) latest.set(entity, IDLE);
      }),
      world.on("tick", () => recordTick(world, level, latest)),
      world.on("level", ({ spawn, fresh }) => {
        const change = { map: world.level.path, players: world.players.length };
        this.#record(world, { change: { ...change, ...(spawn && { spawn }), ...(fresh && { fresh }) } });
      }),
    ];
    const stop = (): void => {
      stopJoins();
      for (const each of listening) each.dispose();
    };
    this.#following = { world, stop };
  }

  /** All that has been recorded so far, for `playReplay`. Recording goes on. */
  bytes(): Uint8Array<ArrayBuffer> {
    if (this.#levels.length === 0)
      throw new GuffError("bad-argument", "Nothing is recorded: call follow(world) first.");
    return writeDocument("replay", { hashVersion: HASH_VERSION, levels: this.#levels });
  }

  /** Stops recording, and keeps what it has. */
  dispose(): void {
    this.#following?.stop();
    this.#following = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

function recordTick(world: World, level: RecordedLevel, latest: Map<Entity, PlayerInput>): void {
  const hash = hashWorld(world);
  for (const { blueprint } of world.manager[GRAPH].cells.values()) {
    if (!Object.hasOwn(level.fields, blueprint.name)) setOwn(level.fields, blueprint.name, recordFields(blueprint));
  }
  // One who was removed in this tick has acted in it too.
  for (const [player, before] of latest) {
    const change = changeOf(before, player.input);
    if (Object.keys(change).length > 0) level.inputs.push([level.hashes.length, player.id, change]);
    if (player.removed) latest.delete(player);
    else latest.set(player, player.input);
  }
  for (const { id } of liveWorld(world).ticker.waiting) (level.waits ??= []).push([level.hashes.length, id]);
  level.hashes.push(hash);
  level.moves.push(hashMoves(world));
}
