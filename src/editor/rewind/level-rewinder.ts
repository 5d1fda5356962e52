import { normalizePath } from "../../toolkit/files/paths.js";
import { type LiveWorld, liveWorld } from "../../world/live-world.js";
import type { Entity, PlayerInput, World } from "../../world/world.js";
import type { Rewinder } from "../debugger/options.js";
import type { SavedReplay } from "../session.js";
import type { EarlierRunSlot } from "./earlier-run.js";
import { adoptMoment } from "./moment.js";
import { continueAside, exportReplay, saveOf } from "./stretch.js";
import { type KeepEdits, Timeline, TIMELINE_BOUNDS, type TimelineBounds } from "./timeline.js";

/** How far back a stretch begins, if the scrubber does not say. */
const STRETCH_SECONDS = 10;

/** How the world has moved, for its picture to follow. */
export interface Jump {
  readonly seconds: number;
  /** Those that have come, gone or changed state. */
  readonly entities: readonly Entity[];
}

export interface RewinderParts {
  readonly world: World;
  readonly keepEdits?: KeepEdits;
  readonly earlierRun?: EarlierRunSlot;
  readonly onJump?: (jump: Jump) => void;
  readonly bounds?: TimelineBounds;
}

/** Rewinds one level for the debugger, and knows which stretch "the last seconds" are. */
export class LevelRewinder implements Rewinder {
  readonly secondsKept: number;
  readonly #world: LiveWorld;
  readonly #parts: RewinderParts;
  readonly #timeline: Timeline;
  /** Where the stretch that was last run again began, until play goes on. */
  #lastStart: number | undefined;
  #disposed = false;

  constructor(parts: RewinderParts) {
    const { world, keepEdits, bounds = TIMELINE_BOUNDS, earlierRun } = parts;
    this.secondsKept = bounds.seconds;
    this.#world = liveWorld(world);
    this.#parts = parts;
    this.#timeline = new Timeline(this.#world, keepEdits, bounds);
    this.#timeline.onPlayed = (inputs) => {
      this.#lastStart = undefined;
      // A page that has only stood there, between two saves of the code, has nothing better to run again.
      if (inputs.some(([, input]) => isActive(input))) earlierRun?.clear();
    };
  }

  get oldest(): number {
    return this.#timeline.oldest;
  }

  get newest(): number {
    return this.#timeline.newest;
  }

  get isRepeating(): boolean {
    return this.#timeline.isRepeating;
  }

  get isRunningAgain(): boolean {
    return this.#timeline.onRunEnd !== undefined;
  }

  get hasEarlierRun(): boolean {
    return this.#parts.earlierRun?.isFull ?? false;
  }

  get isAwaited(): boolean {
    return this.#parts.earlierRun?.isAwaited ?? false;
  }

  seek(tick: number): string | undefined {
    this.#parts.earlierRun?.clear();
    if (this.#jump(() => this.#timeline.seek(tick))) return undefined;
    const cause = "The game did not repeat itself: something other than its input changes the world during a tick.";
    return `This is tick ${this.#world.ticks}, the last before ${tick} that was saved whole. ${cause}`;
  }

  async runAgain(onEnd: () => void): Promise<void> {
    if (!this.hasEarlierRun) this.seek(this.#start);
    else if (!(await this.#bringBack(this.#parts.earlierRun!))) return;
    this.#lastStart = this.#world.ticks;
    if (this.#world.ticks < this.newest) this.#timeline.onRunEnd = onEnd;
  }

  exportReplay(): Promise<SavedReplay> {
    return exportReplay(this.#world, this.#timeline, this.#start);
  }

  /** Leaves the stretch for the next page, unless an earlier page's still waits to be run. */
  handOver(): void {
    const { earlierRun } = this.#parts;
    if (!earlierRun || earlierRun.isFull || this.oldest === this.newest) return;
    const [{ tick, moment }] = this.#timeline.keyframesFrom(this.#start);
    const inputs = Array.from({ length: this.newest - tick }, (_, index) => this.#timeline.inputAfter(tick + index));
    earlierRun.write({ save: saveOf(moment), inputs });
  }

  dispose(): void {
    this.#disposed = true;
    this.#timeline.dispose();
  }

  get #start(): number {
    const { ticks, manager } = this.#world;
    if (ticks < this.newest && !this.isRunningAgain) return ticks;
    return Math.max(this.oldest, this.#lastStart ?? this.newest - Math.round(STRETCH_SECONDS * manager.tickRate));
  }

  /** Gives false if the stretch is another level's, whose own rewinder takes over. */
  async #bringBack(slot: EarlierRunSlot): Promise<boolean> {
    const world = this.#world;
    slot.isAwaited = false;
    const { save, inputs } = await slot.read();
    if (this.#disposed) return false;
    if (normalizePath(save.map as string) !== normalizePath(world.level.path)) {
      slot.isAwaited = true;
      await world.changeLevel(save.map as string).catch((error: unknown) => {
        slot.clear();
        throw error;
      });
      return false;
    }
    using earlier = continueAside(world.prepared, save);
    // Later levels draw their random numbers from the seed.
    Object.assign(world, { seed: earlier.seed });
    this.#jump(() => this.#timeline.replace(adoptMoment(world, earlier), inputs));
    slot.clear();
    return true;
  }

  #jump<Result>(move: () => Result): Result {
    const world = this.#world;
    const { time } = world;
    const states = new Map(world.all().map((entity) => [entity, entity.state]));
    try {
      return move();
    } finally {
      const gone = [...states.keys()].filter(({ removed }) => removed);
      const changed = world.all().filter((entity) => states.get(entity) !== entity.state);
      this.#parts.onJump?.({ seconds: world.time - time, entities: [...gone, ...changed] });
    }
  }
}

function isActive({ moveX, moveY, turnYaw, turnPitch, down, pressed }: PlayerInput): boolean {
  return Boolean(moveX || moveY || turnYaw || turnPitch || down.length || pressed.length);
}
