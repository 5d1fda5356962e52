import { Line3, Vector3 } from "three";
import { GRAPH } from "../../components/manager.js";
import { readConfig, timerOf } from "../../components/runtime/blueprint.js";
import { type Cell, Link } from "../../components/runtime/cell.js";
import type { Graph } from "../../components/runtime/graph.js";
import type { SavedComponent, SavedRecord } from "../../components/saved-graph.js";
import type { PropertyType, Vec3 } from "../../components/types/property-type.js";
import { type Reading, readValue } from "../../components/types/values.js";
import { getOwn, mapValues } from "../../core/records.js";
import { toSaved } from "../../persistence/capture.js";
import { isEntity, placementOf } from "../entity-handle.js";
import type { LiveWorld } from "../live-world.js";
import { captureConfig, captureStart, isSameValue, type Origin, type Start, type StartPlace } from "../map/origins.js";
import { capturePlace, type PlaceState, restorePlace } from "../place-state.js";
import { mapReferences } from "../wiring/references.js";
import type { Entity } from "../world.js";
import { type FreshLevel, type Ids, renumber } from "./fresh-level.js";
import type { SavedWorld } from "./saved-world.js";

/** In metres: how far rounding may take a mover off the line between its two ends. */
const ON_THE_LINE = 1e-6;
/** In metres: how far a rigid body that nobody has moved may have slipped. */
const SETTLING = 0.05;

type Position = PlaceState["position"];

interface UpdateParts {
  readonly world: LiveWorld;
  readonly saved: Pick<SavedWorld, "graph">;
  readonly fresh: FreshLevel;
  readonly ids: Ids;
  readonly otherLuck: ReadonlyMap<number, Start> | undefined;
}

/** One component as the old map started it, as the player left it, and as the new map starts it. */
interface Versions {
  readonly old: Start;
  readonly played: Start;
  readonly fresh: Start;
}

/** Gives a restored entity the new map's value of everything that still has the old map's. */
export class EntityUpdater {
  readonly #parts: UpdateParts;
  readonly #graph: Graph;
  readonly #saved: ReadonlyMap<number, SavedComponent>;
  readonly #reading: Reading;

  constructor(parts: UpdateParts) {
    this.#parts = parts;
    this.#graph = parts.world.manager[GRAPH];
    this.#saved = new Map(parts.saved.graph.components.map((component) => [component.id, component]));
    this.#reading = { ref: (id) => this.#graph.cells.get(id as number)?.self ?? null };
  }

  /** Gives the entity's origin from now on. Without `old`, the entity is new, and is only configured. */
  update(origin: Origin, old: Origin | undefined): Origin {
    const { fresh, ids } = this.#parts;
    const id = ids.get(origin.id)!;
    const cell = this.#graph.cells.get(id);
    const updated = { ...origin, id, config: fresh.configOf(origin, ids), starts: undefined, leftAtStart: false };
    if (!cell) return { ...updated, leftAtStart: origin.leftAtStart };

    const config = old ? this.#mergeConfig(cell, old.config, updated.config) : updated.config;
    this.#graph.prepareConfig(cell.blueprint, readConfig(cell.blueprint, config, this.#reading))(cell);
    if (!old || !origin.starts?.length) return { ...updated, starts: old?.starts };

    const shift = new Vector3(...origin.drawnAt).sub(new Vector3(...old.drawnAt));
    const starts = cell.family().map((member, index) => {
      const played = captureStart(this.#parts.world, member);
      const start = origin.starts![index];
      // A part that the composite has gained has not been played.
      const known = this.#saved.has(member.id) ? old.starts?.find((each) => each.id === member.id) : played;
      const before = known ?? guessStart(member, played, start);
      const versions = { old: before, played, fresh: this.#withoutLuck(member, start, before) };
      this.#mergeBehaviour(member, versions);
      if (isEntity(member.self)) mergePlace(member.self, versions, { shift, brush: origin.brush });
      return versions.fresh;
    });
    return { ...updated, starts };
  }

  #mergeConfig(cell: Cell, old: SavedRecord, fresh: SavedRecord): SavedRecord {
    const { config: saved, version } = this.#saved.get(cell.id)!;
    const played = captureConfig(cell);
    const wasChanged = (key: string, type?: PropertyType) =>
      !isSameValue(this.#alive(type, getOwn(saved, key)), this.#alive(type, getOwn(old, key)));
    const { fields, default: defaults } = cell.blueprint.config;

    return mapValues(fields!, (type, key) => {
      const [own, fromMap] = [getOwn(played, key)!, getOwn(fresh, key)!];
      if (wasChanged(key, type)) return own;
      const usual = toSaved(type, defaults[key]);
      const wasMigrated = version !== cell.blueprint.version && !isSameValue(own, getOwn(saved, key) ?? usual);
      if (!wasMigrated) return fromMap;
      // A migration may have made it from a key that the player changed, or from one that the map still has.
      return isSameValue(fromMap, usual) || Object.keys(saved).some((each) => wasChanged(each)) ? own : fromMap;
    });
  }

  /**
   * A fresh start in the continued world's ids. What it drew at random, or spawned, is no edit of the map, so there the
   * old start stands.
   */
  #withoutLuck({ id, blueprint }: Cell, fresh: Start, old: Start): Start {
    const { ids, otherLuck } = this.#parts;
    const other = otherLuck?.get(fresh.id) ?? fresh;
    const data = mapValues(blueprint.data.type.fields!, (type, key) => {
      const value = getOwn(fresh.data, key);
      let isSpawned = false;
      mapReferences(type, value, (target) => (isSpawned ||= !ids.has(target as number)));
      const isLuck = isSpawned || !isSameValue(value, getOwn(other.data, key));
      return isLuck && Object.hasOwn(old.data, key) ? old.data[key] : renumber(type, value, ids);
    });
    const place = mapValues(fresh.place as Record<string, unknown>, (value, key) => {
      const [again, before] = [other, old].map((start) => start.place[key as keyof StartPlace]);
      return isSameValue(value, again) ? value : (before ?? value);
    });
    const { state, timers } = fresh.state === other.state ? fresh : old;
    return { id, state, timers, data: data as SavedRecord, place };
  }

  #mergeBehaviour(cell: Cell, { old, played, fresh }: Versions): void {
    const { blueprint, self } = cell;
    const saved = this.#saved.get(cell.id)?.data;
    for (const [key, type] of Object.entries(blueprint.data.type.fields!)) {
      const [own, fromMap] = [getOwn(played.data, key), getOwn(fresh.data, key)];
      const before = Object.hasOwn(old.data, key) ? old.data[key] : toSaved(type, type.default);
      // A train that was heading for a deleted corner heads for its first.
      const hasLostTarget = type.kind === "ref" && own === null && typeof getOwn(saved, key) === "number";
      if (isSameValue(own, fromMap) || !(hasLostTarget || isSameValue(own, this.#alive(type, before)))) continue;
      if (!hasLostTarget && isSameValue(before, fromMap)) continue;
      self.data[key] = readValue(type, fromMap, key, { ...this.#reading, ignoresRanges: true });
    }

    if (played.state !== old.state) return;
    if (blueprint.states.has(fresh.state) && !blueprint.composite) cell.state = cell.stateOutlet.last = fresh.state;
    const { schedule } = this.#graph.messenger;
    for (const timer of Object.keys(old.timers)) {
      if (!Object.hasOwn(fresh.timers, timer)) schedule.cancel(cell.timers?.get(timer));
    }
    for (const [timer, ticks] of Object.entries(fresh.timers)) {
      if (Object.hasOwn(old.timers, timer) || Object.hasOwn(played.timers, timer)) continue;
      schedule.setTimer(ticks, new Link(cell, timerOf(blueprint, timer)), timer);
    }
  }

  /** A value with its references to entities that are gone as null, which is no change by the player. */
  #alive(type: PropertyType | undefined, value: unknown): unknown {
    return type ? mapReferences(type, value, (id) => (this.#graph.cells.has(id as number) ? id : null)) : value;
  }
}

/**
 * A save of version 1 does not tell how an entity started. Points that `start` works out, and the place of an entity
 * that does nothing on a tick, are taken to be the old map's. All else is taken to be the player's.
 */
function guessStart({ id, blueprint }: Cell, played: Start, fresh: Start): Start {
  const data = mapValues(blueprint.data.type.fields!, (type, key) => {
    if (type.kind === "ref") return null;
    const isPoint = type.kind === "vec3" && !isSameValue(fresh.data[key], type.default);
    return (isPoint ? played : fresh).data[key];
  });
  const { position, angles } = blueprint.tick ? fresh.place : played.place;
  return { ...fresh, id, data, place: position ? { ...fresh.place, position, angles } : {} };
}

function mergePlace(entity: Entity, versions: Versions, { shift, brush }: { shift: Vector3; brush: number }): void {
  const { old, fresh } = versions;
  const placement = placementOf(entity);
  if (placement.isPlayer) return;
  const place = { ...capturePlace(entity), brush };
  const merge = <Key extends keyof StartPlace>(key: Key) =>
    isSameValue(place[key], old.place[key]) ? fresh.place[key]! : place[key];
  // A rigid body never settles exactly below where it was drawn.
  const [x, y, z] = place.position;
  const [oldX, , oldZ] = old.place.position ?? place.position;
  const wasMoved = !isSameValue(old.place.position, fresh.place.position);
  const isBelow = entity.shape && wasMoved && brush === 0 && Math.abs(x - oldX) + Math.abs(z - oldZ) < SETTLING;
  const played: Position = isBelow ? [oldX, y, oldZ] : place.position;
  const position = mergePosition(played, versions, brush === 0 ? undefined : shift);
  restorePlace(entity, {
    ...place,
    position,
    angles: merge("angles"),
    solid: merge("solid"),
    visible: merge("visible"),
  });
}

/** `shift` is how far the edit moved the origin of an entity's brushes. */
function mergePosition(position: Position, { old, played, fresh }: Versions, shift: Vector3 | undefined): Position {
  const [before, now] = [old.place.position, fresh.place.position!];
  if (!before) return position;
  const point = new Vector3(...position);

  // A mover that is between two points of its data, as a door is, is as far along between their new values.
  const ends = Object.entries(old.data).flatMap(([key, value]) => {
    const next = getOwn(fresh.data, key);
    const isKept = isPoint(value) && isPoint(next) && isSameValue(value, getOwn(played.data, key));
    return isKept ? { from: new Vector3().copy(value), to: new Vector3().copy(next) } : [];
  });
  if (isSameValue(position, before)) return now;
  for (const [index, first] of ends.entries()) {
    for (const second of ends.slice(index + 1)) {
      if (first.from.equals(second.from)) continue;
      const line = new Line3(first.from, second.from);
      const fraction = line.closestPointToPointParameter(point, true);
      if (line.at(fraction, new Vector3()).distanceTo(point) > ON_THE_LINE) continue;
      if (first.from.equals(first.to) && second.from.equals(second.to)) return position;
      return (point.equals(second.from) ? second.to : first.to.lerp(second.to, fraction)).toArray();
    }
  }

  if (shift) return shift.lengthSq() === 0 ? position : point.add(shift).toArray();
  const hasOnlyFallen = position[0] === before[0] && position[2] === before[2];
  return hasOnlyFallen && !isSameValue(before, now) ? now : position;
}

function isPoint(value: unknown): value is Vec3 {
  const { x, y, z } = (value ?? {}) as Partial<Vec3>;
  return [x, y, z].every(Number.isFinite);
}
