import type { Replica } from "../../world/replica.js";
import type { Entity, PlayerInput } from "../../world/world.js";
import type { LevelPacket, SnapshotPacket } from "../protocol.js";
import { Decoder } from "../replication/decoder.js";
import { InputSender } from "./input-sender.js";
import { Prediction } from "./prediction.js";
import { Timeline } from "./timeline.js";
import { ViewClock } from "./view-clock.js";

/** With this many seconds of input unanswered, the player waits for the host. */
const FARTHEST_AHEAD_SECONDS = 1.5;
/** Snapshots wait no longer than this for a tick, which a hidden page never runs. */
const LONGEST_WAIT_SECONDS = 1;
/** In metres. A smaller error is rounding. */
const LEAST_CORRECTION = 0.001;
/** The weight of each new measure of latency. */
const LATENCY_WEIGHT = 0.1;

/** One stay in one level: from a `level` packet to the next. */
export class JoinedLevel {
  readonly replica: Replica;
  readonly stats = { latency: 0, corrections: 0 };
  readonly #level: LevelPacket;
  readonly #sender: InputSender;
  readonly #decoder: Decoder;
  readonly #timeline: Timeline;
  readonly #prediction: Prediction;
  /** What the newest snapshot has not played, oldest first. */
  readonly #unanswered: PlayerInput[] = [];
  #sequence = 0;
  #hostTick = 0;
  #ridesFoundAt = -1;
  #clock: ViewClock | undefined;

  constructor(replica: Replica, level: LevelPacket, send: (bytes: Uint8Array) => void) {
    this.#sender = new InputSender(level, send);
    this.replica = replica;
    this.#level = level;
    this.#decoder = new Decoder(replica);
    this.#timeline = new Timeline(this.#decoder);
    this.#prediction = new Prediction(replica, this.#decoder);
  }

  get player(): Entity | undefined {
    return this.#decoder.player;
  }

  hear({ tick, ack, bytes }: SnapshotPacket): void {
    this.#hostTick = tick;
    this.#acknowledge(ack);
    this.#sender.hear(ack);
    this.#timeline.add(bytes);
    this.#clock ??= new ViewClock(tick, this.#level);
    this.#clock.hear(tick);
  }

  /** Plays the first snapshot, and any that has waited too long. */
  keepUp(): void {
    const overdue = this.#hostTick - LONGEST_WAIT_SECONDS * this.#level.tickRate;
    this.#timeline.playUntil(Math.max(this.#clock?.now ?? 0, overdue));
  }

  tick(input: PlayerInput): void {
    const { replica } = this;
    const clock = this.#clock;
    if (!clock) return;
    if (this.#unanswered.length >= FARTHEST_AHEAD_SECONDS * this.#level.tickRate) return replica.beginTick();

    // The input answers the picture of the last tick.
    this.#unanswered.push(input);
    this.#sender.add({
      kind: "input",
      epoch: this.#level.epoch,
      sequence: ++this.#sequence,
      viewTick: clock.now,
      input,
    });

    replica.beginTick();
    clock.advance();
    this.#timeline.playUntil(clock.now);
    this.#findRides();
    this.#timeline.place(replica.world.all(), clock.now);
    replica.ticks = Math.floor(clock.now);
    try {
      replica.runPhase("begin");
      this.#decoder.guardSystems(() => this.#predict());
      replica.runPhase("move");
      replica.runPhase("end");
    } finally {
      replica.endTick();
    }
  }

  /** Plays what still waits, so that a level's last announcement is not lost with it. */
  finish(): void {
    this.#timeline.playUntil(Infinity);
  }

  #findRides(): void {
    if (this.#ridesFoundAt === this.#timeline.playedTick) return;
    this.#ridesFoundAt = this.#timeline.playedTick;
    this.#timeline.placeAsPlayed(this.replica.world.all());
    this.#prediction.findRides(this.player);
  }

  #predict(): void {
    const { player } = this;
    if (!player || player.removed || this.#unanswered.length === 0) return;
    const error = this.#prediction.run(player, this.#hostTick, this.#unanswered);
    if (error > LEAST_CORRECTION) this.stats.corrections++;
  }

  #acknowledge(ack: number): void {
    const ahead = Math.max(0, this.#sequence - ack);
    if (ahead >= this.#unanswered.length) return;
    this.#unanswered.splice(0, this.#unanswered.length - ahead);
    const { stats } = this;
    const latency = ahead / this.#level.tickRate;
    stats.latency += (latency - stats.latency) * (stats.latency === 0 ? 1 : LATENCY_WEIGHT);
  }
}
