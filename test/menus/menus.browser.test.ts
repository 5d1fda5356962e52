import {
  Box3,
  createGame,
  defineEntity,
  health,
  inventory,
  Player,
  SaveSlot,
  SaveSlots,
  State,
  usable,
  weapon,
} from "guff";
import { ENGLISH, Hud, menus, menusOf, PauseMenu, PlayState, TitleMenu } from "guff/menus";
import { expect, onTestFinished, test, vi } from "vitest";
import { levelBytes, room } from "../support/levels.js";

const files = [{ "maps/cell.bsp": levelBytes({ brushes: room([-64, -64, 0], [64, 64, 128]) }) }];
const textOf = (selector: string) => document.querySelector<HTMLElement>(selector)?.textContent;
const nextFrame = () => new Promise(requestAnimationFrame);

class Play extends PlayState {
  override async onLoad() {
    await this.loadWorld("cell");
  }
}

async function start(options, states: object = { title: TitleMenu, play: Play, pause: PauseMenu }) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = "width: 96px; height: 64px";
  const game = await createGame({ canvas, files, states, plugins: [menus(options)] });
  onTestFinished(() => {
    game.dispose();
    canvas.remove();
  });
  await game.start();
  return game;
}

async function press(label: string) {
  const find = () => [...document.querySelectorAll("button")].findLast((each) => each.textContent.includes(label));
  (await vi.waitUntil(find, 20_000)).click();
}

test("no English is left in any menu once the words are replaced", async () => {
  const mask = (words) =>
    Object.fromEntries(
      Object.entries(words).map(([key, word]) => [key, typeof word === "string" ? `«${key}»` : mask(word)]),
    );
  const words = mask({ ...ENGLISH, keys: { ...ENGLISH.keys, Space: "" } });
  await start({ name: "masked", title: "«title»", words, actions: ["jump", "fire"] });
  const left = new Set<string>();
  const steps = "load back options controls reset no back back newGame pause save slot back load back".split(" ");
  for (const step of steps) {
    if (step === "pause") {
      await vi.waitUntil(() => textOf(".guff-hud"), 20_000);
      window.dispatchEvent(new KeyboardEvent("keydown", { code: "Escape", key: "Escape" }));
      window.dispatchEvent(new KeyboardEvent("keyup", { code: "Escape", key: "Escape" }));
    } else await press(`«${step}»`);
    await nextFrame();
    const text = [...document.querySelectorAll(".guff-ui")].map((layer) => layer.textContent).join(" ");
    for (const word of text.replace(/«.*?»/g, " ").match(/[A-Za-z]{3,}/g) ?? []) left.add(word);
  }
  const month = new Date().toLocaleString(undefined, { month: "short" });
  expect([...left].filter((word) => !["cell", month].includes(word))).toEqual([]);
});

test("options that Pump Station's release stored still apply, beside damaged ones and another tab's", async () => {
  const slot = new SaveSlot("old-settings", { ask: () => true });
  const store = (values) => slot.write(new TextEncoder().encode(JSON.stringify(values)));
  const released = { volume: 0.3, music: 0.1, sensitivity: 2 };
  await store({ ...released, fov: 90, quality: 7, "bind:jump": ["KeyNone"] });
  const game = await start({ name: "old" }, { play: Play });
  await nextFrame();
  const { audio, input, state } = game;
  expect([audio.volume.master, audio.volume.music, input.sensitivity("lookY")]).toEqual([0.3, 0.1, 2]);
  expect([state.camera.fov, game.screen.resolution, input.bindings.jump[0]]).toEqual([90, 1, "Space"]);

  await store({ music: 0.9 });
  menusOf(game).settings.set("volume", 0.6);
  const stored = async () => JSON.parse(new TextDecoder().decode(await slot.read()));
  await expect.poll(stored).toEqual({ music: 0.9, volume: 0.6 });
});

test("a HUD follows its values, names the key that is bound, and keeps text as text", async () => {
  const data = { air: 9.2, note: "" };
  class Level extends State {
    override ui(root: HTMLElement) {
      const items = { air: { value: () => data.air, max: 30 }, note: { value: () => data.note } };
      return new Hud(this, root, { items, prompt: () => "Open" });
    }
  }
  const game = await start({ name: "hud" }, { level: Level });
  await expect.poll(() => textOf(".guff-hud-air.guff-low")).toBe("10");
  expect(document.querySelector<HTMLElement>(".guff-hud-note").hidden).toBe(true);
  Object.assign(data, { air: 30, note: "<b>key</b>" });
  game.input.bind("use", "KeyF");
  await expect.poll(() => textOf(".guff-hud-air:not(.guff-low)")).toBe("30");
  expect([textOf(".guff-hud-note:not([hidden])"), textOf(".guff-prompt")]).toEqual(["<b>key</b>", "[F] Open"]);
});

test("a HUD shows the player's parts, and goes on doing so in the next level", async () => {
  const guns = [weapon({ item: "rail_gun" }), weapon({ item: "shotgun" })];
  const kit = inventory({ items: { rail_gun: 1, shotgun: 1, shells: 8, redKey: 1 } });
  const Hero = defineEntity({ name: "player", with: [Player, health({ armor: 20 }), kit, ...guns] });
  const box = new Box3().setFromArray([-0.2, -0.2, -0.2, 0.2, 0.2, 0.2]);
  const Lever = defineEntity({ name: "lever", body: { box, solid: true }, with: [usable({ prompt: "Pull" })] });
  class Armed extends PlayState {
    override isSaved = false;
    override async onLoad() {
      await this.loadWorld("cell", { entities: [Hero, Lever] });
    }
  }
  const { world } = (await start({ name: "parts", words: { items: { shells: "Patronen" } } }, { play: Armed })).state;
  const shown = () => ["health", "armor", "weapon", "inventory"].map((name) => textOf(`.guff-hud-${name} strong`));
  await expect.poll(shown).toEqual(["100", "20", "Rail gun", "Patronen 8 · Red key"]);

  await world.changeLevel("cell", { fresh: true });
  const { player } = world;
  world.spawn(Lever, { position: player.eye().add(player.forward()) });
  await expect.poll(() => textOf(".guff-prompt"), { timeout: 20_000 }).toBe("[E] Pull");
  world.damage(player, 30);
  world.print("Ouch");
  await expect.poll(() => [...shown().slice(0, 1), textOf(".guff-message")]).toEqual(["90", "Ouch"]);
  expect(document.querySelector(".guff-error")).toBeNull();
});

test("listing the saves does not let an autosave replace another tab's unasked", async () => {
  const game = await start({ name: "tabs" }, { play: Play });
  const { saves } = menusOf(game);
  await expect.poll(async () => (await saves.list()).length, { timeout: 20_000 }).toBe(1);
  const other = Uint8Array.of(1, 2, 3);
  await new Promise((done) => {
    indexedDB.open("guff-saves").onsuccess = ({ target: { result } }) => {
      result.transaction("slots", "readwrite").objectStore("slots").put(other, "tabs").onsuccess = done;
      result.close();
    };
  });
  await saves.list();
  game.state.autosave();
  await expect.poll(() => textOf(".guff-message"), { timeout: 20_000 }).toBe(ENGLISH.notSavedInPlay);
  expect(await new SaveSlots("tabs").read("auto")).toEqual(other);
});
