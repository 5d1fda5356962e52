import { Box3 } from "three";
import type { Handler } from "../../components/definition.js";
import { GRAPH } from "../../components/manager.js";
import { GuffError } from "../../core/errors.js";
import type { Entity } from "../../world/entity.js";
import type { World } from "../../world/world.js";
import { Encoder } from "../replication/encoder.js";
import { fingerprint } from "../replication/fingerprint.js";
import { History } from "./history.js";
import type { Turn } from "./input-queue.js";

/** A ray that starts within this many metres of the player that it ignores is that player's shot. */
const MUZZLE = 1;

/** One level on a host: its world, made to allow for its players' delays. */
export class Stage {
  readonly world: World;
  readonly encoder: Encoder;
  readonly fingerprint: string;
  readonly #history: History;
  /** Players that sit out the next tick. */
  readonly #waiting = new Set<unknown>();
  /** The tick that each player saw as it gave its input. */
  readonly #views = new Map<Entity, number>();
  readonly #bounds = new Box3();

  constructor(world: World) {
    if (world.players.length > 0) {
      throw new GuffError("bad-argument", "A host adds the players itself. Load its world with players: 0.");
    }
    this.world = world;
    this.fingerprint = fingerprint(world);
    this.encoder = new Encoder(world);
    this.#history = new History(world);
    this.#letPlayersWait();
    this.#rewindShots();
  }

  /** For the next tick. */
  give(player: Entity, turn: Turn): void {
    if (turn === "idle") return;
    if (turn === "wait") {
      this.#waiting.add(player);
      return;
    }
    this.world.control(player, turn.input);
    if (turn.viewTick > 0) this.#views.set(player, turn.viewTick);
  }

  tick(): void {
    try {
      this.world.tick();
    } finally {
      this.#waiting.clear();
      this.#views.clear();
      this.#history.record();
    }
  }

  dispose(): void {
    this.encoder.dispose();
    this.world.dispose();
  }

  /** A blueprint is one world's own, and players take their handler from it as they are added. */
  #letPlayersWait(): void {
    const blueprint = this.world.manager[GRAPH].registry.blueprintOf("player");
    const play = blueprint.tick;
    if (!play) return;
    const tick: Handler = (self, step) => (this.#waiting.has(self) ? undefined : play(self, step));
    Object.assign(blueprint, { tick });
  }

  #rewindShots(): void {
    const { world } = this;
    const traceNow = world.traceRay.bind(world);
    world.traceRay = (from, to, options) => {
      const shooter = options?.ignore;
      const seen = shooter && this.#views.get(shooter);
      if (!seen || shooter.bounds(this.#bounds).distanceToPoint(from) > MUZZLE) return traceNow(from, to, options);
      // Either end may be a target's own position, which is about to move.
      const [start, end] = [from.clone(), to.clone()];
      return this.#history.asOf(seen, shooter, () => traceNow(start, end, options));
    };
  }
}
