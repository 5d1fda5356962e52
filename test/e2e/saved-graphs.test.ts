import { readFileSync, symlinkSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { chromium } from "playwright";
import { build, preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { CHECKOUT, guff, temporaryFolder } from "../support/commands.js";

const NAMES = ["json", "xml", "cbor", "sqlite"];
const fixture = (name: string) => readFileSync(join(CHECKOUT, `test/fixtures/graph-v1.${name}`));

const cwd = temporaryFolder({
  ...Object.fromEntries(NAMES.map((name) => [`${name}.sav`, fixture(name)])),
  "cut.json": '{\n"version": 1,\n',
});

const project = temporaryFolder({
  "index.html": '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
  "node_modules/.keep": "",
  "main.js": `
    import { ComponentManager, defineComponent, t } from "guff/components";
    import * as persistence from "guff/persistence";
    const Note = defineComponent({ name: "Note", config: { text: t.string() } });
    globalThis.roundTrip = async (name) => {
      const [first, second] = [new ComponentManager(), new ComponentManager()];
      first.create(Note, { text: name });
      second.register(Note);
      await persistence.load(second, await persistence.save(first, persistence[name]));
      return [...second.components][0].config.text;
    };`,
});

test.each(NAMES)("guff inspect lists a graph saved as %s, whatever its name", async (name) => {
  const [text, data] = await Promise.all(
    [[], ["--json"]].map((flags) => guff(["inspect", `${name}.sav`, ...flags], { cwd })),
  );
  expect(text).toMatchObject({ status: 0, stderr: "" });
  expect(text.stdout).toContain("Components (5)");
  expect(text.stdout).toContain("Panel#1.count -> Switch#5.press  when off");
  expect(JSON.parse(data.stdout)).toMatchObject({ format: name, ticks: 10, components: { length: 5 } });
  expect(data.stdout).toContain('"$number": "Infinity"');
});

test("guff inspect names the line of a damaged graph, and takes a graph only alone", async () => {
  const damaged = await guff(["inspect", "cut.json"], { cwd });
  expect(damaged).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("cut.json: Line 3") });
  expect(await guff(["inspect", "xml.sav", "--map", "one"], { cwd })).toMatchObject({ status: 2 });
});

test("every format works in a Vite build with no settings, and loads its library only when used", async () => {
  symlinkSync(CHECKOUT, join(project, "node_modules/guff"), "junction");
  const settings = { root: project, configFile: false, logLevel: "error" } as const;
  await build(settings);
  const server = await preview({ ...settings, preview: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const origin = `http://127.0.0.1:${(server.httpServer.address() as AddressInfo).port}/`;
  await page.goto(origin);
  for (const name of NAMES) {
    const before = requests.length;
    expect(await page.evaluate(`roundTrip("${name}")`)).toBe(name);
    expect(requests.length).toBeGreaterThan(before);
  }
  expect(requests.filter((url) => !url.startsWith(origin))).toEqual([]);
});
