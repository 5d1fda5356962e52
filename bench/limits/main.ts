// Under a 256 MB heap: the cost of each kind of file at ten times its usual size, and the refusal past its limit.
// An argument picks the cases whose heading or name holds it. Exits 1 on a miss.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Case, FITTING, GROWING, TOO_LARGE } from "./cases.js";
import type { Cost } from "./read-one.js";

/** Ten times the size may cost this many times as much. Quadratic work would cost a hundred. */
const MOST_GROWTH = 25;
const NAMES_A_LIMIT = /limit|more than|may have/;
const NODE_FLAGS = ["--expose-gc", "--import", "tsx"];

// It always checks, but takes the flag like the other benchmarks.
const { positionals } = parseArgs({ allowPositionals: true, options: { check: { type: "boolean" } } });
const [wanted = ""] = positionals;
const pick = (heading: string, cases: readonly Case[]) =>
  cases.filter(({ name }) => `${heading} ${name}`.includes(wanted));
const [growing, fitting, tooLarge] = [pick("growth", GROWING), pick("load", FITTING), pick("refusal", TOO_LARGE)];
if (growing.length + fitting.length + tooLarge.length === 0) throw new Error(`No case is named "${wanted}".`);

const folder = mkdtempSync(join(tmpdir(), "guff-limits-"));

async function costOf(each: Case, count: number, rounds: number): Promise<Cost | undefined> {
  const path = join(folder, "file");
  writeFileSync(path, await each.make(count));
  const script = join(import.meta.dirname, "read-one.ts");
  const heap = `--max-old-space-size=${each.heapMegabytes ?? 256}`;
  const child = spawnSync(process.execPath, [heap, ...NODE_FLAGS, script, each.reader, path, String(rounds)]);
  return child.status === 0 ? (JSON.parse(child.stdout.toString()) as Cost) : undefined;
}

function report(name: string, isMet: boolean, outcome: string): void {
  if (!isMet) process.exitCode = 1;
  console.log(`${isMet ? "ok  " : "MISS"} ${name}: ${outcome}`);
}

function describe(cost: Cost | undefined): string {
  if (!cost) return "the process crashed";
  return `${cost.milliseconds.toFixed(0)} ms, ${cost.refusal ?? `${cost.megabytes.toFixed(1)} MB`}`;
}

try {
  for (const each of growing) {
    const usual = await costOf(each, each.count, 3);
    const tenfold = await costOf(each, each.count * 10, 3);
    const isMet = !!usual && !!tenfold && !tenfold.refusal && tenfold.milliseconds < usual.milliseconds * MOST_GROWTH;
    report(`growth ${each.name}`, isMet, `${each.count} in ${describe(usual)}; tenfold in ${describe(tenfold)}`);
  }
  for (const each of fitting) {
    const cost = await costOf(each, each.count, 1);
    report(`load ${each.name}`, !!cost && !cost.refusal, `${each.count} in ${describe(cost)}`);
  }
  for (const each of tooLarge) {
    const cost = await costOf(each, each.count + 1, 1);
    report(`refusal ${each.name}`, NAMES_A_LIMIT.test(cost?.refusal ?? ""), describe(cost));
  }
} finally {
  rmSync(folder, { recursive: true });
}
