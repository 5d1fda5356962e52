import { State } from "guff";
import { html } from "../player/html.js";

export interface LobbyArgs {
  name?: string;
  /** Why the last try to join failed, or the last game ended. */
  problem?: string;
}

/** Asks for a name. */
export class Lobby extends State {
  #args: LobbyArgs = {};
  #field!: HTMLInputElement;

  override onLoad(args: LobbyArgs = {}): void {
    this.#args = args;
  }

  override ui(root: HTMLElement): void {
    const { name = "", problem } = this.#args;
    this.#field = html("input", { value: name, required: true, maxLength: 24, autocomplete: "off" });
    const form = html(
      "form",
      {},
      html("h1", { className: "logo" }, "Guff"),
      html("p", { role: "alert", hidden: !problem }, problem ?? ""),
      html("label", {}, "Your name", this.#field),
      html("button", { className: "primary" }, "Join"),
    );
    this.scope.listen(form, "submit", (event) => {
      event.preventDefault();
      this.parent.changeState("arena", { name: this.#field.value });
    });
    root.append(html("div", { className: "screen centred lobby" }, form));
  }

  override onRender(): void {
    // The page takes no focus until its state has loaded.
    if (document.activeElement === document.body) this.#field.focus();
  }
}
