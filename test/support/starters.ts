// What the tests of the starters share. A new starter is one more row of `STARTERS`.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { unzipSync } from "fflate";
import { type Browser, chromium, type Frame, type Page } from "playwright";
import { onTestFinished } from "vitest";
import { quickChromium } from "./chromium.js";
import { CHECKOUT, writeFiles } from "./commands.js";

export interface StarterRow {
  readonly name: string;
  /** A module in the game's test folder, which exports its definition of a `player` and `decide(player)`. */
  readonly bot: string;
  /** The button that starts a game for one, if there is a menu. */
  readonly startButton?: string;
  /** What the page shows once the game is finished. */
  readonly ending: string;
  readonly hasCoop?: boolean;
}

export const STARTERS: StarterRow[] = [
  {
    name: "garden",
    bot: `export { Player as player } from "guff";
      export const decide = ({ world }) => ({
        goTo: world.values.score ? world.find("won").position : world.all("crystal")[0].position,
      });`,
    ending: "h1:text('You made it')",
  },
  {
    name: "arena",
    bot: `export { Hero as player } from "../src/hero.js"; export { decide } from "./bot.js";`,
    startButton: "New game",
    ending: "h1:text('Victory')",
    hasCoop: true,
  },
  {
    name: "outdoor",
    bot: `export { Explorer as player } from "../src/entities.js"; export { decide } from "./bot.js";`,
    startButton: "New game",
    ending: "h1:text('The light is lit')",
  },
];

/** Has the starter's bot play its page, through the game's own input. */
export function addPageBot(game: string, { bot }: StarterRow): void {
  const main = readFileSync(join(game, "src/main.ts"), "utf8");
  writeFiles(game, {
    "test/this-bot.js": bot,
    "test/page-bot.js": readFileSync(join(CHECKOUT, "test/support/page-bot.js")),
    "src/main.ts": main.replace('{ createGame } from "guff"', '{ createGame } from "../test/page-bot.js"'),
  });
}

/** Serves a game's zip under a sub-path, and gives the address of a page that has it in an iframe. */
export async function hostZip(game: string): Promise<string> {
  const site = unzipSync(readFileSync(join(game, `${basename(game)}.zip`)));
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
  const frame = '<link rel="icon" href="data:,"><iframe src="/games/7/index.html" width="200" height="150"></iframe>';
  const server = createServer(({ url }, response) => {
    const body = url === "/page.html" ? frame : site[url.replace("/games/7/", "")];
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(url)] ?? "application/octet-stream" });
    response.end(body);
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}/page.html`;
}

export async function openBrowser(): Promise<Browser> {
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  return browser;
}

/** A page that draws five frames a second, with a clock that runs `speed` times as fast as ours. */
export async function openSlowPage(browser: Browser, url: string, speed: number, problems: string[]): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 220, height: 170 } });
  // The test's own time limit is the only one.
  page.setDefaultTimeout(0);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "response",
    (response) => response.status() >= 400 && problems.push(`${response.status()} ${response.url()}`),
  );
  page.on("console", (message) => {
    const isGraphicsNote = /GL Driver|WebGL|AudioContext/.test(message.text());
    if (/error|warning/.test(message.type()) && !isGraphicsNote) problems.push(message.text());
  });
  await page.addInitScript((factor) => {
    window.requestAnimationFrame = (frame) => window.setTimeout(() => frame(performance.now() * factor), 200);
    window.cancelAnimationFrame = (id) => window.clearTimeout(id);
  }, speed);
  await page.goto(url);
  return page;
}

/** Plays a game's zip, which has the page bot, to its end. Gives all that went wrong on the way. */
export async function playZip(game: string, { startButton, ending }: StarterRow): Promise<string[]> {
  const problems: string[] = [];
  const page = await openSlowPage(await openBrowser(), await hostZip(game), 5, problems);
  const frame: Frame = page.frames()[1];
  if (startButton) {
    const start = frame.getByRole("button", { name: startButton });
    await start.waitFor();
    if ((await frame.getByText("Play together").count()) > 0) problems.push("It offers co-op, and has no server.");
    await start.click();
  }
  await frame.locator(ending).waitFor();
  return problems;
}

/** Two pages join one room from the title menu, and play to the end. Gives all that went wrong on the way. */
export async function playTogether(url: string, { ending }: StarterRow): Promise<string[]> {
  const problems: string[] = [];
  const browser = await openBrowser();
  const play = async (name: string): Promise<void> => {
    const page = await openSlowPage(browser, url, 1, problems);
    // A server keeps to the real clock, and software draws slowly. `playZip` has drawn the same game.
    await page.evaluate(() => {
      const idle = (): void => {};
      const draws = { drawElements: idle, drawArrays: idle, drawElementsInstanced: idle, drawArraysInstanced: idle };
      Object.assign(WebGL2RenderingContext.prototype, draws);
    });
    await page.getByRole("button", { name: "Play together" }).click();
    await page.getByLabel("Your name").fill(name);
    await page.getByRole("button", { name: "Join" }).click();
    await page.locator(ending).waitFor();
  };
  await Promise.all(["Ann", "Bo"].map(play));
  // While its rooms are starting, the development server tells pages to ask again.
  return problems.filter((problem) => !/\b425\b/.test(problem));
}
