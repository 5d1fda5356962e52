import { Box3 } from "three";
import { GuffError } from "../../core/errors.js";
import { liveWorld } from "../../world/live-world.js";
import type { Move } from "../../world/space/space.js";
import type { Entity, World, WorldTrace } from "../../world/world.js";
import { Encoder } from "../replication/encoder.js";
import { fingerprint } from "../replication/fingerprint.js";
import { History } from "./history.js";
import type { Turn } from "./input-queue.js";

/** A trace that starts within this many metres of the player that it ignores is that player's shot. */
const MUZZLE = 1;

/** One level on a host: its world, made to allow for its players' delays. */
export class HostedLevel {
  readonly world: World;
  readonly encoder: Encoder;
  readonly fingerprint: string;
  readonly #history: History;
  /** The tick that each player saw as it gave its input. */
  readonly #views = new Map<Entity, number>();
  readonly #bounds = new Box3();

  constructor(world: World, snapshotTicks: number) {
    if (world.players.length > 0) {
      throw new GuffError("bad-argument", "A host adds the players itself. Load its world with players: 0.");
    }
    this.world = world;
    this.fingerprint = fingerprint(world);
    this.encoder = new Encoder(world);
    this.#history = new History(world, snapshotTicks);
    liveWorld(world).aroundTrace = (move, trace) => this.#rewindShot(move, trace);
  }

  /** For the next tick. */
  give(player: Entity, turn: Turn): void {
    if (turn === "idle") return;
    if (turn === "wait") {
      liveWorld(this.world).ticker.waiting.add(player);
      return;
    }
    this.world.control(player, turn.input);
    if (turn.viewTick > 0) this.#views.set(player, turn.viewTick);
  }

  tick(): void {
    // A world that rests has no new past.
    if (this.world.nextLevel !== undefined) return this.world.tick();
    try {
      this.world.tick();
    } finally {
      this.#views.clear();
      this.#history.record();
    }
  }

  dispose(): void {
    this.encoder.dispose();
    this.world.dispose();
  }

  /** A trace that goes nowhere asks whether there is room, as for a respawn, and that is a question about now. */
  #rewindShot({ from, to, ignore }: Move, trace: () => WorldTrace): WorldTrace {
    const seen = ignore && this.#views.get(ignore.entity);
    if (!seen || from.equals(to) || ignore.measure(this.#bounds).distanceToPoint(from) > MUZZLE) return trace();
    return this.#history.asSeen(seen, ignore.entity, trace);
  }
}
