/**
 * Where a game's time goes. A `Profiler` exists only while the panel's Profile tab is shown. It stands before the methods
 * that a frame goes through, hears of each handler from the dispatcher, and of each system and view from `world.meter`.
 * Every moment counts for one row alone, so the rows add up. `loads.ts` notes the files that are read.
 */
import type { Route } from "../../components/runtime/cell.js";
import type { Tracer } from "../../components/runtime/dispatcher.js";
import { GRAPH } from "../../components/manager.js";
import { Scope } from "../../core/scope.js";
import type { Runtime } from "../../game/runtime.js";
import type { RunningWorld } from "../../game/running-world.js";
import { type LiveWorld, liveWorld } from "../../world/live-world.js";
import { wrapMethod } from "./wrap-method.js";

type Cycle = "tick" | "frame";

export interface ProfileRow {
  readonly name: string;
  /** For each tick, or for each frame. */
  readonly milliseconds: number;
}

export interface CycleProfile {
  readonly perSecond: number;
  /** The sum of the rows. A frame's leaves out its ticks. */
  readonly milliseconds: number;
  /** The slowest first. */
  readonly rows: readonly ProfileRow[];
}

export type Profile = Record<Cycle, CycleProfile>;

export class Profiler {
  readonly #scope = new Scope();
  readonly #now: () => number;
  readonly #spent = { tick: new Map<string, number>(), frame: new Map<string, number>() };
  readonly #counts = { tick: 0, frame: 0 };
  /** What is running, the innermost last. */
  readonly #running: { cycle: Cycle; name: string }[] = [];
  #since = 0;
  #taken: number;

  constructor(game: Runtime, running: RunningWorld | undefined, now = () => performance.now()) {
    this.#now = now;
    this.#taken = now();
    this.#time(game.loop, "frame", "frame", "states, and the rest", { counts: true });
    this.#time(game, "tick", "tick", "states, and input", { counts: true });
    if (game.screen) this.#time(game.screen.renderer, "render", "frame", "drawing");
    if (running?.view) this.#time(running.view, "update", "frame", "the world's view");
    if (running) this.#timeWorld(liveWorld(running.world));
  }

  /** The averages since it was last asked. */
  take(): Profile {
    const now = this.#now();
    const seconds = (now - this.#taken) / 1000;
    this.#taken = now;
    const profileOf = (cycle: Cycle): CycleProfile => {
      const count = this.#counts[cycle];
      const rows =
        count === 0 ? [] : Array.from(this.#spent[cycle], ([name, spent]) => ({ name, milliseconds: spent / count }));
      this.#counts[cycle] = 0;
      this.#spent[cycle].clear();
      return {
        perSecond: count / seconds,
        milliseconds: rows.reduce((sum, { milliseconds }) => sum + milliseconds, 0),
        rows: rows.sort((a, b) => b.milliseconds - a.milliseconds),
      };
    };
    return { tick: profileOf("tick"), frame: profileOf("frame") };
  }

  dispose(): void {
    this.#scope.dispose();
  }

  #timeWorld(world: LiveWorld): void {
    if (world.aroundTick) this.#time(world, "tick", "tick", "the editor's recording");
    this.#time(world.ticker, "tick", "tick", "touches, timers and checks");
    const meter = (world.meter = { begin: (kind, name) => this.#begin(`${kind} ${name}`), end: () => this.#end() });
    this.#scope.defer(() => {
      if (world.meter === meter) world.meter = undefined;
    });

    // The debugger's tracer is there already, and its observer makes the dispatcher tell of each handler.
    const { dispatcher } = world.manager[GRAPH].messenger;
    const inner = dispatcher.tracer;
    let isDelivering = false;
    const endDelivery = (): void => {
      if (isDelivering) this.#end();
      isDelivering = false;
    };
    const tracer: Tracer = (dispatcher.tracer = {
      posted: (route) => inner?.posted(route),
      delivering: (route: Route, value) => {
        endDelivery();
        inner?.delivering(route, value);
        this.#begin(`entity ${route.link.cell.blueprint.name}`);
        isDelivering = true;
      },
      finished() {
        endDelivery();
        inner?.finished();
      },
    });
    this.#scope.defer(() => {
      if (dispatcher.tracer === tracer) dispatcher.tracer = inner;
    });
  }

  #time<Key extends string>(
    object: Record<Key, (...args: never[]) => unknown>,
    key: Key,
    cycle: Cycle,
    name: string,
    { counts = false } = {},
  ): void {
    const unwrap = wrapMethod(object, key, (call) => {
      const depth = this.#running.length;
      // A rewind ticks the world outside any frame, and that is no time of the game's.
      if (depth === 0 && !counts) return call();
      if (counts) this.#counts[cycle]++;
      this.#charge();
      this.#running.push({ cycle, name });
      try {
        return call();
      } finally {
        this.#charge();
        this.#running.length = depth;
      }
    });
    this.#scope.defer(unwrap);
  }

  #begin(name: string): void {
    const outer = this.#running.at(-1);
    if (!outer) return;
    this.#charge();
    this.#running.push({ cycle: outer.cycle, name });
  }

  #end(): void {
    this.#charge();
    this.#running.pop();
  }

  /** Gives the time since the last call to what is running. */
  #charge(): void {
    const now = this.#now();
    const current = this.#running.at(-1);
    if (current) {
      const spent = this.#spent[current.cycle];
      spent.set(current.name, (spent.get(current.name) ?? 0) + now - this.#since);
    }
    this.#since = now;
  }
}
