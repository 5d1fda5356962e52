import { getEventListeners } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileMap, openFiles } from "guff/node";
import { loadLevel, toWorld } from "guff/quake3";
import { expect, test } from "vitest";
import { noInputs } from "../../src/node/compile-inputs.js";
import { compileAndRecord } from "../../src/node/compile.js";
import { DraftMemory } from "../../src/quake3/compiler/draft-memory.js";
import { CHECKOUT, guff, temporaryFolder } from "../support/commands.js";
import { mapText } from "../support/compile.js";
import { room } from "../support/levels.js";
import { randomSaves } from "../support/map-edits.js";

const walls = room([-256, -256, 0], [256, 256, 192]).map(({ min, max }) => ({ min, max }));
const pillar = { min: [-32, -32, 0], max: [32, 32, 192], texture: "game/glass" };
const entities = [
  { classname: "info_player_start", origin: "-128 0 24", targetname: "start" },
  { classname: "light", origin: "-128 128 128", light: "300", _color: "1 0.5 0.2" },
];
const sealed = mapText({ brushes: [...walls, pillar], entities });
const cwd = temporaryFolder({
  "maps/hall.map": sealed,
  "scripts/game.shader": "textures/game/glass\n{\nsurfaceparm slick\n}\n",
  "extra/scripts/game.shader": "textures/game/glass\n{\nsurfaceparm nonsolid\n}\n",
});
const compile = (...args) => guff(["compile", ...args], { cwd });

async function pillarHit(path) {
  using files = await openFiles([join(cwd, path)]);
  const level = await loadLevel(files, files.list("maps")[0]);
  return level.traceRay(toWorld(-128, 0, 64), toWorld(128, 0, 64));
}

test("the map's own scripts apply, and --assets override them", async () => {
  expect(await compile("maps/hall.map", "--draft")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/hall\.bsp/),
  });
  expect(await pillarHit("maps/hall.bsp")).toMatchObject({ fraction: expect.closeTo(0.375, 2), surfaceFlags: 2 });
  await compile("maps/hall.map", "--draft", "--assets", ".", "--assets", "extra", "--out", "open.bsp");
  expect((await pillarHit("open.bsp")).fraction).toBe(1);
});

test("any number of threads gives the same bytes, with progress from start to end", async () => {
  const progress = [];
  const map = { name: "hall.map", text: sealed };
  const alone = await compileMap(map, { threads: 1 });
  const shared = await compileMap(map, { threads: 3, onProgress: (fraction) => progress.push(fraction) });
  expect(Buffer.compare(alone.bytes, shared.bytes)).toBe(0);
  expect([progress[0], progress.at(-1)]).toEqual([0, 1]);
});

test("a large draft gives the same bytes on threads, and with what threads have left in its memory", async () => {
  const memory = new DraftMemory();
  for (const { text, files, edit } of randomSaves(2, 3)) {
    // Only a long map is drafted on threads.
    const map = { name: "hall.map", text: `${text}//${" ".repeat(400_000)}` };
    const alone = await compileMap(map, { assets: [files], draft: true, threads: 1 });
    const shared = await compileAndRecord(map, { assets: [files], draft: true, threads: 2, memory }, noInputs());
    expect(Buffer.compare(alone.bytes, shared.bytes), edit).toBe(0);
  }
});

test("a compilation can be stopped", async () => {
  const stopper = new AbortController();
  const options = { threads: 2, signal: stopper.signal, onProgress: () => stopper.abort(new Error("enough")) };
  await expect(compileMap({ name: "hall.map", text: sealed }, options)).rejects.toThrow("enough");
});

test("threads do not pile listeners on the caller's signal", async () => {
  const { signal } = new AbortController();
  const counts = new Set();
  const onProgress = () => counts.add(getEventListeners(signal, "abort").length);
  await compileMap({ name: "hall.map", text: sealed }, { threads: 2, signal, onProgress });
  expect([...counts]).toEqual([0]);
});

test.each([
  [undefined, {}],
  [new URL("file:///hall.map"), {}],
  [{ text: sealed }, {}],
  [{ name: "hall.map", text: sealed }, { assets: "art" }],
  [{ name: "hall.map", text: sealed }, { assets: null }],
])("arguments of the wrong kind are refused (%#)", async (map, options) => {
  await expect(compileMap(map, options)).rejects.toMatchObject({ code: "bad-argument" });
});

test("a leak names its entity and writes a point file, until it is mended", async () => {
  writeFileSync(join(cwd, "leaky.map"), mapText({ brushes: [...walls.slice(1), pillar], entities: [entities[0]] }));
  const { status, stderr } = await compile("leaky.map");
  expect(status).toBe(0);
  expect(stderr).toMatch(/leaky\.map:\d+: The level leaks: info_player_start "start"/);
  const points = readFileSync(join(cwd, "leaky.lin"), "utf8").trim().split("\n");
  // Entities count from half a unit up, so that one on a floor is in the room.
  expect(points[0].split(" ").map(Number)).toEqual([-128, 0, 24.5]);
  expect(points.length).toBeGreaterThan(1);
  expect((await pillarHit("leaky.bsp")).fraction).toBeLessThan(1);

  writeFileSync(join(cwd, "leaky.map"), sealed);
  await compile("leaky.map", "--draft");
  expect(existsSync(join(cwd, "leaky.lin"))).toBe(false);
});

test("a syntax error gives file and line, and leaves the earlier output", async () => {
  writeFileSync(join(cwd, "torn.bsp"), "earlier");
  writeFileSync(join(cwd, "torn.map"), sealed.split("\n").with(4, "( 0 0 zero )").join("\n"));
  expect(await compile("torn.map")).toMatchObject({ status: 1, stderr: expect.stringMatching(/^guff: torn\.map:5: /) });
  expect(readFileSync(join(cwd, "torn.bsp"), "utf8")).toBe("earlier");
});

test.each([
  [2, []],
  [2, ["maps/hall.map", "--out", "maps/hall.map"]],
  [2, ["maps/hall.map", "--threads", "0"]],
  [1, ["nowhere.map"]],
])("exits %i for %j", async (status, args) => {
  expect(await compile(...args)).toMatchObject({ status, stderr: expect.stringMatching(/^guff: /) });
});

test("the bundled compiler has no error class of its own, and does not name the folder that it was built in", () => {
  const folder = join(CHECKOUT, "dist");
  const bundles = readdirSync(join(folder, "node/bundled")).map((name) => `node/bundled/${name}`);
  const texts = [...bundles, "cli/commands/compile.js"].map((path) => readFileSync(join(folder, path), "utf8"));
  expect(texts.some((text) => text.includes("new GuffError("))).toBe(true);
  expect(texts.flatMap((text) => text.match(/class GuffError|GuffError = class|guff\/build-\w+/g) ?? [])).toEqual([]);
});
