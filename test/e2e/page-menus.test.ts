// The menus of `guff play` and `guff serve`, as a newcomer meets them.
import { zipSync } from "fflate";
import { CHAT_MESSAGES, connect } from "guff/net";
import { openFiles } from "guff/node";
import { chromium } from "playwright";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { CHECKOUT, PRINTED_URL, startGuff, temporaryFolder } from "../support/commands.js";
import { levelBytes, room } from "../support/levels.js";
import { choose, drop, focused, goTo, menuContext, SIDEWAYS, tour, UPRIGHT } from "../support/menus.js";

const SOON = { timeout: 30_000 };
const cell = levelBytes({
  brushes: room([-256, -256, 0], [256, 256, 256]),
  entities: [{ classname: "info_player_deathmatch", origin: "0 0 24", angle: "90" }],
});
const cells = Array.from({ length: 16 }, (_, index) => [`maps/cell${index + 10}.bsp`, cell]);
const folder = temporaryFolder({ ...Object.fromEntries(cells), "maps/torn.bsp": cell.slice(0, 400) });
const browser = await chromium.launch(quickChromium());
afterAll(() => browser.close());

async function open(url: string, options = {}) {
  const context = await menuContext(browser, options);
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  await page.goto(url);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return { page, problems, press, status: () => page.textContent(".guff-status") };
}

/** Runs in the page: raises the error banner, and names what lies on a control or on the health. */
function findOverlaps() {
  game.report(new Error("Something has gone wrong, and it takes some words to say what."));
  const boxOf = (selector: string) => document.querySelector(selector).getBoundingClientRect();
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const kept = [".guff-stick", ".guff-touch-buttons", "[aria-label=pause]", ".guff-hud-health"];
  return [".chat", ".players", ".guff-error"].flatMap((lying) =>
    kept.filter((each) => meet(boxOf(lying), boxOf(each))).map((each) => `${lying} on ${each}`),
  );
}

test("guff play keeps one's place, tells what came of each file, and says what to do about an error", async () => {
  const url = await startGuff(["play", folder, "--no-open", "--port", "0"]).printed(PRINTED_URL);
  const { page, problems, press, status } = await open(url);
  const listed = () => page.locator(".maps li:visible").allTextContents();
  const scrolled = () => page.locator(".guff-body").evaluate(({ scrollTop }) => scrollTop);
  const playing = (map: string) => page.locator(`.stats strong:text-is("${map}")`).waitFor();
  await page.getByText("17 maps.").waitFor();
  await tour(page, "play-list");

  await page.keyboard.type("xyz");
  expect(await status()).toBe(`No map's name has "xyz" in it. Try fewer letters.`);
  await page.getByLabel("Search maps").fill("TOR");
  await press("Enter");
  expect(await page.textContent(".guff-error span")).toMatch(/maps\/torn\.bsp/);
  expect(await focused(page)).toBe("Search maps");

  await page.getByLabel("Search maps").fill("cell");
  await press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight");
  const [chosen, scroll] = [await focused(page), await scrolled()];
  expect(scroll).toBeGreaterThan(0);
  await page.route("**/*.bsp", (route) => route.abort());
  await press("Enter");
  await page.getByRole("alert").getByText("Check your connection and try again").waitFor();
  expect(await page.textContent(".guff-error")).not.toMatch(/CORS|fetch|import/);
  await page.unroute("**/*.bsp");
  await press("Enter");
  await playing(chosen);
  expect(await page.locator(".guff-error").count()).toBe(0);

  await press("Escape");
  await page.getByText("Paused").waitFor();
  await tour(page, "play-pause");
  await choose(page, "Options");
  await goTo(page, "Field of view");
  await press("ArrowRight");
  await page.getByText("76°").waitFor();
  await goTo(page, "Quality");
  await press("ArrowLeft", "ArrowLeft");
  await page.waitForFunction(() => document.querySelector("canvas")!.width === 333);
  await choose(page, "Controls");
  await page.getByLabel("Jump, Keyboard").focus();
  await press("Enter");
  await page.getByText("Press a key").waitFor();
  await press("KeyE");
  await page.getByLabel("Use, Keyboard, E, Also: Jump").waitFor();
  expect(await focused(page)).toBe("Jump, Keyboard, E, Also: Use");
  await tour(page, "play-controls");
  await page.getByLabel("Crouch, Keyboard").click();
  await page.mouse.click(5, 5, { button: "right" });
  await page.getByLabel("Crouch, Keyboard, Right click").click();
  await press("Escape");
  await page.getByLabel("Crouch, Keyboard, Right click").click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByLabel("Crouch, Keyboard, Right click").waitFor();
  await press("Escape", "Escape", "Escape");
  await page.locator(".guff-menu").waitFor({ state: "detached" });

  await page.goBack();
  await expect.poll(() => focused(page), SOON).toBe(chosen);
  expect([await page.getByLabel("Search maps").inputValue(), await scrolled()]).toEqual(["cell", scroll]);

  await drop(page, { "photo.jpg": [255, 216, 255], "junk.bsp": [1, 2, 3] });
  await expect.poll(status, SOON).toMatch(/^photo\.jpg is not a pk3, a zip, a bsp or a glb\. maps\/junk\.bsp/);
  const good = zipSync({ "maps/<b>new.bsp": cell, "maps/bad.bsp": cell.slice(0, 99) });
  await drop(page, { "broken.pk3": good.slice(0, 200), "good.pk3": good });
  await expect.poll(status, SOON).toMatch(/^Opened good\.pk3: 1 map\..*broken\.pk3.*bad\.bsp/);
  expect([await focused(page), await scrolled(), (await listed()).length]).toEqual(["<b>new", 0, 18]);
  await tour(page, "play-dropped");
  await press("Enter");
  await playing("<b>new");
  expect(await drop(page, { "late.bsp": cell })).toEqual({ staysOnPage: true });
  await page.getByText("Opened late.bsp: 1 map.").waitFor();
  await page.goBack();
  await expect.poll(() => focused(page), SOON).toBe("late");

  await page.reload();
  await page.getByText("Options").click();
  await page.getByText("76°").waitFor();
  await choose(page, "Controls");
  await page.getByLabel("Jump, Keyboard, E").waitFor();
  await choose(page, "Reset");
  await choose(page, "Yes");
  await page.getByLabel("Jump, Keyboard, Space").waitFor();
  expect(problems).toEqual([]);
});

test("guff serve remembers a player, tells of others, fits a phone and can be left", async () => {
  const server = startGuff(["serve", folder, "--map", "cell10", "--port", "0"]);
  const url = await server.printed(PRINTED_URL);
  const { page, problems, press, status } = await open(url, { isMobile: true, hasTouch: true });
  await page.getByLabel("Your name").fill("Ann");
  await tour(page, "serve-lobby");
  await page.evaluate(async () => {
    (document.activeElement as HTMLElement).blur();
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  expect(await focused(page)).toBe("");
  await page.getByLabel("Room").fill("red room");
  await press("Enter");
  expect(await status()).toMatch(/room's name has only/);
  await page.getByLabel("Room").fill("red");
  await page.route("**/matchmake/**", (route) => route.abort());
  await press("Enter");
  await expect.poll(status, SOON).toMatch(/^The game cannot reach its server/);
  await page.unroute("**/matchmake/**");
  await page.getByText("Join").tap();
  await page.locator(".players .own").waitFor();
  expect(page.url()).toBe(`${url}?room=red`);

  using files = await openFiles([folder]);
  const others = [];
  onTestFinished(() => others.forEach((other) => other.dispose()));
  for (const name of ["ANN", "Bob", "Cy", "Di", "Ed", "Flo", "A name of twenty-four ch"]) {
    others.push(await connect(url, { files, name, room: "red", messages: CHAT_MESSAGES }));
  }
  await page.getByRole("log").getByText("four ch joined").waitFor();
  expect(await page.locator(".players li").allTextContents()).toEqual([
    "Ann",
    "ANN 2",
    "Bob",
    "Cy",
    "Di",
    "and 3 more",
  ]);
  others[1].send("chat", "A long line of chat that goes on and on. ".repeat(3));
  await page.getByText("A long line").waitFor();
  for (const [way, size] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
    await page.setViewportSize(size);
    await page.waitForFunction((width) => game.screen.width === width, size.width);
    expect(await page.evaluate(findOverlaps), way).toEqual([]);
    await page.screenshot({ path: `${CHECKOUT}/out/menus/serve-room-${way}.png` });
  }
  await page.getByLabel("Chat").tap();
  expect(await focused(page)).toBe("Chat");
  await page.touchscreen.tap(400, 200);
  expect(await focused(page)).toBe("");
  await page.getByText("A long line").waitFor({ state: "hidden" });
  await page.locator(".guff-error").waitFor({ state: "detached" });

  await page.tap("[aria-label=pause]");
  await page.getByText("Room: red").waitFor();
  await press("ArrowDown", "ArrowUp");
  await tour(page, "serve-menu");
  await choose(page, "Players");
  expect(await page.locator(".everyone li").count()).toBe(8);
  await tour(page, "serve-players");
  await press("Escape");
  await choose(page, "Leave the room");
  await expect.poll(() => others[0].seats.length, SOON).toBe(7);
  await page.reload();
  await expect.poll(() => page.getByLabel("Your name").inputValue(), SOON).toBe("Ann");
  expect([await page.getByLabel("Room").inputValue(), problems]).toEqual(["red", []]);
});
