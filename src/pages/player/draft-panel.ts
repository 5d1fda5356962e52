import type { DraftStatus } from "../../node/draft-status.js";
import { html } from "guff/menus";

const MOST_WARNINGS = 6;

/** The compiler's words, over whatever state is showing. */
export class DraftPanel {
  readonly element = html("aside", { className: "draft" });
  #shown = "";

  show({ compiling, error, warnings = [] }: Partial<DraftStatus>): void {
    // Left alone while nothing changes, so that its text can be selected.
    const content = JSON.stringify([compiling, error, warnings]);
    if (content === this.#shown) return;
    this.#shown = content;

    const more = warnings.length - MOST_WARNINGS;
    const listed = more > 0 ? [...warnings.slice(0, MOST_WARNINGS), `${more} more in the terminal.`] : warnings;
    this.element.replaceChildren(
      ...(compiling ? [html("p", { role: "status" }, "Compiling…")] : []),
      ...(error ? [html("p", { className: "error", role: "alert" }, error)] : []),
      ...listed.map((warning) => html("p", { className: "warning" }, warning)),
    );
  }
}
