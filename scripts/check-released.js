// Programs written for a release keep working. This takes the release's manual, starter, examples and game from git,
// and compiles and runs them, unchanged, against today's source.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { fail, ROOT, run } from "./project.js";
import { samplesCompile } from "./samples.js";

const RELEASE = "8789c3a";
const PATHS = ["README.md", "docs", "template", "station", "examples", "test/station"];
const WORK = join(ROOT, "out/released");

fs.rmSync(WORK, { recursive: true, force: true });
fs.mkdirSync(WORK, { recursive: true });
const archive = execFileSync("git", ["archive", RELEASE, ...PATHS], { cwd: ROOT, maxBuffer: 2 ** 28 });
execFileSync("tar", ["-x", "-C", WORK], { input: archive });

const docs = fs.readdirSync(join(WORK, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", "station/README.md", ...docs.map((name) => `docs/${name}`)];
if (!samplesCompile(WORK, pages, join(ROOT, "out/released-samples")))
  fail(`A sample of ${RELEASE} no longer compiles.`);

// Each would otherwise look for Guff in a node_modules of its own.
for (const project of ["template", "station"]) {
  for (const file of ["tsconfig.json", "vite.config.ts"]) fs.rmSync(join(WORK, project, file), { force: true });
}
const programs = ["template/src", "station/src", "examples/*/main.ts", "../../src/**/*.d.ts"];
const settings = { extends: "../../tsconfig.json", include: [...programs, "template/test", "test"] };
fs.writeFileSync(join(WORK, "tsconfig.json"), JSON.stringify(settings));
fs.writeFileSync(join(WORK, "programs.json"), JSON.stringify({ ...settings, include: programs }));
if (!tool("typescript/bin/tsc", ["-p", "programs.json"], WORK)) fail(`A program of ${RELEASE} no longer compiles.`);

const config = { resolve: { tsconfigPaths: true }, oxc: { target: "es2022" }, test: { testTimeout: 120_000 } };
fs.writeFileSync(join(WORK, "vitest.config.js"), `export default ${JSON.stringify(config)};`);
for (const folder of ["template", "test/station"]) {
  const args = ["run", "--config", join(WORK, "vitest.config.js"), "--root", WORK, folder];
  if (!tool("vitest/vitest.mjs", args, join(WORK, folder))) fail(`A test of ${RELEASE}'s ${folder} no longer passes.`);
}

function tool(path, args, cwd) {
  return run(process.execPath, [join(ROOT, "node_modules", path), ...args], { cwd });
}
