/**
 * A system is a part of the simulation that belongs to no one entity: weather, physics, navigation.
 *
 * A definition names the systems that it needs, so they arrive through a world's `entities` and nothing is registered.
 * `game-parts.ts` gathers them, `build-world.ts` runs each `prepare` once for a level, and `running-systems.ts` starts
 * them for one world, runs their phases and saves what they `keep`. `view/system-views.ts` loads their views.
 */
import type { Box3, Vector3 } from "three";
import type { Signature } from "../../components/component.js";
import { checkHandlers, type Definition } from "../../components/definition.js";
import { badDefinition, checkName, checkSpec } from "../../components/types/options.js";
import { checkChoice } from "../../core/checks.js";
import type { Warning } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { Level, LevelKind } from "../../level/level.js";
import type { Files } from "../../toolkit/files/types.js";
import type { SystemView } from "../view/view-context.js";
import type { DebugPen } from "./debug-drawing.js";
import type { Entity, EntityDefinition, EntitySelf, System, World, WorldEvent, WorldTrace } from "../world.js";

/** A tick is: `"begin"`, timers, `tick` handlers, `"move"`, touches, `"end"`. */
export type Phase = "begin" | "move" | "end";

/** State that only a system understands, as bytes. It is saved, hashed, replayed and sent to clients. */
export interface KeptState {
  /** Raise it when the bytes change their meaning. */
  readonly version: number;
  /** Gives the state as it is now. Equal states must give equal bytes. */
  capture(): Uint8Array;
  /** Takes what `capture` gave under `version`, which may be an earlier one. A save's entities are all there by then. */
  restore(bytes: Uint8Array, version: number): void;
  /** False leaves it out of the world's hash: say so if the entities' places and data cover it. */
  readonly hashed?: boolean;
}

/** A move of a box through a world. A ray is a box with no size. */
export interface ColliderQuery {
  readonly from: Vector3;
  readonly to: Vector3;
  readonly box: Box3;
  /** The `Contents` that stop it. */
  readonly mask: number;
  /** Whose body it passes through. */
  readonly ignore: Entity | undefined;
}

/** Something solid that a system adds to a world. Every trace and walker meets it. */
export interface Collider {
  /** `result` comes as a miss. On a hit, set its `fraction`, `normal` and `contents`, and any `entity` or `startSolid`. */
  trace(query: ColliderQuery, result: WorldTrace): void;
  /** The `Contents` bits at a point. */
  contentsAt?(point: Vector3): number;
}

/** What a system's `prepare` is handed after the level and the files. */
export interface PrepareContext {
  /** The definitions among the world's `entities` that name this system. */
  readonly definitions: readonly EntityDefinition[];
  /** Takes rising fractions, for the loading bar. */
  readonly onProgress: (fraction: number) => void;
}

/** What a system's `start` is handed. Its functions may be called only while `start` runs, apart from `all`. */
export interface SystemContext<Shared = undefined> {
  /** What `prepare` gave. Other worlds have it too, so do not change it. */
  readonly shared: Shared;
  /** Disposed with the world. */
  readonly scope: Scope;
  /** Runs a function in a phase of every tick, with the tick's length in seconds. */
  readonly on: (phase: Phase, run: (step: number) => void) => void;
  readonly keep: (state: KeptState) => void;
  readonly addCollider: (collider: Collider) => void;
  /** Adds to `world.warnings`. */
  readonly warn: (warning: Warning) => void;
  /** As `world.all`, but as their own handlers see them, so that the system can emit on their outputs. */
  readonly all: <S extends Signature, Timer extends string>(
    definition: Definition<S, Timer>,
  ) => readonly EntitySelf<S, Timer>[];
}

/** What `defineSystem` takes. */
export interface SystemSpec<State = unknown, Shared = undefined> {
  /** Saves know it by this. */
  readonly name: string;
  /** Systems that start before this one, and run before it in each phase. */
  readonly needs?: readonly System[];
  /** The events that it emits. */
  readonly events?: readonly WorldEvent[];
  /** File formats of levels that it teaches every world, server and replay of the game. */
  readonly levelKinds?: readonly LevelKind[];
  /**
   * What a multiplayer client does with it. `"mirror"`, the default, starts it, runs none of its phases, and restores
   * what the server's keeps. `"run"` also runs its phases. `"none"` neither prepares nor starts it.
   */
  readonly onClients?: "mirror" | "run" | "none";
  /** Runs once for a level. All of the level's worlds share the result. */
  prepare?(level: Level, files: Files, context: PrepareContext): Shared | Promise<Shared>;
  /** Is awaited whenever a world is about to be loaded, for what `start` needs of its own and cannot wait for. */
  beforeStart?(shared: Shared): Promise<void>;
  /** Runs for each world, new or continued, once its entities stand and before any starts. `world.system` gives its result. */
  start?(world: World, context: SystemContext<Shared>): State;
  /** Loads only with a screen: `() => import("./weather-view.js")`, whose default export is a `SystemView`. */
  readonly view?: () => Promise<{ default: SystemView }>;
  /** Draws what it knows, for the editor's panel and `guff shot`. It must not change the world. */
  debug?(pen: DebugPen, state: State, world: World): void;
}

/** A system as a world reads it. */
export type SystemDefinition = System &
  SystemSpec<unknown, unknown> &
  Required<Pick<SystemSpec, "needs" | "events" | "levelKinds" | "onClients">>;

const OPTIONS = [
  "name",
  "needs",
  "events",
  "levelKinds",
  "onClients",
  "prepare",
  "beforeStart",
  "start",
  "view",
  "debug",
] as const;

/** Defines a part of the simulation that belongs to no one entity. List it in a definition's `systems`. */
export function defineSystem<State = void, Shared = undefined>(spec: SystemSpec<State, Shared>): System<State> {
  checkSpec(spec, OPTIONS, "defineSystem");
  const { name, needs = [], events = [], levelKinds = [], onClients = "mirror" } = spec;
  checkName(name, "defineSystem");
  checkSystems(needs, `${name}.needs`);
  checkChoice(onClients, ["mirror", "run", "none"], `${name}.onClients`);
  for (const [key, value] of Object.entries(spec)) {
    if (value === undefined) continue;
    if (key === "start") checkHandlers({ start: value }, name);
    if (["prepare", "beforeStart", "view", "debug"].includes(key) && typeof value !== "function") {
      throw badDefinition(`${name}.${key} must be a function.`);
    }
    if (["events", "levelKinds"].includes(key) && !Array.isArray(value)) {
      throw badDefinition(`${name}.${key} must be a list.`);
    }
  }
  return Object.freeze({ ...spec, needs, events, levelKinds, onClients });
}

export function isSystem(value: unknown): value is SystemDefinition {
  return typeof value === "object" && value !== null && "onClients" in value && Object.isFrozen(value);
}

export function checkSystems(systems: readonly System[], path: string): void {
  if (Array.isArray(systems) && systems.every(isSystem)) return;
  throw badDefinition(`${path} must be a list of what defineSystem gives.`);
}
