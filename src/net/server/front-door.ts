import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { isRecord } from "../../core/records.js";
import { isOwnHost } from "../../node/addresses.js";
import { refuse } from "../../node/send-content.js";
import { clientAddress, type ProxyPlace } from "./client-address.js";

export interface Routes {
  readonly site: RequestListener;
  readonly health: () => { status: string };
  /** Colyseus's server, which never listens itself. It is missing while this one starts and stops. */
  readonly rooms: () => Server | undefined;
  /** With no proxy, the server is meant for this computer alone. */
  readonly proxy: ProxyPlace;
  readonly log: (line: string) => void;
}

const MOST_JOIN_BYTES = 4096;
/** Each refusal is logged once. Anyone can make up names, so the log takes only so many. */
const MOST_LOGGED_REFUSALS = 20;
const NO_UPGRADE =
  "A WebSocket arrived as a plain request. The proxy in front must pass on the Upgrade and Connection headers.";

/** One port for the page, the health route, matchmaking and the rooms' sockets. */
export function createFrontDoor({ site, health, rooms, proxy, log }: Routes): Server {
  const logged = new Set<string>();

  function logRefusal(reason: string): string {
    if (!logged.has(reason) && logged.size < MOST_LOGGED_REFUSALS) {
      logged.add(reason);
      log(reason);
    }
    return reason;
  }

  function reasonToRefuse(request: IncomingMessage): string | undefined {
    const name = proxy === "nowhere" ? foreignName(request) : undefined;
    return name === undefined ? undefined : logRefusal(explainForeignName(name));
  }

  const server = createServer((request, response) => {
    const reason = reasonToRefuse(request);
    if (reason) return refuseBecause(response, 403, reason);
    if (request.headers["sec-websocket-key"]) return refuseBecause(response, 426, logRefusal(NO_UPGRADE));
    const [path] = (request.url ?? "").split("?");
    if (path !== "/health" && !path.startsWith("/matchmake/")) return site(request, response);

    const colyseus = rooms();
    if (!colyseus) return refuse(response, 503);
    if (path !== "/health") return void passJoin(colyseus, request, response, proxy);
    const report = health();
    const headers = { "Content-Type": "application/json", "Cache-Control": "no-store" };
    response.writeHead(report.status === "ok" ? 200 : 503, headers).end(`${JSON.stringify(report)}\n`);
  });

  return server.on("upgrade", (request, socket, head) => {
    const colyseus = reasonToRefuse(request) ? undefined : rooms();
    if (colyseus) colyseus.emit("upgrade", request, socket, head);
    else socket.destroy();
  });
}

/** Hands a matchmaking request to Colyseus, which takes a body that has been read already. */
export async function passJoin(
  colyseus: Server,
  request: IncomingMessage,
  response: ServerResponse,
  proxy: ProxyPlace,
): Promise<void> {
  const fault = faultOfJoin(request);
  if (fault) return refuse(response.setHeader("Connection", "close"), fault);
  if (request.method === "OPTIONS") return void colyseus.emit("request", request, response);
  const address = clientAddress(request, proxy);
  // Colyseus would print a stack for a body that is not JSON.
  const body = await json(request).catch(() => undefined);
  if (!isRecord(body)) return refuse(response, 400);
  request.headers["content-type"] = "application/json";
  colyseus.emit("request", Object.assign(request, { body: { ...body, address } }), response);
}

/** Answers with a reason in plain text, which a browser shows and `connect` puts in its error. */
export function refuseBecause(response: ServerResponse, status: number, reason: string): void {
  const headers = { "Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff" };
  response.writeHead(status, headers).end(`${reason}\n`);
}

/** A browser lets any site open a socket to loopback, but says which site it is. */
function foreignName({ headers: { host = "", origin }, socket }: IncomingMessage): string | undefined {
  const names = origin === undefined ? [host] : [host, origin.replace(/^https?:\/\//, "")];
  return names.find((name) => !isOwnHost(name, socket.localAddress));
}

function explainForeignName(given: string): string {
  const name = /^[\w.:[\]-]{1,260}$/.test(given) && given !== "null" ? given : "HOST";
  const cause = `Refused a request from the site ${name}: this server is for its own computer alone.`;
  return `${cause} If that is your proxy, start the server with --public-address ${name} (in code, publicAddress).`;
}

/** Colyseus would read a body of any length, and leaves uncaught a request that it cannot make into a URL. */
function faultOfJoin({ method, headers, url }: IncomingMessage): number | undefined {
  if (method !== "POST" && method !== "OPTIONS") return 405;
  if (headers["transfer-encoding"]) return 411;
  if (Number(headers["content-length"]) > MOST_JOIN_BYTES) return 413;
  delete headers["x-forwarded-proto"];
  return /^[\w.:[\]-]+$/.test(headers.host ?? "") && URL.canParse(`http://${headers.host}${url}`) ? undefined : 400;
}
