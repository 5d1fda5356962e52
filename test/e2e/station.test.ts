import { once } from "node:events";
import { createServer as createPortal } from "node:http";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";
import { openProject } from "guff/node";
import { guff } from "guff/vite";
import { type Browser, chromium } from "playwright";
import { createServer, type ViteDevServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { levelBytes, room } from "../support/levels.js";
import { choose, drop, focused, goTo, menuContext, tour } from "../support/menus.js";
import { halfway, playThrough, PROJECT } from "../station/play-through.js";

const REPLAY_MODULE = fileURLToPath(new URL("../station/replay-in-page.ts", import.meta.url));

const project = await openProject(PROJECT, { draft: true });
let server: ViteDevServer;
let browser: Browser;

beforeAll(async () => {
  server = await createServer({
    configFile: false,
    root: fileURLToPath(PROJECT),
    cacheDir: fileURLToPath(new URL("../node_modules/.vite-station-test", PROJECT)),
    logLevel: "error",
    plugins: [guff({ draft: true })],
    resolve: { tsconfigPaths: true },
    optimizeDeps: { noDiscovery: true },
    server: { host: "127.0.0.1", hmr: false, watch: null },
  });
  await server.listen();
  browser = await chromium.launch(quickChromium());
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  project.dispose();
});

test("replays of the whole game that Node made have the same hashes in Chromium", async () => {
  const page = await browser.newPage();
  await page.goto(`${server.resolvedUrls!.local[0]}assets/guff-files.json`);
  await page.evaluate(() => history.replaceState(null, "", "/"));
  for (const saveWhen of [undefined, halfway]) {
    const { replay, hashes } = await playThrough(project.files, saveWhen);
    const call = `import(${JSON.stringify(`/@fs/${REPLAY_MODULE}`)}).then((page) => page.replayInPage([${replay.join()}]))`;
    expect(await page.evaluate(call)).toEqual({
      ticks: hashes.length,
      firstDifference: undefined,
      hash: hashes.at(-1),
    });
  }
  await page.close();
});

const OBJECTIVE = "Open the main valve, beside";

async function openTitle(context) {
  const page = await context.newPage();
  await page.goto(server.resolvedUrls!.local[0]);
  await page.locator(".intro").dispatchEvent("click");
  await page.getByText("New game").waitFor();
  return page;
}

async function pause(page) {
  await page.getByText(OBJECTIVE).waitFor();
  await page.locator("body").evaluate(() => window.focus());
  await page.locator("body").press("Escape");
  await page.getByText("Paused").waitFor();
}

test("keys alone work every menu on a phone either way up, and what the player chose is kept", async () => {
  const context = await menuContext(browser);
  const errors: string[] = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  await context.addInitScript(() =>
    addEventListener("guff:game", ({ detail }: any) => Object.assign(window, { game: detail })),
  );
  let page = await openTitle(context);
  expect(await focused(page)).toBe("New game");
  await tour(page, "station-title");
  await choose(page, "Options");
  await tour(page, "station-options");
  await page.keyboard.press("Escape");

  // A pk3 that holds the name of the first level is played as the player's own, and leaves the story alone.
  const rival = levelBytes({ brushes: room([-64, -64, 0], [64, 64, 128]) });
  const pk3 = zipSync({ "maps/intake.bsp": rival });
  await drop(page, { "rival.pk3": pk3, "photo.jpg": [255, 216] });
  await page.getByText("Opened rival.pk3: 1 map. photo.jpg is not").waitFor();
  await tour(page, "station-maps");
  await choose(page, "intake");
  await page.locator(".guff-hud-health").waitFor();
  expect(await page.locator(".guff-hud-objective").isVisible()).toBe(false);
  await page.keyboard.press("Escape");
  await choose(page, "Main menu");
  await choose(page, "Your maps");
  await page.keyboard.press("Escape");
  await choose(page, "New game");
  await page.getByText(OBJECTIVE).waitFor();
  expect(await drop(page, { "photo.jpg": [255, 216] })).toEqual({ staysOnPage: true });
  await page.getByText("photo.jpg is not").waitFor();

  await pause(page);
  expect(await focused(page)).toBe("Resume");
  await tour(page, "station-pause");
  await choose(page, "Save");
  await choose(page, "Slot 2");
  await page.getByText("Saved.", { exact: true }).waitFor();
  await tour(page, "station-save");
  await page.keyboard.press("Escape");
  await choose(page, "Load");
  await page.getByText("Autosave").waitFor();
  expect(await page.locator(".guff-slot img").count()).toBe(2);
  await tour(page, "station-load");
  await page.keyboard.press("Escape");
  await choose(page, "Options");
  await goTo(page, "Look speed");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Escape");
  await choose(page, "Main menu");
  await page.getByText("New game").waitFor();
  await page.close();

  page = await openTitle(context);
  await choose(page, "Options");
  expect(await page.getByLabel("Look speed").inputValue()).toBe("1.1");
  await page.keyboard.press("Escape");
  await choose(page, "New game");
  await page.getByText("There is a saved game already").waitFor();
  await tour(page, "station-question");
  await page.keyboard.press("Escape");
  await choose(page, "Continue");
  await page.getByText(OBJECTIVE).waitFor();
  await page.evaluate("game.state.world.damage(game.state.world.player, 999)");
  await page.getByText("Shift over").waitFor();
  await tour(page, "station-dead");
  await choose(page, "Try again");
  await page.getByText(OBJECTIVE).waitFor();

  await page.route("**/turbines.bsp", (route) => route.abort());
  await page.evaluate(
    "{ const { world } = game.state; world.player.teleport(world.all('trigger_changelevel')[0].bounds().getCenter(world.player.position.clone())) }",
  );
  await page.getByText("The way on did not load").waitFor();
  await tour(page, "station-stranded");
  await page.unroute("**/turbines.bsp");
  await choose(page, "Try again");
  await page.waitForFunction("game.state.world?.level.path === 'maps/turbines.bsp'");
  await page.evaluate("game.state.world.announce('won')");
  await page.getByText("The station runs").waitFor();
  await tour(page, "station-ending");
  expect([errors, await page.locator(".guff-error").count()]).toEqual([[], 0]);
  await context.close();
});

test("on a sideways phone, in two tabs and in another origin's frame, no progress is lost unasked", async () => {
  const context = await menuContext(browser);
  const url = server.resolvedUrls!.local[0];
  const click = (page, name: string) => page.getByRole("button", { name, exact: true }).click();
  const older = await openTitle(context);
  await click(older, "New game");
  await pause(older);
  await click(older, "Main menu");
  await older.getByText("since the last save will be lost").waitFor();
  await click(older, "No");

  const newer = await openTitle(context);
  await click(newer, "Continue");
  await pause(newer);
  await click(newer, "Save");
  await choose(newer, "Slot 1");
  await newer.getByText("Saved.", { exact: true }).waitFor();
  await click(newer, "Back");
  await click(newer, "Main menu");
  await click(newer, "New game");
  await click(newer, "Yes");
  await pause(newer);
  await click(newer, "Load");
  await choose(newer, "Slot 1");
  await click(newer, "Yes");
  await newer.getByText("The autosave is newer").waitFor();
  await newer.close();

  await click(older, "Save");
  await choose(older, "Slot 1");
  await older.getByText("There is a saved game already").waitFor();
  await click(older, "No");
  await older.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await choose(older, "Slot 2");
  await older.getByText("Not saved. The browser's storage is full").waitFor();
  await tour(older, "station-not-saved");
  await click(older, "Back");
  await older.getByText("Not saved.").waitFor();
  const [file] = await Promise.all([older.waitForEvent("download"), click(older, "To a file")]);

  // Another port is another origin. A private window would give a frame of another site no storage at all.
  const portal = createPortal((_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(`<iframe src="${url}" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0">`);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void portal.close());
  await once(portal, "listening");
  await older.goto(`http://127.0.0.1:${(portal.address() as any).port}/`);
  const frame = older.frameLocator("iframe");
  await frame.locator(".intro").dispatchEvent("click");
  await click(frame, "Load");
  await frame.locator("[type=file]:not([accept])").setInputFiles(await file.path());
  await click(frame, "Yes");
  await pause(frame);
  await frame.getByText("may drop its save").waitFor();
  expect(await frame.getByText("To a file").isVisible()).toBe(true);
  await context.close();
});
