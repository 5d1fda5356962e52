import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { unzipSync } from "fflate";
import { chromium } from "playwright";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { CHECKOUT, GUFF, guff, PRINTED_URL, start, temporaryFolder, writeFiles } from "../support/commands.js";

const SOON = { timeout: 60_000 };
const game = join(temporaryFolder(), "My Game");
const map = join(game, "assets/maps/garden.map");
const env = { NODE_ENV: undefined, VITEST: undefined, NO_COLOR: "1" };
const run = (script, ...args) =>
  start(process.execPath, [join(game, "node_modules", script), ...args], { cwd: game, env });
const ownGuff = (...args) => run("guff/dist/cli/main.js", ...args).outcome;

const tutorial = readFileSync(join(CHECKOUT, "docs/tutorial.md"), "utf8");
/** The tutorial's code block that follows the last mention of a file. */
const blockFor = (path) => tutorial.slice(tutorial.lastIndexOf(`\`${path}\``)).match(/```\w*\n([^]*?)```/)[1];

beforeAll(() => {
  execFileSync(process.execPath, [GUFF, "new", game]);
  // `npm install` without a network. The reference tests run the real one.
  const modules = join(game, "node_modules");
  mkdirSync(join(modules, "guff"), { recursive: true });
  const archive = JSON.parse(readFileSync(join(game, "package.json"), "utf8")).dependencies.guff.replace("file:", "");
  execFileSync("tar", ["-xzf", archive, "-C", "node_modules/guff", "--strip-components=1"], { cwd: game });
  for (const name of readdirSync(join(CHECKOUT, "node_modules"))) {
    if (!name.startsWith(".")) symlinkSync(join(CHECKOUT, "node_modules", name), join(modules, name), "junction");
  }

  const written = ["src/plate.ts", "src/entities.ts", "test/plate.test.ts"];
  writeFiles(game, Object.fromEntries(written.map((path) => [path, blockFor(path)])));
  appendFileSync(map, blockFor("assets/maps/garden.map"));

  const play = join(game, "src/play.ts");
  const saving = tutorial.slice(tutorial.indexOf("Save and replay it")).matchAll(/```ts\n([^]*?)```/g);
  const [members, loading] = Array.from(saving, ([, code]) => code);
  const edited = readFileSync(play, "utf8")
    .replace("{ State,", "{ Recorder, SaveSlot, saveWorld, State,")
    .replace("extends State {\n", `$&${members}`)
    .replace(/.*this\.loadWorld.*\n/, loading);
  writeFileSync(play, edited);
});

async function openPage(url) {
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 240, height: 180 } });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("response", (response) => response.status() >= 400 && problems.push(response.url()));
  page.on("console", (message) => {
    const isGraphicsNote = /GL Driver|WebGL|AudioContext/.test(message.text());
    if (/error|warning/.test(message.type()) && !isGraphicsNote) problems.push(message.text());
  });
  await page.goto(url);
  return { page, problems };
}

test("the tutorial's game passes its tests and its type check, and TrenchBroom learns its entity", async () => {
  const tests = await run("vitest/vitest.mjs", "run", "--maxWorkers=1").outcome;
  expect(tests.stdout, tests.stderr).toMatch(/Tests +2 passed/);
  expect(await run("typescript/bin/tsc").outcome).toMatchObject({ status: 0, stdout: "" });

  expect(await ownGuff("fgd")).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(join(game, "trenchbroom/entities.fgd"), "utf8")).toContain('= plate : "Fires once');
  expect(JSON.parse(readFileSync(join(game, "trenchbroom/GameConfig.cfg"), "utf8")).name).toBe("My Game");
  expect(readFileSync(map, "utf8")).toMatch(/^\/\/ Game: My Game\n/);
});

test("its zip plays from a sub-path, in an iframe, on a host that knows only HTML and scripts", async () => {
  expect(await ownGuff("build", "--zip")).toMatchObject({ status: 0, stderr: "" });
  const site = unzipSync(readFileSync(join(game, "My Game.zip")));
  expect(Object.keys(site).filter((path) => /\.map$|textures\/common/.test(path))).toEqual([]);
  expect(Buffer.from(site["licenses.md"]).toString()).toMatch(/## three[^]*SIL OPEN FONT LICENSE[^]*PUC-Rio/);

  // A config of plain values would not try Lua on this host.
  site["assets/config.lua"] = Buffer.concat([Buffer.from("local needsLua\n"), site["assets/config.lua"]]);
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer(({ url }, response) => {
    const frame = '<link rel="icon" href="data:,"><iframe src="/games/7/index.html" width="200" height="140"></iframe>';
    const body = url === "/page.html" ? frame : site[url.replace("/games/7/", "")];
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(url)] ?? "application/octet-stream" });
    response.end(body);
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");

  const { page, problems } = await openPage(`http://127.0.0.1:${server.address().port}/page.html`);
  const score = page.frameLocator("iframe").locator("output");
  await expect.poll(() => score.textContent(), SOON).toBe("0");
  await page.focus("iframe");
  await page.keyboard.down("w");
  await expect.poll(() => score.textContent(), SOON).toBe("110");
  // Lua notes that it does without its content type.
  expect(problems).toEqual([expect.stringContaining("application/wasm"), expect.stringContaining("falling back")]);
});

test("a saved map is swapped in without a reload, and a broken one is explained", async () => {
  const url = await run("vite/bin/vite.js", "--host", "127.0.0.1", "--port", "0").printed(PRINTED_URL);
  const { page, problems } = await openPage(url);
  await expect.poll(() => page.textContent("output"), SOON).toBe("0");
  await page.evaluate("window.isFirstLoad = true");
  // Full light comes at no set time, and has tests of its own.
  await page.evaluate(`addEventListener("guff:map-lit", (event) => event.stopImmediatePropagation(), true)`);
  expect(problems).toEqual([]);

  const good = readFileSync(map, "utf8");
  appendFileSync(map, "{ torn");
  await expect.poll(() => page.textContent("vite-error-overlay .message-body"), SOON).toMatch(/garden\.map:\d+/);
  expect(await ownGuff("build")).toMatchObject({ status: 1, stderr: expect.stringMatching(/garden\.map:\d+/) });
  const second = await openPage(url);
  await expect.poll(() => second.page.textContent("vite-error-overlay .message-body"), SOON).toMatch(/garden\.map:\d+/);
  await second.page.close();

  const underfoot = '{\n"classname" "crystal"\n"origin" "0 -160 32"\n"points" "7"\n}\n';
  writeFiles(game, { "assets/maps/garden.map": good + underfoot });
  await expect.poll(() => page.textContent("output"), SOON).toBe("7");
  expect(await page.evaluate("window.isFirstLoad")).toBe(true);
  expect(await page.locator("vite-error-overlay").count()).toBe(0);
  expect(await page.textContent(".message")).toBe("7 points");

  // The second save comes while the first is being swapped in.
  await page.exposeFunction("saveAgain", () => writeFileSync(map, good + underfoot.replace('"7"', '"100"')));
  await page.evaluate(`addEventListener("guff:map-changed", () => saveAgain(), { once: true })`);
  writeFileSync(map, good);
  await expect.poll(() => page.textContent("output"), SOON).toBe("107");

  const downloading = page.waitForEvent("download");
  await page.keyboard.press("r");
  expect(await ownGuff("replay", await (await downloading).path())).toMatchObject({ status: 0, stderr: "" });
  writeFileSync(map, good);
});

test("a page that began with a broken map starts once it is mended, and a misspelt target is told", async () => {
  const good = readFileSync(map, "utf8");
  appendFileSync(map, "{ torn");
  const vite = run("vite/bin/vite.js", "--host", "127.0.0.1", "--port", "0");
  const { page } = await openPage(await vite.printed(PRINTED_URL));
  await expect.poll(() => page.textContent("vite-error-overlay .message-body"), SOON).toMatch(/garden\.map:\d+/);
  expect(await page.textContent("vite-error-overlay .stack")).toBe("");

  const told = vite.printed(/Did you mean "vault"/, "stderr");
  writeFileSync(map, good.replace('"target" "vault"', '"target" "valt"'));
  await expect.poll(() => page.textContent("output"), SOON).toBe("0");
  await told;
  await page.close();
  expect(await ownGuff("build")).toMatchObject({ status: 0, stderr: expect.stringContaining('"valt"') });
});

test("guff new overwrites nothing", async () => {
  expect(await guff(["new", game])).toMatchObject({ status: 1, stderr: expect.stringContaining("new or empty") });
  expect(await guff(["new", map])).toMatchObject({ status: 1, stderr: expect.stringContaining("it is a file") });
  expect(await guff(["new"])).toMatchObject({ status: 2 });
});
