// How the panel keeps its edits. `LevelHost` turns each change of a running level into edits, by the names of its
// entities. `LevelFiles` stores those in the browser at once, then makes them in the wiring or layout file as that is
// on disk at that moment, and forgets them only when the write has succeeded. So two tabs never write over each other,
// and what a page could not write, the next page does. `page-files.ts` brings each new wiring into the running game.
import type { SavedValue } from "../../components/saved-graph.js";
import { isRecord } from "../../core/records.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { decodeText } from "../../core/text.js";
import { loadJsonParser, toJson } from "../../persistence/formats/json-text.js";
import { readWiring } from "../../world/wiring/read-wiring.js";
import { NO_WIRING, type Wiring } from "../../world/wiring/wiring.js";
import { type BrowserStorage, newDraftId, type Unlock } from "../browser-storage.js";
import { layoutFrom, NO_LAYOUT, type NoteEdit, type Placing, placingsOf, withNotes } from "../file/layout-merge.js";
import { readLayout, whyUnreadable, writeLayout } from "../file/layout-text.js";
import type { ProjectFiles } from "../file/project-files.js";
import { sameData } from "../model/draft.js";
import type { Layout } from "../model/host.js";
import { createStore } from "../model/store.js";
import { createQueue } from "../queue.js";
import type { Store } from "../session.js";
import type { WiringWritten } from "./messages.js";
import { applyEdits, clashingEdits, type EntryEdit, valueIn, type WiringEdit } from "./wiring-edits.js";
import { rewriteWiring } from "./wiring-text.js";

/** How the edits have fared. */
export interface Keeping {
  readonly state: "idle" | "saving" | "saved" | "conflict" | "failed";
  readonly message: string;
}

export interface Move extends Placing {
  /** The editor chose the place, so one in the file wins. */
  readonly automatic?: boolean;
}

export interface LevelFilesParts {
  readonly files: ProjectFiles;
  /** The path of `assets/` in the project. Every other path here is under it. */
  readonly assets: string;
  readonly storage: BrowserStorage;
  /** Begins the keys of this project's drafts. */
  readonly prefix: string;
  /** A level's wiring is now another. A running level may not have it yet. */
  onWiring(path: string): void;
}

/** One page's edits of one file that are not in it yet. */
interface Draft {
  readonly key: string;
  readonly path: string;
  readonly unlock: Promise<Unlock | undefined>;
  /** An earlier page made the edits, so the running level lacks them until they are written. */
  readonly inherited: boolean;
  edits: (WiringEdit | Move | NoteEdit)[];
  /** Whether the browser holds the edits. */
  stored: boolean;
  problem?: Keeping | undefined;
}

const DRAFT_VERSION = 1;
const RETRY_MILLISECONDS = 2000;
/** Tries in a row, when another page writes between the reading and the writing. */
const MOST_TRIES = 5;
const REFUSALS = new Set(["file-refused", "save-too-large"]);

/** A page's way to the wiring and layout files of a project's levels. It outlives the panel and the level. */
export class LevelFiles {
  readonly #parts: LevelFilesParts;
  readonly #status = createStore<Keeping>({ state: "idle", message: "" });
  readonly #inTurn = createQueue();
  readonly #drafts = new Set<Draft>();
  /** The files as they were last seen on disk. */
  readonly #wirings = new Map<string, Wiring>();
  readonly #layouts = new Map<string, Layout>();
  #lastWritten: string | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #disposed = false;

  constructor(parts: LevelFilesParts) {
    this.#parts = parts;
  }

  get status(): Store<Keeping> {
    return this.#status;
  }

  /** Whether closing the page would lose an edit. */
  get atRisk(): boolean {
    return [...this.#drafts].some(({ stored }) => !stored);
  }

  /** Reads a level's two files afresh. A file that cannot be read is reported when it is edited. */
  async refresh(wiringPath: string, layoutPath: string): Promise<void> {
    await this.#inTurn(() => Promise.allSettled([this.#readWiring(wiringPath), this.#readLayout(layoutPath)]));
  }

  /** A wiring file with this page's edits. Undefined if it has never been read. */
  wiring(path: string): Wiring | undefined {
    const onDisk = this.#wirings.get(path);
    return onDisk && applyEdits(onDisk, (this.#ownDraft(path)?.edits ?? []) as WiringEdit[]);
  }

  /** A layout file with the moves that have yet to reach it. */
  layout(path: string): Layout {
    const moves = [...this.#drafts].flatMap((draft) => (draft.path === path ? (draft.edits as Move[]) : []));
    return withMoves(this.#layouts.get(path) ?? NO_LAYOUT, moves);
  }

  /** Keeps edits of a wiring file, or moves and notes in a layout file. */
  keep(path: string, edits: readonly WiringEdit[] | readonly (Move | NoteEdit)[]): void {
    if (edits.length === 0) return;
    const draft = this.#ownDraft(path) ?? this.#newDraft(path);
    this.#store(draft, [...draft.edits, ...edits]);
    if (isWiringPath(path)) this.#parts.onWiring(path);
    this.#report();
    void this.flush();
  }

  /** Takes over the edits that closed pages could not write, and writes them. */
  async recover(): Promise<void> {
    const { storage, prefix } = this.#parts;
    const own = new Set(Array.from(this.#drafts, ({ key }) => key));
    const keys = storage.keys(prefix).filter((key) => !own.has(key));
    await Promise.all(keys.map((key) => this.#inherit(key)));
    await this.flush();
  }

  /** Writes what can be written now. What cannot is tried again by itself. */
  flush(): Promise<void> {
    return this.#writeAll(undefined);
  }

  /** Decides between the edits and the file, for the keys that both have changed. */
  settleConflicts(winner: "mine" | "theirs"): Promise<void> {
    return this.#writeAll(winner);
  }

  /** Catches up with what a page has written. */
  async follow({ path }: WiringWritten): Promise<void> {
    try {
      await this.#inTurn(() => this.#readWiring(path));
      this.#parts.onWiring(path);
    } catch {
      // The server has stopped, or the file was damaged meanwhile. Either ends in a reload of the page.
    }
  }

  /** Whether the file on disk was written by a panel, and not by another program. Throws if the server has gone. */
  async isByEditor(path: string): Promise<boolean> {
    const { files, assets } = this.#parts;
    try {
      return (await files.read(assets + path)).byEditor === true;
    } catch (error) {
      // What the server will not read, it did not write.
      if (error instanceof GuffError && REFUSALS.has(error.code)) return false;
      throw error;
    }
  }

  dispose(): void {
    this.#disposed = true;
    clearTimeout(this.#retry);
    for (const { unlock } of this.#drafts) void unlock.then((release) => release?.());
  }

  #ownDraft(path: string): Draft | undefined {
    return [...this.#drafts].find((draft) => draft.path === path && !draft.inherited);
  }

  #newDraft(path: string): Draft {
    const { storage, prefix } = this.#parts;
    const key = prefix + newDraftId();
    const draft = { key, path, unlock: storage.lock(key), inherited: false, edits: [], stored: true };
    this.#drafts.add(draft);
    return draft;
  }

  async #inherit(key: string): Promise<void> {
    const { storage } = this.#parts;
    const parseJson = await loadJsonParser();
    const unlock = await storage.lock(key, { waits: true });
    if (!unlock) return;
    const stored = storage.get(key);
    if (!isRecord(stored) || stored.version !== DRAFT_VERSION) return unlock();
    const [path, edits] = [stored.path as string, parseJson(stored.edits as string) as unknown as Draft["edits"]];
    this.#drafts.add({ key, path, unlock: Promise.resolve(unlock), inherited: true, edits, stored: true });
  }

  #store(draft: Draft, edits: Draft["edits"]): void {
    const { storage } = this.#parts;
    const { key, path } = draft;
    draft.edits = edits;
    if (edits.length > 0) {
      // Plain JSON would spoil the numbers that it lacks.
      draft.stored = storage.set(key, { version: DRAFT_VERSION, path, edits: toJson(edits as unknown as SavedValue) });
      return;
    }
    storage.remove(key);
    this.#drafts.delete(draft);
    void draft.unlock.then((release) => release?.());
  }

  #writeAll(winner: "mine" | "theirs" | undefined): Promise<void> {
    return this.#inTurn(async () => {
      clearTimeout(this.#retry);
      if (this.#disposed) return;
      // What an earlier page did comes first.
      const drafts = [...this.#drafts].sort((a, b) => Number(b.inherited) - Number(a.inherited));
      for (const draft of drafts) await this.#write(draft, draft.problem?.state === "conflict" ? winner : undefined);
      if (drafts.some(({ problem }) => problem?.state === "failed")) {
        this.#retry = setTimeout(() => void this.flush(), RETRY_MILLISECONDS);
      }
      this.#report();
    });
  }

  async #write(draft: Draft, winner: "mine" | "theirs" | undefined, tries = 1): Promise<void> {
    const { path, edits } = draft;
    try {
      const left = await (isWiringPath(path) ? this.#writeWiring(draft, winner) : this.#writeLayout(draft));
      // More edits may have come during the write.
      this.#store(draft, [...left, ...draft.edits.slice(edits.length)]);
      draft.problem = left.length > 0 ? this.#conflict(path, left.at(-1)!) : undefined;
      this.#lastWritten = winner === "theirs" ? undefined : path;
    } catch (error) {
      const isRace = error instanceof GuffError && error.code === "file-changed";
      if (isRace && tries < MOST_TRIES) return this.#write(draft, winner, tries + 1);
      const fate = draft.stored ? "The browser keeps your edits" : "Keep this page open";
      draft.problem = { state: "failed", message: `Not in ${path} yet. ${fate}. ${messageOf(error)}` };
    }
  }

  /** Gives the edits that clash with the file, and so were left out. */
  async #writeWiring(draft: Draft, winner: "mine" | "theirs" | undefined): Promise<EntryEdit[]> {
    const { files, assets } = this.#parts;
    const { path } = draft;
    const edits = draft.edits as WiringEdit[];
    const { wiring: before, text, version } = await this.#readWiring(path);
    const clashing = clashingEdits(before, edits);
    const leftOut = new Set<WiringEdit>(winner === "mine" ? [] : clashing);
    const after = applyEdits(
      before,
      edits.filter((edit) => !leftOut.has(edit)),
    );
    if (!sameData(before, after)) await files.write(assets + path, await rewriteWiring(text, before, after), version);
    this.#wirings.set(path, after);
    this.#parts.onWiring(path);
    return winner ? [] : clashing;
  }

  async #writeLayout({ path, edits }: Draft): Promise<[]> {
    const { files, assets } = this.#parts;
    const { layout: before, version } = await this.#readLayout(path);
    const after = withMoves(before, edits as Move[]);
    await files.write(assets + path, writeLayout(after), version);
    this.#layouts.set(path, after);
    return [];
  }

  async #readWiring(path: string): Promise<{ wiring: Wiring; text: string; version: string }> {
    const { bytes = new Uint8Array(), version } = await this.#parts.files.read(this.#parts.assets + path);
    const wiring = await wiringOf(bytes);
    this.#wirings.set(path, wiring);
    return { wiring, text: decodeText(bytes), version };
  }

  async #readLayout(path: string): Promise<{ layout: Layout; version: string }> {
    const { bytes, version } = await this.#parts.files.read(this.#parts.assets + path);
    const layout = bytes?.length ? readLayout(bytes) : NO_LAYOUT;
    if (!layout) throw new GuffError("file-refused", `The file ${whyUnreadable(bytes!)}: mend it, or delete it.`);
    this.#layouts.set(path, layout);
    return { layout, version };
  }

  #conflict(path: string, edit: EntryEdit): Keeping {
    const show = (value: SavedValue | undefined): string => (value === undefined ? "the map's value" : toJson(value));
    const theirs = show(valueIn(this.#wirings.get(path)!, edit));
    const what = "key" in edit ? `${edit.entity}.${edit.key}` : `${edit.entity} in "${edit.section}"`;
    const message = `You set ${what} to ${show(edit.value)}, but ${path} now has ${theirs}.`;
    return { state: "conflict", message };
  }

  #report(): void {
    const problems = [...this.#drafts].flatMap(({ problem }) => problem ?? []);
    const problem = problems.find(({ state }) => state === "failed") ?? problems.at(0);
    if (problem) this.#status.set(problem);
    else if (this.#drafts.size > 0) this.#status.set({ state: "saving", message: "Saving…" });
    else if (this.#lastWritten) this.#status.set({ state: "saved", message: `Kept in ${this.#lastWritten}` });
    else this.#status.set({ state: "idle", message: "" });
  }
}

function isWiringPath(path: string): boolean {
  return path.endsWith(".wiring.json");
}

async function wiringOf(bytes: Uint8Array): Promise<Wiring> {
  return bytes.length > 0 ? readWiring(bytes) : NO_WIRING;
}

/** Nodes that the moves do not name keep their places, even if they are no longer in the running level. */
function withMoves(layout: Layout, edits: readonly (Move | NoteEdit)[]): Layout {
  const moves = edits.filter((edit) => "at" in edit);
  const byUser = moves.filter(({ automatic }) => !automatic);
  const merged = layoutFrom([...moves, ...placingsOf(layout), ...byUser]);
  // The file keeps its order, so that a move changes one line.
  const places = layoutFrom([...placingsOf(layout), ...placingsOf(merged)]);
  return withNotes(
    places,
    layout,
    edits.filter((edit) => "note" in edit),
  );
}
