import { quote } from "../../core/checks.js";
import { GuffError, messageOf } from "../../core/errors.js";

const DATABASE = "guff-saves";
const STORE = "slots";

/** One named save in the browser's storage. With no browser, it lasts as long as this object. */
export class SaveSlot {
  readonly name: string;
  /** The save, where there is no storage to put it in. */
  #held: Uint8Array<ArrayBuffer> | undefined;
  /** The last operation. Each waits for the one before, so that they take effect in the order asked for. */
  #last: Promise<unknown> = Promise.resolve();

  constructor(name: string) {
    if (typeof name !== "string" || name === "") {
      throw new GuffError("bad-argument", `A SaveSlot needs a name, not ${quote(name)}.`);
    }
    this.name = name;
  }

  /** The last save, or undefined if there is none that the browser will give. */
  read(): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return this.#inTurn(async () => {
      if (this.#held || isHeadless()) return this.#held?.slice();
      const stored: unknown = await transact("readonly", (store) => store.get(this.name)).catch(() => undefined);
      return stored instanceof Uint8Array ? (stored as Uint8Array<ArrayBuffer>) : undefined;
    });
  }

  /** Replaces the save whole, or rejects with `storage-full` or `storage-blocked` and leaves the stored one. */
  async write(bytes: Uint8Array): Promise<void> {
    if (!(bytes instanceof Uint8Array)) {
      const advice = (bytes as unknown) instanceof Promise ? "a promise. Await it first" : quote(bytes);
      throw new GuffError("bad-argument", `The slot "${this.name}" takes a Uint8Array, not ${advice}.`);
    }
    const copy = new Uint8Array(bytes);
    await this.#inTurn(async () => {
      if (isHeadless()) this.#held = copy;
      else await this.#store(copy);
    });
  }

  remove(): Promise<void> {
    return this.#inTurn(async () => {
      this.#held = undefined;
      if (isHeadless()) return;
      await transact("readwrite", (store) => store.delete(this.name)).catch((cause: unknown) => {
        // A page that may not use storage has nothing in it.
        if (nameOf(cause) !== "SecurityError") throw this.#blocked("removed", cause);
      });
    });
  }

  async #store(bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    try {
      await transact("readwrite", (store) => store.put(bytes, this.name));
      this.#held = undefined;
    } catch (cause) {
      if (nameOf(cause) === "QuotaExceededError") {
        const problem = `The browser's storage is full, so "${this.name}" was not saved.`;
        throw new GuffError("storage-full", `${problem} The previous save is kept.`, { cause });
      }
      this.#held = bytes;
      throw this.#blocked("stored, and lasts only until the page closes", cause);
    }
  }

  #blocked(outcome: string, cause: unknown): GuffError {
    const problem = `The browser's storage is blocked, so "${this.name}" was not ${outcome}`;
    return new GuffError("storage-blocked", `${problem}: ${messageOf(cause)}`, { cause });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }
}

function isHeadless(): boolean {
  return !("indexedDB" in globalThis) && !("document" in globalThis);
}

function nameOf(error: unknown): string | undefined {
  return (error as Error | null)?.name;
}

/** Settles when the transaction does, since a full disk shows only then. One that fails changes nothing. */
async function transact<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const database = await openDatabase();
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(STORE, mode, { durability: "strict" });
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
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
