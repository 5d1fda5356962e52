import { createGame, type Game, type GameOptions } from "guff";
import { exampleFiles, showCaption } from "./page.js";

declare global {
  interface Window {
    /** The running example, for the console and for tests. */
    game: Game;
  }
}

/** Starts a game on the examples' files, under the page's title and description. */
export async function runExample(options: GameOptions): Promise<Game> {
  showCaption();
  const game = await createGame({ files: [exampleFiles()], ...options });
  window.game = game;
  await game.start();
  return game;
}
