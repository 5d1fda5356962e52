import { checkOptions } from "../core/checks.js";
import { Scope } from "../core/scope.js";
import { openFiles } from "../toolkit/files/open-files.js";
import { InputHub } from "../toolkit/input/input-hub.js";
import { screenPlugin } from "./browser/screen.js";
import { type CommonOptions, GAME_OPTIONS } from "./options.js";
import { type Game, Runtime } from "./runtime.js";
import { PagePlatform } from "./browser/page-platform.js";
import { abandonStart, startPlugins } from "./subsystems.js";

/** What `createGame` takes. */
export interface GameOptions extends CommonOptions {
  /** Size it with CSS. Default: a new canvas that fills the window. */
  canvas?: HTMLCanvasElement | null;
}

/** Makes a game in a page. Its files are the page's own folder unless you name others; its seed is random. */
export async function createGame(options: GameOptions): Promise<Game> {
  checkOptions(options, GAME_OPTIONS, "createGame");
  const scope = new Scope();
  try {
    const hub = new InputHub();
    const files = options.files ?? [new URL(".", document.baseURI)];
    const complete = { ...options, files, seed: options.seed ?? Math.random() };
    const screen = screenPlugin(options.canvas ?? undefined, options.plugins);
    const subsystems = await startPlugins({ options: complete, open: openFiles, hub, scope, screen });
    const platform = new PagePlatform(subsystems.host.use("screen", screen.name), scope);
    const game = new Runtime({ options: complete, platform, subsystems, hub, scope });
    // Only a development server's pages listen.
    window.dispatchEvent(new CustomEvent("guff:game", { detail: game }));
    return game;
  } catch (error) {
    abandonStart(scope, options);
    throw error;
  }
}
