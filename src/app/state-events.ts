/** A key going down or up. `code` is its place on the keyboard, `key` what it types in the user's layout. */
export interface KeyEvent {
  readonly code: string;
  readonly key: string;
}

/** A mouse position, in CSS pixels from the canvas's top left corner. */
export interface MouseMoveEvent {
  readonly x: number;
  readonly y: number;
  readonly deltaX: number;
  readonly deltaY: number;
}

/** A mouse button that went down or up, and where. */
export interface MouseButtonEvent {
  /** "MouseLeft", "MouseMiddle", "MouseRight", "MouseBack" or "MouseForward". */
  readonly code: string;
  readonly x: number;
  readonly y: number;
}

/** What a state may respond to. */
export abstract class StateEvents {
  /** Loads what the state needs. No tick runs until it ends, and the state before is still alive. */
  onLoad?(args: unknown): unknown;
  onEnter?(args: unknown): unknown;
  /** The last call, before all that the state owns is released. */
  onExit?(): unknown;
  /** Another state was pushed over this one. */
  onPause?(): unknown;
  onResume?(): unknown;

  /** Rules and physics, at a fixed rate. `step` is a tick's length in seconds. */
  onTick?(step: number): unknown;
  /** Animation, once a frame. `delta` is the seconds since the last frame. */
  onUpdate?(delta: number): unknown;
  /** Just before drawing. `alpha` is the fraction of a tick that has passed since the last one. */
  onRender?(alpha: number): unknown;

  /** The window has the focus again. */
  onActivate?(): unknown;
  /** The window lost the focus, or its tab was hidden. */
  onDeactivate?(): unknown;
  /** Gives the canvas's size in CSS pixels: before the state's first frame, and on each change. */
  onResize?(width: number, height: number): unknown;

  onKeyDown?(event: KeyEvent): unknown;
  onKeyUp?(event: KeyEvent): unknown;
  onMouseDown?(event: MouseButtonEvent): unknown;
  onMouseUp?(event: MouseButtonEvent): unknown;
  onMouseMove?(event: MouseMoveEvent): unknown;
}
