import { LIMITS } from "../../core/limits.js";

/** Reads a file that ships with Guff: from the game's own site in a page, and from the package in Node. */
export async function readVendorFile(url: URL): Promise<Uint8Array> {
  if (url.protocol === "file:") {
    // Node's fetch reads no files. The name is a variable so that bundlers leave the module out of pages.
    const name = "node:fs/promises";
    const disk = (await import(/* @vite-ignore */ name)) as { readFile(url: URL): Promise<Uint8Array> };
    return disk.readFile(url);
  }
  const response = await fetch(url, { signal: AbortSignal.timeout(LIMITS.stallSeconds * 1000) });
  if (!response.ok) throw new Error(`${url.href} answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}
