import { GuffError } from "../../core/errors.js";

/** Where `fileApi` answers, whatever the page's base. */
export const FILE_API = "/__guff/files";
/** Another site cannot send a header of its own without asking first, and is never told yes. */
export const EDITOR_HEADER = "x-guff-editor";
export const VERSION_HEADER = "x-guff-version";
/** The version of a file that does not exist. */
export const ABSENT = "absent";
/** Writes over whatever is there. */
export const ANY_VERSION = "any";

export interface ProjectFile {
  /** Undefined if there is no such file. */
  readonly bytes: Uint8Array | undefined;
  readonly version: string;
}

/** A project's files, by their paths from its root. */
export interface ProjectFiles {
  read(path: string): Promise<ProjectFile>;
  /** Throws `file-changed` unless the file still has that version. Gives its new one. */
  write(path: string, content: Uint8Array | string, version: string): Promise<string>;
  list(): Promise<string[]>;
}

/** Talks to `fileApi`, by default on the page's own server. */
export function projectFiles(origin = ""): ProjectFiles {
  const urlOf = (path: string): string => `${origin}${FILE_API}?path=${encodeURIComponent(path)}`;
  return {
    async read(path) {
      const response = await ask(urlOf(path));
      const version = versionOf(response);
      return { version, bytes: version === ABSENT ? undefined : new Uint8Array(await response.arrayBuffer()) };
    },
    async write(path, content, version) {
      const body = typeof content === "string" ? content : new Uint8Array(content);
      return versionOf(await ask(urlOf(path), { method: "PUT", body }, { [VERSION_HEADER]: version }));
    },
    list: async () => (await (await ask(origin + FILE_API)).json()) as string[],
  };
}

function versionOf(response: Response): string {
  return response.headers.get(VERSION_HEADER) ?? ABSENT;
}

async function ask(url: string, init: RequestInit = {}, headers: Record<string, string> = {}): Promise<Response> {
  const response = await fetch(url, { ...init, headers: { ...headers, [EDITOR_HEADER]: "1" } }).catch((cause) => {
    throw new GuffError("editor-offline", "The editor's server does not answer. Is it still running?", { cause });
  });
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => undefined)) as { code: string; message: string } | undefined;
  if (refusal) throw new GuffError(refusal.code, refusal.message);
  throw new GuffError("file-refused", `The server refused, with status ${response.status}.`);
}
