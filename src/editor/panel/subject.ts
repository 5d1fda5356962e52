import { ComponentManager } from "../../components/manager.js";
import type { Scope } from "../../core/scope.js";
import type { Runtime } from "../../game/runtime.js";
import { SESSION, SHOWN, type State } from "../../game/state.js";
import type { WorldView } from "../../world/view/world-view.js";
import type { RunControl } from "../debugger/options.js";
import { createSession } from "../model/create-session.js";
import type { HostedSession } from "../model/host.js";
import { openRewinder } from "../rewind/open-rewinder.js";
import { commitTyping } from "../typing.js";
import type { ViewTools } from "../view-tools.js";
import type { LevelFiles } from "./level-files.js";
import { LevelHost } from "./level-host.js";
import { highlightSelection, pickOnClick } from "./link-view.js";
import { createPlacer } from "./placer.js";
import { createPreviewer } from "./previewer.js";

const NOTHING = "No state has a world, or has called showInEditor.";

/** What the panel shows. */
export interface Subject {
  readonly session: HostedSession;
  readonly title: string;
  /** Why nothing can be added, if nothing can. */
  readonly fixed: string | undefined;
  readonly level?: LevelHost;
  readonly view?: WorldView;
  readonly tools?: ViewTools | undefined;
}

/** The uppermost state with something to show, so that a pause menu does not hide the level beneath it. */
export function findShownState(game: Runtime): State | undefined {
  return game.machine.nodes.findLast(({ state }) => managerOf(state))?.state;
}

export function managerOf(state: State | undefined): ComponentManager | undefined {
  return state?.[SHOWN] ?? state?.[SESSION]?.world.manager;
}

export async function openSubject(game: Runtime, files: LevelFiles, scope: Scope): Promise<Subject> {
  const state = findShownState(game);
  const manager = managerOf(state);
  const clock = clockOf(game);
  const running = state?.[SESSION];
  if (!state || !running || manager !== running.world.manager) {
    const host = { clock, fixed: manager ? undefined : NOTHING };
    const session = scope.own(createSession({ manager: manager ?? new ComponentManager(), host }));
    return { session, fixed: host.fixed, title: state ? `Edits last until "${state.name}" exits` : NOTHING };
  }

  const { world, view } = running;
  const report = (error: unknown): void => game.report(error);
  clock.rewinder = await openRewinder({ running, scope, report });
  const level = await LevelHost.open({ world, view, clock, files, report });
  const session = scope.own(level.session);
  // The game may leave the level while a value is being typed.
  if (!scope.disposed) scope.listen(state.scope.signal, "abort", commitTyping);
  let tools: ViewTools | undefined;
  if (view && !scope.disposed) {
    const link = { game, state, view, session, scope };
    const previewer = createPreviewer(link);
    tools = { placer: createPlacer(link, previewer), previewer };
    highlightSelection(link);
    pickOnClick(link);
  }
  return { session, level, view, tools, fixed: undefined, title: world.level.path };
}

function clockOf(game: Runtime): RunControl {
  return {
    get paused() {
      return game.paused;
    },
    pause: () => void (game.paused = true),
    resume: () => void (game.paused = false),
    step() {
      if (!game.machine.busy) game.tick();
    },
    watchErrors(listener) {
      game.onReport = listener;
      // The next level's session may already have taken over.
      return () => {
        if (game.onReport === listener) game.onReport = undefined;
      };
    },
  };
}
