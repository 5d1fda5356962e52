import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, temporaryFolder } from "../support/commands.js";
import { openEditor, SOON } from "../support/editor-page.js";

const folder = temporaryFolder();
const DEFINITIONS = join(CHECKOUT, "examples/valve/components/index.ts");

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("wires are dropped, moved and pulled off, and nodes are boxed, copied and moved, by hand", async () => {
  const editor = await openEditor(folder, "gestures.json", DEFINITIONS);
  const { page, drag, onCanvas, expectShown } = editor;
  const slot = (node, name) => middleOf(node.locator(`[data-slot="${name}"]`));
  const pump = await editor.add("Pump", 60, 60);
  const tube = await editor.add("Tube", 500, 60);

  // Dropped on the canvas, a wire offers only what it fits.
  await drag(await slot(pump, "outflow"), await onCanvas(500, 320));
  await page.keyboard.type("Valve");
  await page.keyboard.press("Enter");
  await expectShown(3, 1);
  const valve = page.locator('.node[data-type="Valve"]');

  const end = page.locator(".react-flow__edgeupdater-target");
  const grip = async () => {
    const { x, y } = await middleOf(end);
    return { x: x - 4, y };
  };
  await drag(await grip(), await slot(tube, "inflow"));
  await expect.poll(async () => (await grip()).y, SOON).toBeCloseTo((await slot(tube, "inflow")).y, 0);
  await drag(await grip(), await onCanvas(380, 600));
  await expectShown(3, 0);
  await page.keyboard.press("Control+z");
  await expectShown(3, 1);

  await drag(await slot(tube, "outflow"), await middleOf(valve.locator(".node-names")));
  await expectShown(3, 2);

  await page.keyboard.down("Shift");
  await drag(await onCanvas(20, 20), await onCanvas(800, 150));
  await page.keyboard.up("Shift");
  await expect.poll(() => page.locator(".react-flow__node.selected").count(), SOON).toBe(2);
  await page.keyboard.press("Control+c");
  const spot = await onCanvas(60, 560);
  await page.mouse.move(spot.x, spot.y);
  await page.keyboard.press("Control+v");
  await expectShown(5, 3);
  await page.keyboard.press("Delete");
  await expectShown(3, 2);

  // A whole drag is one step to undo.
  const before = await middleOf(valve.locator(".node-names"));
  await drag(before, { x: before.x, y: before.y + 150 });
  expect((await middleOf(valve.locator(".node-names"))).y).toBeGreaterThan(before.y + 50);
  await page.keyboard.press("Control+z");
  await expect.poll(() => middleOf(valve.locator(".node-names")), SOON).toEqual(before);
  expect(editor.problems).toEqual([]);
});
