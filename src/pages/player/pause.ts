import { State } from "guff";
import { html } from "./html.js";
import { PadFocus } from "./pad-focus.js";

const CONTROLS = {
  keyboard: {
    "W A S D": "Move",
    Space: "Jump, swim up",
    C: "Crouch, dive",
    E: "Use",
    N: "Fly through walls",
    R: "Next spawn point",
    I: "Show or hide figures",
    Esc: "Pause",
  },
  gamepad: {
    Sticks: "Move and look",
    A: "Jump, swim up",
    B: "Crouch, dive",
    Y: "Fly through walls",
    X: "Use",
    LB: "Next spawn point",
    Back: "Show or hide figures",
    Start: "Pause",
  },
  touch: {
    "Left thumb": "Move",
    "Right thumb": "Drag to look",
    Fly: "Go through walls",
  },
};

/** Lies over the level, which still draws. */
export class Pause extends State {
  readonly #panel = html("section");
  readonly #focus = new PadFocus(this.#panel);

  override ui(root: HTMLElement): void {
    const resume = html("button", { className: "primary" }, "Resume");
    const leave = html("button", {}, "Choose another map");
    this.scope.listen(resume, "click", () => this.#resume());
    this.scope.listen(leave, "click", () => this.parent.changeState("menu"));

    const controls = Object.entries(CONTROLS[this.input.device]);
    const rows = controls.flatMap(([keys, does]) => [html("dt", {}, keys), html("dd", {}, does)]);
    this.#panel.append(html("h2", {}, "Paused"), resume, leave, html("dl", {}, ...rows));
    root.append(html("div", { className: "screen centred pause" }, this.#panel));
  }

  override onTick(step: number): void {
    if (this.input.pressed("pause")) this.#resume();
    else this.#focus.control(this.input, step);
  }

  #resume(): void {
    this.parent.popState();
  }
}
