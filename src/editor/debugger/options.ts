import type { Component } from "../../components/component.js";
import type { ComponentManager } from "../../components/manager.js";
import type { Debugger, GraphView, Store } from "../session.js";

/** What ticks a game's manager. */
export interface RunControl {
  readonly paused: boolean;
  pause(): void;
  resume(): void;
  /** Runs one tick while paused. */
  step(): void;
  /** Tells of the errors that a game catches by itself. Gives what ends that. */
  watchErrors?(listener: (error: unknown) => void): () => void;
}

export interface DebuggerOptions {
  /** Asked again whenever `graph` changes, and after `reset`, so it may be replaced. */
  readonly manager: () => ComponentManager;
  readonly graph: Store<GraphView>;
  /** What a node of the present view stands for: inside a composite, a part of the one that was opened. */
  readonly componentOf: (node: string) => Component | undefined;
  /** Without it the debugger ticks the manager itself, and starts paused. */
  readonly control?: RunControl | undefined;
  /** Puts the graph back to how it was before it ran. */
  readonly reset?: (() => void) | undefined;
}

export interface OwnedDebugger extends Debugger {
  dispose(): void;
}
