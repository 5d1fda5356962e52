// Writes docs/api.md: every export and every flag. With --check, fails if that page differs from the code.
import * as fs from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readDeclarations } from "./declarations.js";
import { fail, ROOT, run } from "./project.js";

const REPORT = join(ROOT, "docs/api.md");
const COMMANDS = join(ROOT, "src/cli/commands");
const INTRODUCTION = `# API

Every export of every entry point, and every flag of the command line. \`npm run api\` writes this page from the code.
What is not here is internal. Your editor shows the comments on members.`;

const { entries, mentioned } = readDeclarations();
const bare = entries.flatMap(({ exports }) => exports).filter(({ code, doc }) => code && !doc);
if (bare.length > 0) fail(`These exports need a doc comment: ${bare.map(({ name }) => name).join(", ")}.`);

// What is left are values that a type is taken from, and the symbols that keep types apart.
const hidden = mentioned.filter(({ code }) => /^(type|interface|(abstract )?class) /.test(code));
if (hidden.length > 0) {
  const names = hidden.map(({ name, file }) => `${name} (${file})`);
  fail(`Public signatures name these types, so an entry point must export them: ${names.join(", ")}.`);
}

const sections = [INTRODUCTION, ...entries.flatMap(entrySection), ...(await commandSection()), ...mentionedSection()];
const report = `${sections.join("\n\n")}\n`;
if (process.argv.includes("--check")) check();
else fs.writeFileSync(REPORT, report);

function check() {
  if (fs.readFileSync(REPORT, "utf8").replaceAll("\r\n", "\n") === report) return;
  const stdio = ["pipe", 2, 2];
  run("git", ["--no-pager", "diff", "--no-index", "--", REPORT, "-"], { input: report, stdio });
  fail("The API differs from docs/api.md. If you meant to change it, run: npm run api");
}

function entrySection({ entry, exports }, index) {
  const earlier = entries.slice(0, index);
  const homeOf = ({ name, code, doc }) => {
    if (!code) return "three";
    // Two functions may share a name and a signature, as the `openFiles` of pages and of Node do.
    const isSame = (item) => item.name === name && item.code === code && item.doc === doc;
    return earlier.find((other) => other.exports.some(isSame))?.entry;
  };
  const repeated = [...new Set(exports.map(homeOf))].filter(Boolean).map((home) => {
    const names = exports.filter((item) => homeOf(item) === home);
    const listed = names.map(({ name, typeOnly }) => (typeOnly ? `\`type ${name}\`` : `\`${name}\``));
    return `As in \`${home}\`: ${listed.join(", ")}.`;
  });
  const own = exports.filter((item) => !homeOf(item));
  return [`## \`${entry}\``, ...repeated, codeBlock(own.map(declarationOf))];
}

function declarationOf({ doc, code, typeOnly }) {
  const [summary] = doc.replaceAll(/\s+/g, " ").split(/(?<=\.) (?=[A-Z`])/);
  const note = typeOnly && /^(abstract )?class /.test(code) ? " Exported as a type only." : "";
  return `/** ${summary}${note} */\n${code}`;
}

async function commandSection() {
  const rows = [];
  for (const file of fs.readdirSync(COMMANDS).sort((a, b) => a.localeCompare(b, "en"))) {
    const { command } = await import(pathToFileURL(join(COMMANDS, file)).href);
    const flags = Object.entries(command.options).map(flagOf).join(", ");
    rows.push(`| \`${command.usage.replaceAll("|", "\\|")}\` | ${flags} |`);
  }
  return [
    "## Flags",
    "[The command line](command-line.md) explains them. `guff` itself takes `--version`, and every command `--help`.",
    ["| Command | Flags |", "| --- | --- |", ...rows].join("\n"),
  ];
}

function flagOf([name, { value, many }]) {
  return `\`--${name}${value ? ` ${value}` : ""}${many ? "..." : ""}\``;
}

function mentionedSection() {
  return [
    "## Values that types mention",
    "These cannot be imported, and their names may change. Their shapes are part of the API.",
    codeBlock(mentioned.map(({ code }) => code)),
  ];
}

function codeBlock(declarations) {
  return `\`\`\`typescript\n${declarations.join("\n\n")}\n\`\`\``;
}
