import type { Browser, Page } from "playwright-core";
import { GuffError, messageOf } from "../core/errors.js";
import type { ShotRequest } from "./shot-request.js";
import { type Gl, launchBrowser } from "./launch-browser.js";
import { type RunningServer, type ServedSource, startServer } from "./server.js";

/** Renders views of maps in headless Chromium. One renderer takes any number of pictures, one at a time. */
export class ShotRenderer {
  readonly #server: RunningServer;
  readonly #browser: Browser;
  readonly #page: Page;

  private constructor(server: RunningServer, browser: Browser, page: Page) {
    this.#server = server;
    this.#browser = browser;
    this.#page = page;
  }

  /** Starts a server for the sources, and a browser. */
  static async start({ sources, gl }: { sources: readonly ServedSource[]; gl?: Gl }): Promise<ShotRenderer> {
    const server = await startServer({ sources });
    let browser: Browser | undefined;
    try {
      browser = await launchBrowser(gl);
      return new ShotRenderer(server, browser, await openPage(browser, `${server.url}shot/`));
    } catch (error) {
      await Promise.all([browser?.close(), server.close()]);
      throw error;
    }
  }

  /** A view as a PNG file's bytes, and what was wrong on the way, such as missing textures. */
  async render(request: ShotRequest): Promise<{ png: Uint8Array; warnings: string[] }> {
    try {
      const shot = await this.#page.evaluate((view) => window.guffShot(view), request);
      return { png: Buffer.from(shot.png, "base64"), warnings: shot.warnings };
    } catch (cause) {
      throw new GuffError("shot-failed", `Could not render ${request.map}: ${pageMessage(cause)}`, { cause });
    }
  }

  /** Stops the browser and the server. */
  async close(): Promise<void> {
    await Promise.all([this.#browser.close(), this.#server.close()]);
  }
}

async function openPage(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage();
  const crashed = new Promise<never>((_, reject) => page.once("pageerror", reject));
  const ready = page.goto(url).then(() => page.waitForFunction(() => "guffShot" in window));
  try {
    await Promise.race([ready, crashed]);
    return page;
  } catch (cause) {
    throw new GuffError("shot-failed", `The page that renders did not start: ${pageMessage(cause)}`, { cause });
  }
}

/** Playwright puts its own call and the error's class before the message, and a stack after it. */
function pageMessage(error: unknown): string {
  const [firstLine] = messageOf(error).split("\n");
  return firstLine.replace(/^page\.\w+: (\w+: )?/, "");
}
