import { isRecord } from "../../core/records.js";
import { type BrowserStorage, newDraftId, type Unlock } from "../browser-storage.js";

/** What a graph and its layout were on disk. */
export interface Versions {
  readonly graph: string;
  readonly layout: string;
}

/** Work that has not been saved. */
export interface Draft {
  /** As JSON. Absent when only positions differ, so that a newer graph on disk still shows. */
  readonly graph?: string;
  readonly layout: string;
  readonly versions: Versions;
  /** The layout before any node was moved. A draft of version 1 has none. */
  readonly baseLayout?: string;
  /** In milliseconds since 1970. A draft of version 1 has none. */
  readonly time?: number;
}

export interface StoredDraft extends Draft {
  readonly key: string;
  readonly project: string;
  /** A graph that has no file yet has no path. */
  readonly path: string | undefined;
}

/** The right to write one draft, which no other tab has. */
export interface DraftSlot {
  readonly key: string;
  readonly unlock: Unlock;
}

/** Which draft a tab goes on with after a reload. */
export interface TabChoice {
  /** Undefined for none: the tab shows the file. */
  readonly key?: string;
  /** The files that the user has agreed to see the draft in place of. */
  readonly over?: Versions;
}

/** A key goes on with `[project, path, id]`. In version 1 it has no id, since a file had only one draft. */
const PREFIX = "guff-draft:";
const VERSION = 2;

/** A project's unsaved work. Each tab has a draft of its own, and never writes or deletes an open tab's. */
export class Drafts {
  readonly project: string;
  readonly #storage: BrowserStorage;

  constructor(storage: BrowserStorage, project: string) {
    this.#storage = storage;
    this.project = project;
  }

  /** Every draft in the browser, newest first. Projects that have used the same port have theirs here too. */
  all(): StoredDraft[] {
    return this.#read(this.#storage.keys(PREFIX));
  }

  /** The drafts of a file that no open tab is working on, newest first. */
  async abandoned(path: string | undefined): Promise<StoredDraft[]> {
    const locked = await this.#storage.lockedKeys();
    const prefix = this.#keyOf(path).slice(0, -1);
    return this.#read(this.#storage.keys(prefix).filter((key) => !locked.has(key)));
  }

  /** The keys of the drafts that are being worked on, but for this tab's own on a file. */
  async inOtherTabs(path: string | undefined): Promise<Set<unknown>> {
    const own = this.choice(path)?.key;
    return new Set([...(await this.#storage.lockedKeys())].filter((key) => key !== own));
  }

  /** What this tab was working on when another project had the port. */
  displaced(): StoredDraft[] {
    const others = this.all().filter(({ project }) => project !== this.project);
    return others.filter(({ key, project, path }) => new Drafts(this.#storage, project).choice(path)?.key === key);
  }

  get(key: string): StoredDraft | undefined {
    const draft = this.#storage.get(key);
    if (!isRecord(draft) || typeof draft.layout !== "string" || !isRecord(draft.versions)) return undefined;
    const [project, path] = JSON.parse(key.slice(PREFIX.length)) as [string, string | null];
    return { ...(draft as unknown as Draft), key, project, path: path ?? undefined };
  }

  async newSlot(path: string | undefined): Promise<DraftSlot> {
    const key = this.#keyOf(path, newDraftId());
    return (await this.takeOver(key)) ?? { key, unlock() {} };
  }

  /** Undefined if an open tab is working on the draft. */
  async takeOver(key: string, options?: { waits: boolean }): Promise<DraftSlot | undefined> {
    const unlock = await this.#storage.lock(key, options);
    return unlock && { key, unlock };
  }

  /** Tells whether there was room for the draft. */
  keep({ key }: DraftSlot, draft: Draft): boolean {
    return this.#storage.set(key, { version: VERSION, ...draft });
  }

  clear({ key }: DraftSlot): void {
    this.#storage.remove(key);
  }

  /** Deletes a draft, unless an open tab is working on it. */
  async discard(key: string): Promise<void> {
    const slot = await this.takeOver(key);
    if (!slot) return;
    this.clear(slot);
    slot.unlock();
  }

  /** Undefined in a tab that has not yet opened the file. */
  choice(path: string | undefined): TabChoice | undefined {
    return this.#storage.get(this.#keyOf(path), "tab") as TabChoice | undefined;
  }

  choose(path: string | undefined, choice: TabChoice): void {
    this.#storage.set(this.#keyOf(path), choice, "tab");
  }

  #read(keys: readonly string[]): StoredDraft[] {
    return keys.flatMap((key) => this.get(key) ?? []).sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
  }

  #keyOf(path: string | undefined, ...id: string[]): string {
    return PREFIX + JSON.stringify([this.project, path ?? null, ...id]);
  }
}

/** Whether what the draft would replace has changed on disk since the draft began. */
export function isStale(draft: Draft, onDisk: Versions): boolean {
  const part = draft.graph === undefined ? "layout" : "graph";
  return draft.versions[part] !== onDisk[part];
}

/** When a draft was kept, in words. */
export function describeTime(time: Draft["time"]): string {
  if (time === undefined) return "an earlier visit";
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}
