import { Box3, type Vector3 } from "three";
import type { Cell } from "../../components/runtime/cell.js";
import { getOwn } from "../../core/records.js";
import type { Placement } from "../../world/placement.js";
import type { World } from "../../world/world.js";
import type { ByteWriter } from "../../core/bytes.js";
import { Entry, headOf } from "./format.js";
import { Clusters, clustersIn, HEARING } from "./sight.js";
import { type Tools, Track } from "./track.js";

/** In metres. A model sticks out of its body, and a client's eye is ahead of the server's. */
const MARGIN = 1;
/** It may move this much further before its clusters are looked up again. */
const SLACK = 0.5;

interface SubjectOptions {
  readonly world: World;
  readonly tools: Tools;
  readonly isFromMap: boolean;
  readonly slot: number;
}

/** A component with its parts: what comes into a client's sight, and leaves it, as one. All clients share its bytes. */
export class Subject {
  readonly cell: Cell;
  /** A small number that no other subject has at the same time. */
  readonly slot: number;
  /** Rules, counters and markers are nowhere to be seen, so every client is told of them. */
  readonly isEverywhere: boolean;
  /** Rises with each capture that finds a change. */
  version = 0;
  /** The capture that found the last one. */
  changedAt = 0;
  /** From the version before to this one. */
  change: Uint8Array = new Uint8Array();
  /** Where it may be seen. */
  clusters = Clusters.NONE;
  /** A brush, or what has not moved since the level began. Every client has these, and hears news of those in sight. */
  isFixture: boolean;
  readonly #world: World;
  readonly #writer: ByteWriter;
  readonly #tracks: readonly Track[];
  /** Those of its members that have a body or a picture. */
  readonly #shown: readonly Placement[];
  readonly #hasLoops: boolean;
  readonly #bounds = new Box3();
  readonly #member = new Box3();
  /** What `clusters` holds for. */
  readonly #room = new Box3();
  #whole: Uint8Array | undefined;

  constructor(cell: Cell, { world, tools, isFromMap, slot }: SubjectOptions) {
    this.cell = cell;
    this.slot = slot;
    this.#world = world;
    this.#writer = tools.writer;
    this.#tracks = cell.family().map((member) => new Track(member, tools));
    this.#shown = this.#tracks.flatMap(({ placement }) => (placement && isShown(placement) ? placement : []));
    this.isEverywhere = this.#shown.length === 0;
    this.#hasLoops = this.#shown.some(({ traits }) => traits.loops);
    this.#locate();
    this.isFixture = isFromMap && !this.#shown.some(({ isPlayer }) => isPlayer);
  }

  /** Follows the component itself, without its parts. */
  get track(): Track {
    return this.#tracks[0];
  }

  get whole(): Uint8Array {
    if (this.#whole) return this.#whole;
    for (const track of this.#tracks) track.writeWhole(this.#writer);
    return (this.#whole = this.#writer.take());
  }

  /** `count` is how many captures came before this one. */
  capture(count: number): void {
    let hasChanged = false;
    for (const track of this.#tracks) hasChanged = track.update(this.#writer) || hasChanged;
    if (!hasChanged) return;
    this.version++;
    this.changedAt = count;
    this.change = this.#writer.take();
    this.#whole = undefined;
    if (this.#locate() && !this.#shown.every(({ brush, shape }) => brush && !shape)) this.isFixture = false;
  }

  writeArrival(writer: ByteWriter): void {
    writer.count(headOf(Entry.arrival, this.cell.id));
    writer.text(this.cell.blueprint.name);
    writer.text(this.#world.nameOf(this.cell.self));
    for (const { cell } of this.#tracks.slice(1)) writer.count(cell.id);
  }

  /** Whether it makes a lasting sound that carries to a point. */
  isHeardFrom(ear: Vector3): boolean {
    if (!this.#hasLoops) return false;
    for (const { traits, entity } of this.#shown) {
      if (traits.loops && getOwn(traits.loops, entity.state)) return this.#bounds.distanceToPoint(ear) < HEARING;
    }
    return false;
  }

  /** Gives whether it has left the room that it was in. */
  #locate(): boolean {
    if (this.isEverywhere) return false;
    const bounds = this.#bounds.makeEmpty();
    for (const placement of this.#shown) bounds.union(placement.measure(this.#member));
    if (this.#room.containsBox(bounds)) return false;
    this.#room.copy(bounds).expandByScalar(SLACK);
    this.clusters = clustersIn(this.#world.level, this.#member.copy(this.#room).expandByScalar(MARGIN));
    return true;
  }
}

function isShown({ traits, brush, isPlayer }: Placement): boolean {
  return isPlayer || Boolean(traits.body ?? traits.shape ?? brush ?? traits.model ?? traits.view);
}
