import type { Component } from "../../components/component.js";
import { GRAPH } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import { faceOf } from "../debugger/breakpoints.js";
import type { Log } from "../debugger/log.js";
import { rememberLast } from "../debugger/polled-stores.js";
import type { Recorder } from "../debugger/recorder.js";
import type { ViewIndex } from "../debugger/view-index.js";
import type { Explanation } from "../session.js";
import type { RunEvent } from "./cause-tracer.js";
import { Reach } from "./reach.js";
import { findNeverFiring, findWaysIn } from "./ways-in.js";

const NONE = new Map<string, string>();

interface Level {
  nameOf(component: Component): string;
}

/** Answers "why" for the nodes and wires of one view. */
export class Explainer {
  readonly #recorder: Recorder;
  readonly #index: ViewIndex;
  readonly #log: Log;
  readonly #fedBySpentWires: () => Cell[];
  /** A graph with no level is driven by code, which may send anything. */
  readonly #level: Level | undefined;
  readonly #reachAt = rememberLast((_second: number) => this.#findReach());
  readonly #neverFiringWith = rememberLast((reach: Reach | undefined) =>
    reach ? findNeverFiring(this.#index, reach) : NONE,
  );

  constructor(recorder: Recorder, index: ViewIndex, log: Log, fedBySpentWires: () => Cell[] = () => []) {
    this.#fedBySpentWires = fedBySpentWires;
    this.#recorder = recorder;
    this.#index = index;
    this.#log = log;
    const world = recorder.manager[GRAPH].services.world as Partial<Level> | undefined;
    this.#level = world?.nameOf ? (world as Level) : undefined;
  }

  neverFiring(): Map<string, string> {
    return this.#neverFiringWith(this.#reach);
  }

  explain(key: string, tick: number): Explanation | undefined {
    const [index, recorder] = [this.#index, this.#recorder];
    const trafficOf = (wire: string) => {
      const connection = index.connections.get(wire);
      return connection && recorder.trafficAt(connection, tick);
    };
    const waysInto = (node: string) =>
      findWaysIn(node, { index, reach: this.#reach, countOf: (wire) => trafficOf(wire)?.count ?? 0 });
    const entryOf = (event: RunEvent | undefined) => event && this.#log.entryOf(event);

    const wire = index.view.wires.find((each) => each.key === key);
    if (wire) return { stateChange: undefined, message: entryOf(trafficOf(key)?.event), ways: waysInto(wire.from) };
    if (!index.view.nodes.some((each) => each.key === key)) return undefined;
    const cell = index.cells.get(key);
    const isToIt = (event: RunEvent): boolean =>
      event.tick <= tick && event.kind === "message" && this.#log.entryOf(event).node === key;
    return {
      stateChange: entryOf(cell && recorder.tracer.lastStateChange(faceOf(cell), tick)),
      message: entryOf(recorder.events.findLast(isToIt)),
      ways: waysInto(key),
    };
  }

  /** An edit makes a new explainer. Timers come and go without one, so it looks again each second. */
  get #reach(): Reach | undefined {
    const { ticks, tickRate } = this.#recorder.manager;
    return this.#reachAt(Math.floor(ticks / tickRate));
  }

  #findReach(): Reach | undefined {
    const { manager, sentTo } = this.#recorder;
    const level = this.#level;
    const fed = new Set(this.#fedBySpentWires().flatMap((cell) => cell.family()));
    return (
      level &&
      new Reach(
        manager[GRAPH],
        (each) => level.nameOf(each),
        (cell) => sentTo.has(cell) || fed.has(cell),
      )
    );
  }
}
