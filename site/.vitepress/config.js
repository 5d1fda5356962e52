// The site's settings. scripts/site.js gathers the pages in site/.pages, and then builds with these.
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitepress";
import { anchorOf } from "../../scripts/markdown.js";

const PAGES = new URL("../.pages/", import.meta.url);
/** The gallery and the games are built apart, and are no pages of VitePress's. */
const APPS = /(^|\/)(gallery|games)\//;

export default defineConfig({
  title: "Guff",
  description: "A TypeScript framework for 3D browser games",
  srcDir: ".pages",
  outDir: "../out/site",
  head: [["link", { rel: "icon", href: "data:," }]],
  // scripts/site-links.js checks these links too, once all is built.
  ignoreDeadLinks: [APPS],
  markdown: { html: false, anchor: { slugify: anchorOf }, config: leaveAppsToTheBrowser },
  themeConfig: {
    search: { provider: "local" },
    nav: [
      { text: "Manual", link: "/docs/" },
      { text: "API", link: "/api/guff" },
      { text: "Gallery", link: "/gallery/index.html", target: "_self" },
      { text: "Play", link: "/play" },
    ],
    sidebar: { "/api/": apiSidebar(), "/": manualSidebar() },
  },
});

/** VitePress's router takes every link that has no target. A link with one gets no `base`, so it must be relative. */
function leaveAppsToTheBrowser(markdown) {
  markdown.core.ruler.push("apps", ({ tokens }) => {
    for (const token of tokens.flatMap(({ children }) => children ?? [])) {
      if (token.type === "link_open" && APPS.test(token.attrGet("href"))) token.attrSet("target", "_self");
    }
  });
}

/** The manual's contents page, as a sidebar: its three parts, and the reference's groups folded inside the third. */
function manualSidebar() {
  const [, ...parts] = readFileSync(new URL("docs/index.md", PAGES), "utf8").split(/^## /m);
  return parts.map((part) => {
    const [own, ...groups] = part.split(/^### /m);
    const { text, items } = groupOf(own);
    return { text, items: [...items, ...groups.map((group) => ({ ...groupOf(group), collapsed: true }))] };
  });
}

/** A heading, and the list of pages under it. */
function groupOf(section) {
  const links = Array.from(section.matchAll(/^- \[(.*?)\]\((.*?)\.md\)/gm));
  const items = links.map(([, text, path]) => ({ text, link: new URL(path, "file:///docs/").pathname }));
  return { text: section.match(/.*/)[0], items };
}

function apiSidebar() {
  const names = readdirSync(new URL("api/", PAGES)).map((file) => file.replace(/\.md$/, ""));
  const items = names.sort().map((name) => ({ text: name.replace("-", "/"), link: `/api/${name}` }));
  return [{ text: "Entry points", items }];
}
