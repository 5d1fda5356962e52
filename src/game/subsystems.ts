import type { Camera } from "three";
import { PluginHost } from "../app/plugin-host.js";
import { NamedEmitter } from "../core/emitter.js";
import { GuffError, type Warning } from "../core/errors.js";
import type { Scope } from "../core/scope.js";
import { describeChoices } from "../core/suggest.js";
import type { InputHub } from "../toolkit/input/input-hub.js";
import type { CommonOptions } from "./options.js";
import type { AssetLoader, Hook, Plugin } from "./plugin.js";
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

const HOOKS: readonly Hook[] = ["beforeTick", "afterTick", "update", "afterDraw"];

/** A game's running plugins, and all that they have added to it. */
export class Subsystems {
  readonly host = new PluginHost();
  readonly warn: (warning: Warning) => void;
  // The game sets these two as soon as it exists.
  activeCamera: () => Camera | undefined = () => undefined;
  report: (error: unknown) => void;

  readonly #loaders = new Map<string, AssetLoader<never, never>>();
  readonly #hooks = new NamedEmitter<Record<Hook, number>>("A plugin", HOOKS, (error) => this.report(error));

  constructor({ onWarning, onError }: CommonOptions) {
    this.warn = onWarning ?? (({ message }) => console.warn(message));
    this.report = onError ?? console.error;
  }

  start(plugins: readonly Plugin[], scope: Scope, headless: boolean): Promise<void> {
    return this.host.start(plugins, scope, (base) => ({
      ...base,
      headless,
      warn: this.warn,
      report: (error) => this.report(error),
      activeCamera: () => this.activeCamera(),
      addLoader: (kind, loader) => void this.#loaders.set(kind, loader),
      on: (hook, listener) => this.#listen(base.scope, hook, listener),
    }));
  }

  loader(kind: string): AssetLoader<unknown, unknown> {
    const loader = this.#loaders.get(kind);
    if (loader) return loader;
    throw new GuffError(
      "unknown-asset-kind",
      `No plugin loads a "${kind}". ${describeChoices(kind, this.#loaders.keys())}`,
    );
  }

  run(hook: Hook, seconds: number): void {
    this.#hooks.emit(hook, seconds);
  }

  #listen(scope: Scope, hook: Hook, listener: (seconds: number) => void): void {
    if (!HOOKS.includes(hook)) {
      throw new GuffError("bad-plugin", `There is no hook "${hook}". ${describeChoices(hook, HOOKS)}`);
    }
    scope.defer(this.#hooks.on(hook, listener).dispose);
  }
}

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
