import type { Pose } from "../world/wiring/wiring.js";
import type { Store } from "./session.js";

/** What the editor can do in a level's picture. Only the panel over a game has these. */
export interface ViewTools {
  readonly placer: Placer;
  readonly previewer: Previewer;
}

/** Places the selected node's entity with the mouse. */
export interface Placer {
  /** With "click", the next click in the picture puts it there. The others show a gizmo. */
  readonly mode: Store<PlacerMode>;
  setMode(mode: PlacerMode): void;
  /** Where the camera is, and which way it looks. */
  cameraPose(): Required<Pose>;
}

export type PlacerMode = "click" | "move" | "turn";

/** Shows a sequence or an effect in a copy of the world, while the game waits. */
export interface Previewer {
  readonly status: Store<PreviewStatus | undefined>;
  canShow(node: string): boolean;
  show(node: string): void;
  stop(): void;
}

export interface PreviewStatus {
  readonly node: string;
  readonly state: "loading" | "showing" | "ended";
  /** The index of a sequence's present step. */
  readonly step?: number;
  /** The first thing that went wrong. */
  readonly problem?: string | undefined;
}
