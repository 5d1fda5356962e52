import type { Scope } from "guff";
import { html } from "../player/html.js";

const LINES_SHOWN = 6;

/** The last lines that were said, over a field to say one in. */
export class ChatBox {
  readonly #lines = html("ol", { role: "log" });
  readonly #field = html("input", {
    placeholder: "Press Enter to chat",
    ariaLabel: "Chat",
    maxLength: 200,
    autocomplete: "off",
  });
  readonly element = html("form", { className: "chat" }, this.#lines, this.#field);

  constructor(scope: Scope, say: (text: string) => void) {
    const field = this.#field;
    scope.listen(this.element, "submit", (event) => {
      event.preventDefault();
      if (field.value.trim()) say(field.value);
      field.value = "";
      field.blur();
    });
    scope.listen(field, "keydown", ({ key }: KeyboardEvent) => key === "Escape" && field.blur());
  }

  focus(): void {
    this.#field.focus();
  }

  add(speaker: string, text: string): void {
    // A name in a right-to-left script must not reorder the line.
    this.#lines.append(html("li", {}, html("b", {}, html("bdi", {}, speaker)), " ", text));
    if (this.#lines.childElementCount > LINES_SHOWN) this.#lines.firstElementChild?.remove();
  }
}
