import { State } from "guff";
import { html } from "./html.js";
import { paintLevelShot } from "./level-shot.js";
import { fold, mapName } from "./map-name.js";
import { PadFocus } from "./pad-focus.js";

/** Lists the maps, and takes dropped pk3 files. */
export class Menu extends State {
  readonly #search = html("input", { type: "search", placeholder: "Search maps", ariaLabel: "Search maps" });
  readonly #list = html("ul", { className: "maps" });
  readonly #focus = new PadFocus(this.#list);
  readonly #status = html("p", { className: "status", role: "status" });
  readonly #shots = new IntersectionObserver((entries) => this.#paintVisibleShots(entries), { rootMargin: "200px" });
  /** Maps that came with the last drop, which are listed first. */
  #added: string[] = [];

  override ui(root: HTMLElement): void {
    const picker = html("input", { type: "file", multiple: true, accept: ".pk3,.zip,.bsp", hidden: true });
    const open = html("button", {}, "Open a pk3…");
    const form = html("form", { role: "search" }, this.#search);
    const header = html("header", {}, html("h1", { className: "logo" }, "Guff"), form, open, picker);
    const page = html("main", { className: "screen menu" }, header, this.#status, this.#list);
    root.append(page);

    const { scope } = this;
    scope.defer(() => this.#shots.disconnect());
    scope.listen(open, "click", () => picker.click());
    scope.listen(picker, "change", () => void this.#mount(picker.files));
    scope.listen(this.#search, "input", () => this.#filter());
    scope.listen(form, "submit", (event) => {
      event.preventDefault();
      this.#list.querySelector<HTMLElement>("li:not([hidden]) button")?.click();
    });
    scope.listen(this.#list, "click", (event) => {
      const map = (event.target as Element).closest("button")?.value;
      if (map) this.parent.changeState("play", { map });
    });
    this.#acceptDrops(page);
    this.#showMaps();
  }

  override onEnter(): void {
    if (matchMedia("(pointer: fine)").matches) this.#search.focus();
  }

  override onTick(step: number): void {
    this.#focus.control(this.input, step);
  }

  #acceptDrops(page: HTMLElement): void {
    this.scope.listen(window, "dragover", (event) => {
      event.preventDefault();
      page.classList.add("dropping");
    });
    this.scope.listen(window, "dragleave", () => page.classList.remove("dropping"));
    this.scope.listen(window, "drop", (event: DragEvent) => {
      event.preventDefault();
      page.classList.remove("dropping");
      void this.#mount(event.dataTransfer?.files);
    });
  }

  async #mount(dropped: FileList | null | undefined): Promise<void> {
    const sources = Array.from(dropped ?? []);
    const copiesOf = (map: string): number => this.files.origins(map).length;
    const before = new Map(this.#maps().map((map) => [map, copiesOf(map)]));
    try {
      await this.files.mount(sources);
    } catch (error) {
      this.game.report(error);
      return;
    }
    if (!this.active || sources.length === 0) return;

    this.#added = this.#maps().filter((map) => copiesOf(map) !== before.get(map));
    this.#search.value = "";
    this.#showMaps();
    this.#status.textContent = `Opened ${sources.map((file) => file.name).join(", ")}: ${countMaps(this.#added.length)}.`;
  }

  #maps(): string[] {
    return this.files.list("", ".bsp");
  }

  #showMaps(): void {
    this.#shots.disconnect();
    const cards = [...new Set([...this.#added, ...this.#maps()])].map((map) => {
      const shot = html("canvas", { width: 320, height: 240 });
      shot.dataset.name = mapName(map);
      this.#shots.observe(shot);
      return html("li", {}, html("button", { value: map }, shot, html("span", {}, mapName(map))));
    });
    this.#list.replaceChildren(...cards);
    this.#filter();
  }

  #filter(): void {
    const words = fold(this.#search.value).split(/\s+/);
    const cards = [...this.#list.querySelectorAll("li")];
    for (const card of cards) card.hidden = !words.every((word) => card.textContent.includes(word));
    const shown = cards.filter((card) => !card.hidden).length;
    const advice = this.input.device === "touch" ? "" : " Drop a pk3 anywhere to add more.";
    this.#status.textContent = `${countMaps(shown)}.${advice}`;
  }

  #paintVisibleShots(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      this.#shots.unobserve(target);
      const canvas = target as HTMLCanvasElement;
      paintLevelShot(this, canvas.dataset.name!, canvas).catch((error: unknown) => {
        // A broken picture is no reason to keep its map from the list.
        if (this.active) console.warn(error);
      });
    }
  }
}

function countMaps(count: number): string {
  return count === 1 ? "1 map" : `${count} maps`;
}
