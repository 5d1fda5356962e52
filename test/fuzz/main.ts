import { type ChildProcess, fork } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { inputFor } from "./target.js";
import { TARGETS } from "./targets.js";

// npm run fuzz -- [TARGET...] [--seconds EACH] [--seed FIRST]

const HANG_SECONDS = 20;
const HEAP_MEGABYTES = 256;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "30" }, seed: { type: "string", default: String(Date.now()) } },
});

function answerOf(child: ChildProcess): Promise<string> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => child.kill("SIGKILL"), HANG_SECONDS * 1000);
    const finish = (answer: string) => {
      clearTimeout(timer);
      child.off("message", finish).off("exit", onExit);
      resolve(answer);
    };
    const onExit = (code, signal) => finish(child.killed ? "It hangs." : `It ends the process: ${signal ?? code}.`);
    child.on("message", finish).on("exit", onExit);
  });
}

async function startChild(name: string): Promise<ChildProcess> {
  const execArgv = [...process.execArgv, `--max-old-space-size=${HEAP_MEGABYTES}`];
  const child = fork(new URL("child.ts", import.meta.url), [name], { execArgv });
  const answer = await answerOf(child);
  if (answer !== "ready") throw new Error(`The target "${name}" does not start. ${answer}`);
  return child;
}

async function report(name: string, seed: number, fault: string) {
  const path = `out/fuzz/${name}-${seed}`;
  mkdirSync("out/fuzz", { recursive: true });
  writeFileSync(path, inputFor(await TARGETS[name](), seed).bytes);
  console.log(`${path}; again with: npm run fuzz -- ${name} --seed ${seed} --seconds 0\n${fault}\n`);
  process.exitCode = 1;
}

async function fuzz(name: string) {
  const counts = { read: 0, refused: 0, faults: 0 };
  const kinds = new Set<string>();
  let child = await startChild(name);
  let seed = Number(values.seed);
  const end = performance.now() + Number(values.seconds) * 1000;
  do {
    if (child.exitCode !== null || child.signalCode !== null) child = await startChild(name);
    child.send(seed);
    const answer = await answerOf(child);
    const isFault = answer !== "read" && answer !== "refused";
    counts[isFault ? "faults" : answer]++;
    // Faults that are thrown in one place are one kind.
    const kind =
      answer
        .match(/^ +at .*/gm)
        ?.slice(-4)
        .join() ?? answer;
    if (isFault && !kinds.has(kind)) await report(name, seed, answer);
    kinds.add(kind);
    seed++;
  } while (performance.now() < end);
  child.kill();
  console.log(`${name}: ${counts.read} read, ${counts.refused} refused, ${counts.faults} faults`);
}

const names = positionals.length > 0 ? positionals : Object.keys(TARGETS);
const unknown = names.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown) throw new Error(`There is no target "${unknown}". There are: ${Object.keys(TARGETS).join(", ")}.`);
for (const name of names) await fuzz(name);
