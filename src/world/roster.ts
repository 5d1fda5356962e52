import type { Box3, Matrix3, Quaternion, Vector3 } from "three";
import type { Component } from "../components/component.js";
import { type Definition, layerIdOf } from "../components/definition.js";
import type { Cell } from "../components/runtime/cell.js";
import type { Data } from "../components/runtime/data-layout.js";
import type { GraphOwner } from "../components/runtime/graph.js";
import { Handle, type HandleHost } from "../components/runtime/handle.js";
import { copyVector } from "../level/vectors.js";
import { EntityHandle, type Home, isEntity, placementOf } from "./entity-handle.js";
import type { EntityTraits } from "./entity-traits.js";
import type { Events } from "./events.js";
import { rulesOf } from "./movement.js";
import { capturePlace, type PlaceState, restorePlace } from "./place-state.js";
import type { Placement } from "./placement.js";
import type { Grid } from "./space/grid.js";
import { turnToAngles } from "./space/rotation.js";
import type { Entity, ShapeContext, World } from "./world.js";

const NOBODY: readonly never[] = Object.freeze([]);

/** A set that gives its members oldest first. A list that was handed out never changes, so it is safe to loop over. */
class Group<Member extends { readonly id: number }> {
  readonly members = new Set<Member>();
  #list: readonly Member[] | undefined;
  #first: Member | undefined;

  get list(): readonly Member[] {
    return (this.#list ??= [...this.members].sort((a, b) => this.#rankOf(a) - this.#rankOf(b)));
  }

  /** A replica's own player comes before older ones. */
  putFirst(member: Member | undefined): void {
    this.#first = member;
    this.#list = undefined;
  }

  add(member: Member): void {
    this.members.add(member);
    this.#list = undefined;
  }

  delete(member: Member): void {
    if (this.members.delete(member)) this.#list = undefined;
  }

  #rankOf(member: Member): number {
    return member === this.#first ? 0 : member.id;
  }
}

/** Who is in a world, by type and by name. It hears of every component from the manager, however that was made. */
export class Roster implements GraphOwner {
  readonly placements = new Group<Placement>();
  readonly entities = new Group<Entity>();
  readonly players = new Group<Entity>();
  readonly names = new Map<Component, string>();
  /** Where placeholders stood as entities, so that the next save has it too. */
  readonly keptPlaces = new Map<Component, PlaceState>();
  /** By the name of a type, and by the id of each layer of a definition. */
  readonly #byType = new Map<string | symbol, Group<Component>>();
  /** By lower-case name: Quake's names match in any case. */
  readonly #byName = new Map<string, Group<Component>>();
  readonly #homes = new Map<EntityTraits, Home>();
  readonly #world: World;
  readonly #grid: Grid;
  readonly #events: Events;

  constructor(world: World, grid: Grid, events: Events) {
    this.#world = world;
    this.#grid = grid;
    this.#events = events;
  }

  /** A definition stands for all that have it in their `with`, or else for whatever has replaced it by name. */
  ofType(type: Definition | string): readonly Component[] {
    const [id, name] = typeof type === "string" ? [type, type] : [layerIdOf(type) ?? type.name, type.name];
    // An empty group must count as none, since a continued world has no group for what has all gone.
    const group = this.#byType.get(id);
    return (group?.members.size ? group : this.#byType.get(name))?.list ?? NOBODY;
  }

  named(name: string): readonly Component[] {
    return this.#byName.get(name.toLowerCase())?.list ?? NOBODY;
  }

  /** Names a component that has no name yet. */
  name(component: Component, name: string): void {
    if (name === "") return;
    this.names.set(component, name);
    groupIn(this.#byName, name.toLowerCase()).add(component);
  }

  makePlayer(entity: Entity): void {
    placementOf(entity).isPlayer = true;
    placementOf(entity).edits++;
    this.players.add(entity);
  }

  createSelf(cell: Cell, host: HandleHost, data: Data): Handle {
    const traits: EntityTraits | undefined = cell.blueprint.traits;
    const self = traits ? new EntityHandle(cell, host, data, this.#homeOf(traits)) : new Handle(cell, host, data);
    this.enlist(cell, self);
    return self;
  }

  /** Takes in a component: a new one, or one that a rewind brings back. */
  enlist({ blueprint }: Cell, self: Component): void {
    groupIn(this.#byType, self.type).add(self);
    for (const { id } of blueprint.layers) groupIn(this.#byType, id).add(self);
    if (!isEntity(self)) return;
    const placement = placementOf(self);
    placement.shape ??= placement.traits.shape?.(self, new PlacementForShape(placement, this.#grid));
    this.entities.add(self);
    this.placements.add(placement);
    this.#grid.suspect(placement);
  }

  starting({ self }: Cell): void {
    if (isEntity(self)) this.#events.notify("spawn", self);
  }

  cloned(original: Cell, copy: Cell): void {
    if (isEntity(copy.self)) restorePlace(copy.self, capturePlace(original.self as Component as Entity));
    this.starting(copy);
  }

  removed({ self, blueprint }: Cell): void {
    this.#byType.get(self.type)?.delete(self);
    for (const { id } of blueprint.layers) this.#byType.get(id)?.delete(self);
    if (isEntity(self)) {
      this.entities.delete(self);
      this.players.delete(self);
      this.placements.delete(placementOf(self));
      this.#grid.remove(placementOf(self));
    }
    const name = this.names.get(self)?.toLowerCase() ?? "";
    const namesakes = this.#byName.get(name);
    namesakes?.delete(self);
    if (namesakes?.members.size === 0) this.#byName.delete(name);
    if (isEntity(self)) this.#events.notify("remove", self);
    this.names.delete(self);
    this.keptPlaces.delete(self);
  }

  #homeOf(traits: EntityTraits): Home {
    const home = this.#homes.get(traits) ?? { world: this.#world, grid: this.#grid, traits, boxes: rulesOf(traits) };
    this.#homes.set(traits, home);
    return home;
  }
}

function groupIn<Key>(groups: Map<Key, Group<Component>>, key: Key): Group<Component> {
  const group = groups.get(key) ?? new Group<Component>();
  groups.set(key, group);
  return group;
}

class PlacementForShape implements ShapeContext {
  readonly box: Box3 | undefined;
  readonly #placement: Placement;
  readonly #grid: Grid;

  constructor(placement: Placement, grid: Grid) {
    this.box = placement.box;
    this.#placement = placement;
    this.#grid = grid;
  }

  turn(): Matrix3 {
    return this.#placement.rotation.toWorld;
  }

  place(position: Vector3, quaternion: Quaternion, velocity: Vector3, room?: Box3): void {
    const placement = this.#placement;
    copyVector(position, placement.position);
    copyVector(velocity, placement.motion.velocity);
    turnToAngles(quaternion, placement);
    if (room && placement.bucket) this.#grid.fileRoughly(placement, room);
    else this.#grid.suspect(placement);
  }
}
