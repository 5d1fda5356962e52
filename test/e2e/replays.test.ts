import { join } from "node:path";
import { hashWorld, Recorder, saveWorld } from "guff";
import { continueWorld, loadWorld, openFiles } from "guff/quake3";
import { chromium } from "playwright";
import { createServer } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { entities, playTo, yard } from "../world/saves/yard.js";
import { heap, heapEntities } from "../physics/yard.js";
import { CHECKOUT, guff, temporaryFolder } from "../support/commands.js";

const files = await openFiles([yard()]);

async function recordInNode({ ticks, saveAt = 0, definitions = entities }) {
  const recorder = new Recorder();
  let world = await loadWorld(files, "yard", { entities: definitions, seed: 3 });
  recorder.follow(world);
  if (saveAt > 0) {
    playTo(world, saveAt);
    world = await continueWorld(files, await saveWorld(world), { entities: definitions });
    recorder.follow(world);
  }
  playTo(world, ticks);
  return { bytes: recorder.bytes(), hash: hashWorld(world) };
}

const stockOnly = await recordInNode({ ticks: 30, definitions: [] });
const folder = temporaryFolder({
  "run.json": stockOnly.bytes,
  "junk.json": "[]",
  "game/assets/maps/yard.bsp": yard()["maps/yard.bsp"],
  "edited/maps/yard.bsp": yard("2")["maps/yard.bsp"],
});

describe("Chromium", () => {
  let server, browser, page;
  const inPage = (name, argument) =>
    page.evaluate(`import("/test/world/saves/page.ts").then((page) => page.${name}(${JSON.stringify(argument)}))`);

  beforeAll(async () => {
    server = await createServer({
      configFile: false,
      root: CHECKOUT,
      cacheDir: join(folder, "cache"),
      logLevel: "error",
      resolve: { tsconfigPaths: true },
      oxc: { target: "es2022" },
      optimizeDeps: { noDiscovery: true, include: ["jpeg-js"] },
      server: { host: "127.0.0.1", port: 0, hmr: false, watch: null },
    });
    await server.listen();
    browser = await chromium.launch(quickChromium());
    page = await browser.newPage({ viewport: { width: 64, height: 48 } });
    await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "<body>" }));
    await page.goto(`${server.resolvedUrls.local[0]}blank`);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  test("gives Node's hash at every tick, across a save", async () => {
    const { bytes, hash } = await recordInNode({ ticks: 600, saveAt: 300 });
    expect(await inPage("play", [...bytes])).toEqual({ ticks: 600, firstDifference: undefined, hash });
  });

  test("gives Node's hash at every tick of a heap of tumbling crates, across a save", async () => {
    const [heapFiles, options, recorder] = [await openFiles([heap]), { entities: heapEntities }, new Recorder()];
    using first = await loadWorld(heapFiles, "yard", options);
    for (let tick = 0; tick < 70; tick++) first.tick({ moveY: 1 });
    using world = await continueWorld(heapFiles, await saveWorld(first), options);
    recorder.follow(world);
    for (let tick = 0; tick < 200; tick++) world.tick({ moveY: 1 });
    const outcome = { ticks: 200, firstDifference: undefined, hash: hashWorld(world) };
    expect(await inPage("playHeap", [...recorder.bytes()])).toEqual(outcome);
  });

  test.each([13, 144])("records Node's very bytes at %i frames a second", async (framesPerSecond) => {
    const { frames, bytes } = await inPage("record", { framesPerSecond, ticks: 60 });
    expect(Math.abs(frames - framesPerSecond)).toBeLessThan(5);
    expect(new Uint8Array(bytes)).toEqual((await recordInNode({ ticks: 60 })).bytes);
  });
});

test("guff replay passes a recording of the project", async () => {
  expect(await guff(["replay", "../run.json"], { cwd: join(folder, "game") })).toEqual({
    status: 0,
    stdout: `All 30 ticks match. It ends at tick 30 of maps/yard.bsp, with the hash ${stockOnly.hash}.\n`,
    stderr: "",
  });
});

test.each([
  [["run.json", "--assets", "edited"], 1, "run.json first differs at tick 1, which is tick 1 of maps/yard.bsp."],
  [["junk.json", "--project", "game"], 1, "junk.json: This is not a replay"],
  [["gone.json"], 1, "gone.json does not exist."],
  [[], 2, "Give one FILE"],
])("guff replay %j fails", async (args, status, message) => {
  const outcome = await guff(["replay", ...args], { cwd: folder });
  expect(outcome).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
});
