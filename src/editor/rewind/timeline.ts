/**
 * The last seconds of a world, to go back into and to run again.
 *
 * A `Timeline` keeps every tick's input and hash, and a keyframe twice a second: a `Moment`, which is a save. To reach a
 * tick, it restores the keyframe before it, and repeats the input from there. What input cannot repeat, such as an edit
 * or a state's teleport, shows as a changed hash between two ticks, and gets a keyframe of its own.
 *
 * A change in the past ends what is known there. The input of the later ticks stays, and going on computes them afresh.
 *
 * `level-rewinder.ts` ties a timeline to the picture and the debugger, `stretch.ts` makes a replay of part of it, and
 * `earlier-run.ts` carries that part over a reload of the page.
 */
import { GRAPH } from "../../components/manager.js";
import { GuffError, messageOf, throwCollected } from "../../core/errors.js";
import type { LiveWorld } from "../../world/live-world.js";
import { hashWorld } from "../../world/replays/hash-world.js";
import type { PlayerInput } from "../../world/world.js";
import { captureMoment, type Moment, restoreMoment } from "./moment.js";

const SECONDS_BETWEEN_KEYFRAMES = 0.5;

export interface TimelineBounds {
  readonly seconds: number;
  /** Of keyframes, counted as JSON. A large or restless world is kept for fewer seconds. */
  readonly bytes: number;
}

export const TIMELINE_BOUNDS: TimelineBounds = { seconds: 30, bytes: 32 * 2 ** 20 };

/** Edits of a level hold whenever they were made. It is called before a rewind, and gives what makes them again after. */
export type KeepEdits = () => () => void;

/** One tick's input, by the players' ids. */
export type TickInput = readonly (readonly [player: number, input: PlayerInput])[];

export interface Keyframe {
  readonly tick: number;
  readonly moment: Moment;
  /** It does not follow from the ticks before it. */
  readonly isChange: boolean;
  readonly bytes: number;
}

interface Step {
  readonly input: TickInput;
  /** After the tick. */
  hash?: string;
}

export class Timeline {
  /** Set while the world goes through what it has been through before. */
  isRepeating = false;
  /** While it is set, ticks take the recorded input. It is called after the last. */
  onRunEnd: (() => void) | undefined;
  /** Called after each tick that was played with new input. */
  onPlayed: ((input: TickInput) => void) | undefined;
  readonly #world: LiveWorld;
  readonly #manager: LiveWorld["manager"];
  readonly #keepEdits: KeepEdits | undefined;
  readonly #bounds: TimelineBounds;
  /** Oldest first. There are none while the world cannot be saved. */
  #keyframes: Keyframe[] = [];
  /** The first leads on from the first keyframe. */
  #steps: Step[] = [];
  #bytes = 0;
  /** Beyond this tick, only the input is known. */
  #knownUntil = 0;
  /** As the timeline last left the world. */
  #hash: string | undefined;
  #isSeeking = false;
  #failure: unknown;

  constructor(world: LiveWorld, keepEdits?: KeepEdits, bounds = TIMELINE_BOUNDS) {
    this.#world = world;
    this.#manager = world.manager;
    this.#keepEdits = keepEdits;
    this.#bounds = bounds;
    world.aroundTick = this.#tick;
    this.#noteChanges();
  }

  get oldest(): number {
    return this.#keyframes[0]?.tick ?? this.#manager.ticks;
  }

  get newest(): number {
    return this.oldest + this.#steps.length;
  }

  get bytes(): number {
    return this.#bytes;
  }

  /** The keyframe that a tick is reached from, and those after it. */
  keyframesFrom(tick: number): Keyframe[] {
    this.#noteChanges();
    if (this.#keyframes.length === 0) {
      throw new GuffError(
        "cannot-rewind",
        `This world cannot be saved, and so not rewound. ${messageOf(this.#failure)}`,
      );
    }
    const index = this.#keyframes.findLastIndex((each) => each.tick <= tick);
    return this.#keyframes.slice(Math.max(0, index));
  }

  /** The input of the tick that follows this one. */
  inputAfter(tick: number): TickInput {
    return this.#steps[tick - this.oldest].input;
  }

  /** Takes the world to a tick. If the game did not repeat itself on the way, it stops short, and gives false. */
  seek(wanted: number): boolean {
    this.#checkIdle();
    const [keyframe] = this.keyframesFrom(Math.min(wanted, this.#knownUntil));
    const tick = Math.min(Math.max(wanted, this.oldest), this.newest);
    this.onRunEnd = undefined;
    const redoEdits = keyframe.moment.prepared === this.#world.prepared ? undefined : this.#keepEdits?.();
    return this.#unheard(() => {
      const isExact = this.#repeat(keyframe, Math.min(tick, this.#knownUntil));
      this.#hash = hashWorld(this.#world);
      redoEdits?.();
      // If that changed the world, the ticks after this one are no longer known.
      this.#noteChanges();
      if (isExact) throwCollected(this.#runUntil(tick));
      return isExact;
    });
  }

  /** Starts afresh at another world's moment, with the input that followed it. */
  replace(moment: Moment, inputs: readonly TickInput[]): void {
    this.#checkIdle();
    this.#unheard(() => this.#asRepeat(() => restoreMoment(this.#world, moment)));
    this.#forgetAll();
    this.#noteChanges();
    if (this.#keyframes.length > 0) this.#steps = inputs.map((input) => ({ input }));
  }

  dispose(): void {
    if (this.#world.aroundTick === this.#tick) this.#world.aroundTick = undefined;
  }

  readonly #tick = (): void => {
    const world = this.#world;
    if (world.manager !== this.#manager || world.ticker.isInsideTick) return world.ticker.tick();
    const now = world.ticks;
    if (this.isRepeating) {
      giveInput(world, this.inputAfter(now));
      return world.ticker.tick();
    }

    this.#noteChanges();
    if (this.#keyframes.length === 0) return world.ticker.tick();
    const isRecorded = (this.#isSeeking || this.onRunEnd !== undefined) && now < this.newest;
    if (isRecorded) giveInput(world, this.inputAfter(now));
    else this.#steps.splice(now - this.oldest, Infinity, { input: takeInput(world) });
    const step = this.#steps[now - this.oldest];
    this.#dropKeyframesFrom(now + 1);
    try {
      world.ticker.tick();
    } finally {
      this.#knownUntil = world.ticks;
      this.#keeping(() => this.#endTick(step));
      if (!isRecorded) this.onPlayed?.(step.input);
      if (world.ticks >= this.newest) this.#endRun();
    }
  };

  #endTick(step: Step): void {
    this.#hash = step.hash = hashWorld(this.#world);
    const sinceKeyframe = this.#manager.ticks - this.#keyframes.at(-1)!.tick;
    if (sinceKeyframe >= SECONDS_BETWEEN_KEYFRAMES * this.#manager.tickRate) this.#addKeyframe(false);
  }

  #endRun(): void {
    const { onRunEnd } = this;
    this.onRunEnd = undefined;
    onRunEnd?.();
  }

  #noteChanges(): void {
    this.#keeping(() => {
      // A wrong value is undone here, and reported by the next tick.
      this.#manager[GRAPH].guard?.check();
      const hash = hashWorld(this.#world);
      if (hash === this.#hash) return;
      this.#addKeyframe(true);
      this.#hash = hash;
    });
  }

  #addKeyframe(isChange: boolean): void {
    const tick = (this.#knownUntil = this.#manager.ticks);
    const moment = captureMoment(this.#world);
    const bytes = JSON.stringify(moment.saved).length;
    this.#dropKeyframesFrom(tick);
    this.#keyframes.push({ tick, moment, isChange, bytes });
    this.#bytes += bytes;

    const firstWanted = tick - this.#bounds.seconds * this.#manager.tickRate;
    while (this.#keyframes.length > 1 && (this.#bytes > this.#bounds.bytes || this.#keyframes[1].tick <= firstWanted)) {
      const dropped = this.#keyframes.shift()!;
      this.#bytes -= dropped.bytes;
      this.#steps.splice(0, this.oldest - dropped.tick);
    }
  }

  #dropKeyframesFrom(tick: number): void {
    while (this.#keyframes.length > 0 && this.#keyframes.at(-1)!.tick >= tick)
      this.#bytes -= this.#keyframes.pop()!.bytes;
  }

  /** A world that cannot be saved must still play. */
  #keeping(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#failure = error;
      this.#forgetAll();
    }
  }

  #forgetAll(): void {
    this.#keyframes = [];
    this.#steps = [];
    this.#bytes = 0;
    this.#hash = undefined;
  }

  #repeat(keyframe: Keyframe, tick: number): boolean {
    return this.#asRepeat(() => {
      restoreMoment(this.#world, keyframe.moment);
      if (tick <= keyframe.tick) return true;
      // The first run has reported its errors.
      this.#runUntil(tick);
      if (hashWorld(this.#world) === this.#steps[tick - this.oldest - 1].hash) return true;
      restoreMoment(this.#world, keyframe.moment);
      return false;
    });
  }

  /** Gives what the ticks threw. It stops where the world asks for another level. */
  #runUntil(tick: number): unknown[] {
    const errors: unknown[] = [];
    for (let left = tick - this.#manager.ticks; left > 0 && !this.#world.campaign.request; left--) {
      try {
        this.#world.tick();
      } catch (error) {
        errors.push(error);
      }
    }
    return errors.slice(0, 1);
  }

  #asRepeat<Result>(work: () => Result): Result {
    this.isRepeating = true;
    try {
      return work();
    } finally {
      this.isRepeating = false;
    }
  }

  /** The ticks on the way make no sound, and reach none of the game's listeners. */
  #unheard<Result>(work: () => Result): Result {
    const { campaign, warnings } = this.#world;
    const warned = warnings.length;
    this.#isSeeking = true;
    try {
      return work();
    } finally {
      this.#isSeeking = false;
      // Systems that start afresh repeat their warnings.
      warnings.length = warned;
      campaign.listenAgain();
    }
  }

  #checkIdle(): void {
    const world = this.#world;
    if (world.manager === this.#manager && !world.campaign.changing && !world.ticker.isInsideTick) return;
    throw new GuffError("cannot-rewind", "The world is in a tick, or has moved on to another level.");
  }
}

function takeInput({ ticker }: LiveWorld): TickInput {
  return Array.from(ticker.inputs, ([{ id }, input]) => [id, input]);
}

/** Gives the players a recorded tick's input, in place of any other. */
export function giveInput({ ticker, players }: LiveWorld, recorded: TickInput): void {
  ticker.inputs.clear();
  for (const [id, input] of recorded) {
    const player = players.find((each) => each.id === id);
    if (player) ticker.inputs.set(player, input);
  }
}
