import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Scope } from "../../src/core/scope.js";
import { compileMap } from "../../src/node/compile.js";
import { openFiles } from "../../src/node/open-files.js";
import { openArenaFolder } from "../../test/support/real-data.js";
import { roomsMap } from "./rooms.js";

// Each figure is one whole run of the built `guff compile` on two threads, from the start of Node to its exit.

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const REPORT_USAGE = new URL("report-usage.js", import.meta.url).href;
const DRAFT_ROUNDS = 3;

interface Run {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

function compile(map: string, flags: string[]): Run {
  const start = performance.now();
  const command = ["--import", REPORT_USAGE, CLI, "compile", map, "--threads", "2", ...flags];
  const { status, stderr, output } = spawnSync(process.execPath, command, {
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${map} did not compile: ${stderr}`);
  // A leak skips work, so its time would flatter.
  if (stderr.includes("The level leaks")) throw new Error(stderr);
  const usage = JSON.parse(output[3]!) as NodeJS.ResourceUsage;
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { seconds, cpuSeconds, megabytes: (usage.maxRSS * 1024) / 1e6 };
}

function median(runs: Run[]): Run {
  return runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1];
}

function printRun(name: string, { seconds, cpuSeconds, megabytes }: Run): void {
  console.log(`| ${name} | ${seconds.toFixed(2)} s | ${cpuSeconds.toFixed(2)} s | ${megabytes.toFixed(0)} MB |`);
}

using scope = new Scope();
const files = scope.own(await openFiles([openArenaFolder()]));
const folder = mkdtempSync(join(tmpdir(), "guff-bench-"));
scope.defer(() => rmSync(folder, { recursive: true }));

function save(name: string, text: string): string {
  const path = join(folder, `${name}.map`);
  writeFileSync(path, text);
  return path;
}

const assets = ["--assets", openArenaFolder()];
const drafts = [
  { name: "500 brushes", map: save("small", roomsMap(500)), flags: [] },
  { name: "5,000 brushes", map: save("large", roomsMap(5000)), flags: [] },
  { name: "oacmpctf2", map: save("oacmpctf2", await files.text("sources/maps/oacmpctf2.map")), flags: assets },
];

console.log("| Build | Wall time | CPU time | Peak memory |\n|---|---|---|---|");
// Taken in turn, so that all meet the same noise.
const rounds = Array.from({ length: DRAFT_ROUNDS }, () =>
  drafts.map(({ map, flags }) => compile(map, ["--draft", ...flags])),
);
const medians = drafts.map((_, index) => median(rounds.map((round) => round[index])));
for (const [index, { name }] of drafts.entries()) printRun(`Draft of ${name}`, medians[index]);
const full = compile(save("oacmpdm5", await files.text("sources/maps/oacmpdm5.map")), assets);
printRun("Full build of oacmpdm5", full);

// What a mapper waits for after a save: `guff play` keeps its compiler running.
const rebuilds: string[] = [];
for (let save = 0; save < DRAFT_ROUNDS; save++) {
  const start = performance.now();
  await compileMap(drafts[0].map, { draft: true });
  rebuilds.push(((performance.now() - start) / 1000).toFixed(2));
}
console.log(`\nDrafts of 500 brushes, one after another in one process: ${rebuilds.join(", ")} s`);

const [small, large, real] = medians;
const targets: [name: string, value: number, limit: number][] = [
  ["Draft of 500 brushes, seconds", small.seconds, 1],
  ["Draft of oacmpctf2, seconds", real.seconds, 5],
  ["Ten times the brushes, times the time", large.seconds / small.seconds, 20],
  ["Full build of oacmpdm5, seconds", full.seconds, 120],
  ["Full build of oacmpdm5, MB", full.megabytes, 1000],
];
console.log();
for (const [name, value, limit] of targets) {
  console.log(`${value < limit ? "met   " : "MISSED"} ${name}: ${value.toFixed(2)}, target under ${limit}`);
  if (value >= limit && process.argv.includes("--check")) process.exitCode = 1;
}
