import { GuffError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";

/** Reads the font that ships with Guff: from the game's own site in a page, and from the package in Node. */
export async function readDefaultFont(): Promise<Uint8Array> {
  const url = new URL("../../../vendor/default-font.woff", import.meta.url);
  try {
    return await (url.protocol === "file:" ? readFromDisk(url) : download(url));
  } catch (cause) {
    throw new GuffError("font-unavailable", `Cannot load the default font: ${messageOf(cause)}`, { cause });
  }
}

async function download(url: URL): Promise<Uint8Array> {
  const response = await fetch(url, { signal: AbortSignal.timeout(LIMITS.stallSeconds * 1000) });
  if (!response.ok) throw new Error(`${url.href} answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

async function readFromDisk(url: URL): Promise<Uint8Array> {
  // Node's fetch reads no files. The name is a variable so that bundlers leave the module out of pages.
  const name = "node:fs/promises";
  const disk = (await import(/* @vite-ignore */ name)) as { readFile(url: URL): Promise<Uint8Array> };
  return disk.readFile(url);
}
