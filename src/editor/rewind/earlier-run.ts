import type { SavedValue } from "../../components/saved-graph.js";
import { GuffError } from "../../core/errors.js";
import { loadJsonParser, toJson } from "../../persistence/formats/json-text.js";
import type { TickInput } from "./timeline.js";

/** A stretch of play from before the page reloaded. */
export interface EarlierRun {
  readonly save: Record<string, unknown>;
  readonly inputs: readonly TickInput[];
}

/** Keeps one stretch for the tab's next page. */
export class EarlierRunSlot {
  /** Set while the game goes to the stretch's level, whose rewinder then runs it. */
  isAwaited = false;
  readonly #storage: () => Pick<Storage, "getItem" | "setItem" | "removeItem">;
  readonly #key: string;
  #text: string | undefined;

  /** A page that may store nothing throws as soon as it asks for its storage. */
  constructor(storage: () => Pick<Storage, "getItem" | "setItem" | "removeItem">, key: string) {
    this.#storage = storage;
    this.#key = key;
    this.#attempt(() => (this.#text = storage().getItem(key) ?? undefined));
  }

  get isFull(): boolean {
    return this.#text !== undefined;
  }

  async read(): Promise<EarlierRun> {
    const text = this.#text;
    const run = (await loadJsonParser())(text!) as unknown as EarlierRun | { refused: true };
    if (!("refused" in run)) return run;
    this.clear();
    throw new GuffError("cannot-rewind", "The browser had no room to keep this world's last seconds over the reload.");
  }

  write(run: EarlierRun): void {
    const store = (text: string): boolean => this.#attempt(() => this.#storage().setItem(this.#key, text));
    if (!store(toJson(run as unknown as SavedValue))) store('{ "refused": true }');
  }

  clear(): void {
    if (this.isFull) this.#attempt(() => this.#storage().removeItem(this.#key));
    this.#text = undefined;
    this.isAwaited = false;
  }

  #attempt(work: () => void): boolean {
    try {
      work();
      return true;
    } catch {
      return false;
    }
  }
}
