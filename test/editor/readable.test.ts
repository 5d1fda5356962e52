import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../support/commands.js";
import { openEditor, SOON } from "../support/editor-page.js";

const DEFINITIONS = `import { defineComponent, t } from "guff/components";
export const Relay = defineComponent({
  name: "Relay",
  config: { gain: t.integer({ max: 100 }), label: t.string() },
  states: ["off", "on"],
  inputs: { take: t.integer(), words: t.string() },
  outputs: { give: t.integer() },
  on: { take: (self) => self.enter("on"), words() {} },
});`;
const link = (from, to) => ({ from, output: "give", to, input: "take" });
const relays = (count) => Array.from({ length: count }, (_, index) => ({ id: index + 1, type: "Relay" }));
const graphOf = (parts) => JSON.stringify({ version: 1, ...parts });
const placeOf = (id) => ({ x: ((id - 1) % 15) * 340, y: Math.floor((id - 1) / 15) * 200 });

const large = temporaryFolder({
  "parts.ts": DEFINITIONS,
  "large.json": graphOf({
    components: relays(120).with(76, { id: 77, type: "Relay", config: { label: "boiler" } }),
    connections: [link(1, 2), link(2, 3), link(3, 4), link(62, 77)],
  }),
  "large.json.layout.json": JSON.stringify({
    nodes: Object.fromEntries(relays(120).map(({ id }) => [id, placeOf(id)])),
  }),
});
const small = temporaryFolder({
  "parts.ts": DEFINITIONS,
  "settings.json": '{ "version": 1, "volume": 3 }',
  "pair.json": graphOf({
    composites: [
      {
        name: "Pair",
        parts: { left: { type: "Relay" }, right: { type: "Relay" } },
        inputs: { take: ["left.take"], wordsForTheRight: ["right.words"] },
        outputs: { whatTheLeftGives: "left.give" },
      },
    ],
    components: [
      { id: 1, type: "Relay", config: { gain: 50 } },
      { id: 2, type: "Pair" },
    ],
    connections: [link(1, 2)],
  }),
  "pair.json.layout.json": JSON.stringify({ composites: { Pair: { left: { x: 0, y: 0 }, right: { x: 250, y: 0 } } } }),
});

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The names of those elements that something else lies over, or that lie outside the window. */
function covered(locator) {
  return locator.evaluateAll((elements) => {
    const isCovered = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const root = element.getRootNode();
      // What lets the pointer through hides things all the same.
      const style = root.appendChild(document.createElement("style"));
      style.textContent = ".notice, .stage-notice, .node-exposed, .wire-label { pointer-events: all !important }";
      const top = root.elementFromPoint(x + width / 2, y + height / 2);
      style.remove();
      return width > 0 && !element.contains(top);
    };
    return elements.filter(isCovered).map((element) => element.ariaLabel ?? element.textContent);
  });
}

test("a large graph is searched, filtered, wired by keyboard, framed, noted and worked from afar", async () => {
  const { page, problems, button, drag, onCanvas, expectShown } = await openEditor(large, "large.json", "parts.ts");
  const { keyboard, mouse } = page;
  const node = (id) => page.locator(`.react-flow__node[data-id="${id}"]`);
  const saved = async (name) => {
    await button("Save").click();
    await page.locator("[data-file-status=saved]").waitFor();
    return JSON.parse(readFileSync(join(large, name), "utf8"));
  };
  const expectFocus = (label) =>
    expect.poll(() => page.locator(":focus").last().getAttribute("aria-label"), SOON).toBe(label);

  await node(1).click();
  await keyboard.press("Control+f");
  await page.getByRole("combobox", { name: "Find a node" }).fill("BOILER");
  await keyboard.press("Enter");
  await expectFocus("Relay 77");
  await keyboard.press("n");
  await expectShown(2, 1);
  await page.getByText("2 of 120").waitFor();

  // Only the slots that fit are offered, hidden or not.
  for (let step = 0; step < 3; step++) await keyboard.press("Tab");
  await expectFocus("Out-slot give");
  await keyboard.press("Enter");
  await page.getByRole("combobox", { name: "Wire Relay 77.give to" }).fill("relay 11");
  const offered = await page.getByRole("dialog").getByRole("option").allTextContents();
  expect([offered[0], offered.filter((text) => text.includes("words"))]).toEqual(["Relay 11.take integer", []]);
  await keyboard.press("Enter");
  await page.getByText("3 of 120").waitFor();
  await expectFocus("Out-slot give");
  expect((await saved("large.json")).connections).toContainEqual(link(77, 11));

  await page.getByLabel("Nodes shown").selectOption("wired");
  await expectShown(7, 5);
  await button("Show all").click();
  await keyboard.press("Control+a");
  await page.getByRole("heading", { name: "7 components" }).waitFor();
  await keyboard.press("Escape");

  await node(1).locator("header").click();
  await node(2)
    .locator("header")
    .click({ modifiers: ["Shift"] });
  await button("Add a frame").click();
  await page.getByLabel("Frame title").fill("Inlet <b>");
  await keyboard.press("Enter");
  const spot = await onCanvas(120, 600);
  await mouse.move(spot.x, spot.y);
  await keyboard.press("Shift+N");
  await page.getByLabel("Note text").fill("Mind the boiler");
  await mouse.click(spot.x + 400, spot.y + 150);
  const title = await middleOf(page.getByText("Inlet <b>"));
  await drag(title, { x: title.x, y: title.y - 90 });
  const framed = await saved("large.json.layout.json");
  const [frame, note] = Object.values<any>(framed.notes);
  expect([framed.version, frame.text, note.text]).toEqual([2, "Inlet <b>", "Mind the boiler"]);
  expect(frame.y).toBeLessThan(-100);
  expect([1, 2, 3].map((id) => framed.nodes[id].y)).toEqual([frame.y + 32, frame.y + 32, 0]);
  const corner = await middleOf(page.locator(".react-flow__resize-control"));
  await drag(corner, { x: corner.x + 40, y: corner.y + 60 });
  expect(Object.values<any>((await saved("large.json.layout.json")).notes)[0].height).toBeGreaterThan(frame.height);

  // From afar no node has an element, until the pointer is over it.
  await page.getByLabel("Nodes shown").selectOption("all");
  const overview = page.getByRole("img", { name: "120 components" });
  await overview.waitFor({ state: "attached" });
  await expectShown(0, 0);
  const onScreen = (id) =>
    overview.evaluate((svg: SVGSVGElement, { x, y }) => {
      const point = new DOMPoint(x + 100, y + 40).matrixTransform(svg.getScreenCTM()!);
      return { x: point.x, y: point.y };
    }, placeOf(id));
  const [first, last] = [await onScreen(99), await onScreen(115)];
  await keyboard.down("Shift");
  await drag({ x: first.x - 30, y: first.y - 15 }, last);
  await keyboard.up("Shift");
  await page.getByRole("heading", { name: "4 components" }).waitFor();
  await mouse.move(first.x, first.y);
  await page.locator(".node-outline").getByText("Relay 99").waitFor();
  await drag(first, { x: first.x, y: first.y + 150 });
  const { nodes } = await saved("large.json.layout.json");
  const moved = relays(120).filter(({ id }) => id > 2 && nodes[id].y !== placeOf(id).y);
  expect(moved.map(({ id }) => id)).toEqual([99, 100, 114, 115]);
  const other = await onScreen(50);
  await mouse.move(other.x, other.y);
  await node(50).click();
  await page.getByRole("heading", { name: "Relay 50" }).waitFor();
  await keyboard.press("f");
  await node(50).locator(".node").waitFor();
  expect(problems).toEqual([]);
});

test("at 800 pixels nothing is covered, and a graph outlives changes to its code and its file", async () => {
  const editor = await openEditor(small, "pair.json", "parts.ts");
  const { page, problems, button, expectShown, select } = editor;
  await page.setViewportSize({ width: 800, height: 600 });
  const controls = page.locator(
    ":is(.top-bar, .palette-bar, .canvas-card, .side-tabs, .foot) :is(button, input, select)",
  );
  const slots = page.locator("[data-slot]");
  await expectShown(2, 1);
  await button("Show all").click();

  await select(page.locator('.node[data-type="Relay"]'));
  await page.locator(".live-states label").getByText("on", { exact: true }).click();
  await page.locator(".slot-sender").first().getByRole("button", { name: "Send" }).click();
  await page.locator(".run-stopped:not(:empty)").waitFor();
  expect(await covered(controls.filter({ visible: true }))).toEqual([]);

  await page.locator(".node.composite .node-names").dblclick();
  await expect.poll(() => page.locator(".node-exposed").count(), SOON).toBe(3);
  expect([...(await covered(slots)), ...(await covered(controls.filter({ visible: true })))]).toEqual([]);
  await select(page.locator('.node[data-name="left"]'));
  await page.keyboard.press("Delete");
  await page.getByText("also removed Pair.take, Pair.whatTheLeftGives, and 1 wire outside Pair.").waitFor();
  await button("Undo").click();
  await page.locator("[data-file-status=saved]").waitFor();

  writeFiles(small, { "parts.ts": DEFINITIONS.replaceAll("give", "output").replace("100", "10") });
  await page.reload();
  await page.getByText("must be at most 10, not 50. The value is kept").waitFor();
  await page.locator(".wire-misfit").waitFor({ state: "attached" });
  expect(await page.locator(".node-problem").count()).toBe(2);
  expect(await covered(controls.filter({ visible: true }))).toEqual([]);
  await page.getByLabel('Mend: Relay no longer has the out-slot "give"').first().selectOption({ label: "output" });
  await page.getByLabel('Mend: Relay no longer has the out-slot "give"').selectOption({ label: "output" });
  await expectShown(2, 1);
  await button("Save").click();
  await page.locator("[data-file-status=saved]").waitFor();

  writeFiles(small, { "pair.json": graphOf({ components: relays(3) }) });
  await expectShown(3, 0);
  await page.locator("[data-file-status=saved]").waitFor();

  // Each new graph is empty, and the untitled work before it stays on the list.
  const entries = page.locator(".file-list button");
  for (const count of [1, 2]) {
    await button("Open").click();
    await expect.poll(() => entries.count(), SOON).toBe(count);
    await Promise.all([page.waitForEvent("load"), button("New graph").click()]);
    await page.locator(".canvas-empty").waitFor();
    for (let added = 0; added < count; added++) await page.getByRole("option", { name: "Relay", exact: true }).click();
  }
  await button("Open").click();
  const draft = expect.stringMatching(/^Untitled unsaved work from/);
  await expect.poll(() => entries.allTextContents(), SOON).toEqual(["pair.json ", draft, draft]);
  await entries.last().click();
  await expectShown(1, 0);
  expect(problems).toEqual([]);
});
