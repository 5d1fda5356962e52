import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, temporaryFolder } from "../support/commands.js";
import { openEditor, SOON } from "../support/editor-page.js";
import { Marked, MARKUP } from "../support/form-components.js";

const folder = temporaryFolder();

test("a composite is given a name, help, config and a state, and deleted once unused", async () => {
  const editor = await openEditor(folder, "face.json", join(CHECKOUT, "test/support/form-components.ts"));
  const { page, inspector, button, field, enter } = editor;
  await editor.add(MARKUP, 100, 100);
  await page.keyboard.press("Control+g");
  await page.getByRole("dialog").waitFor();
  await editor.enter("Name", "Board", page.getByRole("dialog"));
  await button("Open composite").click();
  await enter("Composite name", "Spawner");
  expect(await inspector.getByRole("alert").textContent()).toContain("already");
  await enter("Composite name", "Sign");
  await enter("Help text", "Says one thing");
  await field("Add a config key").selectOption({ index: 1 });
  await enter(`Name of config key ${MARKUP}`, "words");
  await field("Part whose state it shows").selectOption({ index: 1 });

  await button("Graph").click();
  const node = page.locator(".node.composite");
  await expect.poll(() => node.locator(".node-state").count(), SOON).toBe(1);
  await editor.select(node);
  expect(await inspector.textContent()).toContain("Says one thing");
  await enter("words", "Keep out");
  const [sign] = (await editor.saveAndLoad([Marked])).components;
  expect([sign.type, Object.values(sign.parts)[0].config[MARKUP]]).toEqual(["Sign", "Keep out"]);

  await editor.select(node);
  await page.keyboard.press("Delete");
  await button("Delete Sign").click();
  const entry = page.getByRole("option", { name: "Sign" });
  expect(await entry.count()).toBe(0);
  await button("Undo").click();
  expect(await entry.count()).toBe(1);
  expect(editor.problems).toEqual([]);
});
