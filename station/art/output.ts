import { mkdir, writeFile } from "node:fs/promises";

const ASSETS = new URL("../assets/", import.meta.url);

export async function writeAsset(path: string, bytes: Uint8Array): Promise<void> {
  const file = new URL(path, ASSETS);
  await mkdir(new URL(".", file), { recursive: true });
  await writeFile(file, bytes);
}
