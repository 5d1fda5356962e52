import { createHash } from "node:crypto";
import { readdir, readFile, stat } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { GuffError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import {
  ABSENT,
  BY_EDITOR_HEADER,
  EDITOR_HEADER,
  FILE_API,
  otherProject,
  PROJECT_HEADER,
  VERSION_HEADER,
} from "../file/project-files.js";
import { writeAtomic } from "../../node/write-atomic.js";
import { createQueue } from "../queue.js";
import { isPrivateName, locate, strangerReason } from "./guard.js";

export interface FileApiOptions {
  /** The project's folder. Nothing outside it is read or written. */
  readonly root: string;
  /** Whether the editor may have a file, by its path from the root, with forward slashes. */
  readonly accepts: (path: string) => boolean;
  /** Whether a listing has a file that is accepted. By default it does. */
  readonly lists?: (path: string) => Promise<boolean>;
  /** After each write. */
  readonly onWritten?: (path: string) => void;
}

export type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

const STATUSES: Readonly<Record<string, number>> = {
  "file-refused": 403,
  "file-changed": 409,
  "other-project": 409,
  "save-too-large": 413,
};
/** Graphs lie near the top of a project, and a listing of a home folder must end. */
const LISTED_DEPTH = 4;

/** Lets the editor's page, and nothing else, read and write a project's files. `projectFiles` is its client. */
export function fileApi({ root, accepts, lists, onWritten }: FileApiOptions): Middleware {
  const project = encodeURIComponent(root);
  // One at a time, so that two pages cannot both find the version that they expect.
  const inTurn = createQueue();
  /** The last version that was written here, by path. */
  const written = new Map<string, string>();

  async function answer(request: IncomingMessage, response: ServerResponse, path: string | null): Promise<void> {
    const reason = strangerReason(request);
    if (reason !== undefined || !request.headers[EDITOR_HEADER]) {
      throw new GuffError("file-refused", reason ?? "The editor answers only its own page.");
    }
    const asked = request.headers[PROJECT_HEADER];
    if (asked !== project && (asked !== undefined || request.method === "PUT")) throw otherProject();
    response.setHeader(PROJECT_HEADER, project);
    if (request.method === "GET" && path === null) {
      const listed: string[] = [];
      for (const each of (await listFiles(root, "", LISTED_DEPTH)).filter(accepts).sort()) {
        if (!lists || (await lists(each))) listed.push(each);
      }
      return sendJson(response, 200, listed);
    }
    if (!path) throw new GuffError("file-refused", "The request names no file.");
    if (request.method === "GET") return inTurn(() => send(path, response));
    if (request.method !== "PUT") throw new GuffError("file-refused", "The editor only reads and writes files.");
    const bytes = await readBody(request, path);
    await inTurn(() => write(path, bytes, request.headers[VERSION_HEADER]));
    response.writeHead(204, { [VERSION_HEADER]: versionOf(bytes) }).end();
  }

  async function send(path: string, response: ServerResponse): Promise<void> {
    const bytes = await readIfThere(await locate(root, path, accepts), path);
    const version = versionOf(bytes);
    if (written.get(path) === version) response.setHeader(BY_EDITOR_HEADER, "1");
    else written.delete(path);
    response.writeHead(200, { "Content-Type": "application/octet-stream", [VERSION_HEADER]: version }).end(bytes);
  }

  async function write(path: string, bytes: Uint8Array, expected: unknown): Promise<void> {
    const file = await locate(root, path, accepts);
    const before = await readIfThere(file, path);
    const found = versionOf(before);
    if (expected !== found) {
      const change = found === ABSENT ? "has been removed from the disk" : "has changed on disk";
      throw new GuffError("file-changed", `${path} ${expected === ABSENT ? "already exists" : change}.`);
    }
    await writeAtomic(file, bytes);
    written.set(path, versionOf(bytes));
    onWritten?.(path);
  }

  return (request, response, next) => {
    const [route, ...query] = (request.url ?? "").split("?");
    if (route !== FILE_API) return next();
    response.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    answer(request, response, new URLSearchParams(query.join("?")).get("path")).catch((error: unknown) => {
      const code = error instanceof GuffError ? error.code : "file-refused";
      sendJson(response, STATUSES[code] ?? 500, { code, message: messageOf(error) });
    });
  };
}

function sendJson(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(value));
}

/** By content, because a checkout changes a file's time and nothing else. */
function versionOf(bytes: Uint8Array | undefined): string {
  return bytes ? createHash("sha256").update(bytes).digest("hex") : ABSENT;
}

export async function readIfThere(file: string, path: string): Promise<Uint8Array | undefined> {
  const stats = await stat(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
  });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new GuffError("file-refused", `${path} is not an ordinary file.`);
  checkSize(stats.size, path);
  return readFile(file);
}

async function readBody(request: IncomingMessage, path: string): Promise<Uint8Array> {
  checkSize(Number(request.headers["content-length"] ?? 0), path);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    checkSize(size, path);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function checkSize(size: number, path: string): void {
  const most = LIMITS.savedGraphBytes;
  if (size > most) throw new GuffError("save-too-large", `${path} is over ${most / 2 ** 20} MiB.`);
}

async function listFiles(root: string, folder: string, depth: number): Promise<string[]> {
  const paths: string[] = [];
  for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
    if (isPrivateName(entry.name)) continue;
    if (entry.isFile()) paths.push(folder + entry.name);
    if (entry.isDirectory() && depth > 0) paths.push(...(await listFiles(root, `${folder}${entry.name}/`, depth - 1)));
  }
  return paths;
}
