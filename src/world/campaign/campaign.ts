/**
 * What outlasts a level. A world stays one object from level to level, so whoever holds it needs no code to follow.
 *
 * `world.changeLevel` leaves a request here, and the world rests. `travel.ts`, which only a game that changes levels
 * downloads, loads the next map, puts the present level away as a save would hold it, and rebuilds the world's insides.
 * Players are made anew in each level, and are handed their `kit.ts`. `spawns.ts` says where they stand.
 */
import { checkOptions, quote } from "../../core/checks.js";
import type { Subscription } from "../../core/emitter.js";
import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { ChangeLevelOptions, Entity, World } from "../world.js";

export interface LevelRequest extends ChangeLevelOptions {
  readonly map: string;
}

/** The values of a player's `carry` fields. */
export type Kit = Readonly<Record<string, unknown>>;

/** Loads a level, and gives a function that takes the world there at once. */
export type LoadTravel = (world: World, request: LevelRequest) => Promise<() => void>;

/** How far a campaign has come, as plain data. It is replaced, never edited. */
export interface Progress {
  /** What `world.totalTime` has beyond `world.time`. */
  readonly seconds: number;
  /** The levels that players have left, each as a save holds it. */
  readonly left: readonly Record<string, unknown>[];
  /** The level that they came from, and the name of the spawn that they came to. */
  readonly from?: string;
  readonly spawn?: string;
  /** It takes the place of that spawn. */
  readonly checkpoint?: { readonly position: [number, number, number]; readonly yaw: number };
}

export const NO_PROGRESS: Progress = Object.freeze({ seconds: 0, left: [] });

/** More ticks than a frame catches up on. A loop that runs so many without a pause would never let the level load. */
const MOST_RESTS_IN_A_ROW = 30;

/** A promise that knows whether anyone has asked how it ends. */
class Outcome extends Promise<World> {
  isHeard = false;

  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  // oxlint-disable-next-line unicorn/no-thenable
  override then<A = World, B = never>(
    onDone?: ((world: World) => A | PromiseLike<A>) | null,
    onFailed?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.isHeard = true;
    return super.then(onDone, onFailed);
  }
}

interface Change {
  readonly outcome: Outcome;
  /** Settles with the outcome, but never rejects. */
  readonly over: Promise<unknown>;
  failure?: { error: unknown };
}

export class Campaign {
  progress = NO_PROGRESS;
  /** While there is one, the world rests. Clearing it calls the change off. */
  request: LevelRequest | undefined = undefined;
  /** A state's session sets it, to hold the game while a level loads. */
  onRequest: (() => void) | undefined = undefined;
  /** A host sets it. The players are then the host's to add, each as its client has loaded the level. */
  onArrival: ((kits: ReadonlyMap<Entity, Kit>) => void) | undefined = undefined;
  /** A session with a screen sets it. It gives a small picture of the world, as a data URL. */
  takePicture: (() => Promise<string | undefined>) | undefined = undefined;
  /** While it is set, a new listener belongs to the present level and ends with it. */
  isSettingUp = false;
  readonly #world: World;
  readonly #loadTravel: LoadTravel;
  readonly #listeners = new Map<() => Subscription, Subscription>();
  #change: Change | undefined;
  #failed: Change | undefined;
  #rests = 0;

  constructor(world: World, loadTravel: LoadTravel) {
    this.#world = world;
    this.#loadTravel = loadTravel;
  }

  /** Settles when the change that is under way is over, however it ends. Undefined if there is none. */
  get changing(): Promise<unknown> | undefined {
    return this.#change?.over;
  }

  changeLevel(map: string, options: ChangeLevelOptions): Promise<World> {
    checkOptions(options, ["spawn", "fresh"], "changeLevel");
    const { spawn = "", fresh = false } = options;
    if (typeof map !== "string" || map.trim() === "" || typeof spawn !== "string") {
      const given = `${quote(map)} and ${quote(options.spawn)}`;
      throw new GuffError("bad-argument", `changeLevel takes the names of a map and of any spawn, not ${given}.`);
    }
    if (typeof fresh !== "boolean") {
      throw new GuffError("bad-argument", `changeLevel's fresh must be true or false, not ${quote(fresh)}.`);
    }
    // A client may predict the call. Its server makes the change.
    if (this.#world.isClient) return Promise.resolve(this.#world);
    this.request = { map: map.trim(), ...(spawn.trim() && { spawn: spawn.trim() }), ...(fresh && { fresh: true }) };
    if (this.#change) return this.#change.outcome;

    const outcome = new Outcome((resolve, reject) => void this.#travel().then(resolve, reject));
    const over = Promise.prototype.then.call(outcome, undefined, (error: unknown) => {
      change.failure = { error };
      this.#failed = change;
    });
    const change: Change = (this.#change = { outcome, over });
    this.onRequest?.();
    return outcome;
  }

  async ready(): Promise<World> {
    await this.#change?.outcome;
    this.#throwUnheardFailure();
    return this.#world;
  }

  /** Tells whether the world sits out a tick. A failed change that nobody has waited for is thrown here. */
  rests(): boolean {
    this.#throwUnheardFailure();
    if (!this.request) return false;
    if (this.#rests++ === 0) afterThisTask(() => (this.#rests = 0));
    if (this.#rests <= MOST_RESTS_IN_A_ROW) return true;
    const problem = `The world is changing to "${this.request.map}", which cannot load while this loop keeps ticking.`;
    throw new GuffError("level-loading", `${problem} Put "await world.ready()" after each tick.`);
  }

  /** Runs work whose listeners end with the present level. */
  setUp<Result>(work: () => Result): Result {
    const before = this.isSettingUp;
    this.isSettingUp = true;
    try {
      return work();
    } finally {
      this.isSettingUp = before;
    }
  }

  /** Adds a listener now, and again in each later level. */
  listen(subscribe: () => Subscription): Subscription {
    this.#listeners.set(subscribe, subscribe());
    const dispose = (): void => {
      this.#listeners.get(subscribe)?.dispose();
      this.#listeners.delete(subscribe);
    };
    return { dispose, [Symbol.dispose]: dispose };
  }

  listenAgain(): void {
    for (const subscribe of this.#listeners.keys()) this.#listeners.set(subscribe, subscribe());
  }

  dispose(): void {
    this.request = undefined;
    this.#listeners.clear();
  }

  /** A later request overtakes one that is loading. */
  async #travel(): Promise<World> {
    try {
      // The tick that asked goes on to its end.
      await Promise.resolve();
      for (let count = 0; this.request; count++) {
        const { request } = this;
        if (count >= LIMITS.chainedTransitions) {
          throw new GuffError("level-loop", `Levels changed ${count} times in a row, the last to "${request.map}".`);
        }
        const arrive = await this.#loadTravel(this.#world, request).catch((error: unknown) => {
          if (this.request === request) throw error;
        });
        if (this.request !== request) continue;
        this.request = undefined;
        this.#rests = 0;
        arrive?.();
      }
      return this.#world;
    } finally {
      this.request = this.#change = undefined;
    }
  }

  #throwUnheardFailure(): void {
    const failed = this.#failed;
    this.#failed = undefined;
    if (failed && !failed.outcome.isHeard) throw failed.failure!.error;
  }
}

function afterThisTask(work: () => void): void {
  // Node may go round its loop many times within a timer's least delay.
  const { setImmediate: later = setTimeout } = globalThis as { setImmediate?: (work: () => void) => unknown };
  later(work);
}
