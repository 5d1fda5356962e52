import { lazyCode } from "../core/lazy-code.js";
import type { LevelKind } from "../level/level.js";

/** Quake III's compiled maps. A game that opens none downloads none of their code. */
export const bspKind: LevelKind = {
  extensions: [".bsp"],
  async read({ path, bytes }) {
    const { readLevel } = await lazyCode("levels", import("./level/load-level.js"));
    return readLevel(bytes, path);
  },
  async expand(compact, fileName) {
    const { expandBsp } = await lazyCode("levels", import("./formats/compact-bsp.js"));
    return expandBsp(compact, fileName);
  },
  async loadRenderer(level, files, options) {
    const { LevelView } = await lazyCode("drawing levels", import("./view/level-view.js"));
    return LevelView.load(level, files, options);
  },
  async loadModelScripts(options) {
    const { ModelScripts } = await lazyCode("models", import("./view/models/model-scripts.js"));
    return new ModelScripts(options);
  },
};
