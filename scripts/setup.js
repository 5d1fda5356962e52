// Gets a checkout ready: its dependencies and, with --chromium, a browser for the tests.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureDependencies, fail, ROOT, run } from "./project.js";

const HOW_TO_GET_CHROMIUM = `Do one of these, then try again:
  npx playwright-core install --with-deps chromium
  sudo apt-get install chromium                      (Debian)
  set GUFF_CHROMIUM to the path of Chrome, Chromium or Edge`;

ensureDependencies();
if (process.argv.includes("--chromium")) await ensureChromium();

async function ensureChromium() {
  const { tsImport } = await import("tsx/esm/api");
  const { MESA_WORKS, quickChromium } = await tsImport("../test/support/chromium.ts", import.meta.url);

  if (process.platform === "linux" && (await hasWebGl(quickChromium("mesa")))) {
    mkdirSync(new URL(".", MESA_WORKS), { recursive: true });
    return writeFileSync(MESA_WORKS, "");
  }
  rmSync(MESA_WORKS, { force: true });

  let problem = await launchProblem(quickChromium());
  // A browser that is there but does not start would still be the one chosen after installing another.
  const installers = quickChromium().executablePath ? [] : [installFromPlaywright, installFromDebian];
  for (const install of installers) {
    if (problem && install()) problem = await launchProblem(quickChromium());
  }
  if (problem) fail(`The tests need Chromium, which did not start: ${problem}\n${HOW_TO_GET_CHROMIUM}`);
}

async function hasWebGl(options) {
  const { chromium } = await import("playwright-core");
  let browser;
  try {
    browser = await chromium.launch(options);
    const page = await browser.newPage();
    return await page.evaluate(`document.createElement("canvas").getContext("webgl2") !== null`);
  } catch {
    return false;
  } finally {
    await browser?.close();
  }
}

async function launchProblem(options) {
  const { chromium } = await import("playwright-core");
  try {
    const browser = await chromium.launch(options);
    await browser.close();
    return undefined;
  } catch (error) {
    return error.message.split("\n")[0];
  }
}

function installFromPlaywright() {
  console.error("No Chromium was found. Downloading Playwright's...");
  const installer = join(ROOT, "node_modules/playwright-core/cli.js");
  return run(process.execPath, [installer, "install", "--only-shell", "chromium"]);
}

/** For bare containers, which lack the libraries that Playwright's download needs. Never asks for a password. */
function installFromDebian() {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return false;
  console.error("Installing Debian's chromium package...");
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return (
    run("apt-get", ["update"]) && run("apt-get", ["install", "-y", "--no-install-recommends", "chromium"], { env })
  );
}
