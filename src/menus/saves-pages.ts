import { checkSize } from "../persistence/refusals.js";
import type { SlotInfo } from "../world/saves/save-slots.js";
import { saveWorld } from "../world/saves/save-world.js";
import type { World } from "../world/world.js";
import { html } from "./html.js";
import type { Menu, Page } from "./menu.js";
import type { PlayArgs } from "./play-state.js";
import { fill } from "./words.js";

const AUTO = "auto";

/** The button that opens the list of saves. With a world, the player is asked before its unsaved play is left. */
export function loadButton(menu: Menu, playing?: World): HTMLElement {
  return menu.button(menu.words.load, async () => {
    const listed = await menu.menus.saves.list();
    menu.open(() => loadPage(menu, listed, playing));
  });
}

/** The button that opens the slots that a world may be saved in. */
export function saveButton(menu: Menu, world: World): HTMLElement {
  const { words } = menu;
  const { saves } = menu.menus;
  let listed: SlotInfo[] = [];
  const saveIn = async (slot: string): Promise<void> => {
    if (!(await saves.slot(slot).mayReplace())) return;
    menu.say(words.saving);
    // The slots keep the reason, which the notice gives.
    await saves.save(slot, world).catch(() => {});
    listed = await saves.list();
    menu.refresh();
    await tellOfSaves(menu, words.saved);
  };
  const slotButton = (slot: string): HTMLElement => {
    const info = listed.find((each) => each.slot === slot);
    return menu.button(describeSlot(menu, slot, info), () => saveIn(slot));
  };
  return menu.button(words.save, async () => {
    listed = await saves.list();
    const slots = saves.names.filter((slot) => slot !== AUTO);
    const footer = [downloadButton(menu, world)];
    menu.open(() => ({ className: "guff-saves", title: words.save, items: slots.map(slotButton), footer }));
  });
}

export function downloadButton(menu: Menu, world: World): HTMLElement {
  return menu.button(menu.words.toFile, async () => menu.menus.saves.slot(AUTO).download(await saveWorld(world)));
}

/** Says why the latest save failed, or else `outcome`, and that saves may not last. Tells whether a file is called for. */
export async function tellOfSaves(menu: Menu, outcome: string): Promise<boolean> {
  const { saves, words } = menu.menus;
  const mayNotLast = (await saves.slot(AUTO).durability()) === "temporary";
  const hasFailed = saves.problem !== undefined;
  const text = hasFailed ? menu.menus.explainNotSaved() : `${outcome} ${mayNotLast ? words.mayNotLast : ""}`.trim();
  if (text) menu.say(text, hasFailed);
  return hasFailed || mayNotLast;
}

/** True if a world has no unsaved play, or the player gives it up. */
export async function mayLeave(menu: Menu, world: World | undefined): Promise<boolean> {
  return !world || !menu.menus.saves.hasUnsaved(world) || menu.ask(menu.words.askUnsaved);
}

/** Plays on from a slot. The autosaves that follow replace the slot "auto", so the player is asked if that is newer. */
export async function continueFrom(menu: Menu, slot: string): Promise<void> {
  const { saves, states, words } = menu.menus;
  const listed = await saves.list();
  const timeOf = (name: string): number => listed.find((each) => each.slot === name)?.savedAt ?? 0;
  if (timeOf(AUTO) > timeOf(slot) && !(await menu.ask(words.askOlder))) return;
  // Reading it tells the slot that this page knows what it holds.
  await saves.read(AUTO);
  const save = await saves.read(slot);
  if (save) menu.parent.changeState(states.play, { save } satisfies PlayArgs);
  else menu.say(words.saveGone, true);
}

function loadPage(menu: Menu, listed: readonly SlotInfo[], playing: World | undefined): Page {
  const { saves, states, words } = menu.menus;
  const rows = listed.flatMap((info) => {
    const load = menu.button(describeSlot(menu, info.slot, info), async () => {
      if (info.problem) menu.say(info.problem, true);
      else if (await mayLeave(menu, playing)) await continueFrom(menu, info.slot);
    });
    return [load, menu.button(words.toFile, () => saves.export(info.slot))];
  });
  // It names no extension, since phones grey out files of a kind that they do not know.
  const fromFile = menu.fileButton(words.fromFile, async ([file]) => {
    checkSize(file.size, file.name);
    const save = new Uint8Array(await file.arrayBuffer());
    if (!(await mayLeave(menu, playing)) || !(await saves.slot(AUTO).mayReplace())) return;
    menu.parent.changeState(states.play, { save, imported: true } satisfies PlayArgs);
  });
  return {
    className: "guff-saves",
    title: words.load,
    text: rows.length === 0 && words.noSaves,
    items: [html("div", { className: "guff-grid guff-slots" }, ...rows)],
    footer: [fromFile],
  };
}

function describeSlot({ words }: Menu, slot: string, info: SlotInfo | undefined): HTMLElement {
  const name = slot === AUTO ? words.autosave : fill(words.slot, { number: slot });
  const isWhole = info !== undefined && !info.problem;
  const fault = info ? words.damaged : words.emptySlot;
  const details = isWhole ? detailsOf(info) : fault;
  return html(
    "span",
    { className: "guff-slot" },
    info?.picture ? html("img", { src: info.picture, alt: "" }) : html("i"),
    html("span", {}, html("strong", {}, name), isWhole && ` · ${info.title}`, " ", html("small", {}, details)),
  );
}

function detailsOf({ savedAt, totalTime }: SlotInfo): string {
  const played = `${Math.floor(totalTime / 60)}:${String(Math.floor(totalTime % 60)).padStart(2, "0")}`;
  if (savedAt === 0) return played;
  return `${played} · ${new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}`;
}
