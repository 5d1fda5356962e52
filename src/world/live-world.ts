import "../core/dispose-symbol.js";
import { Box3, Vector3 } from "three";
import type { Component, Signature } from "../components/component.js";
import type { Definition } from "../components/definition.js";
import { ComponentManager, GRAPH } from "../components/manager.js";
import type { Vec3 } from "../components/types/property-type.js";
import { checkOptions, quote } from "../core/checks.js";
import { Handle } from "../components/runtime/handle.js";
import type { Subscription } from "../core/emitter.js";
import { GuffError, type Warning } from "../core/errors.js";
import { Random } from "../core/random.js";
import { BLOCKING, Contents } from "../level/flags.js";
import type { Level, Spawn } from "../level/level.js";
import { findStandingPlace } from "../level/standing-place.js";
import type { WalkCommand } from "../level/walker/walker-state.js";
import { Campaign } from "./campaign/campaign.js";
import { findFreeSpawn, spawnsOf } from "./campaign/spawns.js";
import { checkPoint, isEntity, placementOf } from "./entity-handle.js";
import { traitsOfDefinition } from "./entity-traits.js";
import { AnnounceEvent, Events, PrintEvent, SoundEvent } from "./events.js";
import { readGravity } from "./map/gravity.js";
import type { Placement } from "./placement.js";
import { readInput } from "./player-input.js";
import type { PreparedLevel } from "./prepared-level.js";
import { Roster } from "./roster.js";
import { oldestFirst } from "./space/grid.js";
import { Pushing } from "./space/push.js";
import { lookedAt } from "./space/reaching.js";
import type { Angles } from "./space/rotation.js";
import { Move, Space } from "./space/space.js";
import { Walking } from "./space/walking.js";
import { type Meter, RunningSystems } from "./systems/running-systems.js";
import { Ticker } from "./ticker.js";
import {
  type ChangeLevelOptions,
  type EmitOptions,
  type Entity,
  type PlayerInput,
  type SpawnOptions,
  type System,
  type TraceOptions,
  type World,
  type WorldEvent,
  type WorldEvents,
  type WorldOptions,
  WorldTrace,
} from "./world.js";

const TRACE_OPTIONS = ["mask", "ignore", "result"] as const;

const REACH = 2.5;
const SOUND_OPTIONS = ["at", "volume"] as const;

/** Stands between a world and each trace that ignores an entity. It calls `trace` once, and gives its result. */
export type TraceHook = (move: Move, trace: () => WorldTrace) => WorldTrace;

export type WorldSettings = Pick<WorldOptions, "seed" | "tickRate" | "values">;

/** What stands behind `World`, which documents it. `buildWorld` makes and fills it. */
export class LiveWorld implements World {
  readonly seed: number | string;
  readonly isClient: boolean;
  readonly values: Record<string, unknown>;
  readonly campaign: Campaign;
  // Each level brings its own of the other public fields.
  level!: Level;
  manager!: ComponentManager;
  random!: Random;
  warnings!: Warning[];
  gravity!: number;
  roster!: Roster;
  /** What it was built from. Other worlds may share that. */
  prepared!: PreparedLevel;
  systems!: RunningSystems;
  /** A host sets it, to trace shots in the past. */
  aroundTrace: TraceHook | undefined = undefined;
  /** The editor sets it, to record each tick. It calls `ticker.tick` itself. */
  aroundTick: (() => void) | undefined = undefined;
  /** The editor sets it, to time systems and views. */
  meter: Meter | undefined = undefined;
  events!: Events;
  ticker!: Ticker;
  space!: Space;
  pushing!: Pushing;
  /** Each gives points that all clients see from. */
  viewpoints!: (() => readonly Vec3[])[];
  walking!: Walking;
  readonly #move = new Move();
  readonly #point = new Box3(new Vector3(), new Vector3());
  #disposed = false;

  constructor(prepared: PreparedLevel, { seed = 0, tickRate, values = {} }: WorldSettings) {
    this.isClient = prepared.isClient;
    this.seed = seed;
    this.values = structuredClone(values);
    this.campaign = new Campaign(this, prepared.parts.builtIns.loadTravel);
    this.#emptyFor(prepared, tickRate);
  }

  /** Becomes an empty world of another level, for `fill` to fill. If that throws, the present level comes back. */
  enterLevel(prepared: PreparedLevel, fill: () => void): void {
    const left = Object.assign({}, this);
    try {
      this.#emptyFor(prepared, this.manager.tickRate);
      fill();
    } catch (error) {
      const { systems } = this;
      Object.assign(this, left);
      if (systems !== left.systems) systems.dispose();
      throw error;
    }
    for (const cell of left.manager[GRAPH].cells.values()) cell.removed = true;
    left.events.clear();
    left.systems.dispose();
    this.campaign.listenAgain();
  }

  #emptyFor(prepared: PreparedLevel, tickRate: number | undefined): void {
    const level = (this.level = prepared.level);
    this.prepared = prepared;
    this.warnings = [];
    this.viewpoints = [];
    this.gravity = readGravity(level, this.warnings);
    this.random = new Random(this.seed);
    this.manager = new ComponentManager({ tickRate, services: { world: this } });
    const space = (this.space = new Space(level));
    const graph = this.manager[GRAPH];
    const fail = (error: unknown): void => this.ticker.fail(error);
    const reading = { ...graph.reading, refuses: "non-finite" } as const;
    const events = (this.events = new Events(prepared.parts.events, reading, fail));
    const population = (): number => graph.nextId + graph.removals;
    const host = { world: this, colliders: space.colliders, warnings: this.warnings, population, fail };
    const systems = (this.systems = new RunningSystems(host, prepared.shared));
    graph.owner = this.roster = new Roster(this, space.grid, events);
    this.ticker = new Ticker({ graph, space, roster: this.roster, events, systems });
    this.ticker.watchValues(this.values);
    this.walking = new Walking(space, this.gravity);
    this.pushing = new Pushing(space);
  }

  get eventTypes(): readonly WorldEvent[] {
    return this.events.declared;
  }

  get ticks(): number {
    return this.manager.ticks;
  }

  get time(): number {
    return this.manager.ticks / this.manager.tickRate;
  }

  get totalTime(): number {
    return this.campaign.progress.seconds + this.time;
  }

  get previousLevel(): string | undefined {
    return this.campaign.progress.from;
  }

  get nextLevel(): string | undefined {
    return this.campaign.request?.map;
  }

  get spawns(): readonly Spawn[] {
    return spawnsOf(this, this.campaign.progress);
  }

  get players(): readonly Entity[] {
    return this.roster.players.list;
  }

  get player(): Entity {
    if (this.players.length > 0) return this.players[0];
    throw new GuffError("no-player", "This world has no player. Call addPlayer, or look at world.players.");
  }

  get activator(): Entity | null {
    return this.ticker.activator;
  }

  set activator(entity: Entity | null) {
    this.ticker.activator = entity;
  }

  tick(input?: Partial<PlayerInput>): void {
    this.#checkLive();
    if (this.manager[GRAPH].messenger.muted) {
      throw new GuffError("bad-argument", "This world is a replica of a server's, and only its session ticks it.");
    }
    if (this.campaign.rests()) return;
    if (input !== undefined && this.players.length > 0) this.control(this.player, input);
    if (this.aroundTick) this.aroundTick();
    else this.ticker.tick();
  }

  addPlayer(): Entity {
    const cell = this.manager[GRAPH].assemble("player", undefined);
    const player = this.#own(cell.self).entity;
    this.roster.makePlayer(player);
    this.respawn(player);
    this.manager[GRAPH].start(cell);
    return player;
  }

  control(player: Entity, input: Partial<PlayerInput>): void {
    if (!this.#own(player).isPlayer) throw new GuffError("bad-argument", `${player.type} #${player.id} is no player.`);
    this.ticker.inputs.set(player, readInput(input));
  }

  respawn(entity: Entity): void {
    const box = this.#own(entity).box ?? this.#point;
    const spawn = findFreeSpawn(entity, box, this.campaign.progress, this.prepared.parts.stacksPlayers);
    entity.pitch = entity.roll = 0;
    const drop = (from: Vector3, to: Vector3) => this.traceBox(from, to, box, { mask: BLOCKING, ignore: entity });
    entity.teleport(spawn?.position ?? findStandingPlace(this.level.bounds, drop), spawn?.yaw ?? 0);
  }

  changeLevel(map: string, options: ChangeLevelOptions = {}): Promise<World> {
    this.#checkLive();
    return this.campaign.changeLevel(map, options);
  }

  ready(): Promise<World> {
    return this.campaign.ready();
  }

  checkpoint(at?: Entity): void {
    if (this.isClient) return;
    if (at) {
      const { position, yaw } = this.#own(at);
      this.campaign.progress = { ...this.campaign.progress, checkpoint: { position: position.toArray(), yaw } };
    }
    this.events.notify("checkpoint", undefined);
  }

  spawn<S extends Signature>(type: Definition<S> | string, options: SpawnOptions<S> = {}): Entity<S> {
    checkOptions(options, ["position", "yaw", "name", "config"], "spawn");
    const { position = new Vector3(), yaw = 0, name = "", config } = options;
    checkPoint(position, "The position to spawn at");
    if (!Number.isFinite(yaw) || typeof name !== "string") {
      throw new GuffError("bad-argument", `spawn needs a finite yaw and a name, not ${quote(yaw)} and ${quote(name)}.`);
    }
    const cell = this.manager[GRAPH].assemble(type, config);
    this.roster.name(cell.self, name);
    for (const { self } of cell.family()) if (isEntity(self)) self.teleport(position, yaw);
    this.manager[GRAPH].start(cell);
    return cell.self as Component as Entity<S>;
  }

  remove(entity: Component): void {
    this.manager.remove(entity);
  }

  all<S extends Signature = Signature>(type?: Definition<S> | string): readonly Entity<S>[] {
    if (type === undefined) return this.roster.entities.list as readonly Entity<S>[];
    const found = this.roster.ofType(type);
    // Those of one type all have a place, or none has.
    return (isEntity(found[0]) || isPlain(type) ? found : []) as readonly Entity<S>[];
  }

  named(name: string): readonly Entity[] {
    return this.roster.named(name).filter(isEntity);
  }

  find<S extends Signature = Signature>(name: string, type?: Definition<S>): Entity<S> | undefined {
    const candidates = isPlain(type) ? this.roster.named(name) : this.named(name);
    return candidates.find((each) => type === undefined || each.type === type.name || each.isA(type)) as
      | Entity<S>
      | undefined;
  }

  nameOf(component: Component): string {
    return this.roster.names.get(component) ?? "";
  }

  within(box: Box3): Entity[] {
    const found = this.space.grid.query(box, []);
    return found.sort(oldestFirst).map(({ entity }) => entity);
  }

  near(point: Vector3, radius: number): Entity[] {
    const around = this.within(new Box3().set(point, point).expandByScalar(radius));
    return around.filter((entity) => placementOf(entity).bounds.distanceToPoint(point) <= radius);
  }

  traceRay(from: Vector3, to: Vector3, options?: TraceOptions): WorldTrace {
    return this.traceBox(from, to, this.#point, options);
  }

  traceBox(from: Vector3, to: Vector3, box: Box3, options?: TraceOptions): WorldTrace {
    if (options) checkOptions(options, TRACE_OPTIONS, "A trace");
    const move = this.#move;
    move.from.copy(from);
    move.to.copy(to);
    move.box = box;
    move.mask = options?.mask ?? Contents.solid;
    move.ignore = options?.ignore ? placementOf(options.ignore) : undefined;
    const result = options?.result ?? new WorldTrace();
    return move.ignore && this.aroundTrace
      ? this.#traceHooked(this.aroundTrace, result)
      : this.space.trace(move, result);
  }

  contentsAt(point: Vector3, mask?: number): number {
    return this.space.contentsAt(point, mask);
  }

  walk(entity: Entity, command: WalkCommand, step: number): void {
    this.walking.walk(this.#own(entity), command, step);
  }

  push(entity: Entity, position: Vector3, angles: Angles = entity): Entity | null {
    const mover = this.#own(entity);
    checkPoint(position, "The position to push to");
    if (!Number.isFinite(angles.yaw + angles.pitch + angles.roll)) {
      throw new GuffError("bad-argument", "The angles to push to must be a finite yaw, pitch and roll.");
    }
    return this.pushing.push(mover, position, angles)?.entity ?? null;
  }

  damage(entity: Entity, amount: number, by?: Entity): void {
    if (entity.removed || !this.#takes(entity, "damage")) return;
    if (by) this.activator = by;
    const { kind } = entity.inputType("damage")!;
    entity.send("damage", kind === "signal" ? undefined : amount);
  }

  usable(user: Entity, reach = REACH): Entity | null {
    return lookedAt(this.space, this.#own(user), reach, ({ entity }) => this.#takes(entity, "use"))?.entity ?? null;
  }

  use(user: Entity, reach?: number): Entity | null {
    const used = this.usable(user, reach);
    if (used) this.activator = user;
    used?.send("use");
    return used;
  }

  system<State>(system: System<State>): State {
    return this.systems.get(system);
  }

  emit(event: WorldEvent, value?: unknown, options?: EmitOptions): void {
    this.events.emit(event, value, options);
  }

  sound(path: string, options: { at?: Entity | Vector3; volume?: number } = {}): void {
    checkOptions(options, SOUND_OPTIONS, "sound");
    const { at, volume = 1 } = options;
    this.emit(SoundEvent, { path, volume }, { at });
  }

  print(text: string, to?: Entity): void {
    this.emit(PrintEvent, String(text), { to });
  }

  announce(name: string, value?: unknown): void {
    this.emit(AnnounceEvent, [name, value]);
  }

  on(event: WorldEvent | keyof WorldEvents, listener: (event: never) => void): Subscription {
    const hear = listener as (event: unknown) => void;
    const subscribe = () =>
      typeof event === "string" ? this.events.onNamed(event, hear) : this.events.on(event, hear);
    // What a level's own systems and entities listen to ends with them.
    return this.campaign.isSettingUp || this.ticker.isInsideTick ? subscribe() : this.campaign.listen(subscribe);
  }

  /** Its entities stay readable, for a last look at the score. */
  dispose(): void {
    this.#disposed = true;
    this.campaign.dispose();
    this.events.clear();
    this.systems.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Apart from `traceBox`, so that a plain trace allocates no closure. */
  #traceHooked(hook: TraceHook, result: WorldTrace): WorldTrace {
    return hook(this.#move, () => this.space.trace(this.#move, result));
  }

  #checkLive(): void {
    if (this.#disposed) throw new GuffError("disposed", `The world of ${this.level.path} has been disposed.`);
  }

  #takes(component: Component, input: string): boolean {
    return component.inputType(input) !== undefined;
  }

  #own(entity: Component): Placement {
    const placement = placementOf(entity);
    if (Handle.cellOf(entity, this.manager[GRAPH])) return placement;
    const problem =
      placement.entity.world === this
        ? "stayed in an earlier level. Ask the world again, as with world.player"
        : "belongs to another world";
    throw new GuffError("foreign-component", `${entity.type} #${entity.id} ${problem}.`);
  }
}

/** Only the definition of a plain component or a composite finds what has no place. */
function isPlain(type: Definition | string | undefined): boolean {
  return typeof type === "object" && !traitsOfDefinition(type);
}

/** A world's insides, for saves and views. */
export function liveWorld(world: World): LiveWorld {
  if (world instanceof LiveWorld) return world;
  throw new GuffError("bad-argument", `Expected what loadWorld gives, not ${quote(world)}.`);
}
