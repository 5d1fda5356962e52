import { GuffError } from "../../core/errors.js";

/** Where `fileApi` answers, whatever the page's base. */
export const FILE_API = "/__guff/files";
/** Another site cannot send a header of its own without asking first, and is never told yes. */
export const EDITOR_HEADER = "x-guff-editor";
export const VERSION_HEADER = "x-guff-version";
/** Names the project in each request and answer, since another project's server may take the port of an open page. */
export const PROJECT_HEADER = "x-guff-project";
/** In an answer, says that the file is as this server last wrote it. */
export const BY_EDITOR_HEADER = "x-guff-by-editor";
/** The version of a file that does not exist. */
export const ABSENT = "absent";

export interface ProjectFile {
  /** Undefined if there is no such file. */
  readonly bytes: Uint8Array | undefined;
  readonly version: string;
  /** An editor's page wrote this version, and no other program. */
  readonly byEditor?: boolean;
}

/** A project's files, by their paths from its root. */
export interface ProjectFiles {
  read(path: string): Promise<ProjectFile>;
  /** Throws `file-changed` unless the file still has that version. Gives its new one. */
  write(path: string, content: Uint8Array | string, version: string): Promise<string>;
  list(): Promise<string[]>;
}

/** Talks to the `fileApi` of the project in that folder, by default on the page's own server. */
export function projectFiles(project: string, origin = ""): ProjectFiles {
  const urlOf = (path: string): string => `${origin}${FILE_API}?path=${encodeURIComponent(path)}`;
  return {
    async read(path) {
      const response = await ask(project, urlOf(path));
      const version = versionOf(response);
      const bytes = version === ABSENT ? undefined : new Uint8Array(await response.arrayBuffer());
      return { version, bytes, byEditor: response.headers.has(BY_EDITOR_HEADER) };
    },
    async write(path, content, version) {
      const body = typeof content === "string" ? content : new Uint8Array(content);
      return versionOf(await ask(project, urlOf(path), { method: "PUT", body }, { [VERSION_HEADER]: version }));
    },
    list: async () => (await (await ask(project, origin + FILE_API)).json()) as string[],
  };
}

function versionOf(response: Response): string {
  return response.headers.get(VERSION_HEADER) ?? ABSENT;
}

export function otherProject(): GuffError {
  const advice = "Stop it, and start this project's server again.";
  return new GuffError("other-project", `Something other than this project now answers at this address. ${advice}`);
}

async function ask(project: string, url: string, init: RequestInit = {}, more = {}): Promise<Response> {
  const name = encodeURIComponent(project);
  const headers = { ...more, [EDITOR_HEADER]: "1", [PROJECT_HEADER]: name };
  const response = await fetch(url, { ...init, headers }).catch((cause) => {
    throw new GuffError("editor-offline", "The editor's server does not answer. Is it still running?", { cause });
  });
  if (response.ok && response.headers.get(PROJECT_HEADER) === name) return response;
  if (response.ok || response.status === 404) throw otherProject();
  const refusal = (await response.json().catch(() => undefined)) as { code?: string; message: string } | undefined;
  if (refusal?.code) throw new GuffError(refusal.code, refusal.message);
  throw new GuffError("file-refused", `The server refused, with status ${response.status}.`);
}
