// Menus. The `menus` plugin starts with the game, applies the options that the player chose before, and provides what
// all menus share: the words, `Settings`, `Controls`, the saves and the style sheet. A `Menu` is a state that shows a
// stack of pages. A page is a function that gives plain elements, so options, controls and saves open within any menu,
// and a game registers no state for them. navigation.ts turns keys and the gamepad into moves, and focus.ts decides
// where a move leads. A `Hud` reads its values on each frame. None of it touches a world, or the DOM without a screen.
import { checkOptions, quote } from "../core/checks.js";
import { Emitter, type Subscription } from "../core/emitter.js";
import { GuffError } from "../core/errors.js";
import type { Scope } from "../core/scope.js";
import { defineService } from "../core/services.js";
import { explainError } from "../game/browser/explain-error.js";
import type { GameServices } from "../game/context.js";
import type { Plugin, PluginContext } from "../game/plugin.js";
import { Services } from "../game/services.js";
import type { SaveQuestion } from "../world/saves/save-slot.js";
import { Controls } from "./controls.js";
import { GameSaves } from "./game-saves.js";
import { html } from "./html.js";
import { type Setting, Settings } from "./settings.js";
import { standardSettings } from "./standard-settings.js";
import { STYLE } from "./style.js";
import { completeWords, fill, screenWordsOf, type Words } from "./words.js";

/** For `menus(options)`. */
export interface MenuOptions {
  /** Names what the browser stores for this game. */
  name: string;
  /** The title menu's heading. Default: the name. */
  title?: string;
  /** The names of the states that the menus lead to. Defaults: "title", "play" and "pause". */
  states?: { title?: string; play?: string; pause?: string };
  /** How many slots the player may save in, beside the autosave. Default: 3. */
  slots?: number;
  /** Words in place of the English ones. */
  words?: Partial<Words>;
  /** The game's own options, after the standard ones. Null takes a standard one away. */
  settings?: Readonly<Record<string, Setting | null>>;
  /** The actions that the player may rebind, in order. Default: the four moves, and every button. */
  actions?: readonly string[];
}

/** Something to tell the player. */
export interface Notice {
  readonly text: string;
  readonly failed: boolean;
}

const OPTIONS = ["name", "title", "states", "slots", "words", "settings", "actions"] as const;
const MENUS = defineService<Menus>("menus");

/** The plugin that menus and HUDs need. It applies the player's remembered options before the first state loads. */
export function menus(options: MenuOptions): Plugin {
  checkOptions(options, OPTIONS, "menus");
  checkOptions(options.states ?? {}, ["title", "play", "pause"], `The menus' "states"`);
  if (typeof options.name !== "string" || options.name === "") {
    throw new GuffError("bad-argument", `menus needs a "name" to store things under, not ${quote(options.name)}.`);
  }
  const words = completeWords(options.words ?? {});
  return {
    name: "guff:menus",
    needs: [Services.config, Services.screen, Services.input, Services.audio],
    provides: [MENUS],
    async start(context) {
      const shared = new Menus(options, words, context);
      const screen = context.use(Services.screen);
      if (screen) {
        Object.assign(screen.words, screenWordsOf(words));
        addStyle(screen.canvas, context.scope);
        keepDropsOnPage(context.scope);
      }
      await shared.settings.restore();
      context.provide(MENUS, shared);
    },
  };
}

/** What a game's menus share. */
export function menusOf(game: GameServices): Menus {
  if (game.providers(MENUS).length > 0) return game.use(MENUS);
  throw new GuffError("no-menus", 'Menus and HUDs need their plugin. Pass plugins: [menus({ name: "my-game" })].');
}

/** Puts an error in place of the page, for a game that did not start: `main().catch(showFailure)`. */
export function showFailure(error: unknown, words: Partial<Words> = {}): void {
  console.error(error);
  const message = html("p", { role: "alert" }, explainError(error, screenWordsOf(completeWords(words))));
  const page = html("main", { className: "guff-menu guff-failure" }, message);
  document.body.replaceChildren(html("style", {}, STYLE), page);
}

/** What a game's menus share. `menusOf(game)` gives it, and a menu has it as `this.menus`. */
export class Menus {
  readonly title: string;
  readonly states: { readonly title: string; readonly play: string; readonly pause: string };
  readonly words: Words;
  readonly settings: Settings;
  readonly controls: Controls;
  readonly saves: GameSaves;
  /** @internal The menus on screen. */
  readonly shown = new Set<{ readonly active: boolean; ask(question: string): Promise<boolean> }>();
  readonly #notices = new Emitter<Notice>();
  readonly #frames = new Emitter();

  /** @internal */
  constructor(options: MenuOptions, words: Words, context: PluginContext) {
    const input = context.use(Services.input);
    const all = Object.entries({ ...standardSettings(context, words), ...options.settings });
    const kept = Object.fromEntries(all.flatMap(([name, setting]) => (setting === null ? [] : [[name, setting]])));
    this.title = options.title ?? options.name;
    this.states = { title: "title", play: "play", pause: "pause", ...options.states };
    this.words = words;
    this.settings = new Settings(options.name, kept, input, () => this.say(words.optionsNotStored, true));
    this.controls = new Controls(input, words, options.actions);
    this.saves = new GameSaves(options.name, options.slots, (question) => this.#ask(question));
    context.on("afterDraw", () => this.#frames.emit());
  }

  /** Tells the player something, in whichever menu or HUD is on top. */
  say(text: string, failed = false): void {
    this.#notices.emit({ text, failed });
  }

  /** An error in the player's words. */
  explain(error: unknown): string {
    return explainError(error, screenWordsOf(this.words));
  }

  /** @internal */
  explainNotSaved(): string {
    return fill(this.words.notSaved, { reason: this.explain(this.saves.problem) });
  }

  /** @internal */
  onNotice(listener: (notice: Notice) => void): Subscription {
    return this.#notices.on(listener);
  }

  /** @internal */
  onFrame(listener: () => void): Subscription {
    return this.#frames.on(listener);
  }

  /** Only a menu asks. In play the answer is no, and the HUD says that the game was not saved. */
  async #ask({ reason }: SaveQuestion): Promise<boolean> {
    const { askChanged, askReplace, askUnsaved } = this.words;
    const menu = [...this.shown].find(({ active }) => active);
    return menu?.ask({ changed: askChanged, replace: askReplace, unsaved: askUnsaved }[reason]) ?? false;
  }
}

function addStyle(canvas: HTMLCanvasElement, scope: Scope): void {
  const root = canvas.getRootNode();
  const style = html("style", {}, STYLE);
  (root instanceof ShadowRoot ? root : document.head).prepend(style);
  scope.defer(() => style.remove());
}

/** A browser would leave the game to show a file that is dropped on it. */
function keepDropsOnPage(scope: Scope): void {
  for (const type of ["dragover", "drop"]) {
    scope.listen(window, type, (event: DragEvent) => {
      const isForInput = event.composedPath().some((part) => part instanceof HTMLInputElement && part.type === "file");
      if (event.dataTransfer?.types.includes("Files") && !isForInput) event.preventDefault();
    });
  }
}
