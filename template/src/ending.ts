import { State } from "guff";

/** Lies over the level once the game is won. */
export class Ending extends State {
  override ui(root: HTMLElement) {
    root.innerHTML = `<div class="ending"><h1>You made it</h1><button>Play again</button></div>`;
    root.querySelector("button")!.onclick = () => this.parent.changeState("play");
  }

  override onTick() {
    if (this.input.pressed("use") || this.input.pressed("jump")) this.parent.changeState("play");
  }
}
