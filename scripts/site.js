// Builds the static site in out/site: the manual and the API with VitePress, the gallery, and each starter as a game.
// `--base /guff/` is the path that it will stand under. `--pages` leaves out the gallery and the games, which take minutes.
// VitePress has a package of its own in site/, so that only those who build the site install it.
import * as fs from "node:fs";
import { dirname, join, posix } from "node:path";
import { parseArgs } from "node:util";
import { readDeclarations } from "./declarations.js";
import { manualPages, starterFolders } from "./markdown.js";
import { fail, ROOT, run } from "./project.js";
import { siteProblems } from "./site-links.js";

const SITE = join(ROOT, "site");
const PAGES = join(SITE, ".pages");
const OUT = join(ROOT, "out/site");
const VITEPRESS = join(SITE, "node_modules/vitepress/bin/vitepress.js");

const { values: options } = parseArgs({
  options: { base: { type: "string", default: "/" }, pages: { type: "boolean", default: false } },
});
const base = posix.join("/", options.base, "/");
const starters = starterFolders(ROOT);

installVitePress();
gatherPages();
node([VITEPRESS, "build", SITE, "--base", base], "The pages did not build.");
if (!options.pages) buildApps();

const problems = siteProblems(OUT, base, (path) => options.pages && /^(gallery|games)\//.test(path));
if (problems.length > 0) fail(problems.join("\n"));
console.log(`Wrote out/site, to be served under ${base}`);

function node(args, failure) {
  if (!run(process.execPath, args)) fail(failure);
}

function installVitePress() {
  // The shell is what finds npm.cmd on Windows.
  const command = "npm install --include=dev --ignore-scripts --no-audit --no-fund";
  if (!run(command, [], { cwd: SITE, shell: true })) fail("Could not install VitePress.");
}

/** Pages keep their places in the checkout, so that the links between them hold. */
function gatherPages() {
  fs.rmSync(PAGES, { recursive: true, force: true });
  const readmes = ["station", ...starters.values()].map((folder) => `${folder}/README.md`);
  for (const page of ["CHANGELOG.md", "CONTRIBUTING.md", ...readmes, ...manualPages(ROOT)]) copyPage(page, page);
  copyPage("README.md", "index.md");
  writePage("LICENSE.md", `# Licence\n\n${read("LICENSE")}`);
  writePage("play.md", playPage());
  for (const entry of readDeclarations().entries) writePage(`api/${entry.entry.replace("/", "-")}.md`, apiPage(entry));
}

function read(path) {
  return fs.readFileSync(join(ROOT, path), "utf8");
}

function writePage(path, text) {
  fs.mkdirSync(dirname(join(PAGES, path)), { recursive: true });
  fs.writeFileSync(join(PAGES, path), text);
}

/** Brings its pictures along, and points the links to an example's folder at the gallery. */
function copyPage(from, to) {
  const text = read(from);
  for (const [, link] of text.matchAll(/!\[[^\]]*\]\(([^)]+)\)/g)) {
    const picture = join(dirname(from), link);
    fs.cpSync(join(ROOT, picture), join(PAGES, picture));
  }
  const gallery = posix.relative(posix.dirname(to), "gallery/index.html");
  const linked = text
    .replaceAll(/\]\((?:\.\.\/)*examples\/([\w-]+)\/?\)/g, `](${gallery}#$1)`)
    .replaceAll(/\]\((?:\.\.\/)+README\.md/g, "](/index.md");
  // The report repeats the API's own pages, and would double every result.
  writePage(to, from === "docs/api.md" ? `---\nsearch: false\n---\n${linked}` : linked);
}

/** Each starter, as its README's first paragraph and picture describe it. */
function playPage() {
  const sections = [...starters].map(([name, folder]) => {
    const readme = read(`${folder}/README.md`);
    const [, summary] = readme.split(/\r?\n\r?\n/);
    const own = readme.match(/!\[[^\]]*\]\([^)]+\)/)?.[0].replace("](", `](./${folder}/`);
    // The garden keeps no picture of itself, but the tutorial has one.
    const picture = own ?? `![The ${name} starter](./docs/images/${name}.jpg)`;
    const links = `**[Play ${name}](games/${name}/index.html)**, or [read how it is made](${folder}/README.md).`;
    const command = `\`\`\`sh\nnpx guff new ../my-game --template ${name}\n\`\`\``;
    return [`## ${name}`, summary, picture, links, command].join("\n\n");
  });
  const introduction = "These are the games that `guff new` writes. This site has no game server, so they play alone.";
  return ["# Play the starters", introduction, ...sections].join("\n\n");
}

/** Every export of an entry point, with its whole comment and those of its members. */
function apiPage({ entry, exports }) {
  const sections = exports.map(({ name, doc, commented }) => {
    if (!commented) return `## ${name}\n\nThis is three.js's own.`;
    return `## ${name}\n\n${doc}\n\n\`\`\`\`ts\n${commented}\n\`\`\`\``;
  });
  return [`# ${entry}`, `All that \`${entry}\` exports, from the comments in its source.`, ...sections].join("\n\n");
}

function buildApps() {
  node(["scripts/build.js"], "Guff did not build.");
  const vite = join(ROOT, "node_modules/vite/bin/vite.js");
  node(
    [vite, "build", "examples", "--outDir", join(OUT, "gallery"), "--logLevel", "warn"],
    "The gallery did not build.",
  );
  for (const [name, folder] of starters) {
    // A copy keeps the starter clean. Inside the checkout, "guff" is this package. Its compiled maps stay for next time.
    const project = join(ROOT, "out/site-games", name);
    const stale = fs.existsSync(project) ? fs.readdirSync(project).filter((entry) => entry !== "node_modules") : [];
    for (const entry of stale) fs.rmSync(join(project, entry), { recursive: true });
    fs.cpSync(join(ROOT, folder), project, { recursive: true });
    node(["dist/cli/main.js", "build", "--project", project], `The starter ${name} did not build.`);
    fs.cpSync(join(project, "dist"), join(OUT, "games", name), { recursive: true });
  }
}
