import { html } from "./html.js";
import type { Menu, Page } from "./menu.js";
import type { PlayArgs } from "./play-state.js";

/** As a server cuts a player's name. */
const LONGEST_NAME = 24;

/** A button that asks for a name and a room, and then enters the state that plays, with those as its `join`. */
export function joinButton(menu: Menu): HTMLButtonElement {
  const { words } = menu;
  const join = { name: "", room: "" };
  const start = (): void => {
    const args: PlayArgs = { join: { name: join.name.trim() || words.defaultName, room: join.room.trim() || "main" } };
    menu.parent.changeState(menu.menus.states.play, args);
  };
  const field = (key: keyof typeof join, label: string, placeholder: string): HTMLElement => {
    const input = html("input", { value: join[key], placeholder, maxLength: LONGEST_NAME, autocapitalize: "none" });
    input.oninput = () => (join[key] = input.value);
    input.onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) start();
    };
    return html("label", { className: "guff-field" }, label, input);
  };
  const page = (): Page => ({
    className: "guff-join",
    title: words.playTogether,
    text: words.joinHelp,
    items: [field("name", words.yourName, words.defaultName), field("room", words.room, "main")],
    footer: [menu.button(words.join, start)],
  });
  return menu.button(words.playTogether, () => menu.open(page));
}
