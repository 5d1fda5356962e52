import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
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
const [mine, other] = [0, 1].map(() =>
  temporaryFolder({ "src/entities.ts": moduleOf("Lamp"), "hall.json": graphOf(1) }),
);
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

test("no edit is lost to a second tab, a failed write, a stopped server or another project on its port", async () => {
  async function serve(folder, port) {
    const server = startGuff(["edit", "hall.json", "--port", port, "--no-open"], { cwd: folder });
    const stop = () => (server.child.kill(), server.outcome);
    return { stop, url: await server.printed(PRINTED_URL) };
  }
  const { url, stop } = await serve(mine, "0");
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const context = await browser.newContext();
  const button = (page, name) => page.getByRole("button", { name, exact: true });
  const watts = (page) => page.getByRole("textbox", { name: "watts", exact: true });
  const savedConfigs = () =>
    JSON.parse(readFileSync(join(mine, "hall.json"), "utf8")).components.map(({ config }) => config);
  async function openTab() {
    const page = await context.newPage();
    await page.goto(url);
    await page.locator(".node").first().waitFor();
    return page;
  }
  /** The value is typed, and never entered. */
  async function addLamp(page, text) {
    await page.locator(".palette").getByText("Lamp", { exact: true }).click();
    await watts(page).fill(text);
  }
  async function save(page) {
    await button(page, "Save").click();
    await page.locator("[data-file-status=saved]").waitFor();
  }

  const [a, b] = [await openTab(), await openTab()];
  await addLamp(a, "1");
  await addLamp(b, "2");
  await b.reload();
  await b.locator("[data-file-status=unsaved]").waitFor();
  await a.close();
  await save(b);
  expect(savedConfigs()).toEqual([{ watts: 0 }, { watts: 2 }]);
  await b.close();

  const page = await openTab();
  await page.getByText("The file has changed since.").waitFor();
  await button(page, "Restore").click();
  await page.getByText("Your unsaved work is back.").waitFor();
  await page.route("**/__guff/files*", (route) =>
    route.request().method() === "PUT" ? route.fulfill({ status: 500 }) : route.continue(),
  );
  await button(page, "Save").click();
  await button(page, "Overwrite").click();
  await page.getByText("Not saved. The server refused").waitFor();
  await page.unrouteAll();

  await stop();
  await addLamp(page, "3");
  await button(page, "Save").click();
  await page.getByText("does not answer").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).components).toHaveLength(3);

  const intruder = await serve(other, new URL(url).port);
  await button(page, "Save").click();
  await page.getByText("other than this project").waitFor();
  expect(readFileSync(join(other, "hall.json"), "utf8")).toBe(graphOf(1));
  expect(existsSync(join(other, "hall.json.layout.json"))).toBe(false);
  await page.reload();
  await page.getByText("This is another project.").waitFor();
  await button(page, "Open").click();
  await page.getByText("Download hall.json").waitFor();
  await intruder.stop();

  writeFiles(mine, { "src/entities.ts": moduleOf("Lamp").replace("watts", "power") });
  await serve(mine, new URL(url).port);
  await page.reload();
  await page.getByText('no longer has "watts"').waitFor();
  await page.getByLabel("Move watts to").selectOption("power");
  await button(page, "Save").click();
  await button(page, "Overwrite").click();
  await page.locator("[data-file-status=saved]").waitFor();
  expect(savedConfigs()).toEqual([{ power: 0 }, { power: 1 }, { power: 3 }]);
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
