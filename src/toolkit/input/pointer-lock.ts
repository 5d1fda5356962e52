import type { Scope } from "../../core/scope.js";
import { isTouchScreen } from "./touch.js";

export interface PointerLockOptions {
  canvas: HTMLCanvasElement;
  scope: Scope;
  /** The user or the browser took the lock away while it was wanted. */
  onLost: () => void;
}

/** Holds the pointer while it is wanted, as far as the browser allows. */
export class PointerLock {
  readonly #canvas: HTMLCanvasElement;
  #wanted = false;
  #wasLocked = false;
  #releasing = false;
  #rawMovement = true;

  constructor({ canvas, scope, onLost }: PointerLockOptions) {
    this.#canvas = canvas;
    scope.listen(document, "pointerlockchange", () => this.#onChange(onLost));
    scope.defer(() => this.want(false));
  }

  get locked(): boolean {
    return (this.#canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === this.#canvas;
  }

  /** Wanted, but not granted yet. */
  get awaited(): boolean {
    return this.#wanted && !this.locked;
  }

  want(wanted: boolean): void {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    if (!wanted) this.#release();
    // Some phones grant the lock, and then have no key to leave it by. A mouse's click still asks for it.
    else if (!isTouchScreen()) this.retry();
  }

  /** Asks for the lock if it is awaited, and tells whether it did. */
  retry(): boolean {
    // Phones have no pointer lock.
    if (!this.awaited || !("requestPointerLock" in this.#canvas)) return false;
    void this.#request();
    return true;
  }

  async #request(): Promise<void> {
    const raw = this.#rawMovement;
    try {
      await this.#canvas.requestPointerLock(raw ? { unadjustedMovement: true } : undefined);
    } catch (error) {
      // Any other refusal (no gesture yet, or too soon after Escape) is tried again on the next click.
      if (!raw || (error as DOMException).name !== "NotSupportedError") return;
      this.#rawMovement = false;
      this.retry();
    }
  }

  #release(): void {
    if (!this.locked) return;
    this.#releasing = true;
    document.exitPointerLock();
  }

  #onChange(onLost: () => void): void {
    const lost = this.#wasLocked && !this.locked;
    this.#wasLocked = this.locked;
    if (this.locked && !this.#wanted) this.#release();
    if (!lost) return;

    const ours = this.#releasing;
    this.#releasing = false;
    if (ours) this.retry();
    else if (this.#wanted) onLost();
  }
}
