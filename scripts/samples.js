// Compiles the samples of a manual against today's source.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, run } from "./project.js";

export const FENCED = /^```(\w*)\n([^]*?)^```$/gm;

/** Each page's samples go into a copy of the project that `guff new` makes, so they may import its files. `work` is in out/. */
export function samplesCompile(root, pages, work) {
  fs.rmSync(work, { recursive: true, force: true });
  for (const page of pages) {
    const samples = samplesOf(root, page);
    if (samples.length === 0) continue;
    fs.cpSync(join(root, starterOf(root, page), "src"), join(work, page, "src"), { recursive: true });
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

/** A guide that links to a starter's README builds on that starter. Every other page builds on the default one. */
function starterOf(root, page) {
  if (!page.startsWith("docs/guides/")) return "template";
  return fs.readFileSync(join(root, page), "utf8").match(/(starters\/\w+)\/README\.md/)?.[1] ?? "template";
}

/** A sample whose paragraph ends in "`src/name.ts`:" is that file. */
function samplesOf(root, page) {
  // The report of the API lists declarations, which come from the compiler.
  if (page === "docs/api.md") return [];
  const text = fs.readFileSync(join(root, page), "utf8");
  const blocks = [...text.matchAll(FENCED)].filter(([, language, code]) => {
    // The tutorial's indented lines are edits to a file. test/e2e/starter.test.ts makes them and compiles that.
    const isEdit = page === "docs/tutorial.md" && code.startsWith(" ");
    return /^(ts|js|typescript|javascript)$/.test(language) && !isEdit;
  });
  return blocks.map((block, index) => {
    const before = text.slice(0, block.index);
    const named = before.match(/`([\w/.-]+\.ts)`:\s*$/)?.[1] ?? `src/sample-${index + 1}.ts`;
    // A package's file, such as guff-wind/src/index.ts, goes where the page's other samples find the package by name.
    const path = named.replace(/^(guff-\w+)\/src\//, "node_modules/$1/");
    return { path, source: "\n".repeat(before.split("\n").length) + block[2] };
  });
}
