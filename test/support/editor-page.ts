import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright";
import { expect, onTestFinished } from "vitest";
import { ComponentManager } from "guff/components";
import { load } from "guff/persistence";
import { quickChromium } from "./chromium.js";
import { PRINTED_URL, startGuff } from "./commands.js";

export const SOON = { timeout: 15_000 };

/** Opens `guff edit` in Chromium, for the length of one test, with a user's gestures to work it by. */
export async function openEditor(root, file, definitions) {
  const args = ["edit", file, "--definitions", definitions, "--port", "0", "--no-open"];
  const url = await startGuff(args, { cwd: root }).printed(PRINTED_URL);
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, colorScheme: "dark" });
  page.setDefaultTimeout(SOON.timeout);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.goto(url);

  const inspector = page.getByRole("region", { name: "Inspector" });
  const canvas = page.locator(".react-flow__pane");
  const button = (name) => page.getByRole("button", { name, exact: true });
  const field = (name, within = inspector) => within.getByLabel(name, { exact: true });
  const select = (node) => node.locator(".node-names").click();

  async function drag(from, to) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await page.mouse.move(to.x, to.y);
    await page.mouse.up();
  }

  async function onCanvas(x, y) {
    const corner = await canvas.boundingBox();
    return { x: corner.x + x, y: corner.y + y };
  }

  /** Drags a component from the palette, and gives its node. */
  async function add(type, x, y) {
    const count = await page.locator(".node").count();
    await drag(
      await middleOf(page.getByRole("listbox").getByRole("option", { name: type, exact: true })),
      await onCanvas(x, y),
    );
    await expect.poll(() => page.locator(".node").count(), SOON).toBe(count + 1);
    const key = await page.locator(".react-flow__node.selected").getAttribute("data-id");
    return page.locator(`.react-flow__node[data-id="${key}"]`);
  }

  async function wire(from, output, to, input) {
    const slot = (node, side, name) => node.locator(`[data-side="${side}"][data-slot=${JSON.stringify(name)}]`);
    await drag(await middleOf(slot(from, "output", output)), await middleOf(slot(to, "input", input)));
  }

  async function selectNewestWire() {
    const point = await page
      .locator(".wire-line")
      .last()
      .evaluate((path) => {
        const { x, y } = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM());
        return { x, y };
      });
    await page.mouse.click(point.x, point.y);
  }

  async function enter(name, text, within) {
    await field(name, within).fill(text);
    await field(name, within).press("Enter");
  }

  async function expectShown(nodes, wires) {
    const counts = () => Promise.all([page.locator(".node").count(), page.locator(".wire").count()]);
    await expect.poll(counts, SOON).toEqual([nodes, wires]);
  }

  /** Saves, and loads the file into a manager that knows only these definitions. */
  async function saveAndLoad(known) {
    await button("Save").click();
    await page.locator('[data-file-status="saved"]').waitFor({ state: "attached" });
    const manager = new ComponentManager();
    for (const definition of known) manager.register(definition);
    await load(manager, readFileSync(join(root, file)));
    return manager;
  }

  const gestures = { select, drag, onCanvas, add, wire, selectNewestWire, enter, saveAndLoad };
  return { page, problems, inspector, button, field, expectShown, ...gestures };
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}
