import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Game } from "guff";
import { chromium, type Page } from "playwright";
import { build, type InlineConfig, preview } from "vite";
// oxlint-disable-next-line no-restricted-imports -- This drives a browser, and is no part of an example.
import { quickChromium } from "../../test/support/chromium.js";
import { examplesConfig } from "../vite.config.js";

declare global {
  interface Window {
    /** The running example, for its check. */
    game: Game;
  }
}

export interface Visit {
  page: Page;
  /** Every error that the page has thrown or logged so far. */
  problems: string[];
}

export interface OpenExamples {
  /** Opens an example, or the gallery for "". Resolves when its script has run to the end and a frame is drawn. */
  visit(name: string, viewport: { width: number; height: number }): Promise<Visit>;
  close(): Promise<void>;
}

/** Builds the pages named into a temporary folder, and serves them to one Chromium. */
export async function openExamples(names: readonly string[]): Promise<OpenExamples> {
  const outDir = await mkdtemp(join(tmpdir(), "guff-examples-"));
  const base = examplesConfig(names);
  const config: InlineConfig = {
    ...base,
    configFile: false,
    logLevel: "warn",
    build: { ...base.build, outDir, emptyOutDir: true, minify: false },
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(config);
  const browser = await chromium.launch(quickChromium());
  const server = await preview(config);

  return {
    async visit(name, viewport) {
      const page = await browser.newPage({ viewport });
      const problems: string[] = [];
      page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
      page.on("console", (message) => {
        const isBrowsersOwn = message.location().url.endsWith("/favicon.ico");
        if (message.type() === "error" && !isBrowsersOwn) problems.push(message.text());
      });
      await page.goto(new URL(`./${name && `${name}/`}`, server.resolvedUrls!.local[0]).href);
      // Importing a page's own modules waits for their top-level await. A failure is in `problems` already.
      await page.evaluate(`Promise.allSettled([...document.scripts].map(({ src }) => import(src))).then(() => {})`);
      await page.evaluate(`new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))`);
      return { page, problems };
    },
    async close() {
      await browser.close();
      await server.close();
      await rm(outDir, { recursive: true, force: true });
    },
  };
}
