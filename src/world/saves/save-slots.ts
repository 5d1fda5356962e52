// Several saves of one game, for a menu. Each is a `SaveSlot` that holds an ordinary save, whose `about` adds the time
// and a picture. So a slot's bytes are also the file that a player exports, and `continueWorld` takes them as they are.
import { checkChoice, checkNumber, checkOptions, quote } from "../../core/checks.js";
import type { Subscription } from "../../core/emitter.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { isRecord } from "../../core/records.js";
import { checkSize } from "../../persistence/refusals.js";
import { liveWorld } from "../live-world.js";
import type { World } from "../world.js";
import { readDocument, writeDocument } from "./document.js";
import { SaveSlot, type SaveSlotOptions } from "./save-slot.js";
import { captureWhenWhole } from "./save-world.js";
import { readProgress, readSavedWorld } from "./saved-world.js";

const AUTO = "auto";

/** For `new SaveSlots(name, options)`. */
export interface SaveSlotsOptions extends SaveSlotOptions {
  /** How many slots a player may save in, beside "auto". They are named "1", "2" and so on. Default: 3. */
  count?: number;
}

/** What a menu shows of one save. */
export interface SlotInfo {
  readonly slot: string;
  /** The level's path, such as `maps/one.bsp`. */
  readonly map: string;
  /** The `message` of the map's worldspawn, or else the map's name. */
  readonly title: string;
  /** In milliseconds since 1970. It is 0 for bytes that `saveWorld` gave. */
  readonly savedAt: number;
  /** The seconds played in all levels. */
  readonly totalTime: number;
  /** A small picture, as a data URL. A save that was made with no screen has none. */
  readonly picture: string | undefined;
  /** Why the save cannot be read, if it cannot. Its other fields are then blank. */
  readonly problem?: string;
}

/** For `autosave`. */
export interface AutosaveOptions {
  /** Also saves after this many seconds of play since the last autosave. */
  every?: number;
  /** Hears of a save that failed. Default: the world prints the reason. */
  onError?: (error: unknown) => void;
}

/** A game's saves: the slot "auto", and some numbered ones. */
export class SaveSlots {
  /** "auto", then "1", "2" and so on. */
  readonly names: readonly string[];
  readonly #slots: ReadonlyMap<string, SaveSlot>;
  /** A picture takes time, so each call waits for the one before. */
  #last: Promise<unknown> = Promise.resolve();

  /** "auto" is stored under `name` itself, so it holds what a `SaveSlot` of that name has saved. */
  constructor(name: string, options: SaveSlotsOptions = {}) {
    checkOptions(options, ["count", "ask"], "SaveSlots");
    const { count = 3, ask } = options;
    checkNumber(count, "The count of slots", { min: 0, max: 100, whole: true });
    this.names = Object.freeze([AUTO, ...Array.from({ length: count }, (_, index) => String(index + 1))]);
    const open = (slot: string) => new SaveSlot(slot === AUTO ? name : `${name}-slot-${slot}`, { ask });
    this.#slots = new Map(this.names.map((slot) => [slot, open(slot)]));
  }

  /** One slot's storage, for `mayReplace`, `durability` and the like. */
  slot(slot: string | number): SaveSlot {
    checkChoice(String(slot), this.names, "The slot");
    return this.#slots.get(String(slot))!;
  }

  /** The slots that hold a save, the newest first. */
  async list(): Promise<SlotInfo[]> {
    const found: SlotInfo[] = [];
    for (const slot of this.names) {
      const bytes = await this.#peek(slot);
      if (!bytes) continue;
      const blank = { slot, map: "", title: "", savedAt: 0, totalTime: 0, picture: undefined };
      found.push(await describe(slot, bytes).catch((error: unknown) => ({ ...blank, problem: messageOf(error) })));
    }
    return found.sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Saves a world as it is now. It rejects as a `SaveSlot`'s `write` does. */
  async save(slot: string | number, world: World): Promise<void> {
    const storage = this.slot(slot);
    const { campaign } = liveWorld(world);
    const saving = captureWhenWhole(world).then(async (content) => {
      const about = { savedAt: Date.now(), title: world.level.entities[0]?.message?.trim() ?? "" };
      // A save matters more than its picture.
      const picture = await campaign.takePicture?.().catch(() => undefined);
      return writeDocument("save", { about: { ...about, ...(picture && { picture }) }, ...content });
    });
    // It may fail before its turn has come.
    saving.catch(() => {});
    await this.#inTurn(async () => storage.write(await saving));
  }

  /** A slot's bytes, for `loadWorld`'s `save`, for `continueWorld` or for a file. Undefined if it is empty. */
  async read(slot: string | number): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const storage = this.slot(slot);
    return this.#inTurn(() => storage.read());
  }

  /** The bytes of the newest save that can be read, for "Continue". */
  async latest(): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const newest = (await this.list()).find(({ problem }) => problem === undefined);
    if (!newest) return undefined;
    // The autosaves that follow may replace an autosave that is older than this one.
    await this.read(AUTO);
    return this.read(newest.slot);
  }

  async remove(slot: string | number): Promise<void> {
    const storage = this.slot(slot);
    await this.#inTurn(() => storage.remove());
  }

  /** Gives a slot's bytes, and in a page also hands them to the player as a file. Call it from a click or a key press. */
  async export(slot: string | number): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = await this.#peek(slot);
    if (!bytes) throw new GuffError("empty-slot", `The slot ${quote(slot)} holds no save to export.`);
    if ("document" in globalThis) this.slot(slot).download(bytes);
    return bytes;
  }

  /** Puts an exported file in a slot. What is no save, or is damaged, is refused, and the slot stays as it was. */
  async import(slot: string | number, file: Blob | Uint8Array | ArrayBuffer): Promise<SlotInfo> {
    const storage = this.slot(slot);
    if (file instanceof Blob) checkSize(file.size, "The save");
    const given = file instanceof Blob ? await file.arrayBuffer() : file;
    const info = await describe(String(slot), given);
    await this.#inTurn(() => storage.write(new Uint8Array(given)));
    return info;
  }

  /** Saves a world in "auto" at each checkpoint and on arriving in each level, until the result or the world is disposed. */
  autosave(world: World, options: AutosaveOptions = {}): Subscription {
    checkOptions(options, ["every", "onError"], "autosave");
    const { every, onError = (error) => world.print(`Not saved. ${messageOf(error)}`) } = options;
    if (every !== undefined) checkNumber(every, "autosave's every", { min: 1 });
    let savedAt = world.totalTime;
    let isDue = false;
    const saveIfDue = (): void => {
      isDue ||= every !== undefined && world.totalTime - savedAt >= every;
      // Nobody could play on from such a save.
      if (!isDue || (world.players.length > 0 && world.players.every(({ state }) => state === "dead"))) return;
      [isDue, savedAt] = [false, world.totalTime];
      this.save(AUTO, world).catch(onError);
    };
    const ask = (): void => {
      isDue = true;
      if (!liveWorld(world).ticker.isInsideTick) saveIfDue();
    };
    const listening = [world.on("checkpoint", ask), world.on("level", ask), world.on("tick", saveIfDue)];
    const dispose = (): void => {
      for (const each of listening) each.dispose();
    };
    return { dispose, [Symbol.dispose]: dispose };
  }

  #peek(slot: string | number): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const storage = this.slot(slot);
    return this.#inTurn(() => storage.peek());
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }
}

/** Throws unless the bytes are a whole save. */
async function describe(slot: string, bytes: Uint8Array | ArrayBuffer): Promise<SlotInfo> {
  const document = await readDocument("save", bytes);
  const { map, graph } = readSavedWorld(document, "");
  const { savedAt, title, picture } = isRecord(document.about) ? document.about : ({} as Record<string, unknown>);
  // A file from elsewhere must not make a menu fetch anything.
  const isPicture = typeof picture === "string" && /^data:image\/(jpeg|png|webp);base64,[\w+/=]+$/.test(picture);
  return {
    slot,
    map,
    title: typeof title === "string" && title ? title : map.replace(/^maps\/|\.\w+$/gi, ""),
    savedAt: typeof savedAt === "number" && !Number.isNaN(new Date(savedAt).getTime()) ? savedAt : 0,
    totalTime: readProgress(document, "").seconds + graph.ticks / graph.tickRate,
    picture: isPicture ? picture : undefined,
  };
}
