import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { GuffError, messageOf } from "../core/errors.js";
import { isOwnHost, LOOPBACK, urlsOf } from "./addresses.js";
import type { DraftStatus } from "./draft-status.js";
import { type Mount, mountPages, mountSources, type ServedSource } from "./mounts.js";
import { jsonContent, refuse, sendContent } from "./send-content.js";

export type { ServedSource };

export interface ServerOptions {
  /** Later sources win. */
  readonly sources: readonly ServedSource[];
  /** The path of the map that the page should start in. */
  readonly map?: string;
  /** A level that is being watched, for the page to follow at `/draft.json`. */
  readonly draft?: { readonly status: DraftStatus };
  /** The IP address to listen at. By default, only this computer can connect. */
  readonly host?: string;
  /** By default, any free port. */
  readonly port?: number;
  /** How many of the following ports to try when `port` is taken. */
  readonly sparePorts?: number;
  /** A folder of built pages with an index.html, to serve in place of Guff's own. */
  readonly pages?: string;
  /** Markup to add to the head of each of those pages. */
  readonly head?: string;
}

export interface RunningServer {
  /** Ends in a slash. */
  readonly url: string;
  /** Where other devices reach it, if they can. */
  readonly networkUrls: readonly string[];
  readonly port: number;
  /** Stops at once, dropping open connections. */
  close(): Promise<void>;
}

/** The same place, whether this runs from src/ or from dist/. */
const GUFF_PAGES = new URL("../../dist/pages", import.meta.url);

/** Serves the pages, the sources, and `/session.json`, which tells a page about them. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const sendFile = await serveSite(options, "player");
  const server = createServer((request, response) => {
    if (isOwnHost(request.headers.host, request.socket.localAddress)) sendFile(request, response);
    else refuse(response, 403);
  });
  const { address, port } = await listen(server, options.host ?? LOOPBACK, options.port ?? 0, options.sparePorts ?? 0);
  return {
    ...urlsOf(address, port),
    port,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Answers requests for a site's files, whoever asks. `home` names the page of Guff's own that stands at "/". */
export async function serveSite(options: ServerOptions, home: string): Promise<RequestListener> {
  const sources = await mountSources(options.sources);
  const urls = sources.map(({ prefix }) => prefix.split("/").map(encodeURIComponent).join("/"));
  const { map, draft } = options;
  const session = jsonContent({ sources: urls, map, watching: draft && true });
  const mounts: Mount[] = [
    ...sources,
    { prefix: "/session.json", find: (rest) => (rest === "" ? session : undefined) },
    { prefix: "/draft.json", find: (rest) => (rest === "" && draft ? jsonContent(draft.status) : undefined) },
    await (options.pages
      ? mountPages(options.pages, "index.html", options.head)
      : mountPages(fileURLToPath(GUFF_PAGES), `${home}/index.html`)),
  ];
  return (request, response) => {
    answer(request, response, mounts).catch(() => refuse(response, 500));
  };
}

async function answer(request: IncomingMessage, response: ServerResponse, mounts: readonly Mount[]): Promise<void> {
  // Files change under a mapper's hands, and Chromium queues ranged requests for a URL that it caches.
  response.setHeader("Cache-Control", "no-store");
  response.setHeader("X-Content-Type-Options", "nosniff");
  response.setHeader("Cross-Origin-Resource-Policy", "same-origin");

  if (request.method !== "GET" && request.method !== "HEAD") {
    return refuse(response.setHeader("Allow", "GET, HEAD"), 405);
  }
  const path = requestedPath(request.url ?? "");
  if (path === undefined) return refuse(response, 400);

  const mount = mounts.find(({ prefix }) => path.startsWith(prefix));
  const content = await mount?.find(path.slice(mount.prefix.length));
  return content ? sendContent(request, response, content) : refuse(response, 404);
}

function requestedPath(url: string): string | undefined {
  try {
    return decodeURIComponent(url.split("?")[0]);
  } catch {
    return undefined;
  }
}

export async function listen(server: Server, host: string, port: number, sparePorts: number): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), "listening");
    return server.address() as AddressInfo;
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    // Windows answers EACCES for the ranges that it reserves.
    if (sparePorts > 0 && (code === "EADDRINUSE" || code === "EACCES"))
      return listen(server, host, port + 1, sparePorts - 1);
    if (code === "EADDRNOTAVAIL" || code === "EAFNOSUPPORT") {
      throw new GuffError("cannot-listen", `${host} is not an address of this computer. Choose another with --host.`, {
        cause,
      });
    }
    const advice = "Choose another with --port, or --port 0 for any free one.";
    if (code === "EADDRINUSE") throw new GuffError("port-in-use", `Port ${port} is in use. ${advice}`, { cause });
    throw new GuffError("cannot-listen", `Cannot use port ${port} (${code ?? messageOf(cause)}). ${advice}`, { cause });
  }
}
