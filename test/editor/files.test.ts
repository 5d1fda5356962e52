import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../../src/node/launch-browser.js";
import { guff, PRINTED_URL, startGuff, temporaryFolder, writeFiles } from "../support/commands.js";

const moduleOf = (name) => `import { defineComponent, t } from "guff/components";
const name: string = "${name}";
export const entities = [defineComponent({ name, config: { watts: t.float() } })];`;
const graphOf = (count) => {
  const components = Array.from({ length: count }, (_, index) => ({ id: index + 1, type: "Lamp" }));
  return JSON.stringify({ version: 1, components });
};
const cwd = temporaryFolder({
  "src/entities.ts": moduleOf("Lamp"),
  "broken.ts": "export const = ;",
  "hall.json": graphOf(1),
  "torn.json": "{ [",
});
const soon = { timeout: 20_000 };

test("guff edit keeps work through a reload, asks before overwriting, and saves and opens another format", async () => {
  const url = await startGuff(["edit", "hall.json", "--port", "0", "--no-open"], { cwd }).printed(PRINTED_URL);
  const [misnamed] = await once(get(url, { headers: { host: "site.invalid" } }), "response");
  expect([misnamed.resume().statusCode, (await fetch(`${url}src/entities.ts`)).status]).toEqual([403, 404]);

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  const button = (name) => page.getByRole("button", { name, exact: true });
  const expectNodes = (count) => expect.poll(() => page.locator(".react-flow__node").count(), soon).toBe(count);
  const expectStatus = (status) => page.locator(`[data-file-status=${status}]`).waitFor();

  await page.goto(url);
  await expectNodes(1);
  await expectStatus("saved");
  await page.locator(".palette").getByText("Lamp", { exact: true }).click();
  await page.reload();
  await expectNodes(2);
  await expectStatus("unsaved");

  writeFiles(cwd, { "hall.json": graphOf(3) });
  await page.keyboard.press("Control+s");
  await page.getByRole("dialog").getByText("hall.json has changed on disk.").waitFor();
  await button("Use another name").click();
  await page.getByLabel("File name").fill("../hall.sqlite");
  await page.keyboard.press("Enter");
  await page.getByText("it is outside the project").waitFor();
  await page.getByLabel("File name").fill("mine.sqlite");
  await page.keyboard.press("Enter");
  await expectStatus("saved");
  expect(readFileSync(join(cwd, "hall.json"), "utf8")).toBe(graphOf(3));
  expect(readFileSync(join(cwd, "mine.sqlite"), "latin1")).toMatch(/^SQLite/);
  await page.reload();
  await expectNodes(2);

  writeFiles(cwd, { "src/entities.ts": moduleOf("Torch") });
  await button("Open").click();
  await button("hall.json").click();
  await expectNodes(3);
  await page.getByText('The type "Lamp" is not registered').first().waitFor();
  expect(problems).toEqual([]);
});

test.each([
  [["torn.json"], 1, /^guff: torn\.json: /],
  [["hall.txt"], 1, /names no format/],
  [["--definitions", "missing.ts"], 1, /missing\.ts does not exist/],
  [["--definitions", "broken.ts"], 1, /did not build.*broken\.ts/s],
  [["hall.json", "broken.ts"], 2, /Give one FILE/],
])("guff edit %j fails in the terminal", async (args, status, message) => {
  const outcome = await guff(["edit", ...args, "--port", "0", "--no-open"], { cwd });
  expect(outcome.status).toBe(status);
  expect(outcome.stderr).toMatch(message);
});
