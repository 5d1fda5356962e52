import type { Files } from "../../toolkit/files/types.js";
export async function findUsedFiles(files: Files, _: { own: string[]; libraries: string[]; keep: readonly string[] }) {
  return { used: files.list().filter((path) => !path.endsWith(".map")), unused: [] as string[] };
}
