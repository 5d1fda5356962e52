import type { Scope } from "guff";
import { html } from "guff/menus";

const LINES_KEPT = 6;
const LINE_SHOWN_MS = 10_000;

/** The last lines that were said, and a field to say one in. Old lines show only while the field has the focus. */
export class ChatBox {
  readonly #lines = html("ol", { role: "log" });
  readonly #field = html("input", { ariaLabel: "Chat", maxLength: 200, autocomplete: "off", enterKeyHint: "send" });
  readonly element = html("form", { className: "chat" }, this.#lines, this.#field);

  constructor(scope: Scope, say: (text: string) => void) {
    const field = this.#field;
    scope.listen(this.element, "submit", (event) => {
      event.preventDefault();
      if (field.value.trim()) say(field.value);
      field.value = "";
      field.blur();
    });
    scope.listen(field, "keydown", (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      // The game would open its menu.
      event.stopPropagation();
      field.blur();
    });
    // The touch controls cancel a tap's default, which is what would have moved the focus.
    scope.listen(window, "pointerdown", ({ target }) => target !== field && field.blur(), { capture: true });
  }

  set placeholder(text: string) {
    if (this.#field.placeholder !== text) this.#field.placeholder = text;
  }

  focus(): void {
    this.#field.focus();
  }

  add(speaker: string, text: string, className = ""): void {
    // A name in a right-to-left script must not reorder the line.
    const line = html("li", { className }, html("b", {}, html("bdi", {}, speaker)), " ", text);
    this.#lines.append(line);
    setTimeout(() => line.classList.add("old"), LINE_SHOWN_MS);
    if (this.#lines.childElementCount > LINES_KEPT) this.#lines.firstElementChild?.remove();
  }
}
