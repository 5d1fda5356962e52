type Entries = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

export interface StorageParts {
  /** Shared by all tabs, as `localStorage` is. Undefined if the browser forbids it. */
  readonly shared: Entries | undefined;
  /** One tab's own, through its reloads, as `sessionStorage` is. */
  readonly tab: Entries | undefined;
  readonly locks: Pick<LockManager, "request" | "query"> | undefined;
}

export type Unlock = () => void;

/** A page that is reloading may hold its locks a moment longer than it runs. */
const HANDOVER_MILLISECONDS = 1000;

/**
 * Where both editors keep unsaved work. All tabs share it, so a tab changes only the entries that it has locked.
 * The browser frees a tab's locks when the tab closes or crashes, and another tab may then take its entries over.
 */
export class BrowserStorage {
  readonly #parts: StorageParts;

  static ofPage(): BrowserStorage {
    const [shared, tab] = [ifAllowed(() => localStorage), ifAllowed(() => sessionStorage)];
    return new BrowserStorage({ shared, tab, locks: navigator.locks });
  }

  constructor(parts: StorageParts) {
    this.#parts = parts;
  }

  keys(prefix: string): string[] {
    const { shared } = this.#parts;
    const keys = Array.from({ length: shared?.length ?? 0 }, (_, index) => shared!.key(index) ?? "");
    return keys.filter((key) => key.startsWith(prefix));
  }

  /** Undefined if the entry is missing or damaged. */
  get(key: string, area: "shared" | "tab" = "shared"): unknown {
    return ifAllowed(() => JSON.parse(this.#parts[area]!.getItem(key)!) as unknown) ?? undefined;
  }

  /** Tells whether there was room for the value. */
  set(key: string, value: unknown, area: "shared" | "tab" = "shared"): boolean {
    try {
      this.#parts[area]!.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  remove(key: string): void {
    this.#parts.shared?.removeItem(key);
  }

  /** Undefined if another tab has the entry. With `waits`, a page that is just closing has time to let go. */
  lock(key: string, { waits = false } = {}): Promise<Unlock | undefined> {
    const { locks } = this.#parts;
    if (!locks) return Promise.resolve(() => {});
    const options = waits ? { signal: AbortSignal.timeout(HANDOVER_MILLISECONDS) } : { ifAvailable: true };
    return new Promise((answer) => {
      const hold = (lock: Lock | null): unknown =>
        lock ? new Promise<void>((unlock) => answer(unlock)) : answer(undefined);
      locks.request(key, options, hold).catch(() => answer(undefined));
    });
  }

  /** The keys that open tabs have locked, this tab included. */
  async lockedKeys(): Promise<Set<string | undefined>> {
    const snapshot = await this.#parts.locks?.query().catch(() => undefined);
    return new Set(snapshot?.held?.map(({ name }) => name));
  }
}

/** Tells one draft from the others of the same file. */
export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function ifAllowed<Value>(get: () => Value): Value | undefined {
  try {
    return get();
  } catch {
    return undefined;
  }
}
