import { Cache } from "../../core/cache.js";
import { lazyCode } from "../../core/lazy-code.js";
import type { BspLevel } from "../../quake3/level/level.js";
import type { LevelViewOptions } from "../../quake3/view/level-view.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import type { Plugin } from "../plugin.js";
import { Services } from "../services.js";

// A game with no map downloads no map code.
const importLoader = () => lazyCode("levels", import("../../quake3/level/load-level.js"));
const importView = () => lazyCode("drawing levels", import("../../quake3/view/level-view.js"));

export const levelsPlugin: Plugin = {
  name: "guff:levels",
  needs: [Services.files],
  start(context) {
    const { headless } = context;
    const files = context.use(Services.files);
    const levels = context.scope.own(
      new Cache({ load: async (path) => (await importLoader()).loadLevel(files, path) }),
    );

    context.addLoader("level", {
      weight: 0.5,
      async load({ path, scope }) {
        const { findMap } = await importLoader();
        const handle = await scope.adopt(levels.acquire(normalizePath(await findMap(files, path))));
        return handle.value;
      },
    });

    context.addLoader<BspLevel, LevelViewOptions>("levelView", {
      weight: 6,
      async load({ path: level, options, scope, onProgress }) {
        const { LevelView } = await importView();
        const settings = { ...options, onProgress, signal: scope.signal, headless };
        const view = await scope.adopt(LevelView.load(level, files, settings));
        for (const warning of view.warnings) context.warn(warning);
        return view;
      },
    });
  },
};
