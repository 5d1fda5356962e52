import type { Box3, Matrix3, Quaternion, Vector3 } from "three";
import type { Component, Self, Signature } from "../components/component.js";
import type { Definition } from "../components/definition.js";
import type { ComponentManager } from "../components/manager.js";
import type { ValuesOf, Vec3 } from "../components/types/property-type.js";
import type { Subscription } from "../core/emitter.js";
import type { Warning } from "../core/errors.js";
import type { Random } from "../core/random.js";
import type { Level, LevelKind, Spawn } from "../level/level.js";
import { TraceResult } from "../level/trace-result.js";
import type { WalkCommand } from "../level/walker/walker-state.js";
import type { MovementOptions } from "./movement-options.js";

/** What a player asks for in one tick. It is plain data, so that it can be recorded and sent. */
export interface PlayerInput {
  /** Sideways and forward, from -1 to 1. */
  readonly moveX: number;
  readonly moveY: number;
  /** How far to turn in this tick, in radians: left and up. */
  readonly turnYaw: number;
  readonly turnPitch: number;
  /** The actions that are down, such as "jump", "crouch", "sprint", "use" and "fire". */
  readonly down: readonly string[];
  /** The actions that went down in this tick. */
  readonly pressed: readonly string[];
}

/** What an entity has beyond a component. Saves, hashes and replays keep all of it that can be assigned. */
export interface Place {
  readonly world: World;
  /** Its `targetname`, or "". */
  readonly name: string;
  /** Change it in place to move. A brush entity's starts at its `origin`, which is zero unless it has an origin brush. */
  readonly position: Vector3;
  /** In metres a second. `world.walk` follows it; nothing else moves an entity by itself. */
  readonly velocity: Vector3;
  /** In radians, as the "YXZ" Euler angles of a three.js camera: 0 looks along -Z. */
  yaw: number;
  pitch: number;
  roll: number;
  /** The same turn as `yaw`, `pitch` and `roll`. Change it in place, with `set`, `copy` or `multiply`, and they follow. */
  readonly quaternion: Quaternion;
  /** What its definition's `shape` gave. */
  readonly shape: BodyShape | undefined;
  /** Whether its body stops traces and walkers. */
  solid: boolean;
  visible: boolean;
  /** Whether `world.walk` flies it through walls. It then touches nothing. */
  noclip: boolean;
  /** As its last `world.walk` left it. */
  readonly onGround: boolean;
  readonly swimming: boolean;
  readonly crouching: boolean;
  /** Whether it holds on to a ladder. */
  readonly climbing: boolean;
  /** The `Surface` bits of the ground or the ladder; 0 in the air. */
  readonly groundFlags: number;
  /** In metres a second: how hard its last `world.walk` hit the ground; 0 unless that was a landing. */
  readonly landingSpeed: number;
  /** Its definition's `movement`, with every default filled in. */
  readonly movement: Readonly<Required<MovementOptions>>;
  /** This tick's input, if a player controls it. Otherwise nothing is pressed. */
  readonly input: PlayerInput;
  /** Whether it is one of its world's `players`. */
  readonly isPlayer: boolean;
  /** Its box in its present posture, around its position. Undefined for brushes, or no body. Do not change it. */
  readonly box: Box3 | undefined;
  /** The index of its brushes, for `level.model`; 0 if it has none. */
  readonly brushModel: number;
  /** Whether it is of a definition, or has that in its `with`. It narrows the type. */
  isA<Other extends Signature>(definition: Definition<Other>): this is Entity<Other>;
  /** The direction of `yaw` and `pitch`. */
  forward(target?: Vector3): Vector3;
  /** The box around its body, in the world. */
  bounds(target?: Box3): Box3;
  /** Where it looks from, with stairs and crouching smoothed. */
  eye(target?: Vector3): Vector3;
  /** Goes somewhere at once, and stops. It is not drawn on the way. */
  teleport(position: Vector3, yaw?: number): void;
  /** Turns its yaw to a point, by at most `limit` radians. */
  face(point: Vector3, limit?: number): void;
}

/**
 * A body that turns with its entity, and that something other than `world.push` moves, as physics does. It takes the place
 * of the entity's box or brushes. With brushes, the entity's position is their middle.
 */
export interface BodyShape {
  /** The box around it as it is turned now, around the entity's position. */
  readonly box: Box3;
  /** The entity's place, velocity, `solid` or `noclip` has been written to. */
  changed(): void;
  /** Moves a box against it. `result` comes as a miss: set its `fraction` and `normal`, or `startSolid` and `allSolid`. */
  trace(from: Vector3, to: Vector3, box: Box3, result: TraceResult, by?: TraceSource): void;
  /** How far along `travel`, which it has just made, it came within `margin` of an entity's body. Undefined if never. */
  meets(other: Entity, travel: Vector3, margin: number): number | undefined;
  /** Whether a mover traps it. The mover is in its new place, and would carry it by `travel`. */
  blocks(mover: Entity, travel: Vector3): boolean;
  /** A walker beside it is about to take a step, with the `move` of its command. */
  yieldTo(walker: Entity, move: Vec3, step: number): void;
}

/** Who asks a `BodyShape` for a trace. */
export interface TraceSource {
  /** The entity that the trace ignores, which is usually the one that moves or shoots. */
  readonly entity: Entity;
  /** Whether the trace is part of that entity's `world.walk`. */
  readonly walks: boolean;
}

/** What a definition's `shape` is handed. Its functions are quicker than the entity's own members, for use on every tick. */
export interface ShapeContext {
  /** The box of the definition's `body`. */
  readonly box: Box3 | undefined;
  /** The entity's present turn. Do not change it. */
  turn(): Matrix3;
  /**
   * Sets the entity's position, quaternion and velocity, which must be finite. The shape's `changed` does not run. `room` is
   * any box in the world that holds the shape's `box` there. With it, `box` is read only when something comes near.
   */
  place(position: Vector3, quaternion: Quaternion, velocity: Vector3, room?: Box3): void;
}

/** A component with a place. */
export type Entity<S extends Signature = Signature> = Place & Component<S>;

/** An entity, as its own handlers see it. */
export type EntitySelf<S extends Signature = Signature, Timer extends string = string> = Place & Self<S, Timer>;

/** What `defineEntity` gives: a definition whose components have a place. */
export interface EntityDefinition<S extends Signature = Signature, Timer extends string = string> extends Definition<
  S,
  Timer
> {
  /** What it declares beyond a component. Its form is Guff's own. */
  readonly traits: object;
}

/** For `loadWorld(files, map, options)`. */
export interface WorldOptions {
  /** Entities, components and composites that the map may place. One with a stock name, or "player", replaces that. */
  entities?: readonly Definition[];
  /** File formats of levels beyond Guff's own, and beyond those that the systems of `entities` bring. */
  levelKinds?: readonly LevelKind[];
  /** Seeds `random`. Default: 0. */
  seed?: number | string;
  tickRate?: number;
  /** The game's own values, as JSON: a score, keys, what carries over between levels. */
  values?: Record<string, unknown>;
  /** Default: 1. A server starts with 0. */
  players?: number;
  signal?: AbortSignal;
  /** Takes rising fractions while systems prepare the level. */
  onProgress?: (fraction: number) => void;
}

/** What a world's trace met. Pass one as `result`, and the trace allocates nothing. */
export class WorldTrace extends TraceResult {
  /** Null where it met the level, or nothing. */
  entity: Entity | null = null;
}

/** For a world's traces. */
export interface TraceOptions {
  /** Default: solid. */
  mask?: number;
  ignore?: Entity;
  /** A result to fill, so that the trace allocates nothing. */
  result?: WorldTrace;
}

/** For `world.spawn`. */
export interface SpawnOptions<S extends Signature> {
  position?: Vector3;
  yaw?: number;
  name?: string;
  config?: Partial<ValuesOf<S["config"]>>;
}

/** For `world.changeLevel`. */
export interface ChangeLevelOptions {
  /** The `targetname` of where players arrive. Default: the map's own spawns. */
  readonly spawn?: string;
  /** Starts the level anew, even if players have been there. */
  readonly fresh?: boolean;
}

/** What `defineSystem` gives. `world.system` takes it, and gives the system's state in that world. */
export interface System<State = unknown> {
  readonly name: string;
  readonly onClients: "mirror" | "run" | "none";
  /** Never set: it carries the type of what `start` gives. */
  readonly state?: State;
}

/** What `defineEvent` gives. `world.emit` and `world.on` take it. */
export interface WorldEvent<Value = unknown> {
  readonly name: string;
  readonly reach: "senses" | "hearing";
  /** Never set: it carries the type of the event's value. */
  readonly value?: Value;
}

/** Where an event happens, and whom it is for. With neither, every client gets it. */
export interface EmitOptions {
  /** Only the clients that may see or hear this place get it. */
  readonly at?: Entity | Vec3;
  /** Only this player's client gets it. */
  readonly to?: Entity;
}

/** What a listener of an event gets. */
export interface Emitted<Value> {
  readonly value: Value;
  /** On a client that cannot see the entity, this is the entity's middle. */
  readonly at: Entity | Vector3 | undefined;
  readonly to: Entity | undefined;
}

/** What views and games may listen to. None of it is part of the simulation. */
export interface WorldEvents {
  spawn: Entity;
  remove: Entity;
  sound: { path: string; at: Entity | Vector3 | undefined; volume: number };
  print: { text: string; to: Entity | undefined };
  announce: { name: string; value: unknown };
  /** After each tick. */
  tick: undefined;
  /** The world has arrived in another level, from the one with this path. */
  level: { from: string; spawn: string | undefined; fresh: boolean };
  /** `world.checkpoint` was called. */
  checkpoint: undefined;
}

/** A level come alive. It needs no screen, and stays the same object when it changes level. */
export interface World extends Disposable {
  readonly level: Level;
  readonly manager: ComponentManager;
  /** Whether it mirrors a server's world. Only its own player and the movers run here, ahead of the server. */
  readonly isClient: boolean;
  /** The seed that it began with. */
  readonly seed: number | string;
  readonly random: Random;
  /** In metres a second squared: 25, unless the map's worldspawn has a `gravity`. */
  readonly gravity: number;
  /** Saved and hashed with the world. */
  readonly values: Record<string, unknown>;
  readonly warnings: readonly Warning[];
  /** All the events that it may emit, in the order of their names. */
  readonly eventTypes: readonly WorldEvent[];
  readonly ticks: number;
  /** The seconds that have passed in this level. */
  readonly time: number;
  /** The seconds that have passed in all its levels. */
  readonly totalTime: number;
  /** The path of the level that it was in before this one. */
  readonly previousLevel: string | undefined;
  /** The map that `changeLevel` is loading. Meanwhile `tick` does nothing. */
  readonly nextLevel: string | undefined;
  /** Where players start and respawn: the last checkpoint, the spawn that they arrived by, or the map's own. */
  readonly spawns: readonly Spawn[];
  /** The first player. It throws where there is none. */
  readonly player: Entity;
  readonly players: readonly Entity[];
  /** Whose touch, use or shot set off the messages now being delivered. Stock delays and timers keep it in their data. */
  activator: Entity | null;

  /** The whole simulation, for one step. `input` is the first player's. */
  tick(input?: Partial<PlayerInput>): void;
  /** Spawns a player at one of the map's spawns. */
  addPlayer(): Entity;
  /** Sets a player's input for the next tick. */
  control(player: Entity, input: Partial<PlayerInput>): void;
  /** Teleports an entity to the first of the `spawns` where nobody stands. */
  respawn(entity: Entity): void;
  /** Takes this world, with its players and values, to another map once that has loaded. A handler need not wait. */
  changeLevel(map: string, options?: ChangeLevelOptions): Promise<World>;
  /** Waits for the level that is loading, if one is. A loop that ticks a world itself awaits this after each tick. */
  ready(): Promise<World>;
  /** Marks a moment to go on from, at which an autosave saves. Given an entity, players respawn where that is now. */
  checkpoint(at?: Entity): void;
  spawn<S extends Signature>(type: EntityDefinition<S> | string, options?: SpawnOptions<S>): Entity<S>;
  spawn<S extends Signature>(type: Definition<S>, options?: SpawnOptions<S>): Component<S>;
  remove(entity: Component): void;

  /** The entities of a type, oldest first; or all of them. */
  all<S extends Signature = Signature>(type?: EntityDefinition<S> | string): readonly Entity<S>[];
  /** The plain components or composites of a definition, oldest first. */
  all<S extends Signature>(type: Definition<S>): readonly Component<S>[];
  /** The entities with a `targetname`. */
  named(name: string): readonly Entity[];
  /** The first entity with a `targetname`, typed if a definition is given. */
  find<S extends Signature = Signature>(name: string, type?: EntityDefinition<S>): Entity<S> | undefined;
  /** The first plain component or composite of a definition with a `targetname`. */
  find<S extends Signature>(name: string, type: Definition<S>): Component<S> | undefined;
  /** The `targetname` of an entity, or of a plain component that the map placed; or "". */
  nameOf(component: Component): string;
  /** The entities whose bounds meet a box, oldest first. */
  within(box: Box3): Entity[];
  near(point: Vector3, radius: number): Entity[];

  traceRay(from: Vector3, to: Vector3, options?: TraceOptions): WorldTrace;
  traceBox(from: Vector3, to: Vector3, box: Box3, options?: TraceOptions): WorldTrace;
  /** The `Contents` bits at a point. A `mask` keeps only its own bits, and for liquids is much quicker. */
  contentsAt(point: Vector3, mask?: number): number;
  /** Moves an entity as a `Walker` does, among the level and all solid entities. */
  walk(entity: Entity, command: WalkCommand, step: number): void;
  /** Moves and turns a solid entity, carrying and pushing others. If one is trapped, nothing moves, and it is returned. */
  push(entity: Entity, position: Vector3, angles?: { yaw: number; pitch: number; roll: number }): Entity | null;
  /** Sends an amount to an entity's `damage` input (a `t.float`), if it has one. */
  damage(entity: Entity, amount: number, by?: Entity): void;

  /** What an entity looks at within reach, if that has a `use` input. The reach defaults to 2.5 metres. */
  usable(user: Entity, reach?: number): Entity | null;
  /** Sends `use` to what `usable` gives, and returns that. */
  use(user: Entity, reach?: number): Entity | null;

  /** What a system's `start` gave in this world. */
  system<State>(system: System<State>): State;
  /** Tells listeners of something, here and on clients. It changes nothing. */
  emit<Value>(
    event: WorldEvent<Value>,
    ...rest: undefined extends Value
      ? [value?: NoInfer<Value>, options?: EmitOptions]
      : [value: NoInfer<Value>, options?: EmitOptions]
  ): void;
  /** Plays a sound, where there is a view. */
  sound(path: string, options?: { at?: Entity | Vector3; volume?: number }): void;
  /** Shows a message to one player, or to all. */
  print(text: string, to?: Entity): void;
  /** Tells the game of something, such as the end of a level. */
  announce(name: string, value?: unknown): void;
  /** Listens until the result is disposed. A listener must not change the world. */
  on<Value>(event: WorldEvent<Value>, listener: (emitted: Emitted<Value>) => void): Subscription;
  on<Name extends keyof WorldEvents>(name: Name, listener: (event: WorldEvents[Name]) => void): Subscription;
  dispose(): void;
}
