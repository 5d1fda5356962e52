import { controlsPage } from "./controls-page.js";
import { html } from "./html.js";
import type { Menu, Page } from "./menu.js";
import { STEP_EVENT } from "./navigation.js";
import type { Setting, Settings } from "./settings.js";
import { spellOut, type Words } from "./words.js";

const STEPS = 20;

/** The button that opens the options, for a menu of your own. */
export function optionsButton(menu: Menu): HTMLElement {
  return menu.button(menu.words.options, () => menu.open(() => optionsPage(menu)));
}

function optionsPage(menu: Menu): Page {
  const { settings, words } = menu.menus;
  const shown = Object.keys(settings.all).filter((name) => isShown(settings.all[name]));
  const reset = async (): Promise<void> => {
    if (!(await menu.ask(words.askReset))) return;
    settings.reset(shown);
    menu.refresh();
  };
  return {
    className: "guff-options",
    title: words.options,
    items: [
      ...shown.map((name) => rowOf(settings, name, words)),
      menu.button(words.controls, () => menu.open(() => controlsPage(menu))),
    ],
    footer: [menu.button(words.reset, reset)],
  };
}

function isShown({ value, choices }: Setting): boolean {
  return typeof value !== "string" || choices !== undefined;
}

function rowOf(settings: Settings, name: string, words: Words): HTMLElement {
  const { value, choices, label = spellOut(name) } = settings.all[name];
  if (typeof value === "number") return slider(settings, name, label);
  const entries: [string | boolean, string][] = choices
    ? Object.entries(choices)
    : [
        [false, words.off],
        [true, words.on],
      ];
  return choice(settings, name, label, entries);
}

function slider(settings: Settings, name: string, label: string): HTMLElement {
  const setting = settings.all[name];
  const { min = 0, max = 1, step = (max - min) / STEPS } = setting;
  const input = html("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: label });
  const shown = html("span", { className: "guff-value", ariaHidden: "true" });
  const show = (): void => {
    const value = settings.get(name) as number;
    input.valueAsNumber = value;
    shown.textContent = setting.format?.(value) ?? String(Number(value.toFixed(2)));
    input.ariaValueText = shown.textContent;
  };
  input.oninput = () => {
    settings.set(name, input.valueAsNumber);
    show();
  };
  show();
  return html("label", { className: "guff-slider" }, html("span", {}, label), input, shown);
}

/** A button that goes round its values. A `select` would open a list that no gamepad can work. */
function choice(settings: Settings, name: string, label: string, entries: [string | boolean, string][]): HTMLElement {
  const shown = html("span", { className: "guff-value" });
  const button = html("button", { type: "button", className: "guff-choice" }, html("span", {}, label), " ", shown);
  const current = (): number => entries.findIndex(([value]) => value === settings.get(name));
  const show = (): void => void (shown.textContent = entries[current()][1]);
  const step = (way: number): void => {
    settings.set(name, entries.at((current() + way) % entries.length)![0]);
    show();
  };
  button.onclick = () => step(1);
  button.addEventListener(STEP_EVENT, (event) => step((event as CustomEvent<number>).detail));
  show();
  return button;
}
