import type { Runtime } from "../../game/runtime.js";
import type { Panel } from "./index.js";
import type { LevelFiles } from "./level-files.js";
import type { PanelSettings, WiringWritten } from "./messages.js";

/** A tab on the left edge: a game's HUD, touch controls and error bar take the corners, the top and the bottom. */
const BUTTON_STYLE = `all: initial; position: fixed; left: 0; top: 50%; translate: 0 -50%; writing-mode: vertical-rl;
  z-index: 2147483646; padding: 8px 3px; border-radius: 0 6px 6px 0; font: 12px system-ui, sans-serif; color: #fff;
  background: #1e2128; opacity: 0.6; cursor: pointer`;
const DRAFT_PREFIX = "guff-level-draft:";
const REOPEN = "guff-panel-reopens";
const LABEL = "Editor (F2)";

/**
 * All that a page holds of the editor until it is needed: a key, a button, and an ear for wiring files that change.
 * Gives the function that the server calls after any page has written such a file.
 */
export function installLoader(settings: PanelSettings): (written: WiringWritten) => void {
  let game: Runtime | undefined;
  let panel: Promise<Panel> | undefined;
  let files: Promise<LevelFiles> | undefined;
  let onGame: (game: Runtime) => void;
  const firstGame = new Promise<Runtime>((resolve) => (onGame = resolve));

  function levelFiles(): Promise<LevelFiles> {
    return (files ??= import("./page-files.js").then(({ openPageFiles }) => {
      const opened = openPageFiles(settings, DRAFT_PREFIX, async () => game ?? firstGame);
      opened.status.subscribe(() => {
        const { state } = opened.status.get();
        button.textContent = state === "failed" || state === "conflict" ? `${LABEL}: unsaved edits` : LABEL;
      });
      return opened;
    }));
  }

  function toggle(): void {
    const latest = game;
    if (!latest || latest.scope.disposed) return;
    panel ??= import("./index.js").then(async ({ createPanel }) => createPanel(await levelFiles()));
    panel.then((loaded) => loaded.toggle(latest)).catch((error: unknown) => latest.report(error));
  }

  const button = Object.assign(document.createElement("button"), { type: "button", textContent: LABEL });
  button.style.cssText = BUTTON_STYLE;
  // Tab and Enter stay with the game's own menus.
  button.tabIndex = -1;
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", toggle);

  window.addEventListener("guff:game", (event) => {
    game = (event as CustomEvent<Runtime>).detail;
    onGame(game);
    document.documentElement.append(button);
    if (takeReopening()) toggle();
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
  window.addEventListener("guff:wiring-changed", (event) => {
    event.preventDefault();
    const { path } = (event as CustomEvent<{ path: string }>).detail;
    levelFiles()
      .then(async (opened) => (await opened.isByEditor(path)) || location.reload())
      // A reload without a server would leave a blank page. Vite reloads the page once the server is back.
      .catch(() => {});
  });

  if (hasDrafts()) void levelFiles();
  return (written) => void levelFiles().then((opened) => opened.follow(written));
}

/** Has an open panel open again, after Vite has reloaded the page for a change of the code. */
export function beforeReload(): void {
  try {
    if (document.querySelector("guff-editor")) sessionStorage.setItem(REOPEN, "yes");
  } catch {
    // F2 still opens it.
  }
}

function takeReopening(): boolean {
  try {
    const reopens = sessionStorage.getItem(REOPEN) !== null;
    sessionStorage.removeItem(REOPEN);
    return reopens;
  } catch {
    return false;
  }
}

function hasDrafts(): boolean {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith(DRAFT_PREFIX));
  } catch {
    return false;
  }
}
