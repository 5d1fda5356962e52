// Checks the manual against the code: its links, its index of error codes and its samples. `--write` makes the index.
import * as fs from "node:fs";
import { join, posix } from "node:path";
import { anchorOf, manualPages, starterFolders } from "./markdown.js";
import { fail, ROOT } from "./project.js";
import { FENCED, samplesCompile } from "./samples.js";

const CONTENTS = "docs/index.md";
const INDEX = "docs/errors.md";
const INDEX_HEAD = "| Code | Explained in |\n| --- | --- |\n";
const ERROR_TABLE = /^\| (?:Code|Error|Warning) \|.*\n(?:\|.*\n)+/gm;

const read = (path) => fs.readFileSync(join(ROOT, path), "utf8");
const prose = (page) => read(page).replace(FENCED, "");
const docs = manualPages(ROOT);
const readmes = ["station", ...starterFolders(ROOT).values()].map((folder) => `${folder}/README.md`);
const pages = ["README.md", "CONTRIBUTING.md", ...readmes, ...docs];

if (process.argv.includes("--write")) fs.writeFileSync(join(ROOT, INDEX), errorIndex());
const problems = [...pages.flatMap(brokenLinks), ...unlistedPages()];
if (read(INDEX) !== errorIndex()) problems.push(`${INDEX} is out of date. Run: npm run manual -- --write`);
if (!samplesCompile(ROOT, pages, join(ROOT, "out/samples")))
  problems.push("A sample does not compile. Its file is named for its page, and keeps its lines.");
if (problems.length > 0) fail(problems.join("\n"));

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
  const isListed = (page) => read(CONTENTS).includes(`(${posix.relative("docs", page)})`);
  return docs
    .filter((page) => page !== CONTENTS && !isListed(page))
    .map((page) => `${CONTENTS} does not list ${page}.`);
}

/** The index page, with its table made afresh from the first column of every other page's error tables. */
function errorIndex() {
  const linksByCode = new Map();
  for (const page of pages.filter((path) => path.startsWith("docs/") && path !== INDEX)) {
    const text = prose(page);
    for (const table of text.matchAll(ERROR_TABLE)) {
      const headings = headingsIn(text.slice(0, table.index));
      const link = `[${headings[0]}](${posix.relative("docs", page)}#${anchorOf(headings.at(-1))})`;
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
