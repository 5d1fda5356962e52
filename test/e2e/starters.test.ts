import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { CHECKOUT, GUFF, guff, start, temporaryFolder } from "../support/commands.js";
import { STARTERS } from "../support/starters.js";

const folder = temporaryFolder();
const env = { NODE_ENV: undefined, VITEST: undefined, NO_COLOR: "1" };

// starter.test.ts takes the garden through all of this, as it follows the tutorial.
describe.each(STARTERS.filter(({ name }) => name !== "garden"))("$name", (starter) => {
  const game = join(folder, `My ${starter.name}`);
  const run = (script, ...args) =>
    start(process.execPath, [join(game, "node_modules", script), ...args], { cwd: game, env }).outcome;

  beforeAll(() => {
    execFileSync(process.execPath, [GUFF, "new", game, "--template", starter.name]);
    // `npm install` without a network. The reference tests run the real one.
    const modules = join(game, "node_modules");
    mkdirSync(join(modules, "guff"), { recursive: true });
    const [archive] = readdirSync(join(game, "vendor"));
    execFileSync("tar", ["-xzf", `vendor/${archive}`, "-C", "node_modules/guff", "--strip-components=1"], {
      cwd: game,
    });
    for (const name of readdirSync(join(CHECKOUT, "node_modules"))) {
      if (!name.startsWith(".")) symlinkSync(join(CHECKOUT, "node_modules", name), join(modules, name), "junction");
    }
  });

  test("its bots finish it, it type-checks, and its maps name it to TrenchBroom", async () => {
    const tests = await run("vitest/vitest.mjs", "run", "--maxWorkers=1");
    expect(tests.status, tests.stdout + tests.stderr).toBe(0);
    expect(await run("typescript/bin/tsc")).toMatchObject({ status: 0, stdout: "" });
    const maps = readdirSync(join(game, "assets/maps")).filter((name) => name.endsWith(".map"));
    for (const map of maps) {
      expect(readFileSync(join(game, "assets/maps", map), "utf8")).toMatch(`// Game: My ${starter.name}\n`);
    }
  });
});

test("guff new names the templates when it is given another", async () => {
  const outcome = await guff(["new", join(folder, "other"), "--template", "arna"]);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean "arena"?') });
  expect(readdirSync(folder)).not.toContain("other");
});
