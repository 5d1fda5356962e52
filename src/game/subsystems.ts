import type { Camera } from "three";
import { PluginHost } from "../app/plugin-host.js";
import { NamedEmitter } from "../core/emitter.js";
import { GuffError, type Warning } from "../core/errors.js";
import type { Scope } from "../core/scope.js";
import { describeChoices } from "../core/suggest.js";
import type { CommonOptions } from "./options.js";
import type { AssetLoader, Hook, Plugin } from "./plugin.js";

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
