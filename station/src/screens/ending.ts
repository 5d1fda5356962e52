import { html } from "../ui/html.js";
import { choices, MenuState } from "../ui/menu-state.js";

const STORY = "The halls are dry and the turbines turn. Down in the valley, the lights come on one by one.";

interface Result {
  seconds: number;
  robots: number;
}

export class Ending extends MenuState {
  #result!: Result;

  override async onLoad(result: Result): Promise<void> {
    this.#result = result;
    const [fanfare, music] = await Promise.all([
      this.assets.sound("sounds/win.wav"),
      this.assets.playlist(["music/menu.ogg"]),
    ]);
    fanfare.play();
    music.play({ fade: 4 });
  }

  override ui(root: HTMLElement): void {
    const { seconds, robots } = this.#result;
    const time = `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
    this.show(
      root,
      "ending",
      html("h2", {}, "The station runs"),
      html("p", {}, STORY),
      html("div", { className: "figures" }, figure(time, "Time"), figure(String(robots), "Robots stopped")),
      choices(this.button("Main menu", () => this.parent.changeState("menu"))),
    );
  }
}

function figure(value: string, label: string): HTMLElement {
  return html("span", {}, html("strong", {}, value), label);
}
