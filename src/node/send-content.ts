import { open } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

/** What answers a request: a file on disk, or bytes in memory. */
export type Content = { readonly type: string } & ({ readonly file: string } | { readonly bytes: Uint8Array });

interface Body {
  readonly size: number;
  readonly version?: string;
  /** `end` is the last byte, as in HTTP. */
  read(start: number, end: number): Readable;
}

export function jsonContent(value: unknown): Content {
  return { type: "application/json", bytes: Buffer.from(JSON.stringify(value)) };
}

/** Answers a GET or HEAD request, in whole or with the range that it asks for. */
export async function sendContent(request: IncomingMessage, response: ServerResponse, content: Content): Promise<void> {
  response.setHeader("Content-Type", content.type);
  if ("bytes" in content) {
    const { bytes } = content;
    const read = (start: number, end: number) => Readable.from([bytes.subarray(start, end + 1)]);
    return sendBody(request, response, { size: bytes.length, read });
  }

  const file = await open(content.file);
  try {
    const { size, mtimeMs, ino } = await file.stat();
    const read = (start: number, end: number) => file.createReadStream({ start, end, autoClose: false });
    await sendBody(request, response, { size, version: `"${ino}-${size}-${mtimeMs}"`, read });
  } finally {
    await file.close();
  }
}

async function sendBody(request: IncomingMessage, response: ServerResponse, body: Body): Promise<void> {
  const { size, version } = body;
  response.setHeader("Accept-Ranges", "bytes");
  if (version) response.setHeader("ETag", version);

  const unchanged = (request.headers["if-range"] ?? version) === version;
  const range = unchanged ? parseRange(request.headers.range, size) : undefined;
  const { start, end } = range ?? { start: 0, end: size - 1 };
  if (range && start > end) {
    response.writeHead(416, { "Content-Range": `bytes */${size}` }).end();
    return;
  }

  if (range) response.setHeader("Content-Range", `bytes ${start}-${end}/${size}`);
  response.writeHead(range ? 206 : 200, { "Content-Length": end - start + 1 });
  if (request.method === "HEAD" || size === 0) response.end();
  else await pipeline(body.read(start, end), response);
}

/** HTTP has a server ignore a range that it does not understand, such as several at once. */
function parseRange(header: string | undefined, size: number): { start: number; end: number } | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(header ?? "") ?? [];
  if (!first && !last) return undefined;
  if (!first) return { start: Math.max(0, size - Number(last)), end: size - 1 };
  if (last && Number(last) < Number(first)) return undefined;
  return { start: Number(first), end: Math.min(last ? Number(last) : Infinity, size - 1) };
}
