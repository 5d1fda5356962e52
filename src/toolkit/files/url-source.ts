import { GuffError } from "../../core/errors.js";
import { decodeText, peekText } from "../../core/text.js";
import { Downloader } from "./downloader.js";
import type { Bytes, Layer } from "./layer.js";
import { baseName, isInside, tidyPath, unescapeUrl } from "./paths.js";
import { checkReply, download, isAbsent, openRemoteFile } from "./remote-file.js";
import { openFile, openFolder, type StoredFile } from "./sources.js";

/** The file in which a server lists a folder. */
export const LISTING = "guff-files.json";

/** Opens a URL: a folder if it ends in a slash, or else an archive or a single file. */
export async function openUrl(location: string | URL, signal: AbortSignal): Promise<Layer[]> {
  const url = resolveUrl(location);
  const downloader = new Downloader(signal);
  if (!url.pathname.endsWith("/") || url.protocol === "data:") {
    const path = /^(blob|data):/.test(url.protocol) ? "" : baseName(unescapeUrl(url.pathname));
    return openFile(storedFile(path, url, downloader));
  }

  const paths = await readListing(urlOf(url, LISTING), downloader);
  if (!paths) return [new UnlistedFolder(url, downloader)];
  const files = paths.map((path) => storedFile(path, urlOf(url, path), downloader));
  return openFolder(url.href, files);
}

function storedFile(path: string, url: URL, downloader: Downloader): StoredFile {
  const label = url.protocol === "data:" ? "The data URL" : url.href;
  return { path, label, url, open: () => openRemoteFile(url, downloader), read: () => download(url, downloader) };
}

async function readListing(url: URL, downloader: Downloader): Promise<string[] | undefined> {
  const reply = await downloader.request(url, { cache: "no-cache" });
  if (isAbsent(reply, url) || isPage(reply.headers, reply.bytes)) return undefined;
  checkReply(reply, url);

  let listing: unknown;
  try {
    listing = JSON.parse(decodeText(reply.bytes));
  } catch (cause) {
    throw new GuffError("bad-listing", `${url.href} is not valid JSON.`, { cause });
  }
  if (!Array.isArray(listing)) throw new GuffError("bad-listing", `${url.href} must be an array of paths.`);
  return listing.map((path: unknown) => {
    if (typeof path === "string" && isInside(tidyPath(path))) return tidyPath(path);
    throw new GuffError("bad-listing", `${url.href} lists ${JSON.stringify(path)}, which is no path in its folder.`);
  });
}

/** A folder that cannot be listed, so each file is asked for by name. */
class UnlistedFolder implements Layer {
  readonly name: string;
  readonly listed = new Set<string>();
  readonly #url: URL;
  readonly #downloader: Downloader;
  /** The spelling that the server accepted, by normalized path. */
  readonly #found = new Map<string, string>();
  readonly #probes = new Map<string, Promise<boolean>>();

  constructor(url: URL, downloader: Downloader) {
    this.name = url.href;
    this.#url = url;
    this.#downloader = downloader;
  }

  async exists(path: string, key: string): Promise<boolean> {
    if (this.#found.has(key)) return true;
    for (const spelling of this.#spellings(path, key)) {
      const probe = this.#probes.get(spelling) ?? this.#probe(spelling);
      this.#probes.set(spelling, probe);
      probe.catch(() => this.#probes.delete(spelling));
      if (!(await probe)) continue;
      this.#found.set(key, spelling);
      return true;
    }
    return this.#found.has(key);
  }

  async read(path: string, key: string): Promise<Bytes | undefined> {
    for (const spelling of this.#spellings(path, key)) {
      const bytes = await this.#get(urlOf(this.#url, spelling));
      if (!bytes) continue;
      this.#found.set(key, spelling);
      return bytes;
    }
    return undefined;
  }

  readonly url = (key: string): URL | undefined => {
    const spelling = this.#found.get(key);
    return spelling === undefined ? undefined : urlOf(this.#url, spelling);
  };

  /** Servers match letter for letter, so try the likely spellings. */
  #spellings(path: string, key: string): Set<string> {
    return new Set([this.#found.get(key) ?? path, path, path.normalize("NFC"), path.normalize("NFD"), key]);
  }

  async #probe(path: string): Promise<boolean> {
    const url = urlOf(this.#url, path);
    const reply = await this.#downloader.request(url, { method: "HEAD" });
    if (reply.status === 404) return false;
    if (reply.status === 200 && !isPage(reply.headers)) return true;
    // HEAD is refused, or promises a page that may stand in for the file: only the content can tell.
    return (await this.#get(url)) !== undefined;
  }

  async #get(url: URL): Promise<Bytes | undefined> {
    const reply = await this.#downloader.request(url);
    if (isAbsent(reply, url)) return undefined;
    const isMarkup = /\.(x?html?|xml|svg)$/i.test(url.pathname);
    if (!isMarkup && isPage(reply.headers, reply.bytes)) return undefined;
    checkReply(reply, url);
    return reply.bytes;
  }
}

/** Whether a reply is labelled HTML and, if its bytes are at hand, opens with a tag. */
function isPage(headers: Headers, bytes?: Bytes): boolean {
  if (!headers.get("content-type")?.toLowerCase().startsWith("text/html")) return false;
  return !bytes || /^\s*</.test(peekText(bytes));
}

/** A file's URL keeps the folder's query, which may hold a version or an access token. */
function urlOf(folder: URL, path: string): URL {
  const wellFormed = path.replace(/\p{Surrogate}/gu, "\ufffd");
  const url = new URL(wellFormed.split("/").map(encodeURIComponent).join("/"), folder);
  url.search = folder.search;
  return url;
}

function resolveUrl(location: string | URL): URL {
  try {
    // A request resolves against the page or worker, as `fetch` does. A last "." or ".." comes out as a folder.
    return new URL(new Request(location === "" ? "./" : location).url);
  } catch (cause) {
    throw new GuffError("bad-source", `"${String(location)}" is not a URL. For disks, use "guff/node".`, { cause });
  }
}
