// A game that keeps the graph busy. With "?panel" it has what the Vite plugin adds in development.
import { createGame, State } from "guff";
import { installLoader } from "../../src/editor/panel/loader.js";
import { buildGraph, parentOf } from "./graph.js";

class Busy extends State {
  readonly #manager = buildGraph();
  readonly #roots = this.#manager.components.filter((_, index) => parentOf(index) === undefined);

  override onTick(): void {
    for (const root of this.#roots) root.send("level", 1);
    this.#manager.tick();
  }
}

if (location.search === "?panel") installLoader({ project: "bench", assets: "assets/" });
const canvas = document.body.appendChild(document.createElement("canvas"));
const game = await createGame({ canvas, states: { busy: Busy } });
await game.start();
document.title = "running";
