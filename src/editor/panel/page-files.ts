import type { Runtime } from "../../game/runtime.js";
import { SESSION } from "../../game/state.js";
import { WorldSession } from "../../game/world-session.js";
import { liveWorld } from "../../world/live-world.js";
import { writeDocument } from "../../world/saves/document.js";
import { besideMap, NO_WIRING } from "../../world/wiring/wiring.js";
import { BrowserStorage } from "../browser-storage.js";
import { projectFiles } from "../file/project-files.js";
import { sameData } from "../model/draft.js";
import { createQueue } from "../queue.js";
import { commitTyping } from "../typing.js";
import { LevelEdits } from "./level-edits.js";
import { LevelFiles } from "./level-files.js";
import { showUpdate } from "./level-update.js";
import type { PanelSettings } from "./messages.js";

const BUSY_MILLISECONDS = 50;

/** The `LevelFiles` of a page, tied to its storage and its game. It needs none of the panel's screen. */
export function openPageFiles(settings: PanelSettings, prefix: string, getGame: () => Promise<Runtime>): LevelFiles {
  const { project, assets } = settings;
  const inTurn = createQueue();
  const files = new LevelFiles({
    files: projectFiles(project),
    assets,
    storage: BrowserStorage.ofPage(),
    prefix: `${prefix}${JSON.stringify(project)}:`,
    onWiring: (path) => void inTurn(() => rewire(path)).catch(console.error),
  });

  async function rewire(path: string): Promise<void> {
    const game = await getGame();
    const wiring = files.wiring(path);
    if (!wiring || game.scope.disposed) return;
    await game.files.mount([{ [path]: writeDocument("wiring", wiring) }]);
    // A level that is loading may have read the file as it was.
    do await new Promise((resolve) => setTimeout(resolve, BUSY_MILLISECONDS));
    while (game.machine.busy && !game.scope.disposed);
    for (const { state } of game.machine.nodes) {
      const session = state[SESSION];
      if (!(session instanceof WorldSession)) continue;
      const isBehind = (): boolean => {
        const { level, prepared } = liveWorld(session.world);
        return besideMap(level.path, "wiring") === path && !sameData(prepared.wiring ?? NO_WIRING, files.wiring(path));
      };
      const edits = isBehind() && (await LevelEdits.of(session.world));
      if (edits && isBehind())
        showUpdate(edits.update(files.wiring(path)!), session.view, (error) => game.report(error));
    }
  }

  window.addEventListener("pagehide", commitTyping);
  window.addEventListener("beforeunload", (event) => {
    if (!commitTyping() || files.atRisk) event.preventDefault();
  });
  // Another tab may have been closed with edits that it could not write.
  window.addEventListener("focus", () => void files.recover());
  void files.recover();
  return files;
}
