// The one way in which Guff's servers answer with a file. The caller has already decided that it may be served.

import { type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import send from "send";

/** A file on disk, whose type is told by its name unless one is given; or bytes in memory. */
export type Content =
  | { readonly file: string; readonly type?: string }
  | { readonly bytes: Uint8Array; readonly type: string };

/** The type of a file that a browser must not run or show. */
export const DATA = "application/octet-stream";

export function jsonContent(value: unknown): Content {
  return { type: "application/json", bytes: Buffer.from(JSON.stringify(value)) };
}

/** Answers a GET or HEAD request. Content goes in whole, or as the range that is asked for. */
export function sendContent(request: IncomingMessage, response: ServerResponse, content: Content): void {
  if (content.type) response.setHeader("Content-Type", content.type);
  if ("bytes" in content) return sendBytes(request, response, content.bytes);
  // A game may well lie in a hidden folder, such as ~/.q3a.
  send(request, encodeURIComponent(content.file), { dotfiles: "allow", index: false })
    .on("directory", () => refuse(response, 404))
    .on("error", ({ status }: { status: number }) => refuse(response, status))
    .pipe(response);
}

/** Pages read archives by ranges with both ends. HTTP lets a server answer any other range with the whole. */
function sendBytes(request: IncomingMessage, response: ServerResponse, bytes: Uint8Array): void {
  const [, first, last] = /^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? "")?.map(Number) ?? [];
  if (first <= last && last < bytes.length) {
    const headers = { "Content-Length": last - first + 1, "Content-Range": `bytes ${first}-${last}/${bytes.length}` };
    response.writeHead(206, headers).end(bytes.subarray(first, last + 1));
  } else response.writeHead(200, { "Content-Length": bytes.length }).end(bytes);
}

/** Answers with a status alone, or cuts off an answer that has begun. */
export function refuse(response: ServerResponse, status: number): void {
  if (response.headersSent) return void response.destroy();
  const text = `${STATUS_CODES[status]}\n`;
  response.writeHead(status, { "Content-Type": "text/plain", "Content-Length": text.length }).end(text);
}
