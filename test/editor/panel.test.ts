import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { PRINTED_URL, temporaryFolder, writeFiles } from "../support/commands.js";
import { installStarter, startVite } from "../support/starter-game.js";

const SOON = { timeout: 30_000 };
const game = temporaryFolder();
const wiringFile = join(game, "assets/maps/garden.wiring.json");
const vite = (...args) => startVite(game, ...args);
const CRYSTAL_TO = { from: "crystal at 0 64 32", output: "taken", input: "open" };

const MAIN = `
import { createGame, State } from "guff";
import { ComponentManager, defineComponent } from "guff/components";
import { Play } from "./play.js";

class Shop extends State {
  onEnter() {
    const manager = new ComponentManager();
    manager.create(defineComponent({ name: "Till" }));
    this.showInEditor(manager);
  }
}
window.game = await createGame({ files: ["assets/"], config: "config.lua", states: { play: Play, shop: Shop } });
await window.game.start();`;

beforeAll(() => installStarter(game, { "src/main.ts": MAIN }));

async function openGame() {
  const server = vite("--host", "127.0.0.1", "--port", "0");
  const url = await server.printed(PRINTED_URL);
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext({ viewport: { width: 1280, height: 800 } })).newPage();
  const [problems, requests] = [[], []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  await playing(page);
  return { page, problems, requests, server, url };
}

const playing = (page) => page.waitForFunction("window.game?.state.world?.ticks > 0");

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Takes the first crystal, and gives the state of each door. */
async function doorsAfterCrystal(page) {
  await page.evaluate(() => {
    const { world } = window.game.state;
    world.player.teleport(world.all("crystal")[0].position);
  });
  await expect.poll(() => page.textContent(".hud output"), SOON).toBe("10");
  return page.evaluate(() => ["gate", "vault"].map((name) => window.game.state.world.find(name).state));
}

test("a door is rewired in the running game, and is still so after a reload", async () => {
  const { page, problems, requests } = await openGame();
  const ofEditor = requests.filter((url) => url.includes("/dist/editor/"));
  expect(ofEditor).toEqual([expect.stringContaining("panel/loader.js")]);
  await page.evaluate("window.isFirstLoad = true");

  await page.keyboard.press("F2");
  const node = (name) => page.locator(`.node[data-name="${name}"]`);
  const highlights = () =>
    page.evaluate(() => window.game.state.scene.getObjectsByProperty("name", "highlight").length);
  await node("vault").locator("header").click();
  expect(await highlights()).toBe(1);
  expect(await page.locator('.node[data-type="crystal"] b').allTextContents()).toEqual(["crystal 1", "crystal 2"]);

  // The crystal floats before the gate, a little below the eye.
  const [x, y] = await middleOf(page.locator("body > canvas"));
  await page.mouse.click(x, y - 10);
  await expect.poll(() => page.locator(".side-pane h2").textContent(), SOON).toMatch(/^gate/);
  expect(await page.evaluate("[document.pointerLockElement, game.state.world.player.pitch]")).toEqual([null, 0]);

  const taken = await middleOf(page.locator('.node[data-type="crystal"] [data-slot="taken"]').first());
  const gateOpen = await middleOf(node("gate").locator('[data-slot="open"][data-side="input"]'));
  await page.mouse.click((taken[0] + gateOpen[0]) / 2, (taken[1] + gateOpen[1]) / 2);
  await page.keyboard.press("Delete");
  await page.mouse.move(...taken);
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(node("vault").locator('[data-slot="open"][data-side="input"]'))), {
    steps: 4,
  });
  await page.mouse.up();
  await node("vault").locator("header").click();
  await page.getByRole("textbox", { name: "wait", exact: true }).fill("7");
  await page.keyboard.press("Enter");

  await expect
    .poll(() => existsSync(wiringFile) && JSON.parse(readFileSync(wiringFile, "utf8")), SOON)
    .toMatchObject({
      config: { vault: { wait: 7 } },
      disconnect: [{ ...CRYSTAL_TO, to: "gate" }],
      connect: [{ ...CRYSTAL_TO, to: "vault" }],
    });
  expect(await doorsAfterCrystal(page)).toEqual(["closed", expect.stringMatching(/^open/)]);
  await page.getByRole("tab", { name: "Game" }).click();
  await page.getByText("world maps/garden").waitFor();

  await page.getByRole("button", { name: "Pause" }).click();
  const ticks = await page.evaluate("game.state.world.ticks");
  await page.getByRole("button", { name: "Step" }).click();
  await page.getByText(`tick ${ticks + 1}`).waitFor();
  expect(await page.evaluate("game.state.world.ticks")).toBe(ticks + 1);

  await page.evaluate("game.state.onTick = () => { delete game.state.onTick; throw new Error('Jammed'); }");
  await page.getByRole("button", { name: "Step" }).click();
  await page.getByRole("tab", { name: "Log" }).click();
  await page.getByRole("log").getByText("Jammed").waitFor();
  expect(problems.splice(0).join()).toContain("Jammed");

  await page.evaluate("game.state.parent.changeState('shop')");
  await page.locator('.node[data-type="Till"]').waitFor();
  expect(await page.locator(".palette-bar").count()).toBe(1);
  await page.keyboard.press("F2");
  await page.evaluate("game.state.parent.changeState('play')");
  await playing(page);
  expect(await page.locator("guff-editor").count()).toBe(0);
  expect(await page.evaluate("[window.isFirstLoad, game.state.world.find('vault').config.wait]")).toEqual([true, 7]);

  await page.reload();
  await playing(page);
  expect(await doorsAfterCrystal(page)).toEqual(["closed", expect.stringMatching(/^open/)]);

  rmSync(wiringFile);
  await page.waitForFunction("window.game?.state.world?.find('vault').config.wait === -1");
  expect(problems).toEqual([]);
});

test("no edit is lost to a second tab, a failed write or a stopped server", async () => {
  const { page: a, server, url } = await openGame();
  // Two games that draw their levels would take most of this test's time.
  const drawNothing = (page) => page.evaluate("game.state.scene.visible = false");
  await drawNothing(a);
  const b = await a.context().newPage();
  await b.goto(url);
  await playing(b);
  await drawNothing(b);
  await b.evaluate("window.isFirstLoad = true");
  const layoutFile = join(game, "assets/maps/garden.layout.json");
  const kept = (file) => expect.poll(() => existsSync(file) && JSON.parse(readFileSync(file, "utf8")), SOON);
  const header = (page, name) => page.locator(`.node[data-name="${name}"] header`);
  const status = (page, state) => page.locator(`[data-keeping=${state}]`).waitFor();
  const hasWait = (page, name, wait) =>
    page.waitForFunction(`window.game?.state.world?.find("${name}").config.wait === ${wait}`);
  async function type(page, name, key, text) {
    await header(page, name).click();
    await page.getByRole("textbox", { name: key, exact: true }).fill(text);
  }
  async function drag(page, name) {
    const [x, y] = await middleOf(header(page, name));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 40, y, { steps: 2 });
    await page.mouse.up();
    await status(page, "saved");
    return JSON.parse(readFileSync(layoutFile, "utf8")).nodes[name];
  }

  // The other tab has never opened the panel, and the value is never entered.
  await a.keyboard.press("F2");
  await type(a, "vault", "wait", "3 or so");
  await a.keyboard.press("F2");
  const unfit = a.locator('input[aria-invalid="true"]');
  expect(await unfit.inputValue()).toBe("3 or so");
  await unfit.fill("3");
  await a.keyboard.press("F2");
  await hasWait(b, "vault", 3);
  for (const page of [a, b]) await page.keyboard.press("F2");
  const places = { vault: await drag(a, "vault"), gate: await drag(b, "gate") };
  await kept(layoutFile).toMatchObject({ nodes: places });
  expect(await b.evaluate("window.isFirstLoad")).toBe(true);

  await a.route("**/__guff/files*", (route) =>
    route.request().method() === "PUT" ? route.fulfill({ status: 500 }) : route.continue(),
  );
  await type(a, "gate", "wait", "4");
  await type(a, "vault", "wait", "5");
  await a.keyboard.press("Enter");
  await status(a, "failed");
  await type(b, "vault", "wait", "6");
  await b.keyboard.press("Enter");
  await kept(wiringFile).toMatchObject({ config: { vault: { wait: 6 } } });
  await a.unrouteAll();
  await status(a, "conflict");
  await a.getByRole("button", { name: "Overwrite" }).click();
  await kept(wiringFile).toMatchObject({ config: { gate: { wait: 4 }, vault: { wait: 5 } } });
  await hasWait(b, "vault", 5);

  // A server that shuts down gently may still answer the ping of Vite's client, which then reloads into nothing.
  server.child.kill("SIGKILL");
  await server.outcome;
  // The server's last word may be that the file has changed. The page must not reload into nothing.
  await b.evaluate(() => {
    const detail = { path: "maps/garden.wiring.json" };
    window.dispatchEvent(new CustomEvent("guff:wiring-changed", { detail, cancelable: true }));
  });
  await type(b, "gate", "wait", "7");
  await b.keyboard.press("Enter");
  await status(b, "failed");
  expect(await b.evaluate("window.isFirstLoad")).toBe(true);
  await b.close();
  await type(a, "vault", "wait", "8");
  // Vite's client reloads the page once the server is back.
  const reloaded = a.waitForEvent("load");
  await vite("--host", "127.0.0.1", "--port", new URL(url).port).printed(PRINTED_URL);
  await reloaded;
  await kept(wiringFile).toMatchObject({ config: { gate: { wait: 7 }, vault: { wait: 8 } } });
  await Promise.all([hasWait(a, "gate", 7), hasWait(a, "vault", 8)]);
});

test("a build ships the wiring file, and nothing else of the editor", async () => {
  writeFileSync(wiringFile, JSON.stringify({ guff: "wiring", version: 1, connect: [{ ...CRYSTAL_TO, to: "vault" }] }));
  writeFiles(game, { "assets/maps/garden.layout.json": "{}" });
  expect(await vite("build", "--sourcemap").outcome).toMatchObject({ status: 0 });

  const site = join(game, "dist");
  const paths = readdirSync(site, { recursive: true }).map((path) => path.replaceAll("\\", "/"));
  expect(paths.filter((path) => /garden\.\w+\.json$/.test(path))).toEqual(["assets/maps/garden.wiring.json"]);
  const maps = paths.filter((path) => path.endsWith(".js.map"));
  const sources = maps.flatMap((path) => JSON.parse(readFileSync(join(site, path), "utf8")).sources);
  expect(sources).toContainEqual(expect.stringContaining("apply-wiring"));
  const sourcesIn = (path) => JSON.parse(readFileSync(join(site, path), "utf8")).sources.join();
  const forAddedEntities = maps.map(sourcesIn).filter((list) => /entity-changes|sequence\/|effects\//.test(list));
  // They wait in files of their own, for a wiring file that adds something.
  expect(forAddedEntities.filter((list) => /apply-wiring|live-world|worlds\.js|main\.ts/.test(list))).toEqual([]);
  expect(sources.filter((source) => /\/tools\/|@guff/.test(source))).toEqual([]);
  expect(readFileSync(join(site, "index.html"), "utf8")).not.toContain("@guff");
});
