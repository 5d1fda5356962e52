import { html, Menu, optionsButton, type Page } from "guff/menus";
import { paintLevelShot } from "./level-shot.js";
import type { Library } from "./library.js";
import { fold, mapName } from "./map-name.js";
import { noteMenu } from "./visits.js";

/** Lists the maps. Given a map, it goes straight there, and stays if that map fails to load. */
export class MapList extends Menu {
  declare parent: Library;
  readonly #search = html("input", { type: "search", placeholder: "Search maps", ariaLabel: "Search maps" });
  readonly #list = html("ul", { className: "maps guff-grid" });
  readonly #shots = new IntersectionObserver((entries) => this.#paintVisibleShots(entries), { rootMargin: "200px" });

  override page(): Page {
    const form = html("form", { role: "search" }, this.#search);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#list.querySelector<HTMLElement>("li:not([hidden]) button")?.click();
    };
    const open = this.fileButton("Open a pk3…", (files) => this.parent.add(files), {
      accept: ".pk3,.zip,.bsp,.glb",
      multiple: true,
    });
    return { className: "menu", title: "Guff", header: [form, open, optionsButton(this)], items: [this.#list] };
  }

  override onEnter({ map }: { map?: string } = {}): void {
    const { parent, scope } = this;
    parent.onMapsAdded = () => this.#showMaps();
    scope.defer(() => {
      parent.onMapsAdded = undefined;
      this.#shots.disconnect();
    });
    scope.listen(this.#search, "input", () => this.#filter());
    this.#showMaps();
    if (map) parent.changeState("play", { map });
    else noteMenu();
  }

  /** It is null while another page is open over the list. */
  get #scroller(): Element | null {
    return this.#list.closest(".guff-body");
  }

  #showMaps(): void {
    const { maps, place } = this.parent;
    this.#shots.disconnect();
    this.#list.replaceChildren(...maps.map((map) => this.#cardOf(map)));
    this.#search.value = place.search;
    this.#filter();
    this.#scroller?.scrollTo(0, place.scroll);
    const last = [...this.#list.querySelectorAll("button")].find(({ value }) => value === place.map);
    last?.focus({ preventScroll: true });
    last?.scrollIntoView({ block: "nearest" });
  }

  #cardOf(map: string): HTMLElement {
    const shot = html("canvas", { width: 320, height: 240 });
    shot.dataset.name = mapName(map);
    this.#shots.observe(shot);
    const button = this.button(shot, () => {
      Object.assign(this.parent.place, { map, scroll: this.#scroller?.scrollTop ?? 0 });
      this.parent.changeState("play", { map });
    });
    button.value = map;
    button.append(html("span", {}, mapName(map)));
    return html("li", {}, button);
  }

  #filter(): void {
    const search = (this.parent.place.search = this.#search.value);
    const words = fold(search).split(/\s+/);
    const cards = [...this.#list.querySelectorAll("li")];
    for (const card of cards) card.hidden = !words.every((word) => card.textContent.includes(word));
    const shown = cards.filter((card) => !card.hidden).length;
    const advice = this.input.device === "touch" ? "" : " Drop a pk3 anywhere to add more.";
    if (shown === 0 && cards.length > 0) this.say(`No map's name has "${search.trim()}" in it. Try fewer letters.`);
    else this.say(`${["No maps", "1 map"][shown] ?? `${shown} maps`}.${advice}`);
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
