import type { Runtime } from "../../game/runtime.js";
import { SESSION } from "../../game/state.js";
import { WorldSession } from "../../game/world-session.js";
import { writeDocument } from "../../world/saves/document.js";
import { besideMap } from "../../world/wiring/wiring.js";
import { BrowserStorage } from "../browser-storage.js";
import { projectFiles } from "../file/project-files.js";
import { createQueue } from "../queue.js";
import { commitTyping } from "../typing.js";
import { LevelEdits } from "./level-edits.js";
import { LevelFiles } from "./level-files.js";
import type { PanelSettings } from "./messages.js";
import type { WiringTarget } from "./wiring-edits.js";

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
    onWiring: (path, changed) => void inTurn(() => rewire(path, changed)).catch(console.error),
  });

  async function rewire(path: string, changed: readonly WiringTarget[]): Promise<void> {
    const game = await getGame();
    const wiring = files.wiring(path);
    if (!wiring || game.scope.disposed) return;
    await game.files.mount([{ [path]: writeDocument("wiring", wiring) }]);
    if (changed.length === 0) return;
    // A level that is loading may have read the file as it was.
    do await new Promise((resolve) => setTimeout(resolve, BUSY_MILLISECONDS));
    while (game.machine.busy && !game.scope.disposed);
    for (const { state } of game.machine.nodes) {
      const session = state[SESSION];
      if (!(session instanceof WorldSession) || besideMap(session.world.level.path, "wiring") !== path) continue;
      LevelEdits.of(session.world).match(files.wiring(path)!, changed);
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
