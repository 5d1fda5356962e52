import type { Runtime } from "../../game/runtime.js";
import type { Panel } from "./index.js";

const BUTTON_STYLE = `all: initial; position: fixed; right: 8px; bottom: 8px; z-index: 2147483646; padding: 4px 8px;
  border-radius: 6px; font: 12px system-ui, sans-serif; color: #fff; background: #1e2128; opacity: 0.6; cursor: pointer`;

/** All that a page holds of the editor until it is asked for: a key and a button. `assets` is that folder's path. */
export function installLoader(assets: string): void {
  let game: Runtime | undefined;
  let panel: Promise<Panel> | undefined;

  function toggle(): void {
    const latest = game;
    if (!latest || latest.scope.disposed) return;
    panel ??= import("./index.js").then(({ createPanel }) => createPanel(assets));
    panel.then((loaded) => loaded.toggle(latest)).catch((error: unknown) => latest.report(error));
  }

  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Editor (F2)" });
  button.style.cssText = BUTTON_STYLE;
  // Tab and Enter stay with the game's own menus.
  button.tabIndex = -1;
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", toggle);

  window.addEventListener("guff:game", (event) => {
    game = (event as CustomEvent<Runtime>).detail;
    document.documentElement.append(button);
  });
  window.addEventListener(
    "keydown",
    (event) => {
      if (event.code !== "F2" || event.repeat) return;
      event.preventDefault();
      toggle();
    },
    { capture: true },
  );
}
