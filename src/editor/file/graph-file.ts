import { Emitter } from "../../core/emitter.js";
import { checkGraph } from "../../persistence/check-graph.js";
import { json } from "../../persistence/formats/json.js";
import type { Format } from "../../components/saved-graph.js";
import { createSession } from "../model/create-session.js";
import type { HostedSession } from "../model/host.js";
import type { Store } from "../session.js";
import type { Versions } from "./drafts.js";
import { formatFor, layoutPathOf } from "./graph-paths.js";
import { writeLayout } from "./layout-text.js";
import { ABSENT } from "./project-files.js";
import { type Opening, readOpening, readPair, type Workspace } from "./read-opening.js";

export interface FileStatus {
  readonly path: string | undefined;
  readonly state: "new" | "unsaved" | "saved";
  /** The browser has no room for the unsaved work, so a reload would lose it. */
  readonly atRisk: boolean;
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
  readonly status: Store<FileStatus> = {
    get: () => this.#status,
    subscribe: (listener) => this.#changes.on(listener).dispose,
  };

  readonly #workspace: Workspace;
  readonly #changes = new Emitter();
  #status: FileStatus;
  #format: Format | undefined;
  #versions: Versions;
  #saved: Texts;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastSave: Promise<unknown> = Promise.resolve();
  #discarded = false;

  static async open(path: string | undefined, workspace: Workspace): Promise<GraphFile> {
    return new GraphFile(path, workspace, await readOpening(path, workspace));
  }

  private constructor(path: string | undefined, workspace: Workspace, opening: Opening) {
    const { manager, layout, draft } = opening;
    this.#workspace = workspace;
    this.#format = opening.format;
    this.#versions = opening.versions;
    this.notices = opening.notices;
    this.session = createSession({ manager, host: { layout, edited: ({ layoutOnly }) => this.#edited(layoutOnly) } });
    const now = this.#texts();
    this.#saved = { graph: draft?.graph === undefined ? now.graph : undefined, layout: draft ? undefined : now.layout };
    this.#status = { path, state: draft ? "unsaved" : this.#cleanState(), atRisk: false };
  }

  /** Writes the graph as authored, and its layout; or nothing, if that would lose what someone else has written. */
  save(path: string, agreed?: Conflict): Promise<Conflict | undefined> {
    const saving = this.#lastSave.then(() => this.#write(path, agreed));
    this.#lastSave = saving.catch(() => {});
    return saving;
  }

  /** Brings the draft up to date now, as before the page closes. */
  keepDraft(): void {
    clearTimeout(this.#timer);
    if (this.#discarded || this.#status.state !== "unsaved") return;
    const { drafts } = this.#workspace;
    const { path } = this.#status;
    const { graph, layout } = this.#texts();
    const sameGraph = graph === this.#saved.graph;
    if (sameGraph && layout === this.#saved.layout) {
      drafts.discard(path);
      return this.#tell({ state: this.#cleanState(), atRisk: false });
    }
    const kept = drafts.keep(path, { graph: sameGraph ? undefined : graph, layout, versions: this.#versions });
    this.#tell({ atRisk: !kept });
  }

  /** Forgets the unsaved work for good. Open the file again to go on. */
  discard(): void {
    this.#discarded = true;
    this.#workspace.drafts.discard(this.#status.path);
    this.#tell({ atRisk: false });
  }

  dispose(): void {
    this.keepDraft();
    this.session.dispose();
  }

  #edited(layoutOnly: boolean): void {
    const { undo, redo } = this.session.graph.get();
    // The first placing of nodes is the editor's doing, and no work of the user's.
    if (layoutOnly && undo === undefined && redo === undefined && this.#status.state !== "unsaved") {
      this.#saved = { ...this.#saved, layout: writeLayout(this.session.layout()) };
      return;
    }
    this.#tell({ state: "unsaved" });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.keepDraft(), DRAFT_DELAY_MS);
  }

  async #write(path: string, agreed: Conflict | undefined): Promise<Conflict | undefined> {
    const { files, drafts } = this.#workspace;
    const isOwn = path === this.#status.path;
    const format = (isOwn ? this.#format : undefined) ?? formatFor(path);
    const known = isOwn ? this.#versions : { graph: ABSENT, layout: ABSENT };
    const [graphFile, layoutFile] = await readPair(files, path);
    const found = { graph: graphFile.version, layout: layoutFile.version };
    const conflict = conflictOf(path, agreed?.path === path ? agreed.versions : known, found);
    if (conflict) return conflict;

    const texts = this.#texts();
    // Moving nodes leaves the graph's file alone, with its comments and its spacing.
    const isOnDisk = texts.graph === this.#saved.graph && found.graph === known.graph && graphFile.bytes?.length;
    const bytes = isOnDisk ? undefined : format.write(checkGraph(this.session.authored()));
    const graph = bytes ? await files.write(path, await bytes, found.graph) : found.graph;
    // Should the layout fail, the next save must not take this one for another's.
    if (isOwn)
      [this.#versions, this.#saved] = [
        { ...found, graph },
        { ...this.#saved, graph: texts.graph },
      ];
    const layout = await files.write(layoutPathOf(path), texts.layout, found.layout);

    drafts.discard(this.#status.path);
    [this.#format, this.#versions, this.#saved] = [format, { graph, layout }, texts];
    // Edits may have come during the save. If none did, this finds it saved.
    this.#status = { ...this.#status, path, state: "unsaved" };
    this.keepDraft();
    return undefined;
  }

  #texts(): { graph: string; layout: string } {
    // A closing page cannot wait, and this format does not make it.
    const bytes = json.write(this.session.authored()) as Uint8Array;
    return { graph: new TextDecoder().decode(bytes), layout: writeLayout(this.session.layout()) };
  }

  #cleanState(): FileStatus["state"] {
    return this.#versions.graph === ABSENT ? "new" : "saved";
  }

  #tell(change: Partial<FileStatus>): void {
    this.#status = { ...this.#status, ...change };
    this.#changes.emit();
  }
}

/** A file that has been removed holds nothing to lose. */
function conflictOf(path: string, expected: Versions, found: Versions): Conflict | undefined {
  const paths = { graph: path, layout: layoutPathOf(path) };
  const messages = (["graph", "layout"] as const)
    .filter((part) => found[part] !== ABSENT && found[part] !== expected[part])
    .map((part) => `${paths[part]} ${expected[part] === ABSENT ? "already exists" : "has changed on disk"}.`);
  return messages.length === 0 ? undefined : { path, message: messages.join(" "), versions: found };
}
