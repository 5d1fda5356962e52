// The files of docs/extending.md, as a package and a game outside the checkout.
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, PRINTED_URL, start, temporaryFolder, writeFiles } from "../support/commands.js";

const folder = temporaryFolder();
const [game, wind, modules] = ["game", "guff-wind", "node_modules"].map((name) => join(folder, name));
const env = { NODE_ENV: undefined, VITEST: undefined, NO_COLOR: "1" };
const run = (cwd, script, ...args) => start(process.execPath, [join(modules, script), ...args], { cwd, env });

const CLIENTS = `
import { connect } from "guff/net";
import { openProject } from "guff/node";
import { Gust, wind } from "guff-wind";
import { expect, onTestFinished, test, vi } from "vitest";
import { entities, Hero } from "../src/entities.js";

test("two clients feel one wind", async () => {
  using project = await openProject();
  const join = () => connect(process.env.SERVER!, { files: project.files, entities });
  const sessions = [await join(), await join()];
  const timer = setInterval(() => sessions.forEach((session) => session.tick()), 1000 / 60);
  onTestFinished(() => {
    clearInterval(timer);
    for (const session of sessions) session.dispose();
  });

  const [first, second] = sessions.map(({ world }) => {
    const gusts: number[] = [];
    world.on(Gust, ({ value }) => {
      expect(world.system(wind).speed).toBeCloseTo(value, 5);
      gusts.push(value);
    });
    return gusts;
  });
  await vi.waitFor(() => expect(second.filter((gust) => first.includes(gust)).length).toBeGreaterThan(1), 30_000);
  for (const gusts of [first, second]) expect(new Set(gusts).size).toBe(gusts.length);
  for (const { world } of sessions) expect(world.all(Hero).map(({ data }) => data.drifted > 0)).toEqual([true, true]);
});`;

test("the guide's package builds, and its game saves, replays and plays with two clients", async () => {
  mkdirSync(modules);
  for (const name of readdirSync(join(CHECKOUT, "node_modules"))) {
    if (!name.startsWith(".")) symlinkSync(join(CHECKOUT, "node_modules", name), join(modules, name), "junction");
  }
  const install = (from, name, parts) => {
    for (const part of parts) cpSync(join(from, part), join(modules, name, part), { recursive: true });
  };
  install(CHECKOUT, "guff", ["package.json", "dist", "vendor"]);
  cpSync(join(CHECKOUT, "template"), game, { recursive: true });
  writeFiles(game, { "package.json": '{ "type": "module" }', "test/clients.test.ts": CLIENTS });
  const guide = readFileSync(join(CHECKOUT, "docs/extending.md"), "utf8");
  for (const [, path, code] of guide.matchAll(/`([\w/.-]+)`:\n\n```\w+\n([^]*?)^```$/gm)) {
    writeFiles(path.startsWith("guff-wind/") ? folder : game, { [path]: code });
  }

  expect(await run(wind, "typescript/bin/tsc").outcome).toMatchObject({ status: 0, stdout: "" });
  install(wind, "guff-wind", ["package.json", "dist"]);
  expect(await run(game, "typescript/bin/tsc").outcome).toMatchObject({ status: 0, stdout: "" });
  expect(await run(game, "guff/dist/cli/main.js", "fgd").outcome).toMatchObject({ status: 0 });
  const fgd = readFileSync(join(game, "trenchbroom/entities.fgd"), "utf8");
  expect(fgd).toMatch(/= crystal : "Adds to the score[^\]]*points\(integer\)[^\]]*sail\(float\)/);

  const SERVER = await run(game, "guff/dist/cli/main.js", "serve", "--port=0").printed(PRINTED_URL);
  const vitest = [join(modules, "vitest/vitest.mjs"), "run", "--maxWorkers=1", "--no-isolate"];
  const tests = await start(process.execPath, vitest, { cwd: game, env: { ...env, SERVER } }).outcome;
  expect(tests.stdout, tests.stderr).toMatch(/Tests +3 passed/);
  expect(tests.status, tests.stderr).toBe(0);
});
