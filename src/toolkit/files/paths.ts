/** The one spelling of a path: lower case, composed accents, forward slashes, and no `.` or `..` inside. */
export function normalizePath(path: string): string {
  return tidyPath(path).toLowerCase().normalize("NFC");
}

/** As `normalizePath`, but keeps the letters as they are. A path that climbs above the root keeps its leading `..`. */
export function tidyPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === "" || part === ".") continue;
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else parts.push(part);
  }
  return parts.join("/");
}

/** Whether a tidy path names something below the root. */
export function isInside(path: string): boolean {
  return path !== "" && path !== ".." && !path.startsWith("../");
}

/** What macOS and Windows leave in folders and archives. `._x.pk3` is metadata, not an archive. */
export function isLitter(path: string): boolean {
  return /(^|\/)(__macosx\/|\._|\.ds_store$|thumbs\.db$)/i.test(path);
}

export function baseName(path: string): string {
  return tidyPath(path).split("/").at(-1) ?? "";
}

/** The places that an image may have from the game's root: a path on its author's disk often ends in the right one. */
export function fromRoot(image: string): string[] {
  const inGame = /(?:^|\/)((?:textures|models)\/.*)/i.exec(tidyPath(image))?.[1];
  return inGame ? [image, inGame] : [image];
}

/** Undoes a URL's escapes. A stray "%", which some exporters leave in a file's name, keeps the path as it is. */
export function unescapeUrl(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Alphabetical order that is the same in every locale. */
export function comparePaths(first: string, second: string): number {
  return compare(first.toLowerCase(), second.toLowerCase()) || compare(first, second);
}

function compare(first: string, second: string): number {
  return Number(first > second) - Number(first < second);
}
