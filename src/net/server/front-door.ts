import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { isRecord } from "../../core/records.js";
import { isOwnHost } from "../../node/addresses.js";
import { refuse } from "../../node/server.js";

export interface Routes {
  readonly site: RequestListener;
  readonly health: () => object;
  /** Colyseus's server, which never listens itself. It is missing while this one starts and stops. */
  readonly rooms: () => Server | undefined;
  /** Whether it is meant for this computer alone. */
  readonly isPrivate: boolean;
}

const MOST_JOIN_BYTES = 4096;

/** One port for the page, the health route, matchmaking and the rooms' sockets. */
export function createFrontDoor({ site, health, rooms, isPrivate }: Routes): Server {
  const admits = (request: IncomingMessage): boolean => !isPrivate || isFromThisComputer(request);

  const server = createServer((request, response) => {
    if (!admits(request)) return refuse(response, 403);
    const [path] = (request.url ?? "").split("?");
    if (path !== "/health" && !path.startsWith("/matchmake/")) return site(request, response);

    const colyseus = rooms();
    if (!colyseus) return refuse(response, 503);
    if (path === "/health") {
      response.writeHead(200, { "Content-Type": "application/json", "Cache-Control": "no-store" });
      return void response.end(`${JSON.stringify(health())}\n`);
    }
    const fault = faultOfJoin(request);
    if (fault) refuse(response.setHeader("Connection", "close"), fault);
    else if (request.method === "OPTIONS") colyseus.emit("request", request, response);
    else void passJoin(colyseus, request, response);
  });

  return server.on("upgrade", (request, socket, head) => {
    const colyseus = admits(request) ? rooms() : undefined;
    if (colyseus) colyseus.emit("upgrade", request, socket, head);
    else socket.destroy();
  });
}

/** Colyseus takes a body that has been read already, and would print a stack for one that is not JSON. */
async function passJoin(colyseus: Server, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const body = await json(request).catch(() => undefined);
  if (!isRecord(body)) return refuse(response, 400);
  request.headers["content-type"] = "application/json";
  colyseus.emit("request", Object.assign(request, { body }), response);
}

/** A browser lets any site open a socket to loopback, but says which site it is. */
function isFromThisComputer({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const names = origin === undefined ? [host] : [host, origin.replace(/^https?:\/\//, "")];
  return names.every((name) => isOwnHost(name, socket.localAddress));
}

/** Colyseus would read a body of any length, and leaves uncaught a request that it cannot make into a URL. */
function faultOfJoin({ method, headers, url }: IncomingMessage): number | undefined {
  if (method !== "POST" && method !== "OPTIONS") return 405;
  if (headers["transfer-encoding"]) return 411;
  if (Number(headers["content-length"]) > MOST_JOIN_BYTES) return 413;
  delete headers["x-forwarded-proto"];
  return /^[\w.:[\]-]+$/.test(headers.host ?? "") && URL.canParse(`http://${headers.host}${url}`) ? undefined : 400;
}
