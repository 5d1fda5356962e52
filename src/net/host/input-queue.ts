import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { PlayerInput } from "../../world/world.js";
import type { InputPacket } from "../protocol.js";
import { Allowance } from "./allowance.js";

// All in seconds.
/** The first input waits this long, so that later ones may be late. */
const CUSHION = 0.07;
/** The longest that a player stands frozen for want of input. */
const LONGEST_WAIT = 0.5;
/** The queue's shortest length in this time is what it has to spare. */
const WINDOW = 2;
/** With more than this to spare, the delay is worse than the correction that ends it. */
const MOST_SPARE = 0.2;
const LONGEST_QUEUE = 0.75;

/**
 * What a player does in a tick: an input; "wait", where its next is late, so that it moves just as its client predicted;
 * or "idle", where it has waited too long, so that nobody can hang in the air by keeping silent.
 */
export type Turn = InputPacket | "wait" | "idle";

/** One client's inputs. However fast they come, one is played in a tick. */
export class InputQueue {
  /** The last that was played. */
  ack = 0;
  readonly #waiting: InputPacket[] = [];
  readonly #tickRate: number;
  readonly #patience: Allowance;
  #newest = 0;
  #cushionLeft: number;
  #windowLeft: number;
  #shortest = Infinity;
  /** Inputs to pass over when that changes nothing. */
  #spare = 0;

  constructor(tickRate: number) {
    this.#tickRate = tickRate;
    this.#patience = new Allowance({ perTick: 1, burst: this.#ticks(LONGEST_WAIT) });
    this.#cushionLeft = this.#ticks(CUSHION);
    this.#windowLeft = this.#ticks(WINDOW);
  }

  get length(): number {
    return this.#waiting.length;
  }

  push(packet: InputPacket): void {
    if (packet.sequence <= this.#newest) {
      throw new GuffError("bad-packet", `Input ${packet.sequence} came after input ${this.#newest}.`);
    }
    this.#newest = packet.sequence;
    this.#waiting.push(packet);
    this.#shortenTo(this.#ticks(LONGEST_QUEUE));
  }

  /** `isAtRest` says that a tick without input would leave the player as it is. */
  next(isAtRest: boolean): Turn {
    const waiting = this.#waiting;
    if (this.ack > 0) this.#trim(isAtRest);
    const isCushioning = waiting.length > 0 && this.#cushionLeft > 0;
    if (isCushioning) this.#cushionLeft--;
    if (isCushioning || waiting.length === 0) return this.#patience.spend() ? "wait" : "idle";

    const packet = waiting.shift()!;
    this.ack = packet.sequence;
    this.#patience.tick();
    return packet;
  }

  /** Gives back the delay that a stall, or a client's fast clock, has left behind. */
  #trim(isAtRest: boolean): void {
    const waiting = this.#waiting;
    this.#shortest = Math.min(this.#shortest, waiting.length);
    if (--this.#windowLeft === 0) {
      // One is about to be played, and one more is kept in hand.
      this.#spare = this.#shortest - 2;
      this.#shortest = Infinity;
      this.#windowLeft = this.#ticks(WINDOW);
    }
    if (this.#spare > this.#ticks(MOST_SPARE)) {
      this.#shortenTo(Math.max(1, waiting.length - this.#spare));
      this.#spare = 0;
    }
    while (this.#spare > 0 && isAtRest && waiting.length > 1 && isIdle(waiting[0].input)) {
      waiting.shift();
      this.#spare--;
    }
  }

  /** Moves are lost, but no turn and no press. */
  #shortenTo(length: number): void {
    const waiting = this.#waiting;
    while (waiting.length > length) {
      const { input } = waiting.shift()!;
      waiting[0] = { ...waiting[0], input: merge(input, waiting[0].input) };
    }
  }

  #ticks(seconds: number): number {
    return Math.ceil(seconds * this.#tickRate);
  }
}

function isIdle({ moveX, moveY, turnYaw, turnPitch, down, pressed }: PlayerInput): boolean {
  return moveX === 0 && moveY === 0 && turnYaw === 0 && turnPitch === 0 && down.length + pressed.length === 0;
}

function merge(first: PlayerInput, second: PlayerInput): PlayerInput {
  return {
    ...second,
    turnYaw: first.turnYaw + second.turnYaw,
    turnPitch: first.turnPitch + second.turnPitch,
    pressed: [...new Set([...first.pressed, ...second.pressed])].slice(0, LIMITS.inputActions),
  };
}
