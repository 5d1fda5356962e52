import { checkChoice, checkNumber, checkOptions, quote } from "../../core/checks.js";
import { GuffError, messageOf, type Warning } from "../../core/errors.js";
import type { Hasher } from "../../core/hasher.js";
import { Scope } from "../../core/scope.js";
import type { System, World } from "../world.js";
import {
  type Collider,
  isSystem,
  type KeptState,
  type Phase,
  type SystemContext,
  type SystemDefinition,
} from "./define-system.js";

/** What one system kept, as a save holds it. */
export interface SavedSystem {
  readonly name: string;
  readonly version: number;
  readonly bytes: Uint8Array;
}

/** Hears whose turn it is, in a tick or a frame. */
export interface Meter {
  begin(kind: "system" | "entity", name: string): void;
  end(): void;
}

/** What systems need of their world beyond its public face. */
export interface SystemsHost {
  readonly world: World & { readonly meter: Meter | undefined };
  readonly colliders: Collider[];
  readonly warnings: Warning[];
  /** Rises with each component that is made or removed. */
  readonly population: () => number;
  readonly fail: (error: unknown) => void;
}

const PHASES: readonly Phase[] = ["begin", "move", "end"];

/** The systems of one world. */
export class RunningSystems {
  /** While a client predicts, this gathers the systems that are asked for, whose states may then have changed. */
  reached: Set<System> | undefined = undefined;
  /** In the order that they start. */
  readonly kept = new Map<SystemDefinition, KeptState>();
  readonly #host: SystemsHost;
  readonly #prepared: ReadonlyMap<SystemDefinition, unknown>;
  readonly #states = new Map<System, unknown>();
  #phases: Record<Phase, { name: string; run: (step: number) => void }[]> = { begin: [], move: [], end: [] };
  #scope = new Scope();
  /** What a save held for systems that this world lacks, so that the next save holds it too. */
  #unclaimed: readonly SavedSystem[] = [];

  /** `prepared` has what each system's `prepare` gave, with each system after those that it needs. */
  constructor(host: SystemsHost, prepared: ReadonlyMap<SystemDefinition, unknown>) {
    this.#host = host;
    this.#prepared = prepared;
  }

  /** Starts those that are not running yet. The editor brings more to a level that is being played. */
  start(systems = this.#prepared): void {
    for (const [system, shared] of systems) if (!this.#states.has(system)) this.#start(system, shared);
  }

  get<State>(system: System<State>): State {
    this.reached?.add(system);
    const state = this.#states.get(system);
    if (state !== undefined || this.#states.has(system)) return state as State;
    if (!isSystem(system))
      throw new GuffError("bad-argument", `Expected what defineSystem gives, not ${quote(system)}.`);
    throw new GuffError("unknown-system", `The system "${system.name}" ${this.#whyAbsent(system)}`);
  }

  /** A function that throws stops none of the others. */
  run(phase: Phase, step: number): void {
    const runs = this.#phases[phase];
    const { meter } = this.#host.world;
    for (let index = 0; index < runs.length; index++) {
      const { name, run } = runs[index];
      meter?.begin("system", name);
      try {
        run(step);
      } catch (error) {
        this.#host.fail(error);
      }
      meter?.end();
    }
  }

  capture(): SavedSystem[] {
    const own = Array.from(this.kept, ([{ name }, kept]) => ({
      name,
      version: kept.version,
      bytes: bytesOf(name, kept),
    }));
    return [...own, ...this.#unclaimed];
  }

  /** A system that the save does not name stays as it started. */
  restore(saved: readonly SavedSystem[]): void {
    const byName = new Map(saved.map((each) => [each.name, each]));
    for (const [{ name }, kept] of this.kept) {
      const found = byName.get(name);
      byName.delete(name);
      if (found) restoreOne(kept, found);
    }
    this.#unclaimed = [...byName.values()];
    for (const { name } of this.#unclaimed) {
      const message = `The save holds the state of a system "${name}", which this world lacks. It is kept for the next save.`;
      this.#host.warnings.push({ code: "unknown-system", message });
    }
  }

  hash(hasher: Hasher): void {
    // The order of a game's definitions must not count.
    const hashed = [...this.kept]
      .filter(([, kept]) => kept.hashed !== false)
      .sort(([a], [b]) => (a.name < b.name ? -1 : 1));
    for (const [{ name }, kept] of hashed) {
      const bytes = bytesOf(name, kept);
      hasher.text(name);
      hasher.word(bytes.length);
      for (let index = 0; index < bytes.length; index++) hasher.word(bytes[index]);
    }
  }

  dispose(): void {
    this.#scope.dispose();
  }

  /** Ends every system, so that a rewind can `start` them afresh. */
  reset(): void {
    this.dispose();
    this.#scope = new Scope();
    this.#phases = { begin: [], move: [], end: [] };
    this.#states.clear();
    this.kept.clear();
  }

  #start(system: SystemDefinition, shared: unknown): void {
    const { world, colliders, population } = this.#host;
    const { name } = system;
    const runsPhases = !world.isClient || system.onClients === "run";
    const checkStarting = (call: string): void => {
      // What is added later would be missing from a world that continues a save.
      if (this.#states.has(system)) throw new GuffError("bad-system", `${name} may call ${call} only while it starts.`);
    };
    const context: SystemContext<unknown> = {
      shared,
      scope: this.#scope.child(),
      on: (phase, run) => {
        checkStarting("on");
        checkChoice(phase, PHASES, `The phase that ${name} runs in`);
        if (typeof run !== "function" || run.constructor.name === "AsyncFunction")
          throw new GuffError("bad-system", `${name} needs a function to run in "${phase}", and not an async one.`);
        if (runsPhases) this.#phases[phase].push({ name, run });
      },
      keep: (state) => {
        checkStarting("keep");
        this.#keep(system, state);
      },
      addCollider: (collider) => {
        checkStarting("addCollider");
        if (typeof collider?.trace !== "function")
          throw new GuffError("bad-system", `A collider of ${name} needs the function trace.`);
        colliders.push(collider);
      },
      warn: (warning) => void this.#host.warnings.push(warning),
      all: ((definition) => world.all(definition)) as SystemContext["all"],
    };

    const before = population();
    const state = system.start?.(world, context);
    this.#states.set(system, state);
    if (state instanceof Promise)
      throw new GuffError("bad-system", `${name}.start must not wait. Load files in prepare.`);
    if (population() === before) return;
    const advice = "It would do so again whenever a save is continued: do it in a phase, or in an entity's start.";
    throw new GuffError("bad-system", `${name}.start spawned or removed something. ${advice}`);
  }

  #keep(system: SystemDefinition, state: KeptState): void {
    const { name } = system;
    checkOptions(state, ["version", "capture", "restore", "hashed"], `The keep of ${name}`, "bad-system");
    checkNumber(state.version, `The version that ${name} keeps`, { min: 1, whole: true });
    if (typeof state.capture !== "function" || typeof state.restore !== "function") {
      throw new GuffError("bad-system", `The keep of ${name} needs the functions capture and restore.`);
    }
    if (this.kept.has(system)) throw new GuffError("bad-system", `${name} may call keep only once.`);
    this.kept.set(system, state);
  }

  #whyAbsent(system: SystemDefinition): string {
    if (this.#prepared.has(system))
      return `has not started yet. List it in the "needs" of the system that asks for it.`;
    if (this.#host.world.isClient && system.onClients === "none") return "is not on clients. Ask world.isClient first.";
    return `is not in this world. List it in the "systems" of a definition among the world's entities.`;
  }
}

/** A copy, since a system may hand out its own memory. */
export function bytesOf(name: string, kept: KeptState): Uint8Array {
  const bytes = kept.capture();
  if (bytes instanceof Uint8Array) return new Uint8Array(bytes);
  throw new GuffError("bad-system", `The capture of ${name} must give a Uint8Array, not ${quote(bytes)}.`);
}

/** The system gets bytes of its own, from offset 0, so that it may keep them or view them as any typed array. */
export function restoreOne(kept: KeptState, { name, version, bytes }: SavedSystem): void {
  if (version > kept.version) {
    const message = `It was saved by version ${version} of the system ${name}, but this is version ${kept.version}.`;
    throw new GuffError("newer-version", message);
  }
  try {
    kept.restore(new Uint8Array(bytes), version);
  } catch (cause) {
    const message = `The system ${name} failed to restore version ${version}: ${messageOf(cause)}`;
    throw new GuffError("migration-failed", message, { cause });
  }
}
