import { checkOptions } from "../../core/checks.js";
import { Scope } from "../../core/scope.js";
import type { InputHub } from "./input-hub.js";
import { mountTouchControls, type TouchControls } from "./touch-controls.js";

export interface TouchScreenOptions {
  hub: InputHub;
  scope: Scope;
  canvas: HTMLCanvasElement;
  findLayer: () => Element | null;
}

/** Whether a finger is the main way to point. */
export function isTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** Shows the active state's controls for as long as the player is using fingers. */
export class TouchScreen {
  readonly #options: TouchScreenOptions;
  #wanted: TouchControls | undefined;
  #shown: TouchControls | undefined;
  #mounted: Scope | undefined;

  constructor(options: TouchScreenOptions) {
    const { hub, scope } = (this.#options = options);
    if (isTouchScreen()) hub.device = "touch";
    const noteDevice = (event: PointerEvent): void => {
      hub.device = event.pointerType === "touch" ? "touch" : "keyboard";
      this.#refresh();
    };
    // In the capture phase, so that the finger that brings the controls back also works them.
    scope.listen(window, "pointerdown", noteDevice, { capture: true });
    scope.defer(() => this.#mounted?.dispose());
  }

  show(controls: TouchControls | undefined): void {
    if (controls && controls !== this.#wanted) {
      checkOptions(controls, ["stick", "look", "buttons"], "touchControls");
      // This makes the actions known on every device, so that reading one brings no warning.
      const stick = typeof controls.stick === "object" ? Object.values(controls.stick) : [];
      for (const action of [...stick, ...Object.keys(controls.buttons ?? {})]) this.#options.hub.touch(action, 0);
    }
    this.#wanted = controls;
    this.#refresh();
  }

  #refresh(): void {
    const { hub, canvas, findLayer } = this.#options;
    const controls = hub.device === "touch" ? this.#wanted : undefined;
    if (controls === this.#shown) return;
    this.#mounted?.dispose();
    this.#shown = undefined;
    const layer = controls && findLayer();
    if (!layer) return;
    this.#shown = controls;
    this.#mounted = new Scope();
    mountTouchControls({ controls, hub, canvas, layer, scope: this.#mounted });
  }
}
