import type { Component } from "../../components/component.js";
import type { ComponentManager } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Debugger, GraphView, SavedReplay, Store } from "../session.js";

/** Puts a game's whole world back to a recent tick. The manager and its components stay the same objects. */
export interface Rewinder {
  readonly secondsKept: number;
  /** The ticks that it can go to. */
  readonly oldest: number;
  readonly newest: number;
  /** While it is set, what the manager does has happened before. */
  readonly isRepeating: boolean;
  /** Whether the game's ticks take their input from the recording. */
  readonly isRunningAgain: boolean;
  /** Whether `runAgain` would run the stretch from before the page reloaded. */
  readonly hasEarlierRun: boolean;
  /** Whether the game has come to this level to run that stretch. */
  readonly isAwaited: boolean;
  /** Gives a word of why, if it could not reach that very tick. */
  seek(tick: number): string | undefined;
  /** Goes to the start of the stretch, and has the game's next ticks take its input. `onEnd` follows the last. */
  runAgain(onEnd: () => void): Promise<void>;
  /** The stretch as a replay's file. */
  exportReplay(): Promise<SavedReplay>;
}

/** What ticks a game's manager. */
export interface RunControl {
  readonly paused: boolean;
  pause(): void;
  resume(): void;
  /** Runs one tick while paused. */
  step(): void;
  /** Without it, the scrubber only shows old values. */
  rewinder?: Rewinder | undefined;
  /** Tells of the errors that a game catches by itself. Gives what ends that. */
  watchErrors?(listener: (error: unknown) => void): () => void;
}

export interface DebuggerOptions {
  /** The targets of a level's wires that went with their pickup, or by firing once. Those are no dead ends. */
  readonly fedBySpentWires?: () => Cell[];
  /** Asked again whenever `graph` changes, and after `reset`, so it may be replaced. */
  readonly manager: () => ComponentManager;
  readonly graph: Store<GraphView>;
  /** What a node of the present view stands for: inside a composite, a part of the one that was opened. */
  readonly componentOf: (node: string) => Component | undefined;
  /** Without it the debugger ticks the manager itself, and starts paused. */
  readonly control?: RunControl | undefined;
  /** Brings `graph` up to a manager that has been rewound. */
  readonly refresh?: (() => void) | undefined;
  /** Puts the graph back to how it was before it ran. */
  readonly reset?: (() => void) | undefined;
}

export interface OwnedDebugger extends Debugger {
  dispose(): void;
}
