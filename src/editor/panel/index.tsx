import type { Scope } from "../../core/scope.js";
import type { Runtime } from "../../game/runtime.js";
import { SESSION } from "../../game/state.js";
import { mountEditor } from "../mount.js";
import { watchLoads } from "../profile/loads.js";
import { ProfilePane } from "../profile/profile-pane.js";
import { commitTyping } from "../typing.js";
import { openDock } from "./dock.js";
import { GamePane } from "./game-pane.js";
import type { LevelFiles } from "./level-files.js";
import { findShownState, managerOf, openSubject } from "./subject.js";
import { Toolbar } from "./toolbar.js";
import { WiringNotice } from "./wiring-notice.js";

const FOLLOW_MILLISECONDS = 200;

export interface Panel {
  toggle(game: Runtime): void;
}

/** The editor over a running game. */
export function createPanel(files: LevelFiles): Panel {
  let open: Scope | undefined;
  return {
    toggle(game) {
      if (open && !open.disposed) return close(open);
      open = game.scope.child();
      open.label = "editor";
      showPanel(game, files, open);
    },
  };
}

/** Text that does not fit its type holds the panel open, until it is mended or dropped. */
function close(panel: Scope): void {
  if (commitTyping()) panel.dispose();
}

/** Shows the game's graph, and the next when the game moves on, until the scope ends. */
function showPanel(game: Runtime, files: LevelFiles, scope: Scope): void {
  const element = openDock(game.screen!.canvas, scope);
  borrowMouse(game, scope);
  scope.defer(() => (game.paused = false));
  const loads = watchLoads(game.files, scope);

  async function show(shown: Scope): Promise<void> {
    const { session, level, view, title, fixed, tools } = await openSubject(game, files, shown);
    if (shown.disposed) return;
    const frame = element.appendChild(document.createElement("div"));
    frame.style.cssText = "all: initial; display: block; height: 100%";
    shown.defer(() => frame.remove());
    const toolbar = (
      <Toolbar game={game} files={files} level={level} view={view} title={title} onClose={() => close(scope)} />
    );
    const tabs = [
      { title: "Game", content: <GamePane game={game} /> },
      {
        title: "Profile",
        content: <ProfilePane game={game} running={findShownState(game)?.[SESSION]} loads={loads} />,
      },
    ];
    const notices = view && <WiringNotice world={view.world} />;
    shown.own(mountEditor(frame, { session, toolbar, notices, tabs, fixed, tools }));
    // A scope ends in reverse, so the fields are still there.
    shown.defer(() => void commitTyping());
  }

  let current: { manager: unknown; view: unknown; scope: Scope } | undefined;
  function follow(): void {
    const state = findShownState(game);
    const [manager, view] = [managerOf(state), state?.[SESSION]?.view];
    // A world arrives in its next level before that level's picture has loaded.
    if (current && (game.machine.busy || (current.manager === manager && current.view === view))) return;
    current?.scope.dispose();
    current = { manager, view, scope: scope.child() };
    show(current.scope).catch((error: unknown) => game.report(error));
  }
  follow();
  const timer = setInterval(follow, FOLLOW_MILLISECONDS);
  scope.defer(() => clearInterval(timer));
}

/** A state that would hold the mouse lets it go, and does not look around as it crosses the picture. */
function borrowMouse(game: Runtime, scope: Scope): void {
  game.lendsMouse = true;
  scope.defer(() => (game.lendsMouse = false));
  const hide = (event: Event): void => {
    const wouldHold = game.machine.nodes.some(({ active, state }) => active && state.pointerLock);
    if (game.lendsMouse && wouldHold && event.target === game.screen!.canvas) event.stopPropagation();
  };
  scope.listen(window, "mousemove", hide, { capture: true });
}
