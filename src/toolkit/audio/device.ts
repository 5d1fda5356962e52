import type { Scope } from "../../core/scope.js";
import { MediaPool } from "./media-pool.js";
import type { Volumes } from "./types.js";

/** Browsers differ on which of these count as a gesture. */
const GESTURES = ["pointerdown", "pointerup", "touchend", "click", "keydown"];
/** How long a device may take to start before the sounds that wait for it are stale. */
const WAKING_MILLISECONDS = 1000;

/** The AudioContext with its three gains, kept running as far as the browser allows. */
export class Device {
  readonly context = new AudioContext();
  readonly mediaPool = new MediaPool(this.context);
  readonly gains: Record<keyof Volumes, GainNode>;

  readonly #onChange: () => void;
  #waking: ReturnType<typeof setTimeout> | undefined;

  /** `onChange` hears of each change of state, and of each gesture. */
  constructor(volumes: Volumes, scope: Scope, onChange: () => void) {
    const { context } = this;
    const master = new GainNode(context, { gain: volumes.master });
    const music = new GainNode(context, { gain: volumes.music });
    const effects = new GainNode(context, { gain: volumes.effects });
    master.connect(context.destination);
    music.connect(master);
    effects.connect(master);
    this.gains = { master, music, effects };
    this.#onChange = onChange;

    scope.defer(() => {
      clearTimeout(this.#waking);
      if (context.state !== "closed") void context.close();
    });
    scope.listen(context, "statechange", () => this.#settle());
    for (const type of GESTURES) scope.listen(window, type, () => this.#retry(), { capture: true, passive: true });
    // Safari interrupts a hidden page, and lets it resume when it comes back.
    scope.listen(document, "visibilitychange", () => document.hidden || this.#retry());
    this.#wake();
  }

  get running(): boolean {
    return this.context.state === "running";
  }

  /** Resuming takes a moment, in which the sound of the very click that unlocks must not be lost. */
  get locked(): boolean {
    return !this.running && this.#waking === undefined;
  }

  #retry(): void {
    this.#wake();
    this.#onChange();
  }

  #wake(): void {
    if (this.running || navigator.userActivation?.hasBeenActive === false) return;
    clearTimeout(this.#waking);
    this.#waking = setTimeout(() => this.#settle(), WAKING_MILLISECONDS);
    // A refusal leaves it locked until the next gesture.
    this.context.resume().catch(() => {});
  }

  #settle(): void {
    clearTimeout(this.#waking);
    this.#waking = undefined;
    this.#onChange();
  }
}
