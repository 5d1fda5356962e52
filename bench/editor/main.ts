// Opens and pans a graph of 1,000 nodes in `guff edit`, beside plain xyflow, and weighs the closed panel.
// Usage: npm run bench:editor -- [--check] [--rounds N]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { json, save } from "guff/persistence";
import { chromium } from "playwright";
import { build, preview } from "vite";
import { findChromium } from "../../src/node/chromium.js";
import { startEditor } from "../../src/editor/server/start-editor.js";
import { launchBrowser } from "../../src/node/launch-browser.js";
import { buildGraph } from "./graph.js";
import { ABOUT, ACROSS, cpuMeter, drag, gameCost, open, quantile, withPage, zoomRightOut } from "./measure.js";

const OPEN_TARGET = 2000;
/** Nineteen frames in twenty come within two refreshes at 60 Hz. */
const FRAME_TARGET = 34;
/** With every node in view, panning takes at most this share of the peer's main-thread time. */
const FAR_SHARE_TARGET = 0.5;

const { values } = parseArgs({ options: { check: { type: "boolean" }, rounds: { type: "string", default: "3" } } });
const rounds = Number(values.rounds);
if (!(rounds >= 1)) throw new Error("--rounds must be 1 or more.");

const here = fileURLToPath(new URL(".", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "guff-bench-editor-"));
writeFileSync(join(folder, "graph.json"), await save(buildGraph(), json));
const site = { configFile: false, root: here, logLevel: "error" } as const;
const outDir = join(folder, "site");
await build({
  ...site,
  resolve: { tsconfigPaths: true },
  build: { outDir, target: "es2022", rolldownOptions: { input: [`${here}plain.html`, `${here}game.html`] } },
});
const pages = await preview({ ...site, build: { outDir }, preview: { host: "127.0.0.1", port: 0 } });
const editor = await startEditor({ root: folder, file: "graph.json", definitions: [`${here}graph.ts`] });
// The canvas needs no GPU, and an emulated one composites more slowly than none.
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
const gameBrowser = await launchBrowser();

try {
  const [base] = pages.resolvedUrls!.local;
  const guff = await measureCanvas(editor.url);
  const peer = await measureCanvas(`${base}plain.html`);
  console.log("1,000 nodes, in milliseconds:");
  console.table({ "guff edit": guff, "plain xyflow": peer });
  const farShare = guff["far pan, CPU"] / peer["far pan, CPU"];
  console.log(`With every node in view, panning takes ${farShare.toFixed(2)} of the peer's CPU time.`);

  const bare = [];
  const closed = [];
  for (let round = 0; round < rounds; round++) {
    bare.push(await withPage(gameBrowser, (page) => gameCost(page, `${base}game.html`)));
    closed.push(await withPage(gameBrowser, (page) => gameCost(page, `${base}game.html?panel`)));
  }
  const [without, withPanel] = [summarize(bare), summarize(closed)];
  console.log("A game's main thread, in milliseconds of CPU a second:");
  console.table({ "no panel": without, "panel closed": withPanel });

  const misses = [
    guff.open > OPEN_TARGET && `Opening took over ${OPEN_TARGET} ms.`,
    Math.max(guff["pan, 95%"], guff["far pan, 95%"]) > FRAME_TARGET && `Frames took over ${FRAME_TARGET} ms.`,
    farShare > FAR_SHARE_TARGET && `Panning from afar took over ${FAR_SHARE_TARGET} of the peer's CPU time.`,
    withPanel.files > without.files && "The closed panel fetched something.",
    rounds > 1 && withPanel.least > without.most * 1.05 && "The closed panel slowed the game in every round.",
  ].filter(Boolean);
  for (const miss of misses) console.log(`Missed: ${miss}`);
  if (values.check && misses.length > 0) process.exitCode = 1;
} finally {
  await Promise.all([browser.close(), gameBrowser.close()]);
  await Promise.all([editor.close(), pages.close()]);
  rmSync(folder, { recursive: true });
}

async function measureCanvas(url: string) {
  const opening = { clock: [] as number[], cpu: [] as number[] };
  const near = structuredClone(opening);
  const far = structuredClone(opening);
  for (let round = 0; round < rounds; round++) {
    await withPage(browser, async (page) => {
      const cpu = await cpuMeter(page);
      opening.clock.push(await open(page, url));
      opening.cpu.push(await cpu());
      await page.waitForTimeout(1000);
      for (const samples of [near, far]) {
        if (samples === far) await zoomRightOut(page);
        const before = await cpu();
        const frames = await drag(page, samples === far ? ABOUT : ACROSS);
        samples.clock.push(...frames);
        samples.cpu.push(((await cpu()) - before) / frames.length);
      }
    });
  }
  const at = (times: number[], share: number) => Number(quantile(times, share).toFixed(1));
  return {
    open: at(opening.clock, 0.5),
    "open, CPU": at(opening.cpu, 0.5),
    "pan, median": at(near.clock, 0.5),
    "pan, 95%": at(near.clock, 0.95),
    "pan, CPU": at(near.cpu, 0.5),
    "far pan, median": at(far.clock, 0.5),
    "far pan, 95%": at(far.clock, 0.95),
    "far pan, CPU": at(far.cpu, 0.5),
  };
}

function summarize(costs: { milliseconds: number; files: number }[]) {
  const times = costs.map(({ milliseconds }) => Number(milliseconds.toFixed(1)));
  return { least: quantile(times, 0), median: quantile(times, 0.5), most: quantile(times, 1), files: costs[0].files };
}
