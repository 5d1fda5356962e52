import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, temporaryFolder } from "../support/commands.js";
import { openEditor, SOON } from "../support/editor-page.js";
import { Marked, MARKUP, Spawner } from "../support/form-components.js";

const folder = temporaryFolder();
const DEFINITIONS = join(CHECKOUT, "test/support/form-components.ts");

test("a form edits every type, refuses what does not fit, and its values reach the file", async () => {
  const editor = await openEditor(folder, "types.json", DEFINITIONS);
  const { page, inspector, button, field, enter } = editor;
  const other = await editor.add("Spawner", 500, 100);
  const spawner = await editor.add("Spawner", 100, 100);
  expect([await field("chance").inputValue(), await field("reach").inputValue()]).toEqual(["0.1", "Infinity"]);
  expect(await inspector.textContent()).toContain("Before it gives up · ≥ 0");
  expect(await inspector.getByRole("button", { name: /^Reset/ }).count()).toBe(0);

  for (const [name, text, reason] of [
    ["lives", "-1", "at least 0"],
    ["lives", "1.5", "a whole number"],
    ["lives", "", "a number"],
    ["chance", "half", "a number"],
    ["mark", "ab", "one character"],
  ]) {
    await enter(name, text);
    expect(await inspector.getByRole("alert").textContent()).toContain(reason);
    await field(name).press("Escape");
  }
  expect(await field("lives").inputValue()).toBe("3");

  // A slider's whole drag is one step to undo.
  const { x, y, width, height } = await field("chance slider").boundingBox();
  await editor.drag({ x: x + width / 3, y: y + height / 2 }, { x: x + width + 9, y: y + height / 2 });
  expect(await field("chance").inputValue()).toBe("1");
  await button("Undo").click();
  expect(await field("chance").inputValue()).toBe("0.1");
  await button("Redo").click();

  await field("active").check();
  await enter("reach", "4");
  await button("Reset reach").click();
  await enter("mark", "🙂");
  await enter("title", "two\nlines");
  await field("mood").selectOption("angry");
  await enter("offset y", "-2.5");
  await field("goal").selectOption({ label: "Spawner 1" });
  for (let count = 0; count < 3; count++) await button("Add to waves").click();
  await enter("waves 1 count", "7");
  await field("waves 3 boss").check();
  await button("Move waves 3 up").click();
  await button("Remove waves 3").click();

  // What is typed is kept, by its own node, when another is clicked.
  await field("lives").fill("5");
  await editor.select(other);
  expect(await field("lives").inputValue()).toBe("3");
  await editor.select(spawner);

  const [first, second] = (await editor.saveAndLoad([Spawner])).components;
  expect(second.config.goal).toBe(first);
  expect({ ...second.config, goal: null }).toEqual({
    active: true,
    lives: 5,
    chance: 1,
    reach: Infinity,
    mark: "🙂",
    title: "two\nlines",
    mood: "angry",
    offset: { x: 0, y: -2.5, z: 0 },
    goal: null,
    waves: [
      { count: 7, boss: false },
      { count: 3, boss: true },
    ],
  });
  expect(await page.getByRole("alert").count()).toBe(0);
  expect(editor.problems).toEqual([]);
});

test("a slot's form reads a decimal comma, and sends nothing while its text does not fit", async () => {
  const { page, button, field, add, select } = await openEditor(folder, "send.json", DEFINITIONS);
  const live = page.getByRole("region", { name: "Live" });
  const meter = await add("Meter", 100, 100);
  await select(meter);
  async function send(text) {
    await field("reading", live).fill(text);
    await button("Send reading").click();
  }
  await send("4,5");
  for (const [text, reason] of [
    ["4x", "a number"],
    ["1,500", "decimal comma"],
  ]) {
    await send(text);
    expect(await live.getByRole("alert").textContent()).toContain(reason);
  }
  await send("100");
  await expect.poll(() => meter.locator(".node-data dd").textContent(), SOON).toBe("104.5");
});

test("a composite is found by search, used again, and given a slot from inside", async () => {
  const editor = await openEditor(folder, "reuse.json", DEFINITIONS);
  const { page, button, field, expectShown } = editor;
  await editor.add("Spawner", 100, 100);
  await page.keyboard.press("Control+g");
  await page.keyboard.type("Nest");
  await page.keyboard.press("Enter");

  const { x, y } = await editor.onCanvas(500, 400);
  await page.mouse.dblclick(x, y);
  await page.keyboard.type("nes");
  expect(await page.getByRole("dialog").getByRole("option").allTextContents()).toEqual(["Nestcomposite"]);
  await page.keyboard.press("Enter");
  await expectShown(2, 0);

  await button("Open composite").click();
  await field("Add an out-slot").selectOption({ label: "spawner · said (string)" });
  await editor.enter("Name of out-slot said", "state");
  expect(await editor.inspector.getByRole("alert").textContent()).toBe("Another out-slot has that name.");
  await editor.enter("Name of out-slot said", "news");
  await button("Graph").click();
  await expect.poll(() => page.locator('[data-slot="news"]').count(), SOON).toBe(2);

  const manager = await editor.saveAndLoad([Spawner]);
  expect(manager.components.map(({ type }) => type)).toEqual(["Nest", "Nest"]);
  expect(manager.describe().find(({ name }) => name === "Nest").outputs).toHaveProperty("news");
  expect(editor.problems).toEqual([]);
});

test("markup in names and values stays text", async () => {
  const editor = await openEditor(folder, "markup.json", DEFINITIONS);
  const { page, button, field } = editor;
  const expectText = async (locator) => {
    await expect.poll(() => locator.textContent(), SOON).toContain(MARKUP);
    expect(await page.locator("[data-markup]").count()).toBe(0);
  };
  const second = await editor.add(MARKUP, 500, 100);
  const first = await editor.add(MARKUP, 100, 100);
  await editor.wire(first, MARKUP, second, MARKUP);
  await editor.selectNewestWire();
  await field("when").selectOption({ label: MARKUP });
  await expectText(page.locator(".wire-label"));

  await editor.select(first);
  await editor.enter(MARKUP, `${MARKUP}!`);
  await button(`Send ${MARKUP}`).click();
  await expectText(first.locator(".node-state"));
  await expectText(editor.inspector);
  await page.getByRole("tab", { name: "Log" }).click();
  await expectText(page.getByRole("log"));

  await button("Group").click();
  await expectText(page.getByRole("dialog"));
  await editor.enter("Name", `${MARKUP}s`, page.getByRole("dialog"));
  await page.locator(".node.composite .node-names").dblclick();
  await expectText(page.getByRole("navigation"));

  const { components } = await editor.saveAndLoad([Marked]);
  const composite = components.find(({ type }) => type === `${MARKUP}s`);
  expect(Object.values(composite.parts)[0].config[MARKUP]).toBe(`${MARKUP}!`);
  expect(editor.problems).toEqual([]);
});

test("a wire's form gives it a constant, and lets it fire once", async () => {
  const editor = await openEditor(folder, "wires.json", DEFINITIONS);
  const [from, to] = [await editor.add("Spawner", 60, 100), await editor.add(MARKUP, 500, 100)];
  await editor.wire(from, "said", to, MARKUP);
  await editor.selectNewestWire();
  await editor.field("constant").check();
  await editor.field("value").fill("Hello");
  await editor.field("value").blur();
  await editor.field("once").check();
  await expect.poll(() => editor.page.getByText("= Hello · once").count(), SOON).toBe(1);
});
