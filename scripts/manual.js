// Checks the manual against the code: its links, its index of error codes and its samples. `--write` makes the index.
import * as fs from "node:fs";
import { dirname, join, posix } from "node:path";
import { fail, ROOT, run } from "./project.js";

const INDEX = "docs/errors.md";
const INDEX_HEAD = "| Code | Explained in |\n| --- | --- |\n";
const FENCED = /^```(\w*)\n([^]*?)^```$/gm;
const ERROR_TABLE = /^\| (?:Code|Error|Warning) \|.*\n(?:\|.*\n)+/gm;

const read = (path) => fs.readFileSync(join(ROOT, path), "utf8");
const prose = (page) => read(page).replace(FENCED, "");
const docs = fs.readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", "CONTRIBUTING.md", "station/README.md", ...docs.sort().map((name) => `docs/${name}`)];

if (process.argv.includes("--write")) fs.writeFileSync(join(ROOT, INDEX), errorIndex());
const problems = [...pages.flatMap(brokenLinks), ...unlistedPages()];
if (read(INDEX) !== errorIndex()) problems.push(`${INDEX} is out of date. Run: npm run manual -- --write`);
if (!samplesCompile()) problems.push("A sample does not compile. Its file is named for its page, and keeps its lines.");
if (problems.length > 0) fail(problems.join("\n"));

/** As GitHub makes them. */
function anchorOf(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

function headingsIn(text) {
  return Array.from(text.matchAll(/^#+ (.*)/gm), ([, heading]) => heading);
}

function brokenLinks(page) {
  const links = Array.from(prose(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? posix.join(posix.dirname(page), path) : page;
    if (!fs.existsSync(join(ROOT, target))) return true;
    return anchor !== undefined && !headingsIn(prose(target)).map(anchorOf).includes(anchor);
  });
  return broken.map((link) => `${page} links to ${link}, which is not there.`);
}

function unlistedPages() {
  const unlisted = docs.filter((name) => !read("README.md").includes(`(docs/${name})`));
  return unlisted.map((name) => `README.md does not list docs/${name}.`);
}

/** The index page, with its table made afresh from the first column of every other page's error tables. */
function errorIndex() {
  const linksByCode = new Map();
  for (const page of pages.filter((path) => path.startsWith("docs/") && path !== INDEX)) {
    const text = prose(page);
    for (const table of text.matchAll(ERROR_TABLE)) {
      const headings = headingsIn(text.slice(0, table.index));
      const link = `[${headings[0]}](${posix.basename(page)}#${anchorOf(headings.at(-1))})`;
      const firstColumn = table[0].match(/^\|[^|]*/gm).join();
      for (const [, code] of firstColumn.matchAll(/`([a-z0-9-]+)`/g)) {
        linksByCode.set(code, new Set(linksByCode.get(code)).add(link));
      }
    }
  }
  const codes = [...linksByCode.keys()].sort((a, b) => (a < b ? -1 : 1));
  const rows = codes.map((code) => `| \`${code}\` | ${[...linksByCode.get(code)].join(", ")} |\n`);
  const [introduction] = read(INDEX).split(INDEX_HEAD);
  return introduction + INDEX_HEAD + rows.join("");
}

/** Each page's samples go into a copy of the project that `guff new` makes, so they may import its files. */
function samplesCompile() {
  const work = join(ROOT, "out/samples");
  fs.rmSync(work, { recursive: true, force: true });
  for (const page of pages) {
    const samples = samplesOf(page);
    if (samples.length === 0) continue;
    fs.cpSync(join(ROOT, "template/src"), join(work, page, "src"), { recursive: true });
    for (const { path, source } of samples) {
      fs.mkdirSync(dirname(join(work, page, path)), { recursive: true });
      fs.writeFileSync(join(work, page, path), source);
    }
  }
  const compilerOptions = { module: "preserve", moduleDetection: "force" };
  const include = [".", "../../src/**/*.d.ts"];
  const config = { extends: "../../tsconfig.json", compilerOptions, include };
  fs.writeFileSync(join(work, "tsconfig.json"), JSON.stringify(config));
  return run(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), "-p", work]);
}

/** A sample whose paragraph ends in "`src/name.ts`:" is that file. */
function samplesOf(page) {
  // The report of the API lists declarations, which come from the compiler.
  if (page === "docs/api.md") return [];
  const text = read(page);
  const blocks = [...text.matchAll(FENCED)].filter(([, language, code]) => {
    // The tutorial's indented lines are edits to a file. test/e2e/starter.test.ts makes them and compiles that.
    const isEdit = page === "docs/tutorial.md" && code.startsWith(" ");
    return /^(ts|js|typescript|javascript)$/.test(language) && !isEdit;
  });
  return blocks.map((block, index) => {
    const before = text.slice(0, block.index);
    const path = before.match(/`([\w/-]+\.ts)`:\s*$/)?.[1] ?? `src/sample-${index + 1}.ts`;
    return { path, source: "\n".repeat(before.split("\n").length) + block[2] };
  });
}
