// Keeps saves in IndexedDB, and replaces none that the player would miss without asking. The page remembers what it last
// saw in each slot. A write compares that with what is stored, in the transaction that replaces it, so that no other tab
// can come between. A slot holds the bare bytes and nothing else.
import { checkOptions, quote } from "../../core/checks.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { haveSameBytes } from "../../core/bytes.js";

const DATABASE = "guff-saves";
const STORE = "slots";
/** In milliseconds. After a no, a game that saves often does not bring the browser's dialog straight back. */
const QUIET_AFTER_NO = 60_000;
const QUESTIONS = {
  changed: "Another tab has saved since this one did. Replace that progress with this tab's?",
  replace: "There is a saved game already. Replace it?",
  unsaved: "What you have played since the last save will be lost. Leave anyway?",
};

type Bytes = Uint8Array<ArrayBuffer>;
type Change = (store: IDBObjectStore, stored: Bytes | undefined) => void;

/** What a `SaveSlot` asks the player before progress is lost. */
export interface SaveQuestion {
  /** Another tab has saved; another game's save would be replaced; or play would be left unsaved. */
  readonly reason: "changed" | "replace" | "unsaved";
  /** The question in English. A yes loses the progress. */
  readonly text: string;
}

/** For `new SaveSlot(name, options)`. */
export interface SaveSlotOptions {
  /** Gives the player's answer. The slot's other calls wait for it. Default: the browser's `confirm` dialog. */
  ask?: (question: SaveQuestion) => boolean | Promise<boolean>;
}

/** What a page knows of a slot. All its `SaveSlot`s of one name share it. */
class Knowledge {
  /** The last operation. Each waits for the one before, so that they take effect in the order asked for. */
  last: Promise<unknown> = Promise.resolve();
  hasLooked = false;
  /** What was stored when the page last read or wrote. */
  seen: Bytes | undefined;
  /** Whether the page wrote that, or the player has given it up. */
  isOwn = false;
}

const knowledgeByName = new Map<string, Knowledge>();
let hasContinued = false;
let hasAskedToLast = false;

/** Tells the slots that the page plays on from a save, so that what it saves next is no new game. */
export function noteContinued(): void {
  hasContinued = true;
}

/** One named save in the browser's storage. With no browser, it lasts as long as this object. */
export class SaveSlot {
  readonly name: string;
  readonly #ask: SaveSlotOptions["ask"];
  readonly #known: Knowledge;
  /** The save, where there is no storage to put it in. */
  #held: Bytes | undefined;
  #quietUntil = 0;

  constructor(name: string, options: SaveSlotOptions = {}) {
    if (typeof name !== "string" || name === "") {
      throw new GuffError("bad-argument", `A SaveSlot needs a name, not ${quote(name)}.`);
    }
    checkOptions(options, ["ask"], "SaveSlot");
    if (options.ask !== undefined && typeof options.ask !== "function") {
      throw new GuffError("bad-argument", `A SaveSlot's ask must be a function, not ${quote(options.ask)}.`);
    }
    this.name = name;
    this.#ask = options.ask;
    this.#known = knowledgeByName.get(name) ?? new Knowledge();
    if (!isHeadless()) knowledgeByName.set(name, this.#known);
  }

  /** The last save, or undefined if there is none that the browser will give. */
  read(): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return this.#inTurn(async () => {
      const stored = await this.#peek();
      if (!this.#held) this.#note(stored, this.#known.isOwn && isSame(stored, this.#known.seen));
      return stored?.slice();
    });
  }

  /** @internal The last save, for a list. Unlike `read`, it does not let this page replace that save unasked. */
  peek(): Promise<Bytes | undefined> {
    return this.#inTurn(async () => (await this.#peek())?.slice());
  }

  /**
   * Replaces the save whole. If the stored one is another tab's or another game's, the player is asked first. It rejects
   * with `save-declined`, `storage-full` or `storage-blocked`, and then leaves the stored one.
   */
  async write(bytes: Uint8Array): Promise<void> {
    const copy = this.#copyOf(bytes);
    await this.#inTurn(async () => {
      if (isHeadless()) this.#held = copy;
      else await this.#replace(copy);
    });
  }

  /** Deletes the save. If another tab has saved since this one read or wrote, the player is asked first. */
  remove(): Promise<void> {
    return this.#inTurn(async () => {
      if (!isHeadless()) await this.#replace(undefined);
      this.#held = undefined;
    });
  }

  /** Call it before a new game. True if there is no save, or the player gives it up. The save stays until the next write. */
  mayReplace(): Promise<boolean> {
    return this.#inTurn(async () => {
      const stored = await this.#peek();
      if (stored && !(await this.#agrees("replace"))) return false;
      if (!this.#held) this.#note(stored, true);
      return true;
    });
  }

  /** Call it before leaving play, with a save of that moment. True if the slot holds it, or the player gives it up. */
  async mayLeave(bytes: Uint8Array): Promise<boolean> {
    const copy = this.#copyOf(bytes);
    return this.#inTurn(async () => isSame(await this.#peek(), copy) || this.#agrees("unsaved"));
  }

  /**
   * How long a save lasts. "persistent": until the player clears it. "best-effort": the browser may drop it, when short
   * of room or after long disuse. "temporary": it may be gone once the browser quits, so offer a file.
   */
  async durability(): Promise<"persistent" | "best-effort" | "temporary"> {
    if (isHeadless() || isInForeignFrame()) return "temporary";
    const isUsable = await this.#inTurn(() => transact(this.name).then(() => !this.#held)).catch(() => false);
    if (!isUsable) return "temporary";
    return (await navigator.storage?.persisted().catch(() => false)) ? "persistent" : "best-effort";
  }

  /** Hands the player some bytes as a file, named after the slot. Call it from a click or a key press. */
  download(bytes: Uint8Array): void {
    const blob = new Blob([this.#copyOf(bytes)], { type: "application/octet-stream" });
    if (!("document" in globalThis)) throw new GuffError("bad-argument", "Only a page can download a save.");
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: `${this.name}.save` }).click();
    // Safari reads the address some time after the click.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** Stores bytes, or with none deletes. The slot is looked at again after a yes, since that may have taken long. */
  async #replace(bytes: Bytes | undefined): Promise<void> {
    for (let inTheWay = await this.#swap(bytes); inTheWay; inTheWay = await this.#swap(bytes)) {
      const { hasLooked, seen } = this.#known;
      const reason = hasLooked && !isSame(inTheWay, seen) ? "changed" : "replace";
      if (!(await this.#agrees(reason, true))) {
        const kept = reason === "changed" ? "Another tab has saved since this one did" : "There is another saved game";
        throw new GuffError("save-declined", `${kept}, and that save was kept.`);
      }
      this.#note(inTheWay, true);
    }
  }

  /** Gives the stored save instead, if that needs the player's leave. */
  async #swap(bytes: Bytes | undefined): Promise<Bytes | undefined> {
    let inTheWay: Bytes | undefined;
    try {
      await transactWithRecount(this.name, (store, stored) => {
        if (stored && this.#wouldBeMissed(stored, bytes)) inTheWay = stored;
        else if (bytes) store.put(bytes, this.name);
        else store.delete(this.name);
      });
    } catch (cause) {
      // A page that may not use storage has nothing in it to remove.
      if (!bytes && nameOf(cause) === "SecurityError") return undefined;
      if (nameOf(cause) !== "QuotaExceededError") this.#held = bytes;
      throw this.#failure(cause, bytes ? "stored, and lasts only until the page closes" : "removed");
    }
    if (inTheWay) return inTheWay;
    this.#held = undefined;
    this.#note(bytes, true);
    if (bytes) askToLast();
    return undefined;
  }

  #wouldBeMissed(stored: Bytes, bytes: Bytes | undefined): boolean {
    const { hasLooked, seen, isOwn } = this.#known;
    if (!bytes) return hasLooked && !isSame(stored, seen);
    if (isSame(stored, bytes)) return false;
    if (!isSame(stored, seen)) return true;
    // A page that has read a world's save and continued none is playing a new game.
    return !isOwn && !hasContinued && isWorldSave(stored);
  }

  async #agrees(reason: SaveQuestion["reason"], mayRecur = false): Promise<boolean> {
    const text = QUESTIONS[reason];
    if (this.#ask) return this.#ask({ reason, text });
    if (!("confirm" in globalThis) || (mayRecur && Date.now() < this.#quietUntil)) return false;
    const agrees = confirm(text);
    if (mayRecur && !agrees) this.#quietUntil = Date.now() + QUIET_AFTER_NO;
    return agrees;
  }

  async #peek(): Promise<Bytes | undefined> {
    return this.#held || isHeadless() ? this.#held : transact(this.name).catch(() => undefined);
  }

  #note(seen: Bytes | undefined, isOwn: boolean): void {
    Object.assign(this.#known, { hasLooked: true, seen, isOwn });
  }

  #copyOf(bytes: Uint8Array): Bytes {
    if (bytes instanceof Uint8Array) return new Uint8Array(bytes);
    const advice = (bytes as unknown) instanceof Promise ? "a promise. Await it first" : quote(bytes);
    throw new GuffError("bad-argument", `The slot "${this.name}" takes a Uint8Array, not ${advice}.`);
  }

  #failure(cause: unknown, outcome: string): GuffError {
    if (nameOf(cause) === "QuotaExceededError") {
      const problem = `The browser's storage is full, so "${this.name}" was not saved.`;
      return new GuffError("storage-full", `${problem} The previous save is kept.`, { cause });
    }
    const problem = `The browser's storage is blocked, so "${this.name}" was not ${outcome}`;
    return new GuffError("storage-blocked", `${problem}: ${messageOf(cause)}`, { cause });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#known.last.then(work);
    this.#known.last = result.catch(() => {});
    return result;
  }
}

function isHeadless(): boolean {
  return !("indexedDB" in globalThis) && !("document" in globalThis);
}

/** Safari drops what a frame of another site has stored when it quits. A page cannot tell sites apart, only origins. */
function isInForeignFrame(): boolean {
  try {
    return "top" in globalThis && top?.location.origin === undefined;
  } catch {
    return true;
  }
}

/** Firefox puts the question to the player, so nothing waits for the answer. */
function askToLast(): void {
  if (hasAskedToLast) return;
  hasAskedToLast = true;
  navigator.storage?.persist?.().catch(() => {});
}

function isWorldSave(bytes: Bytes): boolean {
  return /^\{\s*"guff":\s*"save"/.test(new TextDecoder().decode(bytes.subarray(0, 32)));
}

function isSame(one: Bytes | undefined, other: Bytes | undefined): boolean {
  return one && other ? haveSameBytes(one, other) : one === other;
}

function asBytes(stored: unknown): Bytes | undefined {
  return stored instanceof Uint8Array ? (stored as Bytes) : undefined;
}

function nameOf(error: unknown): string | undefined {
  return (error as Error | null)?.name;
}

/** Chromium may go on counting a write that it refused, and so refuse every later one, until a transaction commits. */
async function transactWithRecount(name: string, change: Change): Promise<void> {
  try {
    await transact(name, change);
  } catch (error) {
    if (nameOf(error) !== "QuotaExceededError") throw error;
    await transact(name, () => {});
    await transact(name, change);
  }
}

/**
 * Gives what a slot holds, and lets `change` act on that in the same transaction. It settles when the transaction does,
 * since a full disk shows only then. One that fails changes nothing.
 */
async function transact(name: string, change?: Change): Promise<Bytes | undefined> {
  const database = await openDatabase();
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(STORE, change ? "readwrite" : "readonly", { durability: "strict" });
      const store = transaction.objectStore(STORE);
      const request = store.get(name);
      request.onsuccess = () => {
        try {
          change?.(store, asBytes(request.result));
        } catch (error) {
          // Left to the browser, it would become an abort that does not say why.
          reject(error);
        }
      };
      transaction.oncomplete = () => resolve(asBytes(request.result));
      transaction.onabort = () => reject(transaction.error ?? new Error("The transaction was aborted."));
    });
  } finally {
    database.close();
  }
}

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
  });
}
