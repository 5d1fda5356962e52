import type { State, World } from "guff";
import { FULL_HEALTH, isPlayer } from "../entities/player.js";
import { Valve } from "../entities/valve.js";
import { tallyOf } from "../tally.js";
import { USE_KEY } from "./controls.js";
import { html } from "./html.js";

const LOW_HEALTH = 30;

/** What lies over the level: the objective, health, keys, prompts and messages. */
export class Hud {
  readonly #state: State;
  readonly #world: World;
  readonly #objective = html("span");
  readonly #health = html("strong");
  readonly #keys = html("span", { className: "keys" });
  readonly #prompt = html("p", { className: "prompt" });
  readonly #message = html("p", { className: "message", role: "status" });
  readonly #wound = html("i", { className: "wound" });
  readonly element = html("div", { className: "hud" });
  #lastHealth = 0;

  constructor(state: State, world: World) {
    this.#state = state;
    this.#world = world;
    const title = world.level.entities[0]?.message ?? world.level.path;
    this.element.append(
      this.#wound,
      html("p", { className: "objective" }, html("small", {}, title), this.#objective),
      html("div", { className: "status" }, this.#health, html("i", { className: "health" }), this.#keys),
      html("i", { className: "crosshair" }),
      this.#prompt,
      this.#message,
    );
    state.own(
      world.on("print", ({ text, to }) => {
        if (!to || to === world.player) this.say(text);
      }),
    );
  }

  say(text: string): void {
    this.#message.textContent = text;
    this.#message.animate({ opacity: [1, 1, 1, 0] }, 3000);
  }

  update(): void {
    const { player } = this.#world;
    if (!isPlayer(player)) return;
    const { objective = "", keys = [] } = tallyOf(this.#world);
    setText(this.#objective, objective);
    setText(this.#keys, keys.join(", "));
    setText(this.#prompt, this.#advice());
    this.element.classList.toggle("touch", this.#state.input.device === "touch");

    const health = Math.ceil(player.data.health);
    if (health === this.#lastHealth) return;
    if (health < this.#lastHealth) this.#wound.animate({ opacity: [1, 0] }, 500);
    this.#lastHealth = health;
    this.#health.textContent = String(health);
    this.element.classList.toggle("low", health <= LOW_HEALTH);
    this.element.style.setProperty("--health", `${Math.min(100, (100 * health) / FULL_HEALTH)}%`);
  }

  #advice(): string {
    const { input, game } = this.#state;
    const target = this.#world.usable(this.#world.player);
    const valve = this.#world.all(Valve).find((candidate) => candidate.id === target?.id);
    if (valve?.is("open", "closed")) {
      return `[${USE_KEY[input.device]}] ${valve.is("open") ? "Close" : "Open"} the ${valve.config.label}`;
    }
    return input.device === "keyboard" && !game.screen?.pointerLocked ? "Click to look around" : "";
  }
}

/** Assigning the same text would still lay the page out again. */
function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
