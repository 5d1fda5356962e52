import { AudioEngine } from "../../toolkit/audio/engine.js";
import { loadPlaylist, loadSound } from "../../toolkit/audio/playables.js";
import type { PlaylistOptions } from "../../toolkit/audio/types.js";
import type { Plugin } from "../plugin.js";
import { Services } from "../services.js";

export const audioPlugin: Plugin = {
  name: "guff:audio",
  needs: [Services.files, Services.config],
  provides: [Services.audio],
  start(context) {
    const engine = new AudioEngine({
      files: context.use(Services.files),
      headless: context.headless,
      volume: context.use(Services.config).volume,
      camera: () => context.activeCamera(),
      report: (error) => context.report(error),
    });
    context.provide(Services.audio, context.scope.own(engine));
    // Cameras move as late as `onRender`.
    context.on("afterDraw", () => engine.update());

    context.addLoader("sound", { load: ({ path, owner, scope }) => loadSound({ engine, owner, scope }, path) });
    context.addLoader("music", {
      load: ({ path, owner, scope }) => loadPlaylist({ engine, owner, scope }, [path], { crossfade: 0 }),
    });
    context.addLoader<readonly string[], PlaylistOptions>("playlist", {
      load: ({ path, options = {}, owner, scope }) => loadPlaylist({ engine, owner, scope }, path, options),
    });
  },
};
