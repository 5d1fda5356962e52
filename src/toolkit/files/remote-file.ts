import { GuffError } from "../../core/errors.js";
import type { Downloader, Reply } from "./downloader.js";
import { looksLikeHtml, memorySource, type Bytes, type ByteSource } from "./layer.js";

const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;
/** Enough to tell an archive from a web page. */
const PROBE_BYTES = 512;

/** Opens a file on a server for reading by ranges, or downloads all of it where ranges do not work. */
export async function openRemoteFile(url: URL, downloader: Downloader): Promise<ByteSource> {
  const probe = await downloader.request(url, { headers: range(0, PROBE_BYTES), cache: "no-cache" });
  if (probe.status === RANGE_NOT_SATISFIABLE) return memorySource(await download(url, downloader));
  checkReply(probe, url);
  if (probe.status !== PARTIAL_CONTENT) return memorySource(probe.bytes);

  const size = contentRange(probe)?.size ?? (await sizeByHead(url, downloader));
  if (size === undefined) return memorySource(await download(url, downloader));
  return new RangeSource({ url, downloader, size, opening: probe.bytes });
}

export async function download(url: URL, downloader: Downloader): Promise<Bytes> {
  const reply = await downloader.request(url);
  checkReply(reply, url);
  return reply.bytes;
}

/** Whether a server says that it lacks a file. S3 says so with 403, and single-page servers with their page. */
export function isAbsent(reply: Reply, url: URL): boolean {
  return [403, 404, 410].includes(reply.status) || isStandInPage(reply, url);
}

export function checkReply(reply: Reply, url: URL): void {
  const hint = /\.[^/]*$/.test(url.pathname) ? "" : ` If it is a folder, end its URL with "/".`;
  if (reply.status === 404 || reply.status === 410) {
    throw new GuffError("file-not-found", `${url.href} was not found (HTTP ${reply.status}).${hint}`);
  }
  if (reply.status >= 300) {
    throw new GuffError("download-failed", `Cannot fetch ${url.href}: the server answered HTTP ${reply.status}.`);
  }
  if (isStandInPage(reply, url)) {
    throw new GuffError("html-page", `${url.href} gave an HTML page, so the file is probably missing.${hint}`);
  }
}

/** Goes by content, since some servers call every unknown type HTML. */
function isStandInPage(reply: Reply, url: URL): boolean {
  return !/\.(x?html?|xml|txt|md)$/i.test(url.pathname) && looksLikeHtml(reply.bytes);
}

export class RangeSource implements ByteSource {
  readonly size: number;
  readonly #url: URL;
  readonly #downloader: Downloader;
  /** The start of the file: the probe, or all of it once a server has ignored a range. */
  #opening: Bytes;
  #downloading: Promise<Bytes> | undefined;

  constructor(options: { url: URL; downloader: Downloader; size: number; opening: Bytes }) {
    this.size = options.size;
    this.#url = options.url;
    this.#downloader = options.downloader;
    this.#opening = options.opening;
  }

  async read(offset: number, length: number): Promise<Bytes> {
    if (length === 0 || offset + length <= this.#opening.length) return this.#opening.slice(offset, offset + length);
    // Chromium's cache lets only one request for a URL run at a time.
    const reply = await this.#downloader.request(this.#url, { headers: range(offset, length), cache: "no-store" });
    if (reply.status === RANGE_NOT_SATISFIABLE) throw this.#changed();
    if (reply.status !== PARTIAL_CONTENT) {
      checkReply(reply, this.#url);
      return this.#keepWhole(reply.bytes).slice(offset, offset + length);
    }

    const sent = contentRange(reply) ?? { offset, size: this.size };
    if (sent.size !== this.size) throw this.#changed();
    if (sent.offset === offset && reply.bytes.length === length) return reply.bytes;
    // Some servers cap or round the ranges that they send.
    this.#downloading ??= download(this.#url, this.#downloader).finally(() => (this.#downloading = undefined));
    return this.#keepWhole(await this.#downloading).slice(offset, offset + length);
  }

  #keepWhole(bytes: Bytes): Bytes {
    if (bytes.length !== this.size) throw this.#changed();
    this.#opening = bytes;
    return bytes;
  }

  #changed(): GuffError {
    return new GuffError("file-changed", `${this.#url.href} has changed since it was opened. Open it again.`);
  }
}

function range(offset: number, length: number): HeadersInit {
  return { Range: `bytes=${offset}-${offset + length - 1}` };
}

function contentRange(reply: Reply): { offset: number; size: number } | undefined {
  const match = /^bytes (\d+)-\d+\/(\d+)$/.exec(reply.headers.get("content-range") ?? "");
  return match ? { offset: Number(match[1]), size: Number(match[2]) } : undefined;
}

/** Another origin hides Content-Range from pages unless it is set up to show it; Content-Length always shows. */
async function sizeByHead(url: URL, downloader: Downloader): Promise<number | undefined> {
  // The range keeps the server from reporting a compressed size.
  const reply = await downloader
    .request(url, { method: "HEAD", headers: { Range: "bytes=0-" } })
    .catch(() => undefined);
  if (!reply || reply.status >= 300 || reply.headers.has("content-encoding")) return undefined;
  return Number(reply.headers.get("content-length")) || undefined;
}
