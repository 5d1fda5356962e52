import { checkChoice, checkOptions } from "../core/checks.js";
import type { Subscription } from "../core/emitter.js";
import { GuffError } from "../core/errors.js";
import { SESSION, type State } from "../game/state.js";
import { promptFor } from "../stock/parts/usable.js";
import type { Entity, World } from "../world/world.js";
import { html, setText } from "./html.js";
import { type HudItem, type HudPlace, PLACES, playerItems } from "./hud-items.js";
import { type Menus, menusOf } from "./menus.js";

/** For `new Hud(state, root, options)`. */
export interface HudOptions {
  /** By name. They join the standard ones, or replace them; null takes a standard one away. */
  items?: Readonly<Record<string, HudItem | null>>;
  /** What the "use" action would do now, such as "Open the valve". The HUD adds the key. Default: `promptFor`'s text. */
  prompt?(): string | undefined;
  /** Default: true. */
  crosshair?: boolean;
}

const MESSAGE_MS = 4000;
const FLASH_MS = 500;
const LOW_SHARE = 1 / 3;

/** What lies over a level: values that follow the game, the world's messages, a prompt and a crosshair. */
export class Hud {
  readonly element = html("div", { className: "guff-hud" });
  readonly #state: State;
  readonly #menus: Menus;
  readonly #options: HudOptions;
  readonly #prompt = html("p", { className: "guff-prompt" });
  readonly #message = html("p", { className: "guff-message", role: "status" });
  readonly #wound = html("i", { className: "guff-wound" });
  readonly #updates: (() => void)[] = [];
  #heard: { world: World; prints: Subscription } | undefined;
  #messageEnds = 0;

  /** Make it in a state's `ui`. It follows whichever world the state runs, and ends with the state. */
  constructor(state: State, root: HTMLElement, options: HudOptions = {}) {
    checkOptions(options, ["items", "prompt", "crosshair"], "Hud");
    this.#state = state;
    this.#menus = menusOf(state.game);
    this.#options = options;

    const places = PLACES.map((place) => html("div", { className: `guff-place guff-${place}` }));
    const crosshair = options.crosshair !== false && html("i", { className: "guff-crosshair" });
    this.element.append(this.#wound, ...places, html("div", {}, crosshair, this.#prompt, this.#message));
    this.element.style.pointerEvents = "none";
    for (const [name, item] of Object.entries({
      ...playerItems(() => this.#player, this.#menus.words),
      ...options.items,
    })) {
      if (item) this.#addItem(name, item);
    }
    root.append(this.element);

    state.own(this.#menus.onFrame(() => this.#update()));
    state.own(this.#menus.onNotice(({ text }) => state.active && this.say(text)));
    state.scope.defer(() => this.#heard?.prints.dispose());
    this.#followWorld();
  }

  /** The element of a corner or an edge, for parts of your own. */
  place(at: HudPlace): HTMLElement {
    return this.element.querySelector(`.guff-${checkChoice(at, PLACES, "A HUD's place")}`)!;
  }

  /** Shows a message for a few seconds. */
  say(text: string): void {
    this.#message.textContent = text;
    this.#messageEnds = performance.now() + MESSAGE_MS;
  }

  get #player(): Entity | undefined {
    const player = this.#state[SESSION]?.world.players.at(0);
    return player?.removed ? undefined : player;
  }

  #addItem(name: string, item: HudItem): void {
    checkOptions(item, ["value", "label", "max", "at"], `The HUD's "${name}"`);
    if (typeof item.value !== "function") {
      throw new GuffError("bad-argument", `The HUD's "${name}" needs a function as its value, such as () => score.`);
    }
    const { label, max, at = "top-left" } = item;
    const text = html("strong");
    const bar = max !== undefined && html("i", { className: "guff-bar" });
    const parts = [label && html("small", {}, label), text, bar];
    const element = html("p", { className: `guff-item guff-hud-${name}`, hidden: true }, ...parts);
    this.place(at).append(element);

    let last: ReturnType<HudItem["value"]>;
    let lastMax: number | undefined;
    this.#updates.push(() => {
      const value = item.value();
      const most = typeof max === "function" ? max() : max;
      if (value === last && most === lastMax) return;
      element.hidden = value === undefined || value === "";
      // A player with a sliver of health is not shown as having none.
      setText(text, String(bar && typeof value === "number" ? Math.ceil(value) : (value ?? "")));
      if (bar && typeof value === "number") showShare(element, value / most!);
      if (name === "health" && Number(value) < Number(last)) this.#wound.animate({ opacity: [1, 0] }, FLASH_MS);
      [last, lastMax] = [value, most];
    });
  }

  #update(): void {
    this.#followWorld();
    this.element.classList.toggle("guff-hud-touch", this.#state.input.device === "touch");
    if (performance.now() > this.#messageEnds) setText(this.#message, "");
    setText(this.#prompt, this.#advice());
    for (const update of this.#updates) update();
  }

  #advice(): string {
    const { controls, words } = this.#menus;
    const { input, game, pointerLock } = this.#state;
    if (this.#state[SESSION]?.connection?.status === "reconnecting") return words.reconnecting;
    const player = this.#player;
    const prompt = this.#options.prompt ? this.#options.prompt() : player && promptFor(player)?.text;
    if (prompt) return `[${controls.keyFor("use")}] ${prompt}`;
    return pointerLock && input.device === "keyboard" && !game.screen?.pointerLocked ? words.clickToLook : "";
  }

  /** A change of level, or a reconnection, brings a new world. */
  #followWorld(): void {
    const world = this.#state[SESSION]?.world;
    if (!world || world === this.#heard?.world) return;
    this.#heard?.prints.dispose();
    const prints = world.on("print", ({ text, to }) => {
      if (!to || to === world.players[0]) this.say(text);
    });
    this.#heard = { world, prints };
  }
}

function showShare(element: HTMLElement, share: number): void {
  element.style.setProperty("--guff-share", String(Math.min(1, Math.max(0, share))));
  element.classList.toggle("guff-low", share <= LOW_SHARE);
}
