// What the manual's checks and its site both know of the pages.
import * as fs from "node:fs";
import { join } from "node:path";

/** As GitHub makes them. */
export function anchorOf(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

/** The pages of docs/ and its subfolders, as paths from `root`. */
export function manualPages(root) {
  const names = fs.readdirSync(join(root, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
  return names.map((name) => `docs/${name.replaceAll("\\", "/")}`).sort();
}

/** Each starter's folder, by the name that `guff new` knows it by. */
export function starterFolders(root) {
  const others = fs.readdirSync(join(root, "starters")).map((name) => [name, `starters/${name}`]);
  return new Map([["garden", "template"], ...others]);
}
