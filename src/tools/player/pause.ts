import { State } from "guff";
import { html } from "./html.js";

const CONTROLS = {
  "W A S D": "Move",
  Space: "Jump, swim up",
  C: "Crouch, dive",
  N: "Fly through walls",
  R: "Next spawn point",
  I: "Show or hide figures",
  Esc: "Pause",
};

/** Lies over the level, which still draws. */
export class Pause extends State {
  override ui(root: HTMLElement): void {
    const resume = html("button", { className: "primary" }, "Resume");
    const leave = html("button", {}, "Choose another map");
    this.scope.listen(resume, "click", () => this.#resume());
    this.scope.listen(leave, "click", () => this.parent.changeState("menu"));

    const rows = Object.entries(CONTROLS).flatMap(([keys, does]) => [html("dt", {}, keys), html("dd", {}, does)]);
    const panel = html("section", {}, html("h2", {}, "Paused"), resume, leave, html("dl", {}, ...rows));
    root.append(html("div", { className: "screen centred pause" }, panel));
  }

  override onTick(): void {
    if (this.input.pressed("pause")) this.#resume();
  }

  #resume(): void {
    this.parent.popState();
  }
}
