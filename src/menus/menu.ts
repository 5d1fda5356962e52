import { checkOptions } from "../core/checks.js";
import { State } from "../game/state.js";
import { controlsIn, focusedIn, focusInSight, isTextField } from "./focus.js";
import { type Content, html } from "./html.js";
import { type Menus, menusOf } from "./menus.js";
import { Navigation } from "./navigation.js";

/** One screen of a menu. Only its text, items and note scroll. */
export interface Page {
  title?: Content;
  /** Classes for the menu's element while this page shows, to style it by. */
  className?: string;
  /** Beside the title, such as a search field. */
  header?: readonly Content[];
  /** A paragraph over the items. */
  text?: Content;
  /** Buttons and any other elements. The first with `autofocus`, or else the first of all, takes the focus. */
  items?: readonly Content[];
  /** Small print under the items. */
  note?: Content;
  /** At the foot. A page that was opened over another gets Back before these. */
  footer?: readonly Content[];
}

interface OpenPage {
  readonly build: () => Page;
  readonly onClose?: () => void;
  /** It has its own way out, in place of Back. */
  readonly isDialog?: boolean;
  /** Where the player was, by the control's index. */
  focus?: number;
  scroll?: number;
}

const PAGE_FIELDS = ["title", "className", "header", "text", "items", "note", "footer"] as const;

/**
 * A state that shows pages of buttons, which keys, a gamepad, a mouse or a finger can work. Override `page`. If you
 * override `ui`, `onTick`, `onResume` or `onResize`, call `super`.
 */
export class Menu extends State {
  readonly menus: Menus = menusOf(this.game);
  readonly words = this.menus.words;
  /** @internal While the player chooses a control, keys are not for moving about. */
  isCapturing = false;

  readonly #pages: OpenPage[] = [{ build: () => this.page() }];
  /** Absent without a screen. */
  #view: { root: HTMLElement; status: HTMLElement; navigation: Navigation } | undefined;

  /** The first page. It is built again whenever the player comes back to it. */
  page(): Page {
    return {};
  }

  /** Called for Escape, the gamepad's B or the action "pause" on the first page. */
  onBack(): void {}

  override ui(layer: HTMLElement): void {
    const root = html("main");
    const navigation = new Navigation({ root, back: () => this.back(), refocus: () => this.#restorePlace() });
    this.#view = { root, navigation, status: html("p", { className: "guff-status", role: "status" }) };
    layer.append(root);

    const { scope } = this;
    const onKey = (event: KeyboardEvent): void => {
      if (this.active && !this.isCapturing && !root.closest("[inert]")) navigation.onKey(event);
    };
    scope.listen(window, "keydown", onKey, { capture: true });
    scope.listen(root, "focusin", () => this.#notePlace());
    scope.own(this.menus.onNotice(({ text, failed }) => this.active && this.say(text, failed)));
    this.menus.shown.add(this);
    scope.defer(() => {
      this.menus.shown.delete(this);
      for (const page of this.#pages.splice(1)) page.onClose?.();
    });
    this.#show();
  }

  override onTick(step: number): void {
    if (this.isCapturing) return;
    if (this.input.pressed("pause")) this.back();
    else this.#view?.navigation.poll(this.input, step);
  }

  override onResume(): void {
    this.#restorePlace();
  }

  override onResize(): void {
    if (this.#view) focusedIn(this.#view.root)?.scrollIntoView({ block: "nearest" });
  }

  /** A button. What its action throws or rejects with is shown, and it ignores presses while that is under way. */
  button(label: Content, action: () => unknown): HTMLButtonElement {
    let isBusy = false;
    const onclick = async (): Promise<void> => {
      if (isBusy) return;
      isBusy = true;
      await this.attempt(action);
      isBusy = false;
    };
    return html("button", { type: "button", onclick }, label);
  }

  /** A button that has the player choose files. `accept` and `multiple` are those of a file input. */
  fileButton(
    label: Content,
    open: (files: File[]) => unknown,
    options: { accept?: string; multiple?: boolean } = {},
  ): HTMLElement {
    checkOptions(options, ["accept", "multiple"], "fileButton");
    const picker = html("input", { type: "file", hidden: true, ...options });
    picker.onchange = () => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      if (files.length > 0) void this.attempt(() => open(files));
    };
    const button = this.button(label, () => picker.click());
    return html("div", { className: "guff-file" }, button, picker);
  }

  /** Shows a page over the present one, until the player goes back. The page that is showing is built again instead. */
  open(build: () => Page): void {
    if (this.#pages.at(-1)!.build === build) this.refresh();
    else this.#push({ build });
  }

  /** Closes the top page, or on the first calls `onBack`. */
  back(): void {
    if (this.#pages.length === 1) return this.onBack();
    const closed = this.#pages.pop()!;
    this.say("");
    this.#show();
    closed.onClose?.();
  }

  /** Builds the present page again, and keeps the player's place on it. */
  refresh(): void {
    this.#notePlace();
    this.#show();
  }

  /** Shows a line under the title, which never scrolls out of sight. */
  say(text: string, failed = false): void {
    if (!this.#view) return;
    this.#view.status.textContent = text;
    this.#view.status.classList.toggle("guff-failed", failed);
    this.onResize();
  }

  /** Asks a question, with the focus on No. Going back is a no, and so is having no screen. */
  async ask(question: string): Promise<boolean> {
    let agrees = false;
    const answer = (label: string, value: boolean): HTMLElement =>
      this.button(label, () => {
        agrees = value;
        this.back();
      });
    const { no, yes } = this.words;
    await this.dialog(() => ({
      className: "guff-question",
      text: question,
      items: [answer(no, false), answer(yes, true)],
    }));
    return agrees;
  }

  /** @internal Shows a page with no Back, and resolves when it has closed. */
  dialog(build: () => Page): Promise<void> {
    if (!this.#view || this.scope.disposed) return Promise.resolve();
    return new Promise((onClose) => this.#push({ build, onClose, isDialog: true }));
  }

  /** @internal */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      if (!this.scope.disposed) this.game.report(error);
    }
  }

  #push(page: OpenPage): void {
    this.#notePlace();
    this.#pages.push(page);
    this.say("");
    this.#show();
  }

  #show(): void {
    if (!this.#view || this.scope.disposed) return;
    const { root, status } = this.#view;
    const { build, isDialog } = this.#pages.at(-1)!;
    const page = build();
    checkOptions(page, PAGE_FIELDS, "A menu's page");
    const { title, className = "", header = [], text, items = [], note, footer = [] } = page;
    const back = this.#pages.length > 1 && !isDialog && this.button(this.words.back, () => this.back());
    const body = html(
      "div",
      { className: "guff-body" },
      text && html("p", { className: "guff-text" }, text),
      html("div", { className: "guff-items" }, ...items),
      note && html("div", { className: "guff-note" }, note),
    );
    const section = html(
      "section",
      { className: "guff-page", role: isDialog ? "alertdialog" : null },
      html("header", { className: "guff-grid" }, title && html("h1", {}, title), ...header),
      status,
      body,
      html("footer", { className: "guff-grid" }, back, ...footer),
    );
    if (isDialog) section.ariaLabel = body.firstElementChild!.textContent;
    root.className = `guff-menu ${className}`;
    root.replaceChildren(section);
    this.#restorePlace();
  }

  #notePlace(): void {
    if (!this.#view) return;
    const { root } = this.#view;
    const page = this.#pages.at(-1)!;
    const index = controlsIn(root).indexOf(focusedIn(root)!);
    if (index >= 0) page.focus = index;
    page.scroll = root.querySelector(".guff-body")?.scrollTop;
  }

  #restorePlace(): void {
    if (!this.#view) return;
    const { root } = this.#view;
    const { focus, scroll } = this.#pages.at(-1)!;
    if (scroll !== undefined) root.querySelector(".guff-body")!.scrollTop = scroll;
    const controls = controlsIn(root);
    if (focus !== undefined) return focusInSight(controls[Math.min(focus, controls.length - 1)]);
    // A field with the focus would bring up a phone's keyboard.
    const choices = controls.filter((control) => this.input.device !== "touch" || !isTextField(control));
    focusInSight(choices.find((control) => control.autofocus) ?? choices[0]);
  }
}
