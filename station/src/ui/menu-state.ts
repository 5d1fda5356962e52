import { State } from "guff";
import type { ScreenGroup } from "../screen-group.js";
import { html } from "./html.js";

export const MENU_BINDINGS = {
  menuX: ["GamepadLeftX", "GamepadRight", "-GamepadLeft"],
  menuY: ["GamepadLeftY", "GamepadDown", "-GamepadUp", "ArrowDown", "-ArrowUp"],
  menuAccept: "GamepadA",
};

/** A screen of buttons and sliders, which a pointer, the keys or a gamepad can work. */
export class MenuState extends State {
  declare parent: ScreenGroup;
  #screen: HTMLElement | undefined;
  #armed = false;

  override onTick(): void {
    const { input } = this;
    const controls = [...(this.#screen?.querySelectorAll<HTMLElement>("button:not([hidden]), [type=range]") ?? [])];
    const focused = controls.find((control) => control.matches(":focus"));

    if (input.pressed("menuY") && controls.length > 0) {
      const next = focused ? controls.indexOf(focused) + Math.sign(input.value("menuY")) : 0;
      controls.at(next % controls.length)?.focus();
    }
    if (input.pressed("menuX") && focused?.matches("input")) {
      const slider = focused as HTMLInputElement;
      slider.stepUp(Math.sign(input.value("menuX")));
      slider.dispatchEvent(new Event("input"));
    }
    // It acts as the button comes up, or the next state would find it held, and jump.
    if (input.released("menuAccept") && this.#armed) (focused ?? controls[0])?.click();
    this.#armed = input.pressed("menuAccept") || (this.#armed && input.down("menuAccept"));
  }

  /** Shows a question in place of the screen until it is answered. Leaving the state is a no. */
  async ask(text: string): Promise<boolean> {
    const screen = this.#screen;
    if (!screen) return false;
    const agrees = await new Promise<boolean>((answer) => {
      const no = this.button("No", () => answer(false));
      const yes = this.button("Yes", () => answer(true));
      this.own({ dispose: () => answer(false) });
      const properties = { className: "screen question", role: "alertdialog", ariaLabel: text };
      this.#screen = html("main", properties, html("p", {}, text), choices(no, yes));
      screen.replaceWith(this.#screen);
      no.focus();
    });
    this.#screen?.replaceWith(screen);
    this.#screen = screen;
    return agrees;
  }

  protected show(root: HTMLElement, kind: string, ...content: Node[]): void {
    this.#screen = html("main", { className: `screen ${kind}` }, ...content);
    root.append(this.#screen);
    const { parent } = this;
    parent.openMenu = this;
    this.own({
      dispose: () => {
        if (parent.openMenu === this) parent.openMenu = undefined;
      },
    });
  }

  protected button(label: string, action: () => unknown): HTMLButtonElement {
    const button = html("button", {}, label);
    this.scope.listen(button, "click", () => {
      this.parent.click.play();
      Promise.resolve(action()).catch((error: unknown) => this.game.report(error));
    });
    return button;
  }
}

export function choices(...buttons: HTMLElement[]): HTMLElement {
  return html("nav", { className: "choices" }, ...buttons);
}

export function logo(): HTMLElement {
  return html("h1", {}, "Pump ", html("span", {}, "Station"));
}
