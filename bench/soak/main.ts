import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type CDPSession, chromium } from "playwright";
import { createServer } from "vite";
import { chromiumOptions } from "../../src/node/chromium.js";
import { guff } from "../../src/entry/vite.js";

const ROUNDS = 25;
/** Every level and screen has been seen by then, and its code loaded. */
const WARM_ROUNDS = 5;
/** The engine goes on compiling hot code, which lives on the heap. */
const ALLOWED_HEAP_GROWTH = 0.05;
const PAGE_MODULE = `/@fs/${fileURLToPath(new URL("page.ts", import.meta.url))}`;

async function countInstances(session: CDPSession, className: string): Promise<number> {
  const objectGroup = "census";
  const { result } = await session.send("Runtime.evaluate", { expression: `${className}.prototype`, objectGroup });
  const { objects } = await session.send("Runtime.queryObjects", { prototypeObjectId: result.objectId!, objectGroup });
  const counted = await session.send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    // The prototypes of its subclasses are found too.
    functionDeclaration: `function () { return this.filter((found) => !Object.hasOwn(found, "constructor")).length }`,
  });
  await session.send("Runtime.releaseObjectGroup", { objectGroup });
  return counted.result.value;
}

async function measure(session: CDPSession) {
  // Audio nodes and media elements go only after the audio thread has let them go.
  for (let pass = 0; pass < 3; pass++) {
    await new Promise((resolve) => setTimeout(resolve, 300));
    await session.send("HeapProfiler.collectGarbage");
  }
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  const { jsEventListeners, nodes } = await session.send("Memory.getDOMCounters");
  return {
    heapKb: Math.round(usedSize / 1000),
    buffersKb: Math.round(backingStorageSize / 1000),
    audioNodes: await countInstances(session, "AudioNode"),
    listeners: jsEventListeners,
    domNodes: nodes,
  };
}

const server = await createServer({
  configFile: false,
  root: fileURLToPath(new URL("../../station", import.meta.url)),
  cacheDir: fileURLToPath(new URL("../../node_modules/.vite-soak", import.meta.url)),
  logLevel: "error",
  plugins: [guff({ draft: true })],
  resolve: { tsconfigPaths: true },
  optimizeDeps: { noDiscovery: true, include: ["wasmoon", "fontkit", "libtess"] },
  server: { host: "127.0.0.1", hmr: false, watch: null },
});
await server.listen();
const { values } = parseArgs({ options: { swiftshader: { type: "boolean" } } });
const browser = await chromium.launch(chromiumOptions(values.swiftshader ? "swiftshader" : "mesa"));
try {
  const page = await browser.newPage({ viewport: { width: 160, height: 120 } });
  const problems: string[] = [];
  page.on("pageerror", (error) => {
    // At once, since a round that fails of it ends the run.
    console.error(error.stack);
    problems.push(error.message);
  });
  const url = server.resolvedUrls!.local[0];
  // The game's own page would start a second game.
  await page.route(url, (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html>" }));
  await page.goto(url);
  await page.unroute(url);
  // Sound starts at the first gesture.
  await page.mouse.click(1, 1);
  const session = await page.context().newCDPSession(page);

  const rows = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const call = `import(${JSON.stringify(PAGE_MODULE)}).then((page) => page.round(${round - 1}))`;
    const done = await page.evaluate<{ changes: number; ticks: number; switchings: number; glObjects: number }>(call);
    console.log(`Round ${round} of ${ROUNDS}`);
    if (round % WARM_ROUNDS === 0) rows.push({ ...done, ...(await measure(session)) });
  }
  console.table(rows);

  const [first, last] = [rows[0], rows[rows.length - 1]];
  if (last.switchings === 0) problems.push("No lamp was switched.");
  for (const name of ["glObjects", "audioNodes", "listeners", "domNodes"] as const) {
    if (last[name] > first[name]) problems.push(`${name} grew from ${first[name]} to ${last[name]}.`);
  }
  for (const name of ["heapKb", "buffersKb"] as const) {
    const hasGrown = last[name] > first[name] * (1 + ALLOWED_HEAP_GROWTH);
    if (hasGrown) problems.push(`${name} grew from ${first[name]} to ${last[name]}.`);
  }
  console.log(problems.length > 0 ? problems.join("\n") : "All are flat.");
  process.exitCode = problems.length > 0 ? 1 : 0;
} finally {
  await browser.close();
  await server.close();
}
