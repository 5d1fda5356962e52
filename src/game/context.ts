import type { WebGLRenderer } from "three";
import type { Provider } from "../app/plugin-host.js";
import type { Warning } from "../core/errors.js";
import type { Random } from "../core/random.js";
import type { Scope } from "../core/scope.js";
import type { Service } from "../core/services.js";
import type { Mixer } from "../toolkit/audio/types.js";
import type { Config } from "../toolkit/config/config.js";
import type { Files } from "../toolkit/files/types.js";
import type { Input } from "../toolkit/input/input.js";
import type { Assets } from "./assets.js";

/** What all the states of a game share. */
export interface GameServices extends Disposable {
  readonly files: Files;
  readonly config: Config;
  readonly input: Input;
  readonly audio: Mixer;
  /** Seeded by the `seed` option. */
  readonly random: Random;
  readonly tickRate: number;
  /** How many ticks have run. */
  readonly ticks: number;
  /** Undefined without a screen. */
  readonly screen: GameScreen | undefined;
  /** A plugin's service: from the provider named, or else the one chosen, or else the last one listed. */
  use<Value>(service: Service<Value>, provider?: Provider): Value;
  /** Picks the plugin whose service `use` gives from now on. */
  choose(service: Service, provider: Provider): void;
  /** The names of the plugins that provide a service. */
  providers(service: Service): string[];
  /** Shows an error to the player, or hands it to `onError`, and lets the game go on. */
  report(error: unknown): void;
  /** Hands what is wrong but not fatal to `onWarning`. */
  warn(warning: Warning): void;
  /** Exits every state and releases everything. Safe at any moment. */
  dispose(): void;
}

/** A game's canvas and renderer. */
export interface GameScreen {
  readonly canvas: HTMLCanvasElement;
  readonly renderer: WebGLRenderer;
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
  readonly pointerLocked: boolean;
  /** The share of the canvas's pixels that is drawn along each side. Set it under 1 to draw faster. */
  resolution: number;
  /** What the player has asked for, for a game's own effects to follow. Post-processing does. Default: "high". */
  quality: "low" | "medium" | "high";
  /** @internal Runs `draw`, which draws states' scenes. Post-processing replaces it. */
  drawScenes: (draw: () => void) => void;
  /** What the loading bar and the error banner say: `loading`, `dismiss`, `offline`, and any error's code. */
  readonly words: Record<string, string>;
}

/** What a state's constructor is handed. A subclass with a constructor passes it on to `super`. */
export interface StateContext {
  readonly name: string;
  readonly game: GameServices;
  readonly scope: Scope;
  readonly input: Input;
  readonly assets: Assets;
  readonly parent: object | undefined;
  /** @internal */
  readonly isActive: () => boolean;
  /** @internal */
  readonly request: (kind: "change" | "push", name: string, args: unknown) => void;
  /** @internal */
  readonly requestPop: () => void;
  /** @internal Enters the state afresh, with the arguments that it had. */
  readonly reenter: () => void;
  /** @internal Holds the game, and shows the loading bar, while `load` runs. */
  readonly hold: (load: (onProgress: (fraction: number) => void) => Promise<void>) => void;
}
