// Editing a graph file. `readOpening` picks what a tab shows: the file, or a draft from the browser's storage.
// `GraphFile` then keeps the tab's own draft up to date, saves without writing over what it has not seen, and lists
// the drafts that other tabs left behind, for the file bar to offer.
import type { Format, SavedGraph } from "../../components/saved-graph.js";
import { messageOf } from "../../core/errors.js";
import { checkGraph } from "../../persistence/check-graph.js";
import { json } from "../../persistence/formats/json.js";
import { createSession } from "../model/create-session.js";
import { sameData } from "../model/draft.js";
import type { Edited, HostedSession, Layout } from "../model/host.js";
import { createStore, type WritableStore } from "../model/store.js";
import { createQueue } from "../queue.js";
import type { Store } from "../session.js";
import { type DraftSlot, isStale, type StoredDraft, type Versions } from "./drafts.js";
import { formatFor, layoutPathOf } from "./graph-paths.js";
import {
  layoutFrom,
  layoutsClash,
  mergeLayouts,
  NO_LAYOUT,
  noteEditsBetween,
  placeIn,
  placingsOf,
  withNotes,
} from "./layout-merge.js";
import { readLayout, whyUnreadable, writeLayout } from "./layout-text.js";
import { ABSENT } from "./project-files.js";
import { type Opening, readDisk, readOpening, readPair, type Workspace } from "./read-opening.js";
import { withMisfits } from "./set-aside.js";
import { type UnknownKey, withUnknownKeys, withValue } from "./unknown-keys.js";

export interface FileStatus {
  readonly path: string | undefined;
  readonly state: "new" | "unsaved" | "saved";
  /** The browser has no room for the unsaved work, so a reload would lose it. */
  readonly atRisk: boolean;
  /** The last save found a newer graph on disk, and wrote only positions. */
  readonly behind: boolean;
  /** Why a tab with no edits cannot show what is now on disk. */
  readonly diskProblem?: string | undefined;
  readonly offers: readonly Offer[];
  readonly unknownKeys: readonly UnknownKey[];
}

/** Unsaved work on this file that no open tab shows. */
export interface Offer extends StoredDraft {
  /** The file has changed on disk since the work began. */
  readonly stale: boolean;
}

/** What a save would have written over. Hand it back to `save` to go ahead. */
export interface Conflict {
  readonly path: string;
  readonly message: string;
  readonly versions: Versions;
}

interface Texts {
  /** Undefined where it is not known, and so equals nothing. */
  readonly graph: string | undefined;
  readonly layout: string | undefined;
}

/** Typing and dragging come in bursts, and a draft is the whole graph. */
const DRAFT_DELAY_MS = 200;

/** A graph that is being edited, with its file and its unsaved work. */
export class GraphFile {
  readonly session: HostedSession;
  /** What opening had to say. */
  readonly notices: readonly string[];

  readonly #workspace: Workspace;
  readonly #status: WritableStore<FileStatus>;
  readonly #inTurn = createQueue();
  #slot: DraftSlot;
  #format: Format | undefined;
  /** The files that the graph on the screen began from. */
  #versions: Versions;
  /** The files as they were last seen. */
  #onDisk: Versions;
  #saved: Texts;
  /** Nodes that stand elsewhere than here have been moved in this tab. */
  #baseLayout: Layout;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  static async open(path: string | undefined, workspace: Workspace): Promise<GraphFile> {
    const file = new GraphFile(path, workspace, await readOpening(path, workspace));
    await file.findOffers();
    return file;
  }

  private constructor(path: string | undefined, workspace: Workspace, opening: Opening) {
    const { manager, layout, draft, unknownKeys, misfits } = opening;
    this.#workspace = workspace;
    this.#slot = opening.slot;
    this.#format = opening.format;
    this.#versions = opening.versions;
    this.#onDisk = opening.onDisk;
    this.notices = opening.notices;
    const state = draft ? "unsaved" : this.#cleanState();
    this.#status = createStore<FileStatus>({ path, state, atRisk: false, behind: false, offers: [], unknownKeys });
    this.session = createSession({ manager, host: { layout, misfits, edited: (edit) => this.#edited(edit) } });
    this.#baseLayout = opening.baseLayout ?? this.session.layout();
    const now = this.#texts();
    this.#saved = { graph: draft?.graph === undefined ? now.graph : undefined, layout: draft ? undefined : now.layout };
  }

  get status(): Store<FileStatus> {
    return this.#status;
  }

  /** Writes the graph as authored, and its layout; or nothing, if that would lose what someone else has written. */
  save(path: string, agreed?: Conflict): Promise<Conflict | undefined> {
    return this.#inTurn(() => this.#write(path, agreed).finally(() => this.keepDraft()));
  }

  /** Brings the draft up to date now, as before the page closes. */
  keepDraft(): void {
    clearTimeout(this.#timer);
    if (this.#closed || this.#status.get().state !== "unsaved") return;
    const { drafts } = this.#workspace;
    const { graph, layout } = this.#texts();
    const sameGraph = graph === this.#saved.graph;
    if (sameGraph && layout === this.#saved.layout) {
      drafts.clear(this.#slot);
      return this.#tell({ state: this.#cleanState(), atRisk: false });
    }
    const began = { versions: this.#versions, baseLayout: writeLayout(this.#baseLayout) };
    const kept = drafts.keep(this.#slot, { graph: sameGraph ? undefined : graph, layout, ...began, time: Date.now() });
    this.#tell({ atRisk: !kept });
  }

  /** The graph as a JSON file, for when the server cannot take it. */
  asJson(): string {
    return this.#texts().graph;
  }

  /** Forgets this tab's unsaved work for good. Open the file again to go on. */
  discard(): void {
    this.#closed = true;
    this.#workspace.drafts.clear(this.#slot);
    this.#tell({ atRisk: false });
  }

  /** Whether there are no edits here, and other files on disk that would open. Open the file again to show those. */
  isOutdated(): Promise<boolean> {
    return this.#inTurn(async () => {
      const { path, state } = this.#status.get();
      if (path === undefined || state === "unsaved" || this.#closed) return false;
      const [graph, layout] = await readPair(this.#workspace.files, path);
      const found = { graph: graph.version, layout: layout.version };
      const isSame = sameData(found, this.#versions) || (found.graph === ABSENT && this.#versions.graph === ABSENT);
      const diskProblem = isSame ? undefined : await this.#whyNotToOpen(path, found);
      // An edit may have come meanwhile.
      if (this.#status.get().state === "unsaved") return false;
      const now = found.graph === ABSENT ? "new" : "saved";
      if (now !== this.#status.get().state || diskProblem !== this.#status.get().diskProblem) {
        this.#tell({ state: now, diskProblem });
      }
      return !isSame && diskProblem === undefined;
    });
  }

  /** Looks again for work that other tabs have left behind. */
  async findOffers(): Promise<void> {
    const found = await this.#workspace.drafts.abandoned(this.#status.get().path);
    const others = found.filter(({ key }) => key !== this.#slot.key);
    const offers = others.map((draft) => ({ ...draft, stale: isStale(draft, this.#onDisk) }));
    if (!sameData(offers, this.#status.get().offers)) this.#tell({ offers });
  }

  /** Makes this tab show the offered work when it next opens the file. What it shows now is then offered in turn. */
  async chooseOffer({ key, path }: Offer): Promise<void> {
    const { drafts, files } = this.#workspace;
    const pair = path === undefined ? undefined : await readPair(files, path);
    drafts.choose(path, { key, over: pair && { graph: pair[0].version, layout: pair[1].version } });
  }

  async discardOffer({ key }: Offer): Promise<void> {
    await this.#workspace.drafts.discard(key);
    await this.findOffers();
  }

  /** Moves the values of an unknown key to a known one, or without one drops them. Throws if a value does not fit. */
  settleUnknownKey(unknown: UnknownKey, newKey?: string): void {
    const { edits, graph } = this.session;
    if (newKey !== undefined) {
      edits.close(0);
      for (const { id, path, value } of unknown.values) {
        const node = graph.get().nodes.find(({ key }) => key === String(id));
        if (node) edits.configure(node.key, withValue(node.config, path, newKey, value));
      }
    }
    this.#tell({ state: "unsaved", unknownKeys: this.#status.get().unknownKeys.filter((each) => each !== unknown) });
    this.keepDraft();
  }

  dispose(): void {
    this.keepDraft();
    this.#closed = true;
    this.#slot.unlock();
    this.session.dispose();
  }

  #edited({ automatic }: Edited): void {
    if (automatic && this.#status.get().state !== "unsaved") {
      this.#baseLayout = this.session.layout();
      this.#saved = { ...this.#saved, layout: writeLayout(this.#baseLayout) };
      return;
    }
    this.#tell({ state: "unsaved" });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.keepDraft(), DRAFT_DELAY_MS);
  }

  async #write(path: string, agreed: Conflict | undefined): Promise<Conflict | undefined> {
    const { files } = this.#workspace;
    const isOwn = path === this.#status.get().path;
    const format = (isOwn ? this.#format : undefined) ?? formatFor(path);
    const known = isOwn ? this.#versions : { graph: ABSENT, layout: ABSENT };
    const [graphFile, layoutFile] = await readPair(files, path);
    const found = { graph: graphFile.version, layout: layoutFile.version };
    const [texts, mine] = [this.#texts(), this.session.layout()];
    const theirs = isOwn && layoutFile.bytes ? readLayout(layoutFile.bytes) : undefined;

    // Moving nodes leaves the graph's file alone, with its comments, and with whatever others have put in it.
    const writesGraph = !isOwn || texts.graph !== this.#saved.graph || !graphFile.bytes?.length;
    const [graphChanged, layoutChanged] = [
      hasChanged(known.graph, found.graph),
      hasChanged(known.layout, found.layout),
    ];
    const clashes = [
      ...(writesGraph && graphChanged ? [describeChange(path, known.graph)] : []),
      ...(layoutChanged && (!theirs || layoutsClash(this.#baseLayout, mine, theirs))
        ? [describeChange(layoutPathOf(path), known.layout)]
        : []),
    ];
    // It may hold a merge's markers, and all positions with them.
    if (isOwn && !theirs && layoutFile.bytes?.length && !layoutChanged) {
      clashes.push(`${layoutPathOf(path)} ${whyUnreadable(layoutFile.bytes)}, and saving would replace it.`);
    }
    const isAgreed = agreed?.path === path && sameData(agreed.versions, found);
    if (clashes.length > 0 && !isAgreed) return { path, message: clashes.join(" "), versions: found };

    const behind = graphChanged && !writesGraph;
    const written = writesGraph && (await format.write(checkGraph(this.#authored())));
    const graph = written ? await files.write(path, written, found.graph) : known.graph;
    if (isOwn) {
      // Should the layout fail, the next save must not take this graph for another's.
      this.#versions = { ...known, graph };
      this.#saved = { ...this.#saved, graph: texts.graph };
    }
    // The positions of a graph that has been written over are those of other nodes.
    const merged = mergeLayouts(this.#baseLayout, mine, (writesGraph && graphChanged ? mine : theirs) ?? NO_LAYOUT);
    const placings = placingsOf(merged).filter((placing) => behind || placeIn(mine, placing));
    const noted = withNotes(layoutFrom(placings), theirs ?? mine, noteEditsBetween(this.#baseLayout, mine));
    const layout = await files.write(layoutPathOf(path), writeLayout(noted), found.layout);

    if (!isOwn) await this.#moveSlot(path);
    [this.#format, this.#versions, this.#saved, this.#baseLayout] = [format, { graph, layout }, texts, mine];
    this.#onDisk = { graph: behind ? found.graph : graph, layout };
    // Edits may have come during the save. If none did, keeping the draft finds it saved.
    this.#tell({ path, behind, diskProblem: undefined, state: "unsaved" });
    this.keepDraft();
    await this.findOffers();
    return undefined;
  }

  /** The screen may hold the only whole copy of the graph. */
  async #whyNotToOpen(path: string, found: Versions): Promise<string | undefined> {
    if (found.graph === ABSENT) return `${path} is no longer on disk. Save to bring it back.`;
    const disk = await readDisk(path, this.#workspace);
    return disk.graph ? undefined : `${path} has changed on disk, and does not open. ${messageOf(disk.error)}`;
  }

  async #moveSlot(path: string): Promise<void> {
    const { drafts } = this.#workspace;
    const slot = await drafts.newSlot(path);
    drafts.clear(this.#slot);
    this.#slot.unlock();
    this.#slot = slot;
    drafts.choose(path, { key: slot.key });
  }

  #authored(): SavedGraph {
    const { session } = this;
    return withUnknownKeys(
      withMisfits(session.authored(), session.graph.get().misfits),
      this.#status.get().unknownKeys,
    );
  }

  #texts(): { graph: string; layout: string } {
    // A closing page cannot wait, and this format does not make it.
    const bytes = json.write(this.#authored()) as Uint8Array;
    return { graph: new TextDecoder().decode(bytes), layout: writeLayout(this.session.layout()) };
  }

  #cleanState(): FileStatus["state"] {
    return this.#versions.graph === ABSENT ? "new" : "saved";
  }

  #tell(change: Partial<FileStatus>): void {
    this.#status.set({ ...this.#status.get(), ...change });
  }
}

/** A file that has been removed holds nothing to lose. */
function hasChanged(known: string, found: string): boolean {
  return found !== ABSENT && found !== known;
}

function describeChange(path: string, known: string): string {
  return `${path} ${known === ABSENT ? "already exists" : "has changed on disk"}.`;
}
