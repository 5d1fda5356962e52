import type { Component, Connection } from "../../components/component.js";
import type { SavedGraph, SavedRecord } from "../../components/saved-graph.js";
import type { Misfit } from "../misfit.js";
import type { DeletedEntity, GraphWire, Note, PaletteEntry, Point, Session } from "../session.js";
import type { Draft, DraftNode } from "./draft.js";

/** Where the nodes stand. It is plain JSON. */
export interface Layout {
  /** By `Host.layoutName`. */
  readonly nodes: Readonly<Record<string, Point>>;
  /** By the composite's name, then the part's. */
  readonly composites: Readonly<Record<string, Readonly<Record<string, Point>>>>;
  /** Frames and notes, by their keys. */
  readonly notes?: Readonly<Record<string, Note>>;
}

/**
 * One thing that an edit, an undo or a redo did to the manager. A changed wire is disconnected, then connected; so are
 * the later wires from its source, which keeps the order of delivery.
 */
export type Change =
  | { readonly kind: "add" | "remove"; readonly component: Component }
  | { readonly kind: "connect" | "disconnect"; readonly connection: Connection }
  /** `config` holds only the keys that changed. A reference is a component's id. */
  | { readonly kind: "configure"; readonly component: Component; readonly config: SavedRecord };

export interface Edited {
  /** A move has none. */
  readonly changes: readonly Change[];
  /** Nothing differs but positions. */
  readonly layoutOnly: boolean;
  /** The editor placed nodes that had no position. It is no work of the user's. */
  readonly automatic: boolean;
}

/** A game that ticks the manager by itself. */
export interface HostClock {
  readonly paused: boolean;
  pause(): void;
  resume(): void;
  /** Runs one tick while paused. */
  step(): void;
}

/** A graph as its files have it, before any play. */
export interface AuthoredGraph {
  readonly nodes: ReadonlyMap<string, DraftNode>;
  readonly wires: readonly Omit<GraphWire, "key">[];
}

/** What a graph gains with a deleted entity: its own node, the nodes that refer to it again, and its wires. */
export interface Returning extends AuthoredGraph {
  readonly key: string;
}

/** A composite that the manager lacks, with the clipboard's text that brings it. */
export interface Offer {
  readonly entry: PaletteEntry;
  readonly clipping: string;
}

/** The files that a game's graph was made from. What they hold stays on the canvas when play has removed it. */
export interface GraphSource {
  /** It gives the same object until something changes. */
  authored(): AuthoredGraph;
  /** The manager mirrors a server's, so it has no wires of its own. */
  readonly isMirror: boolean;
  /** What a node's position is kept under, if the files have the node. */
  labelOf(key: string): string | undefined;
  mapConfigOf(key: string): SavedRecord | undefined;
  deleted(): readonly DeletedEntity[];
  returning(label: string, draft: Draft): Returning;
  /** Where a type goes in the palette, lowest first. Undefined if it cannot be added. */
  rankOf(type: string): number | undefined;
  readonly offers: ReadonlyMap<string, Offer>;
  /** Gives an edit's new nodes their names and poses, or throws to refuse the edit. */
  complete(before: Draft, next: Draft): Draft;
  /** Makes a change in the files, and from those in the game. The editor makes whatever part of it they cannot hold. */
  apply(before: Draft, after: Draft): void;
}

/** What differs between editing a file and editing a running game. A file needs only `layout` and `edited`. */
export interface Host {
  /**
   * A game has one, and the canvas follows whatever the game adds, removes, wires or configures. Without it the editor
   * ticks the manager, and a run is a trial that can be reset.
   */
  readonly clock?: HostClock;
  /** A level has one. */
  readonly source?: GraphSource;
  /** The positions to begin with. */
  readonly layout?: Layout;
  /** What was set aside as a file loaded. */
  readonly misfits?: readonly Misfit[];
  /** A component's `targetname`. */
  name?(component: Component): string | undefined;
  /** What its position is kept under. Default: its id. */
  layoutName?(component: Component): string;
  /** Why it cannot be configured, wired or removed, if it cannot. */
  locked?(component: Component): string | undefined;
  /** Why components cannot be added or removed, nor composites made or changed, if they cannot. */
  readonly fixed?: string;
  /** How a game makes and removes a component. Default: as the manager does. */
  create?(type: string, config: Readonly<Record<string, unknown>>): Component;
  remove?(component: Component): void;
  /** After each edit, undo and redo. */
  edited?(edit: Edited): void;
}

/** A session as its host sees it. */
export interface HostedSession extends Session {
  /** The graph as it was edited, whatever a trial run has done to it. */
  authored(): SavedGraph;
  layout(): Layout;
  /** The live component behind a node on the canvas. */
  componentOf(key: string): Component | undefined;
  /** The node on the canvas that is this component, or holds it as a part. */
  keyOf(component: Component): string | undefined;
  /** Catches up with a game now. It also happens by itself, a few times a second. */
  refresh(): void;
}
