import type { Definition } from "../../components/definition.js";
import { ComponentManager } from "../../components/manager.js";
import type { Format } from "../../components/saved-graph.js";
import { quote } from "../../core/checks.js";
import { messageOf, type Warning } from "../../core/errors.js";
import { readGraph, withName } from "../../persistence/read-graph.js";
import type { Misfit } from "../misfit.js";
import { sameData } from "../model/draft.js";
import type { Layout } from "../model/host.js";
import { type Drafts, type DraftSlot, isStale, type StoredDraft, type Versions } from "./drafts.js";
import { formatFor, layoutPathOf } from "./graph-paths.js";
import { layoutFrom, mergeLayouts, NO_LAYOUT, noteEditsBetween, placingsOf, withNotes } from "./layout-merge.js";
import { readLayout, whyUnreadable } from "./layout-text.js";
import { ABSENT, type ProjectFile, type ProjectFiles } from "./project-files.js";
import { restoreWhatFits } from "./set-aside.js";
import { findUnknownKeys, type UnknownKey } from "./unknown-keys.js";
import { runWithoutLevel } from "./without-level.js";

export interface Workspace {
  readonly files: ProjectFiles;
  readonly drafts: Drafts;
  readonly definitions: readonly Definition[];
}

interface LoadedGraph {
  readonly manager: ComponentManager;
  readonly unknownKeys: readonly UnknownKey[];
  readonly misfits: readonly Misfit[];
  readonly notices: readonly string[];
}

/** A graph as it opens: the file, or else unsaved work on it. */
export interface Opening extends LoadedGraph {
  readonly layout: Layout | undefined;
  /** The format that the file could be read in, whatever its name says. */
  readonly format: Format | undefined;
  /** The files that this graph began from, which for a draft may be older than `onDisk`. */
  readonly versions: Versions;
  readonly onDisk: Versions;
  /** Where this tab keeps its unsaved work. */
  readonly slot: DraftSlot;
  readonly draft?: StoredDraft;
  /** With a draft, the layout that its moves are measured from. */
  readonly baseLayout?: Layout;
}

interface OnDisk {
  readonly versions: Versions;
  readonly layout: Layout | undefined;
  readonly format?: Format;
  /** Undefined if the file does not open, and then `error` says why. */
  readonly graph?: LoadedGraph;
  readonly error?: unknown;
  readonly notices: readonly string[];
}

const NO_FILE: ProjectFile = { bytes: undefined, version: ABSENT };
const NO_WORLD = "There is no level here, so entities that use one will fail. To wire a level, press F2 in the game.";

export async function readOpening(path: string | undefined, workspace: Workspace): Promise<Opening> {
  const { drafts } = workspace;
  const disk = await readDisk(path, workspace);
  const notices = [...disk.notices, ...drafts.displaced().map(describeDisplaced)];
  const taken = await takeDraft(path, drafts, disk);
  if (taken) {
    try {
      const opening = await openDraft(taken.draft, disk, workspace);
      drafts.choose(path, { key: taken.slot.key, over: disk.versions });
      return { ...opening, slot: taken.slot };
    } catch (error) {
      taken.slot.unlock();
      notices.push(`Your unsaved work is kept, but does not open. ${messageOf(error)}`);
    }
  }
  if (!disk.graph) throw disk.error;
  const slot = await drafts.newSlot(path);
  drafts.choose(path, { key: slot.key });
  const { graph, layout, format, versions } = disk;
  return { ...graph, layout, format, versions, onDisk: versions, slot, notices: [...graph.notices, ...notices] };
}

export function readPair(files: ProjectFiles, path: string): Promise<[ProjectFile, ProjectFile]> {
  return Promise.all([files.read(path), files.read(layoutPathOf(path))]);
}

export async function readDisk(path: string | undefined, { files, definitions }: Workspace): Promise<OnDisk> {
  if (path !== undefined) formatFor(path);
  const [graphFile, layoutFile] = await (path === undefined ? [NO_FILE, NO_FILE] : readPair(files, path));
  const layout = layoutFile.bytes && readLayout(layoutFile.bytes);
  const fault = layoutFile.bytes?.length && !layout ? whyUnreadable(layoutFile.bytes) : undefined;
  const notices = fault ? [`${layoutPathOf(path ?? "")} ${fault}, so the nodes are laid out afresh.`] : [];
  const found = { versions: { graph: graphFile.version, layout: layoutFile.version }, layout, notices };
  try {
    const { format, ...graph } = await loadGraph(graphFile.bytes, path, definitions);
    return { ...found, format, graph };
  } catch (error) {
    return { ...found, error };
  }
}

/** A tab that reloads goes on with its own draft, and a new tab with the newest that was left behind. */
async function takeDraft(
  path: string | undefined,
  drafts: Drafts,
  disk: OnDisk,
): Promise<{ slot: DraftSlot; draft: StoredDraft } | undefined> {
  const choice = drafts.choice(path);
  const keys = choice ? [choice.key] : (await drafts.abandoned(path)).map(({ key }) => key);
  // A draft never hides a newer file unasked. A file that does not open has nothing to show in its place.
  const isAgreed = sameData(choice?.over, disk.versions);
  const mayOpen = (draft: StoredDraft): boolean => isAgreed || !disk.graph || !isStale(draft, disk.versions);

  for (const key of keys) {
    if (key === undefined || !drafts.get(key)) continue;
    const slot = await drafts.takeOver(key, { waits: choice !== undefined });
    const draft = drafts.get(key);
    if (slot && draft && mayOpen(draft)) return { slot, draft };
    slot?.unlock();
  }
  return undefined;
}

async function openDraft(draft: StoredDraft, disk: OnDisk, workspace: Workspace): Promise<Omit<Opening, "slot">> {
  const bytes = draft.graph === undefined ? undefined : new TextEncoder().encode(draft.graph);
  const graph = bytes ? await loadGraph(bytes, draft.path, workspace.definitions) : disk.graph;
  if (!graph) throw disk.error;
  const versions = { graph: (bytes ? draft : disk).versions.graph, layout: disk.versions.layout };
  const isBehind = versions.graph !== disk.versions.graph;
  const notices = ["Your unsaved work is back.", ...graph.notices];
  if (isBehind) notices.push(`${draft.path} has changed on disk since you began it.`);

  // The positions of a newer graph may be those of other nodes.
  const theirs = (isBehind ? undefined : disk.layout) ?? NO_LAYOUT;
  const base = readLayout(draft.baseLayout ?? "") ?? NO_LAYOUT;
  const mine = readLayout(draft.layout) ?? NO_LAYOUT;
  const noted = disk.layout ?? base;
  const layout = withNotes(mergeLayouts(base, mine, theirs), noted, noteEditsBetween(base, mine));
  const baseLayout = withNotes(layoutFrom([...placingsOf(base), ...placingsOf(theirs)]), noted);
  return { ...graph, format: disk.format, layout, baseLayout, versions, onDisk: disk.versions, draft, notices };
}

async function loadGraph(
  bytes: Uint8Array | undefined,
  path: string | undefined,
  definitions: readonly Definition[],
): Promise<LoadedGraph & { format?: Format }> {
  const read = bytes?.length ? await readGraph(bytes, { name: path }) : undefined;
  const manager = new ComponentManager({ tickRate: read?.graph.tickRate });
  runWithoutLevel(manager);
  for (const definition of definitions) manager.register(definition);
  if (!read) {
    const notices = definitions.some((definition) => "traits" in definition) ? [NO_WORLD] : [];
    return { manager, unknownKeys: [], misfits: [], notices };
  }
  try {
    const { warnings, misfits } = restoreWhatFits(manager, read.graph);
    const unknownKeys = warnings.length > 0 ? findUnknownKeys(read.graph, manager, misfits) : [];
    const notices = warnings.filter((warning) => !isAbout(warning, unknownKeys)).map(({ message }) => message);
    return { manager, unknownKeys, misfits, notices, format: read.format };
  } catch (error) {
    throw withName(error, path);
  }
}

function describeDisplaced({ path, project }: StoredDraft): string {
  const advice = "Download it under Open, or start that project's editor on this port again.";
  return `This is another project. Your unsaved work on ${path ?? "an untitled graph"} in ${project} is kept. ${advice}`;
}

/** Loading says that these values were left out, which in the editor is not so. */
function isAbout({ code, message }: Warning, keys: readonly UnknownKey[]): boolean {
  return code === "unknown-field" && keys.some(({ key }) => message.includes(`has no field ${quote(key)}`));
}
