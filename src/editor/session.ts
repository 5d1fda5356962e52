import type { Description } from "../components/describe.js";
import type { SavedComposite, SavedRecord, SavedValue } from "../components/saved-graph.js";
import type { Pose } from "../world/wiring/wiring.js";
import type { Fix, Misfit } from "./misfit.js";

/** A value that changes. Its shape suits React's `useSyncExternalStore`: `get` gives the same object until then. */
export interface Store<Value> {
  readonly get: () => Value;
  readonly subscribe: (listener: () => void) => () => void;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A component on the canvas. An edit keeps the objects of the nodes and wires that it leaves alone. */
export interface GraphNode {
  /** Stays the same through undo and redo. */
  readonly key: string;
  readonly type: string;
  /** Its `targetname`, or its name as a part of the open composite. */
  readonly name: string | undefined;
  /** A reference is a node's key. */
  readonly config: SavedRecord;
  /** Undefined until it has been placed. */
  readonly position: Point | undefined;
  /** Its type is not registered. Its slots are those that its wires name. */
  readonly placeholder: boolean;
  /** Why it cannot be changed, if it cannot. */
  readonly locked: string | undefined;
  /** In a level: the wiring file made it, so it can be renamed. */
  readonly added?: boolean;
  /** In a level: the game has removed it. It is back when the level next loads. */
  readonly removed?: boolean;
  /** In a level: where it starts, if that can be changed. */
  readonly pose?: Required<Pose>;
  /** In a level: its config as the map has it. */
  readonly mapConfig?: SavedRecord;
}

/** A type that can be added. */
export interface PaletteEntry extends Description {
  /** The level that has this composite. Adding it brings a copy of its definition. */
  readonly from?: string;
}

export interface WireEnds {
  readonly from: string;
  readonly output: string;
  readonly to: string;
  readonly input: string;
}

export interface GraphWire extends WireEnds {
  readonly key: string;
  readonly when: string | undefined;
  readonly delay: number | undefined;
  readonly value?: SavedValue;
  readonly once?: boolean;
}

/** Words on the canvas: a note, or the title of a frame around some nodes. They are part of the layout. */
export interface Note extends Point {
  readonly kind: "note" | "frame";
  readonly width: number;
  readonly height: number;
  readonly text: string;
  /** The composite that it lies in, if any. */
  readonly composite?: string;
}

/** One of the map's entities that the level's wiring file removes. */
export interface DeletedEntity {
  readonly label: string;
  readonly type: string;
}

/** What the canvas shows: the whole graph, or the inside of a composite. */
export interface GraphView {
  readonly nodes: readonly GraphNode[];
  readonly wires: readonly GraphWire[];
  readonly notes: ReadonlyMap<string, Note>;
  /** What the definitions refused of a file, inside any composite too. */
  readonly misfits: readonly Misfit[];
  readonly definitions: ReadonlyMap<string, Description>;
  /** In the order to list them. */
  readonly palette: readonly PaletteEntry[];
  /** The composites that are open, outermost first. */
  readonly path: readonly string[];
  /** The label of the node that each was opened by. */
  readonly uses: readonly string[];
  /** The slots of the innermost open composite. */
  readonly slots: CompositeSlots | undefined;
  /** Why nothing can be added here, nor the open composite changed, if so. */
  readonly fixed: string | undefined;
  /** The composites that can be deleted. */
  readonly unused: readonly string[];
  /** In a level: the map's entities that can be brought back. */
  readonly deleted: readonly DeletedEntity[];
  /** What undo and redo would do, in a few words. */
  readonly undo: string | undefined;
  readonly redo: string | undefined;
}

/** What a composite shows of its parts. Here a part is named by its node's key: `"KEY.slot"`, or `"KEY"` for `state`. */
export type CompositeSlots = Pick<SavedComposite, "inputs" | "outputs"> &
  Partial<Pick<SavedComposite, "config" | "state">>;

/** Each call is one step to undo. One that is refused throws a `GuffError`, and changes nothing. */
export interface Edits {
  add(type: string, position: Point): string;
  /** Nodes, wires and notes. Inside a composite, it gives a notice of what went with them outside, if anything did. */
  remove(keys: readonly string[]): string | undefined;
  /** Puts a deleted entity back as the map has it, with its wires and the references to it. */
  bringBack(label: string, position: Point): string;
  /** With `undoable: false`, for the first layout of nodes that had no place. */
  move(positions: ReadonlyMap<string, Point>, options?: { undoable: boolean }): void;
  configure(node: string, config: SavedRecord): void;
  /** For what a level's wiring file has added. */
  rename(node: string, name: string): void;
  /** For a node with a `pose`. What is left out stays. */
  changePose(node: string, pose: Pose): void;
  /** Why these slots cannot be wired, if they cannot. */
  refusal(ends: WireEnds): string | undefined;
  connect(ends: WireEnds): string;
  changeWire(wire: string, change: Partial<Omit<GraphWire, "key">>): void;
  addNote(note: Note): string;
  changeNote(key: string, change: Partial<Note>): void;
  /** Without a change, it drops them. */
  settleMisfits(keys: readonly string[], change?: Fix["change"]): void;
  /** The nodes and notes, and the wires among them, as text for the clipboard. */
  copy(nodes: readonly string[]): string;
  paste(text: string, position: Point): string[];
  /** The slots that the wires into and out of these nodes need. */
  suggestSlots(nodes: readonly string[]): CompositeSlots;
  makeComposite(nodes: readonly string[], name: string, slots: CompositeSlots): string;
  /** Changes the slots, config keys and state of the open composite. What is left out stays. Gives a notice as `remove` does. */
  changeSlots(slots: Partial<CompositeSlots>): string | undefined;
  /** Gives the open composite another name, wherever it is used. */
  renameComposite(name: string): void;
  /** Changes the help text of the open composite. */
  documentComposite(doc: string): void;
  /** Deletes the definition of a composite that nothing uses. */
  removeComposite(name: string): void;
  /** Goes inside a composite. Edits there change its definition, and so every use of it. */
  open(node: string): void;
  /** Goes back out, until `depth` composites are open. */
  close(depth: number): void;
  undo(): void;
  redo(): void;
}

export interface NodeStatus {
  readonly state: string;
  readonly data: SavedRecord;
  /** The seconds left on each timer that is set. */
  readonly timers: Readonly<Record<string, number>>;
}

export interface LogEntry {
  readonly tick: number;
  /** Undefined if it has none on the canvas. */
  readonly node: string | undefined;
  readonly wire: string | undefined;
  /** A message, a change of state, a handler's error or a cause of these, in words. */
  readonly text: string;
  readonly isError: boolean;
}

export interface LogSearch {
  /** What a line must hold, in any letter case. */
  readonly text: string;
  /** If given, a line must be about one of these nodes and wires. */
  readonly keys: readonly string[] | undefined;
  readonly most: number;
}

/** A wire that leads to a node. */
export interface WayIn {
  readonly wire: string;
  /** Its source. */
  readonly node: string;
  readonly text: string;
  /** How often it has fired, since the editor opened. */
  readonly count: number;
  /** Why it can never fire, if it cannot. */
  readonly never: string | undefined;
  /** What could set off the source, if the wire has not fired, and the source is not explained elsewhere. */
  readonly source: WaysIn | undefined;
}

/** What could set a node off. */
export interface WaysIn {
  readonly wires: readonly WayIn[];
  /** What needs no wire, in words. */
  readonly others: readonly string[];
}

/** Why a node or a wire is as it is. */
export interface Explanation {
  /** A node's last change of state, and the last message to it or across a wire. */
  readonly stateChange: LogEntry | undefined;
  readonly message: LogEntry | undefined;
  /** What could set off the node, or the wire's source. */
  readonly ways: WaysIn;
}

export interface SavedReplay {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly ticks: number;
}

/** The stretch runs to the newest tick: from the scrubber, or else from where it last began, or from ten seconds back. */
export interface Rewind {
  /** Plays the stretch with the input that it had, and pauses at its end. */
  runAgain(): Promise<void>;
  exportReplay(): Promise<SavedReplay>;
}

export type Breakpoint = { readonly node: string; readonly state: string } | { readonly wire: string };

export interface RunStatus {
  readonly paused: boolean;
  /** The newest tick. */
  readonly tick: number;
  /** The oldest tick that can be scrubbed to. */
  readonly oldest: number;
  /** The past tick that is shown, while scrubbing. */
  readonly viewing: number | undefined;
  readonly isRunningAgain: boolean;
  /** Whether the stretch to run again is the one from before the page reloaded. */
  readonly hasEarlierRun: boolean;
  readonly breakpoints: readonly Breakpoint[];
  /** Why it paused by itself. */
  readonly stoppedBy: string | undefined;
  /** The last lines up to the tick that is shown, newest last. */
  readonly log: readonly LogEntry[];
}

/** The graph as it runs. Its stores change at most some twenty times a second. */
export interface Debugger {
  readonly status: Store<RunStatus>;
  node(key: string): Store<NodeStatus | undefined>;
  /** The last message to cross a wire, and how many have. */
  wire(key: string): Store<{ readonly count: number; readonly value: SavedValue | undefined } | undefined>;
  /** Sends a value to an in-slot, or emits one from an out-slot. */
  send(node: string, side: "input" | "output", slot: string, value?: SavedValue): void;
  pause(): void;
  resume(): void;
  step(): void;
  toggleBreakpoint(breakpoint: Breakpoint): void;
  /** Shows a recent tick, or the present. A game's world goes back with it. */
  scrub(tick: number | undefined): void;
  /** Scrubs to that very tick, and throws if it is no longer held. */
  showTick(tick: number): void;
  /** Only a world that this page runs has it. */
  readonly rewind: Rewind | undefined;
  /** The last lines that match, of all that are held up to the tick that is shown. */
  searchLog(search: LogSearch): Store<readonly LogEntry[]>;
  /** What set off a line of the log or of an explanation, the nearest cause first. */
  causesOf(entry: LogEntry): readonly LogEntry[];
  explain(key: string): Store<Explanation | undefined>;
  /** The wires of a level that can never fire, each with the reason. */
  readonly neverFiring: Store<ReadonlyMap<string, string>>;
  /** Goes back to how the graph was before it ran. A game's graph has none. */
  readonly reset: (() => void) | undefined;
}

/** All that the editor's screen knows. It is the same for a file and for a running game. */
export interface Session {
  readonly graph: Store<GraphView>;
  readonly edits: Edits;
  readonly debug: Debugger;
  /** The keys of the selected nodes, wires and notes. */
  readonly selection: Store<readonly string[]>;
  select(keys: readonly string[]): void;
  dispose(): void;
}
