import { messageOf } from "../../core/errors.js";
import { BrowserStorage } from "../browser-storage.js";
import { createStore } from "../model/store.js";
import { mountEditor } from "../mount.js";
import { commitTyping } from "../typing.js";
import { type DefinitionsModule, definitionsIn } from "./definitions-in.js";
import { downloadGraph } from "./download.js";
import { Drafts } from "./drafts.js";
import { FileBar } from "./file-bar.js";
import { FileNotices, type Notices } from "./file-notices.js";
import { GraphFile } from "./graph-file.js";
import type { PageSettings } from "./page-settings.js";
import { projectFiles } from "./project-files.js";

/** Nothing announces that another tab has closed, or that a file has changed, so an open editor looks. */
const LOOK_MILLISECONDS = 2000;

/** The page of `guff edit`. Its address names the graph, so that a reload comes back to it. */
export async function startPage(settings: PageSettings, modules: readonly DefinitionsModule[]): Promise<void> {
  const asked = new URLSearchParams(location.search).get("file") ?? settings.file;
  const path = asked === "" ? undefined : asked;
  const drafts = new Drafts(BrowserStorage.ofPage(), settings.project);
  const files = projectFiles(settings.project);
  let file: GraphFile;
  try {
    file = await GraphFile.open(path, { files, drafts, definitions: await definitionsIn(modules) });
  } catch (error) {
    return showFailure(error, path, drafts);
  }

  followInAddress(file);
  const keep = (): boolean => {
    const fits = commitTyping();
    file.keepDraft();
    return fits && !file.status.get().atRisk;
  };
  window.addEventListener("pagehide", keep);
  window.addEventListener("beforeunload", (event) => {
    if (!keep()) event.preventDefault();
  });
  const element = document.body.appendChild(document.createElement("div"));
  element.style.cssText = "position: fixed; inset: 0";
  const said = createStore<Notices>({ texts: file.notices });
  const toolbar = <FileBar file={file} files={files} drafts={drafts} onNotices={said.set} onOpen={goTo} />;
  const notices = <FileNotices file={file} said={said} onReopen={() => location.reload()} />;
  mountEditor(element, { session: file.session, toolbar, notices });
  watchDisk(file, element);
}

/** Shows what another program or tab has written, unless there is work here that it would replace. */
function watchDisk(file: GraphFile, editor: HTMLElement): void {
  let isBusy = false;
  async function look(): Promise<void> {
    void file.findOffers();
    if (isBusy || document.hidden) return;
    isBusy = true;
    // A server that has stopped is reported when it is needed.
    const isOutdated = await file.isOutdated().catch(() => false);
    const isIdle = isOutdated && !editor.shadowRoot?.querySelector("dialog[open], :active") && commitTyping();
    if (isIdle && file.status.get().state !== "unsaved") location.reload();
    else isBusy = false;
  }
  setInterval(() => void look(), LOOK_MILLISECONDS);
  window.addEventListener("focus", () => void look());
}

function addressOf(path: string | undefined): string {
  return `?file=${encodeURIComponent(path ?? "")}`;
}

function goTo(path: string | undefined): void {
  location.assign(addressOf(path));
}

function followInAddress(file: GraphFile): void {
  let named = file.status.get().path;
  const show = (): void => {
    const { path, state } = file.status.get();
    document.title = `${state === "unsaved" ? "• " : ""}${path ?? "Untitled"} – Guff editor`;
    if (path !== named) history.replaceState(null, "", addressOf(path));
    named = path;
  };
  file.status.subscribe(show);
  show();
}

function showFailure(error: unknown, path: string | undefined, drafts: Drafts): void {
  const add = (tag: string, textContent: string): HTMLElement =>
    document.body.appendChild(Object.assign(document.createElement(tag), { textContent }));
  document.body.style.cssText = "max-width: 640px; margin: 20vh auto; font: 15px/1.5 system-ui, sans-serif";
  add("h2", `Cannot open ${path ?? "the editor"}`);
  add("p", messageOf(error)).role = "alert";
  add("style", "button { margin-right: 8px; padding: 4px 12px; font: inherit }");
  add("button", "Try again").onclick = () => location.reload();
  if (path !== undefined) {
    add("button", "New graph").onclick = () => {
      drafts.choose(undefined, {});
      goTo(undefined);
    };
  }
  const kept = drafts.all().filter((draft) => draft.project === drafts.project && draft.path === path);
  if (kept.length > 0) add("p", "Your unsaved work is kept, and comes back when the file opens.");
  for (const { graph } of kept) {
    if (graph !== undefined) add("button", "Download the unsaved work").onclick = () => downloadGraph(path, graph);
  }
}
