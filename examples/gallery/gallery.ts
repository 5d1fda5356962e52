/// <reference types="vite/client" />
import { highlight } from "./highlight.js";

const PAGES = import.meta.glob<string>("../*/index.html", { query: "?raw", import: "default", eager: true });
const SOURCES = import.meta.glob<string>(["../*/**/*.{ts,lua,css}", "!../{gallery,tools}/**", "!../*/check.ts"], {
  query: "?raw",
  import: "default",
});
const FIRST = "states";

interface Example {
  name: string;
  title: string;
  description: string;
  link: HTMLAnchorElement;
}

const find = (selector: string) => document.querySelector<HTMLElement>(selector)!;
const examples = Object.entries(PAGES).map(([path, html]) => describe(path.split("/")[1], html));
examples.sort((a, b) => Number(b.name === FIRST) - Number(a.name === FIRST) || a.title.localeCompare(b.title));

find("#examples").append(...examples.map(({ link }) => link));
addEventListener("hashchange", () => void showExample());
await showExample();

function describe(name: string, html: string): Example {
  const page = new DOMParser().parseFromString(html, "text/html");
  const { title } = page;
  const description = page.querySelector<HTMLMetaElement>("meta[name=description]")?.content ?? "";
  const link = Object.assign(document.createElement("a"), { href: `#${name}`, textContent: title });
  return { name, title, description, link };
}

async function showExample(): Promise<void> {
  const { name, title, description, link } = examples.find(({ name }) => `#${name}` === location.hash) ?? examples[0];
  for (const example of examples) example.link.ariaCurrent = example.link === link ? "page" : null;
  link.scrollIntoView({ block: "nearest", inline: "nearest" });
  document.title = `${title} · Guff examples`;
  find("#title").textContent = title;
  find("#description").textContent = description;
  find("#alone").setAttribute("href", `${name}/`);

  // A new frame, because steering the old one would add to the browser's history.
  const frame = find("iframe").cloneNode() as HTMLIFrameElement;
  frame.src = `${name}/`;
  frame.onload = () => frame.focus({ preventScroll: true });
  find("iframe").replaceWith(frame);

  const folder = `../${name}/`;
  const paths = await listSources(folder);
  if (!frame.isConnected) return;
  const tabs = paths.map((path) => {
    const tab = Object.assign(document.createElement("button"), { textContent: path.replace(folder, "") });
    tab.onclick = () => showSource(path, tab);
    return tab;
  });
  find("#files").replaceChildren(...tabs);
  await showSource(paths[0], tabs[0]);
}

/** An example's own files, main.ts first, and then all that those import or link to in other folders. */
async function listSources(folder: string): Promise<string[]> {
  const own = Object.keys(SOURCES).filter((path) => path.startsWith(folder));
  const paths = new Set([`${folder}main.ts`, ...own, `${folder}index.html`]);
  // The loop also visits the paths that it adds.
  for (const path of paths) {
    for (const [, relative] of (await readSource(path)).matchAll(/(?:from |href=|src=)"(\.[^"]+)"/g)) {
      const { pathname } = new URL(relative, new URL(path, "file:///"));
      const needed = `..${pathname.replace(/\.js$/, ".ts")}`;
      if (needed in SOURCES) paths.add(needed);
    }
  }
  return [...paths];
}

async function readSource(path: string): Promise<string> {
  return PAGES[path] ?? SOURCES[path]();
}

async function showSource(path: string, tab: HTMLElement): Promise<void> {
  for (const other of find("#files").children) other.ariaPressed = String(other === tab);
  const source = await readSource(path);
  // Another may have been picked while this one loaded.
  if (!tab.isConnected || tab.ariaPressed !== "true") return;
  find("code").replaceChildren(...(path.endsWith(".ts") ? highlight(source) : [source]));
  find("pre").scrollTo(0, 0);
}
