// The Guff paper's experiment: the tour example, with streamed music, on an OpenArena map at 800x600.
// Usage: npm run bench:tour -- [--seconds N] [--swiftshader] [MAP]
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Browser } from "playwright";
import { createServer } from "vite";
import { launchBrowser } from "../../src/node/launch-browser.js";
import { openArenaFolder } from "../../test/support/real-data.js";
import type { TourResult } from "./page.js";

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string" }, swiftshader: { type: "boolean" } },
  allowPositionals: true,
});
const [map = "oa_koth1"] = positionals;
const seconds = values.seconds === undefined ? undefined : Number(values.seconds);
if (seconds !== undefined && !(seconds >= 1)) throw new Error("--seconds must be 1 or more.");

const folder = openArenaFolder();
const archives = readdirSync(folder)
  .filter((name) => name.endsWith(".pk3"))
  .sort();
const server = await createServer({
  configFile: false,
  root: fileURLToPath(new URL(".", import.meta.url)),
  publicDir: folder,
  logLevel: "error",
  resolve: { tsconfigPaths: true },
  oxc: { target: "es2022" },
  optimizeDeps: { noDiscovery: true },
  server: { host: "127.0.0.1", hmr: false, watch: null },
});

let browser: Browser | undefined;
try {
  await server.listen();
  browser = await launchBrowser(values.swiftshader ? "swiftshader" : "mesa");
  const off = await run(browser, false);
  const on = await run(browser, true);
  console.log(`${map} at ${on.size}, on a route of ${on.metres.toFixed(0)} metres\n${on.gpu}`);
  console.log("Frames a second, counted second by second:");
  console.table({ "vsync off": summarize(off), "vsync on": summarize(on) });
} finally {
  await browser?.close();
  await server.close();
}

async function run(browser: Browser, vsync: boolean): Promise<TourResult> {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.goto(server.resolvedUrls!.local[0]);
  // Sound needs a gesture.
  await page.mouse.click(400, 300);
  const result = await page
    .evaluate((options) => window.runTour(options), { archives, map, vsync, seconds })
    .catch((error: Error) => void problems.push(error.message));
  await page.close();
  if (!result || problems.length > 0) throw new Error(problems.join("\n"));
  return result;
}

function summarize({ samples, laps }: TourResult) {
  const rates = samples.map(({ frames, seconds }) => frames / seconds);
  const total = (field: "frames" | "seconds") => samples.reduce((sum, sample) => sum + sample[field], 0);
  const round = (value: number) => Number(value.toFixed(1));
  return {
    best: round(Math.max(...rates)),
    worst: round(Math.min(...rates)),
    mean: round(total("frames") / total("seconds")),
    seconds: Math.round(total("seconds")),
    "% of the route": Math.round(Math.min(laps, 1) * 100),
  };
}
