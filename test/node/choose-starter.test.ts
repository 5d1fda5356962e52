import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { expect, test } from "vitest";
import { askForStarter, starterNamed } from "../../src/cli/choose-starter.js";
import { STARTERS } from "../../src/node/project/starters.js";

async function answer(typed) {
  const output = new PassThrough({ encoding: "utf8" });
  return { starter: await askForStarter(Readable.from([typed]), output), shown: output.read() };
}

test("the question takes a name, a number or nothing, and comes again after a slip", async () => {
  expect(await answer("\n")).toMatchObject({ starter: "garden", shown: expect.stringMatching(/2 +arena +A shooter/) });
  expect(await answer("2\r\n")).toMatchObject({ starter: "arena" });
  expect(await answer("0\narna\n Arena \n")).toMatchObject({
    starter: "arena",
    shown: expect.stringContaining('Did you mean "arena"?'),
  });
  await expect(answer("99\n")).rejects.toThrow("nothing was written");
  expect(() => starterNamed("constructor")).toThrow("Valid: garden, arena, outdoor");
});

test.each(Object.entries(STARTERS))("%s has under 500 lines, and packages whose ranges are known", (_, starter) => {
  const source = join(starter.folder, "src");
  const files = readdirSync(source, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const lines = files.flatMap((name) => readFileSync(join(source, name), "utf8").trimEnd().split("\n"));
  expect(lines.length).toBeLessThan(500);
  const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(Object.keys(devDependencies)).toEqual(expect.arrayContaining(starter.dependencies));
  expect(existsSync(join(starter.folder, "gitignore"))).toBe(true);
});
