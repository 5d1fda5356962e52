import { Scope } from "../core/scope.js";
import { openFiles } from "../toolkit/files/open-files.js";
import { type CommonOptions, resolveFiles } from "./options.js";
import { type Game, Runtime } from "./runtime.js";
import { PagePlatform } from "./screen/page-platform.js";

export interface GameOptions extends CommonOptions {
  /** Size it with CSS. Default: a new canvas that fills the window. */
  canvas?: HTMLCanvasElement | null;
}

/** Makes a game in a page. Its files are the page's own folder unless you name others; its seed is random. */
export async function createGame(options: GameOptions): Promise<Game> {
  const scope = new Scope();
  try {
    const platform = new PagePlatform(options.canvas ?? undefined, scope);
    const files = await resolveFiles(options.files ?? [new URL(".", document.baseURI)], openFiles, scope);
    return new Runtime({ options: { ...options, seed: options.seed ?? Math.random() }, platform, files, scope });
  } catch (error) {
    scope.dispose();
    throw error;
  }
}
