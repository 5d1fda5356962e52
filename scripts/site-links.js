// Checks the built site as a browser would meet it.
import * as fs from "node:fs";
import { join } from "node:path";

const ORIGIN = "https://site.invalid";
const REFERENCE = /<(a|link|img|script|iframe)\b[^>]*? (?:href|src)="([^"]*)"/g;

/** Names each link that leads to no file or heading, and each file that a page loads from another site. */
export function siteProblems(folder, base, isLeftOut) {
  const files = new Set(fs.readdirSync(folder, { recursive: true }).map((path) => path.replaceAll("\\", "/")));
  const pages = [...files].filter((path) => path.endsWith(".html"));
  const htmlOf = new Map(pages.map((page) => [page, fs.readFileSync(join(folder, page), "utf8")]));

  function problemOf(tag, url) {
    if (url.protocol === "data:") return undefined;
    if (url.origin !== ORIGIN) return tag === "a" ? undefined : "is loaded from another site";
    if (!url.pathname.startsWith(base)) return `lies outside ${base}`;
    const path = decodeURIComponent(url.pathname.replace(/\/$/, "/index.html").slice(base.length));
    if (isLeftOut(path)) return undefined;
    if (!files.has(path)) return "is not there";
    // The gallery's script reads the part after the #, and the page for a wrong address has no content to skip to.
    if (!url.hash || path.startsWith("gallery/") || path === "404.html") return undefined;
    return htmlOf.get(path)?.includes(` id="${url.hash.slice(1)}"`) ? undefined : "names no heading";
  }

  return [...htmlOf].flatMap(([page, html]) =>
    [...html.matchAll(REFERENCE)].flatMap(([, tag, link]) => {
      const problem = problemOf(tag, new URL(link, ORIGIN + base + page));
      return problem ? [`${page}: ${link} ${problem}.`] : [];
    }),
  );
}
