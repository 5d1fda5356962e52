import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { extname, relative, resolve, sep } from "node:path";
import { readGraph } from "../../persistence/read-graph.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { formatFor, isEditorFile, isGraphPath } from "../file/graph-paths.js";
import { LOOPBACK, urlsOf } from "../../node/addresses.js";
import { refuse, sendContent } from "../../node/send-content.js";
import { listen } from "../../node/server.js";
import { bundlePage, PAGE_SCRIPT } from "./bundle-page.js";
import { fileApi, readIfThere } from "./file-api.js";
import { locate, strangerReason } from "./guard.js";

export interface EditorServerOptions {
  /** The project's folder. The editor touches nothing outside it. */
  readonly root: string;
  /** The graph to open. It need not exist. */
  readonly file?: string;
  /** Modules that export definitions. */
  readonly definitions: readonly string[];
  /** By default, any free port. */
  readonly port?: number;
  readonly sparePorts?: number;
}

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark light">
<title>Guff editor</title>
<link rel="icon" href="data:,">
<script type="module" src="/${PAGE_SCRIPT}"></script>
</html>`;
const TYPES: Readonly<Record<string, string>> = { ".js": "text/javascript", ".wasm": "application/wasm" };

/** Serves the editor for graph files, to this computer alone. */
export async function startEditor(options: EditorServerOptions): Promise<{ url: string; close(): Promise<void> }> {
  const root = resolve(options.root);
  const file = options.file === undefined ? undefined : await checkGraphFile(root, options.file);
  const modules = options.definitions.map((module) => resolve(root, module));
  const missing = modules.find((module) => !existsSync(module));
  if (missing) throw new GuffError("bad-definitions", `The module ${missing} does not exist.`);

  const build = () => bundlePage(root, modules, { project: root, file });
  let bundle = await build();
  // A page that is already open may yet ask for a part of an earlier bundle.
  const served = new Map(bundle.files);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (strangerReason(request) !== undefined) return refuse(response, 403);
    if (request.method !== "GET" && request.method !== "HEAD") return refuse(response, 405);
    const path = (request.url ?? "/").split("?")[0].slice(1);
    if (path === "" && bundle.isStale()) {
      bundle = await build();
      for (const [name, content] of bundle.files) served.set(name, content);
    }
    const content = path === "" ? PAGE : served.get(path);
    if (content === undefined) return refuse(response, 404);
    const type = path === "" ? "text/html" : (TYPES[extname(path)] ?? "application/octet-stream");
    sendContent(request, response, { type, bytes: Buffer.from(content) });
  }

  const files = fileApi({ root, accepts: isEditorFile, lists: graphTester(root) });
  const server = createServer((request, response) => {
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    response.setHeader("Content-Security-Policy", "frame-ancestors 'none'");
    files(request, response, () => {
      answer(request, response).catch((error: unknown) => {
        if (response.headersSent) response.destroy();
        else response.writeHead(500, { "Content-Type": "text/plain; charset=utf-8" }).end(messageOf(error));
      });
    });
  });
  const { address, port } = await listen(server, LOOPBACK, options.port ?? 0, options.sparePorts ?? 0);
  return {
    url: urlsOf(address, port).url,
    close: () =>
      new Promise((closed) => {
        server.close(() => closed());
        server.closeAllConnections();
      }),
  };
}

/** Tells the files that hold a graph from others with such a name. A file is read again only once it has changed. */
export function graphTester(root: string): (path: string) => Promise<boolean> {
  const known = new Map<string, { stamp: string; isGraph: boolean }>();
  async function holdsGraph(path: string): Promise<boolean> {
    const file = resolve(root, path);
    const { mtimeMs, ctimeMs, size } = await stat(file);
    const stamp = [mtimeMs, ctimeMs, size].join();
    if (known.get(path)?.stamp !== stamp) {
      const read = readIfThere(file, path).then((bytes) => readGraph(bytes!, {}));
      known.set(path, { stamp, isGraph: await read.then(Boolean, () => false) });
    }
    return known.get(path)!.isGraph;
  }
  return async (path) => isGraphPath(path) && (await holdsGraph(path).catch(() => false));
}

/** Fails here, in the terminal, on what would fail in the page. Gives the path from the root. */
async function checkGraphFile(root: string, file: string): Promise<string> {
  const path = relative(root, resolve(root, file)).replaceAll(sep, "/");
  formatFor(path);
  const bytes = await readIfThere(await locate(root, path, isEditorFile), path);
  if (bytes?.length) await readGraph(bytes, { name: path });
  return path;
}
