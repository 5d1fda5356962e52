import type { Definition } from "../../components/definition.js";
import { ComponentManager } from "../../components/manager.js";
import { BUILT_IN_FORMATS, readGraph, withName } from "../../persistence/read-graph.js";
import { restoreGraph } from "../../persistence/restore.js";
import type { Format, SavedGraph } from "../../components/saved-graph.js";
import { decodeText } from "../../core/text.js";
import type { Layout } from "../model/host.js";
import type { Draft, Drafts, Versions } from "./drafts.js";
import { formatFor, layoutPathOf } from "./graph-paths.js";
import { readLayout } from "./layout-text.js";
import { ABSENT, type ProjectFile, type ProjectFiles } from "./project-files.js";
import { runWithoutLevel } from "./without-level.js";

export interface Workspace {
  readonly files: ProjectFiles;
  readonly drafts: Drafts;
  readonly definitions: readonly Definition[];
}

/** A graph as it opens: the file, or else the unsaved work on it. */
export interface Opening {
  readonly manager: ComponentManager;
  readonly layout: Layout | undefined;
  /** The file's own format, whatever its name says. */
  readonly format: Format | undefined;
  readonly versions: Versions;
  readonly draft: Draft | undefined;
  readonly notices: readonly string[];
}

const NO_FILE: ProjectFile = { bytes: undefined, version: ABSENT };
const NO_WORLD = "There is no level here, so entities that use one will fail. To wire a level, press F2 in the game.";

export async function readOpening(path: string | undefined, workspace: Workspace): Promise<Opening> {
  const { files, drafts, definitions } = workspace;
  if (path !== undefined) formatFor(path);
  const [graphFile, layoutFile] = await (path === undefined ? [NO_FILE, NO_FILE] : readPair(files, path));
  const draft = drafts.get(path);
  const notices: string[] = [];
  if (draft) notices.push("Your unsaved work is back.");

  const versions = {
    graph: draft?.graph === undefined ? graphFile.version : draft.versions.graph,
    layout: draft?.versions.layout ?? layoutFile.version,
  };
  if (versions.graph !== graphFile.version) notices.push(`${path} has changed on disk since you began it.`);

  const bytes = draft?.graph === undefined ? graphFile.bytes : new TextEncoder().encode(draft.graph);
  const read = bytes?.length ? await readGraph(bytes, { name: path }) : undefined;
  const manager = new ComponentManager({ tickRate: read?.graph.tickRate });
  runWithoutLevel(manager);
  for (const definition of definitions) manager.register(definition);
  if (read) notices.push(...fill(manager, read.graph, path));
  else if (definitions.some((definition) => "traits" in definition)) notices.push(NO_WORLD);

  const layoutText = draft?.layout ?? (layoutFile.bytes && decodeText(layoutFile.bytes));
  const layout = layoutText === undefined ? undefined : readLayout(layoutText);
  if (layoutText && !layout) notices.push(`${layoutPathOf(path ?? "")} is damaged, so the nodes are laid out afresh.`);

  const format = BUILT_IN_FORMATS.find((each) => graphFile.bytes && each.detect(graphFile.bytes));
  return { manager, layout, format, versions, draft, notices };
}

export function readPair(files: ProjectFiles, path: string): Promise<[ProjectFile, ProjectFile]> {
  return Promise.all([files.read(path), files.read(layoutPathOf(path))]);
}

function fill(manager: ComponentManager, graph: SavedGraph, path: string | undefined): string[] {
  try {
    return restoreGraph(manager, graph).warnings.map(({ message }) => message);
  } catch (error) {
    throw withName(error, path);
  }
}
