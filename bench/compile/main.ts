import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Scope } from "../../src/core/scope.js";
import { compileMap } from "../../src/node/compile.js";
import { openFiles } from "../../src/node/open-files.js";
import { type Box, mapText } from "../../test/support/compile.js";
import { room } from "../../test/support/levels.js";
import { openArenaFolder } from "../../test/support/real-data.js";
import { roomsMap } from "./rooms.js";

// Each figure is one whole run of the built `guff compile` on two threads, from the start of Node to its exit.
// Usage: npm run bench:compile -- [--check] [--quick] [--beside FOLDER] [MAP...], where a MAP is one more of OpenArena's
// sources. With --quick, only the import of `guff/node` and the smallest draft are timed.

const REPORT_USAGE = new URL("report-usage.js", import.meta.url).href;
const DRAFT_ROUNDS = 3;
const IMPORT_ROUNDS = 7;

const { values: options, positionals: moreMaps } = parseArgs({
  options: { check: { type: "boolean" }, quick: { type: "boolean" }, beside: { type: "string" } },
  allowPositionals: true,
});
const checkouts = [fileURLToPath(new URL("../..", import.meta.url)), ...(options.beside ? [options.beside] : [])];

interface Run {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

function compile(checkout: string, map: string, flags: string[]): Run {
  const { bin } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")) as { bin: { guff: string } };
  return runNode(checkout, [resolve(checkout, bin.guff), "compile", map, "--threads", "2", ...flags]);
}

function runNode(checkout: string, args: string[]): Run {
  const start = performance.now();
  const { status, stderr, output } = spawnSync(process.execPath, ["--import", REPORT_USAGE, ...args], {
    cwd: checkout,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  // A leak skips work, so its time would flatter.
  if (stderr.includes("The level leaks")) throw new Error(stderr);
  const usage = JSON.parse(output[3]!) as NodeJS.ResourceUsage;
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { seconds, cpuSeconds, megabytes: (usage.maxRSS * 1024) / 1e6 };
}

function median(runs: Run[]): Run {
  return runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1];
}

function describe({ seconds, cpuSeconds, megabytes }: Run): string {
  return `${seconds.toFixed(2)} s, ${cpuSeconds.toFixed(2)} s of CPU, ${megabytes.toFixed(0)} MB`;
}

/** A run for each checkout. They take turns, so that all meet the same noise. */
function compare(name: string, rounds: number, run: (checkout: string) => Run): Run[] {
  const all = Array.from({ length: rounds }, () => checkouts.map(run));
  const runs = checkouts.map((_, side) => median(all.map((round) => round[side])));
  console.log(`${name}: ${runs.map(describe).join("; beside it, ")}`);
  return runs;
}

function measure(name: string, map: string, flags: string[], rounds = 1): Run[] {
  return compare(name, rounds, (checkout) => compile(checkout, map, flags));
}

using scope = new Scope();
const folder = mkdtempSync(join(tmpdir(), "guff-bench-"));
scope.defer(() => rmSync(folder, { recursive: true }));

function save(name: string, text: string): string {
  const path = join(folder, `${name}.map`);
  writeFileSync(path, text);
  return path;
}

/** The processor time of one stage alone, since lighting so vast a floor takes longer. */
async function measureSkyBox(): Promise<number> {
  const [reach, height] = [16_384, 8192];
  const walls = room([-reach, -reach, 0], [reach, reach, height]) as Box[];
  const brushes = walls.map(({ min, max }) => ({ min, max, texture: max[2] === 0 ? "floor" : "sky" }));
  const text = mapText({ brushes, entities: [{ classname: "info_player_start", origin: "0 0 32" }] });
  const stop = new AbortController();
  let [before, seconds] = [process.cpuUsage(), NaN];
  const onProgress = (fraction: number, stage: string): void => {
    if (stage !== "Visibility") return;
    if (fraction === 0) before = process.cpuUsage();
    const { user, system } = process.cpuUsage(before);
    seconds = (user + system) / 1e6;
    if (fraction === 1) stop.abort();
  };
  await compileMap({ name: "sky.map", text }, { threads: 1, signal: stop.signal, onProgress }).catch((error) => {
    if (!stop.signal.aborted) throw error;
  });
  console.log(`Visibility of a floor under a 1 km sky: ${seconds.toFixed(2)} s of CPU`);
  return seconds;
}

type Target = [name: string, value: number, limit: number];

async function measureLargeMaps(small: Run): Promise<Target[]> {
  const files = scope.own(await openFiles([openArenaFolder()]));
  const assets = ["--assets", openArenaFolder()];
  const saveSource = async (name: string) => save(name, await files.text(`sources/maps/${name}.map`));
  const [large] = measure("Draft of 5,000 brushes", save("large", roomsMap(5000)), ["--draft"], DRAFT_ROUNDS);
  const [real] = measure("Draft of oacmpctf2", await saveSource("oacmpctf2"), ["--draft", ...assets], DRAFT_ROUNDS);
  const fullBuilds = new Map<string, Run[]>();
  for (const name of ["oacmpdm5", ...moreMaps]) {
    fullBuilds.set(name, measure(`Full build of ${name}`, await saveSource(name), assets));
  }
  const [full] = fullBuilds.get("oacmpdm5")!;

  const targets: Target[] = [
    ["Draft of oacmpctf2, seconds", real.seconds, 5],
    ["Ten times the brushes, times the time", large.seconds / small.seconds, 20],
    ["Visibility of a floor under a 1 km sky, seconds", await measureSkyBox(), 10],
    ["Full build of oacmpdm5, seconds", full.seconds, 120],
    ["Full build of oacmpdm5, MB", full.megabytes, 1000],
  ];
  for (const [name, [own, other]] of fullBuilds) {
    if (other)
      targets.push([`Full build of ${name}, share of the other's CPU`, own.cpuSeconds / other.cpuSeconds, 0.4]);
  }
  return targets;
}

const importing = ["--input-type=module", "--eval", 'import "guff/node"'];
const [ownImport, otherImport] = compare("Import of guff/node", IMPORT_ROUNDS, (checkout) =>
  runNode(checkout, importing),
);
const [small] = measure("Draft of 500 brushes", save("small", roomsMap(500)), ["--draft"], DRAFT_ROUNDS);
const targets: Target[] = [["Draft of 500 brushes, seconds", small.seconds, 1]];
if (otherImport) {
  targets.push(["Import of guff/node, share of the other's CPU", ownImport.cpuSeconds / otherImport.cpuSeconds, 1.05]);
}
if (!options.quick) targets.push(...(await measureLargeMaps(small)));
console.log();
for (const [name, value, limit] of targets) {
  console.log(`${value < limit ? "met   " : "MISSED"} ${name}: ${value.toFixed(2)}, target under ${limit}`);
  if (value >= limit && options.check) process.exitCode = 1;
}
