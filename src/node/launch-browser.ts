import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { Browser, BrowserType } from "playwright-core";
import { GuffError, messageOf } from "../core/errors.js";
import { chromiumOptions } from "./chromium.js";

/** The others wrap the first, which strict package managers hide behind them. */
const PLAYWRIGHT_PACKAGES = ["playwright-core", "playwright", "@playwright/test"];

export type Gl = Parameters<typeof chromiumOptions>[0];

/** Starts headless Chromium with WebGL2, or says what to install. */
export async function launchBrowser(gl?: Gl): Promise<Browser> {
  const chromium = loadPlaywright();
  const options = chromiumOptions(gl);
  if (options.executablePath && !existsSync(options.executablePath)) {
    throw new GuffError("chromium-missing", `GUFF_CHROMIUM names ${options.executablePath}, which does not exist.`);
  }
  try {
    return await chromium.launch(options);
  } catch (cause) {
    if (messageOf(cause).includes("Executable doesn't exist")) {
      const advice = `Run "npx playwright-core install chromium", or set GUFF_CHROMIUM to the path of Chrome or Edge.`;
      throw new GuffError("chromium-missing", `Chromium was not found.\n${advice}`, { cause });
    }
    const problem = `${options.executablePath ?? "Chromium"} did not start: ${messageOf(cause).split("\n")[0]}`;
    const advice = `Run "npx playwright-core install-deps chromium", or set GUFF_CHROMIUM to another browser.`;
    throw new GuffError("chromium-failed", `${problem}\n${advice}`, { cause });
  }
}

/** Looks beside Guff, then in the user's project: Guff may be installed globally, or run through npx. */
function loadPlaywright(): BrowserType {
  for (const from of [import.meta.url, resolve("package.json")]) {
    const require = createRequire(from);
    const name = PLAYWRIGHT_PACKAGES.find((candidate) => isInstalled(require, candidate));
    if (name) return (require(name) as { chromium: BrowserType }).chromium;
  }
  throw new GuffError(
    "playwright-missing",
    `Taking a picture needs playwright-core, which is not installed.\nRun "npm install --save-dev playwright-core".`,
  );
}

function isInstalled(require: NodeJS.Require, name: string): boolean {
  try {
    require.resolve(name);
    return true;
  } catch {
    return false;
  }
}
