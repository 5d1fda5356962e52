import { messageOf } from "../../core/errors.js";
import { mountEditor } from "../mount.js";
import { type DefinitionsModule, definitionsIn } from "./definitions-in.js";
import { Drafts } from "./drafts.js";
import { FileBar } from "./file-bar.js";
import { GraphFile } from "./graph-file.js";
import type { PageSettings } from "./page-settings.js";
import { projectFiles } from "./project-files.js";

/** The page of `guff edit`. Its address names the graph, so that a reload comes back to it. */
export async function startPage(settings: PageSettings, modules: readonly DefinitionsModule[]): Promise<void> {
  const asked = new URLSearchParams(location.search).get("file") ?? settings.file;
  const path = asked === "" ? undefined : asked;
  const drafts = new Drafts(storageIfAllowed(), settings.project);
  const files = projectFiles();
  let file: GraphFile;
  try {
    file = await GraphFile.open(path, { files, drafts, definitions: await definitionsIn(modules) });
  } catch (error) {
    return showFailure(error, path, drafts);
  }

  followInAddress(file);
  window.addEventListener("pagehide", () => file.keepDraft());
  window.addEventListener("beforeunload", (event) => {
    file.keepDraft();
    if (file.status.get().atRisk) event.preventDefault();
  });
  const element = document.body.appendChild(document.createElement("div"));
  element.style.cssText = "position: fixed; inset: 0";
  mountEditor(element, { session: file.session, toolbar: <FileBar file={file} files={files} onOpen={goTo} /> });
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

function storageIfAllowed(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

function showFailure(error: unknown, path: string | undefined, drafts: Drafts): void {
  const add = (tag: string, textContent: string): HTMLElement =>
    document.body.appendChild(Object.assign(document.createElement(tag), { textContent }));
  document.body.style.cssText = "max-width: 640px; margin: 20vh auto; font: 15px/1.5 system-ui, sans-serif";
  add("h2", `Cannot open ${path ?? "the editor"}`);
  add("p", messageOf(error)).role = "alert";
  add("style", "button { margin-right: 8px; padding: 4px 12px; font: inherit }");
  add("button", "Try again").onclick = () => location.reload();
  if (path !== undefined) add("button", "New graph").onclick = () => goTo(undefined);
  if (!drafts.get(path)) return;
  add("button", "Discard the unsaved work").onclick = () => {
    drafts.discard(path);
    location.reload();
  };
}
