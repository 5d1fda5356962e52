import { Box3, Vector3 } from "three";
import { GRAPH } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Vec3 } from "../../components/types/property-type.js";
import { liveWorld } from "../../world/live-world.js";
import type { Entity, World } from "../../world/world.js";
import { ByteWriter } from "../../core/bytes.js";
import { Entry, headOf, Other } from "./format.js";
import { Holdings } from "./holdings.js";
import { Layouts } from "./layout.js";
import { WorldChanges } from "./world-changes.js";
import { Clusters, clustersIn, Sight } from "./sight.js";
import { Subject } from "./subject.js";
import { type Tools, Track } from "./track.js";

/** What has left sight is still sent for this many seconds, so that it does not flicker at an edge. */
const LINGER = 0.5;

/** What one client has been sent. Drop it when the client leaves; a client that comes back needs a new one. */
export class Baseline {
  /** Whose eyes and ears choose what is sent. This one's place is sent exactly. */
  readonly player: Entity;
  // The rest is the encoder's.
  readonly held = new Holdings();
  readonly values = new Map<string, Uint8Array>();
  readonly systems: (Uint8Array | undefined)[] = [];
  readonly sight = new Sight();
  readonly ear = new Vector3();
  own: Track | undefined;
  /** It has every fixture that last changed before this capture. */
  hasFixturesBefore = 0;
  /** The graph's count of removals when it was last told of them. */
  removals = 0;
  /** The capture that it was last sent. */
  capture: number | undefined;

  constructor(player: Entity) {
    this.player = player;
  }
}

/** Turns one world into snapshots for any number of clients. */
export class Encoder {
  readonly world: World;
  readonly #tools: Tools = {
    layouts: new Layouts(),
    writer: new ByteWriter(),
    warn: (subject, problem) => this.#warn(subject, problem),
  };
  /** Apart from the tools' own, which may be wanted in the middle of a snapshot. */
  readonly #writer = new ByteWriter();
  readonly #subjects = new Map<number, Subject>();
  /** All but the fixtures that have never changed, which are most of a map and which each client needs only once. */
  #lively: Subject[] = [];
  readonly #freeSlots: number[] = [];
  /** The graph's count of removals at the last capture. */
  #removals = 0;
  readonly #changes: WorldChanges;
  readonly #warned = new Set<string>();
  #captures = 0;
  /** Ids only rise, so whatever is new has at least this one. */
  #nextId: number;

  constructor(world: World) {
    this.world = world;
    this.#changes = new WorldChanges(world, this.#tools);
    const graph = world.manager[GRAPH];
    for (const cell of graph.cells.values()) this.#follow(cell, true);
    this.#nextId = graph.nextId;
  }

  /** Notes what has changed. Call it between ticks, at any rate, then `encode` once for each client. */
  capture(): void {
    const graph = this.world.manager[GRAPH];
    for (; this.#nextId < graph.nextId; this.#nextId++) this.#follow(graph.cells.get(this.#nextId), false);
    this.#lively = [];
    for (const subject of this.#subjects.values()) {
      if (subject.cell.removed) {
        this.#subjects.delete(subject.cell.id);
        this.#freeSlots.push(subject.slot);
        continue;
      }
      subject.capture(this.#captures);
      if (!subject.isFixture || subject.changedAt > 0) this.#lively.push(subject);
    }
    this.#removals = graph.removals;
    this.#changes.capture();
    this.#captures++;
  }

  /**
   * The last capture, as changes to what a client has. The bytes are the caller's, and must all arrive, in order. A
   * client that is left out of a capture misses only its events. `writeHead` spares a copy to whoever puts a head before them.
   */
  encode(baseline: Baseline, writeHead?: (writer: ByteWriter) => void): Uint8Array {
    const writer = this.#writer;
    const { player, held, sight, ear } = baseline;
    const own = this.#subjects.get(player.id);
    if (own) sight.lookFrom(this.world.level, this.#withViewpoints(own.clusters));
    player.eye(ear);
    writeHead?.(writer);
    writer.count(this.world.ticks).count(player.id);

    const { removals } = this.world.manager[GRAPH];
    if (baseline.removals !== removals) {
      for (const subject of held.subjects) if (subject?.cell.removed) this.#writeDeparture(held, subject);
      baseline.removals = removals;
    }
    const { time } = this.world;
    let oldestNews = this.#captures;
    for (const subject of baseline.hasFixturesBefore > 0 ? this.#lively : [...this.#subjects.values()]) {
      if (subject.isFixture && (subject.changedAt < baseline.hasFixturesBefore || held.isCurrent(subject))) continue;
      if (removals !== this.#removals && subject.cell.removed) continue;
      if (subject === own) this.#writeOwn(baseline, subject);
      else this.#writeOther(baseline, subject, time);
      // News of a fixture waits until it is in sight.
      if (subject.isFixture && !held.isCurrent(subject)) oldestNews = Math.min(oldestNews, subject.changedAt);
    }
    baseline.hasFixturesBefore = oldestNews;

    this.#changes.writeState(writer, baseline);
    if (baseline.capture !== this.#captures) this.#changes.writeEvents(writer, baseline);
    baseline.capture = this.#captures;
    return writer.take();
  }

  dispose(): void {
    this.#changes.dispose();
  }

  /** A player in no cluster sees everything already. */
  #withViewpoints(clusters: Clusters): Clusters {
    const { level, viewpoints } = liveWorld(this.world);
    if (viewpoints.length === 0) return clusters;
    const points = viewpoints.flatMap((give) => give());
    if (points.length === 0 || clusters.list.length === 0) return clusters;
    const around = (point: Vec3): Box3 => new Box3().expandByPoint(new Vector3().copy(point)).expandByScalar(1);
    return new Clusters([...clusters.list, ...points.flatMap((point) => clustersIn(level, around(point)).list)]);
  }

  /** A part goes with its composite. A placeholder has no type to send. */
  #follow(cell: Cell | undefined, isFromMap: boolean): void {
    if (!cell || cell.parent || cell.saved) return;
    const slot = this.#freeSlots.pop() ?? this.#subjects.size;
    this.#subjects.set(cell.id, new Subject(cell, { world: this.world, tools: this.#tools, isFromMap, slot }));
  }

  #writeOwn(baseline: Baseline, subject: Subject): void {
    if (!baseline.own) {
      baseline.own = new Track(subject.cell, this.#tools, subject.track);
      baseline.held.add(subject, 0);
      subject.writeArrival(this.#writer);
    }
    baseline.own.update(this.#writer);
  }

  #writeOther({ held, sight, ear }: Baseline, subject: Subject, time: number): void {
    const writer = this.#writer;
    const { slot, version, clusters, isFixture } = subject;
    const isSensed = subject.isEverywhere || sight.seesAny(clusters) || subject.isHeardFrom(ear);
    if (!held.has(subject)) {
      if (!isSensed && !isFixture) return;
      held.add(subject, time);
      subject.writeArrival(writer);
      return void writer.bytes(subject.whole);
    }

    // One who sees where a door was must learn that it has gone.
    if (isSensed || (isFixture && sight.seesAny(held.clusters[slot]))) held.seenAt[slot] = time;
    else if (time - held.seenAt[slot] > LINGER) return isFixture ? undefined : this.#writeDeparture(held, subject);
    const known = held.versions[slot];
    if (known !== version) writer.bytes(known === version - 1 ? subject.change : subject.whole);
    held.versions[slot] = version;
    if (isFixture) held.clusters[slot] = clusters;
  }

  #writeDeparture(held: Holdings, subject: Subject): void {
    held.delete(subject);
    this.#writer.count(headOf(Entry.other, Other.departure)).count(subject.cell.id);
  }

  #warn(subject: string, problem: string): void {
    if (this.#warned.has(subject)) return;
    this.#warned.add(subject);
    liveWorld(this.world).warnings.push({ code: "bad-value", message: `${problem} Clients are not sent that.` });
  }
}
