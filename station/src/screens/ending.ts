import { html, Menu, type Page } from "guff/menus";

const STORY = "The halls are dry and the turbines turn. Down in the valley, the lights come on one by one.";

interface Result {
  seconds: number;
  robots: number;
}

export class Ending extends Menu {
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

  override page(): Page {
    const { seconds, robots } = this.#result;
    const time = `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
    const items = [
      html("div", { className: "figures" }, figure(time, "Time"), figure(String(robots), "Robots stopped")),
      this.button(this.words.mainMenu, () => this.parent.changeState("menu")),
    ];
    return { className: "ending", title: "The station runs", text: STORY, items };
  }
}

function figure(value: string, label: string): HTMLElement {
  return html("span", {}, html("strong", {}, value), label);
}
