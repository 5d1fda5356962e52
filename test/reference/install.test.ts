import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../../src/node/launch-browser.js";
import { CHECKOUT, pngSize, PRINTED_URL, start, temporaryFolder, writeFiles } from "../support/commands.js";
import { openArenaFolder } from "../support/real-data.js";
import { addPageBot, playTogether, playZip, STARTERS } from "../support/starters.js";

const folder = temporaryFolder();
const repository = join(folder, "repository");
// What an outer `npm run` tells its scripts about this checkout must not reach the inner ones.
const env = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^(npm_(package|lifecycle|config_local_prefix)|NODE_(ENV|PATH)$)/.test(name))
    .map((name) => [name, undefined]),
);

function git(cwd: string, ...args: string[]): string {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8", stdio: "pipe" });
}

async function succeed(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await start(program, args, { cwd, env }).outcome;
  expect(status, stderr).toBe(0);
  return stdout;
}

/** Runs a script of npm's that serves, until the test ends, and gives its address. */
function startServer(cwd: string, script: string, ...args: string[]): Promise<string> {
  // Its own process group, because npm does not pass a signal on through its shell.
  const options = { cwd, env: { ...env, BROWSER: "none", NO_COLOR: "1" }, detached: true };
  const npm = start("npm", ["run", script, "--", ...args, "--port", "0"], options);
  onTestFinished(() => {
    if (npm.child.exitCode === null) process.kill(-npm.child.pid!);
  });
  return npm.printed(PRINTED_URL);
}

// The files as they are now, committed or not, and nothing that git ignores.
beforeAll(() => {
  const paths = git(CHECKOUT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of paths) {
    if (path && existsSync(join(CHECKOUT, path))) cpSync(join(CHECKOUT, path), join(repository, path));
  }
  git(repository, "init");
  git(repository, "add", "--all");
  git(repository, "commit", "--message", "Snapshot");
});

test("a fresh clone runs with npm start alone, and its npm pack installs and works", async () => {
  const clone = join(folder, "clone");
  git(folder, "clone", repository, clone);
  await expectPlayerLoads(await startServer(clone, "start", "--host", "127.0.0.1"), { drawsMap: false });
  expect(git(clone, "status", "--porcelain")).toBe("");

  await succeed(clone, "npm", "pack", "--pack-destination", folder);
  const tarball = readdirSync(folder).find((name) => name.endsWith(".tgz"))!;
  await expectInstallWorks(join(folder, "from-pack"), join(folder, tarball));
});

test("installs and works from a git URL", async () => {
  await expectInstallWorks(join(folder, "from-git"), `git+${pathToFileURL(repository).href}`);
});

// These use the two installations that the tests above have left.
describe.each(STARTERS)("the starter $name", (starter) => {
  const gameFrom = (source: string): string => join(folder, `${starter.name}-${source}`);
  const game = gameFrom("from-pack");

  test.each(["from-pack", "from-git"])("%s installs, type-checks, passes its test and builds", async (source) => {
    const guff = join(folder, source, "node_modules/.bin/guff");
    await succeed(folder, guff, "new", gameFrom(source), "--template", starter.name);
    await succeed(gameFrom(source), "npm", "install", "--no-audit", "--no-fund");
    for (const script of ["typecheck", "test", "build"]) await succeed(gameFrom(source), "npm", "run", script);
    expect(existsSync(join(gameFrom(source), "dist/index.html"))).toBe(true);
  });

  test("its zip plays to the end, from a sub-path and in an iframe", async () => {
    addPageBot(game, starter);
    await succeed(game, "npm", "run", "zip");
    expect(await playZip(game, starter)).toEqual([]);
  });

  test.runIf(starter.hasCoop).each(["start", "serve"])(
    "two pages finish it together, under npm run %s",
    async (script) => {
      const host = script === "start" ? ["--host", "127.0.0.1"] : [];
      expect(await playTogether(await startServer(game, script, ...host), starter)).toEqual([]);
    },
  );
});

async function expectInstallWorks(project: string, guffPackage: string): Promise<void> {
  writeFiles(project, { "package.json": JSON.stringify({ private: true, type: "module" }) });
  await succeed(project, "npm", "install", "--no-audit", "--no-fund", guffPackage, "playwright-core");
  const imports = `await import("guff"); await import("guff/quake3"); await import("guff/node");`;
  await succeed(project, process.execPath, "--input-type=module", "--eval", imports);

  const guff = join(project, "node_modules/.bin/guff");
  const map = [openArenaFolder(), "--map", "oa_dm1"];
  await succeed(project, guff, "shot", ...map, "--size", "320x240", "--out", "shot.png");
  const png = readFileSync(join(project, "shot.png"));
  expect(pngSize(png)).toEqual([320, 240]);
  // A picture of one colour packs into 3 kB.
  expect(png.length).toBeGreaterThan(30_000);

  const play = start(guff, ["play", ...map, "--no-open", "--port", "0"], { cwd: project, env });
  await expectPlayerLoads(await play.printed(PRINTED_URL), { drawsMap: true });
  play.child.kill("SIGINT");
  expect(await play.outcome).toMatchObject({ status: 0, stderr: "" });
}

/** The page runs with no error and asks only its own server. Given a map, it draws it. */
async function expectPlayerLoads(url: string, { drawsMap }: { drawsMap: boolean }): Promise<void> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    await page.route(
      (address) => !address.href.startsWith(url),
      (route) => {
        problems.push(route.request().url());
        return route.abort();
      },
    );
    await page.addInitScript(() => {
      const { drawElements } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.drawElements = function (...args) {
        document.documentElement.dataset.drawn = "";
        drawElements.apply(this, args);
      };
    });
    await Promise.all([page.waitForResponse(/guff-files\.json$/), page.goto(url)]);
    if (drawsMap) await page.waitForSelector("html[data-drawn]", { state: "attached", timeout: 120_000 });
    expect(problems).toEqual([]);
  } finally {
    await browser.close();
  }
}
