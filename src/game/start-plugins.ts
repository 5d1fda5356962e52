import { GuffError } from "../core/errors.js";
import type { Scope } from "../core/scope.js";
import type { InputHub } from "../toolkit/input/input-hub.js";
import type { CommonOptions } from "./options.js";
import type { Plugin } from "./plugin.js";
import { audioPlugin } from "./plugins/audio.js";
import { configPlugin } from "./plugins/config.js";
import { filesPlugin, type OpenFiles } from "./plugins/files.js";
import { inputPlugin } from "./plugins/input.js";
import { levelsPlugin } from "./plugins/levels.js";
import { modelsPlugin } from "./plugins/models.js";
import { textPlugin } from "./plugins/text.js";
import { texturesPlugin } from "./plugins/textures.js";
import { worldsPlugin } from "./plugins/worlds.js";
import { Services } from "./services.js";
import { Subsystems } from "./subsystems.js";

export interface StartOptions {
  options: CommonOptions;
  open: OpenFiles;
  hub: InputHub;
  scope: Scope;
  /** The plugin that provides "screen", in a page. */
  screen?: Plugin;
}

const NO_SCREEN: Plugin = {
  name: "guff:screen",
  provides: [Services.screen],
  start: (context) => context.provide(Services.screen, undefined),
};

/** Releases what a failed start took. An error in doing so is reported, so that it hides no cause. */
export function abandonStart(started: { dispose(): void }, options: CommonOptions): void {
  try {
    started.dispose();
  } catch (error) {
    (options.onError ?? console.error)(error);
  }
}

/** Starts Guff's own subsystems, and the game's plugins after them. */
export async function startPlugins({ options, open, hub, scope, screen }: StartOptions): Promise<Subsystems> {
  const { plugins = [] } = options;
  if (!Array.isArray(plugins)) throw new GuffError("bad-argument", '"plugins" must be a list.');
  const builtIn = [
    filesPlugin(options.files ?? [], open),
    configPlugin(options),
    screen ?? NO_SCREEN,
    inputPlugin(options, hub),
    texturesPlugin,
    modelsPlugin,
    textPlugin,
    audioPlugin,
    levelsPlugin,
    worldsPlugin,
  ];
  const subsystems = new Subsystems(options);
  await subsystems.start([...builtIn, ...plugins], scope, !screen);
  return subsystems;
}
