/// <reference types="vite/client" />
import { highlight } from "./highlight.js";

const PAGES = import.meta.glob<string>("../*/index.html", { query: "?raw", import: "default", eager: true });
const SOURCES = import.meta.glob<string>(["../*/**/*.{ts,lua}", "!../{gallery,shared,tools}/**", "!../*/check.ts"], {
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
  const main = `${folder}main.ts`;
  const paths = [main, ...Object.keys(SOURCES).filter((path) => path.startsWith(folder) && path !== main)];
  const tabs = paths.map((path) => {
    const tab = Object.assign(document.createElement("button"), { textContent: path.slice(folder.length) });
    tab.onclick = () => showSource(path, tab);
    return tab;
  });
  find("#files").replaceChildren(...tabs);
  await showSource(main, tabs[0]);
}

async function showSource(path: string, tab: HTMLElement): Promise<void> {
  for (const other of find("#files").children) other.ariaPressed = String(other === tab);
  const source = await SOURCES[path]();
  // Another may have been picked while this one loaded.
  if (!tab.isConnected || tab.ariaPressed !== "true") return;
  find("code").replaceChildren(...(path.endsWith(".ts") ? highlight(source) : [source]));
  find("pre").scrollTo(0, 0);
}
