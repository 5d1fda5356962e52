import { join } from "node:path";
import { expect, test } from "vitest";
import { Alarm, Pump, Tube, Valve } from "../../examples/valve/components/index.js";
import { CHECKOUT, temporaryFolder } from "../support/commands.js";
import { openEditor, SOON } from "../support/editor-page.js";

const folder = temporaryFolder();
const DEFINITIONS = join(CHECKOUT, "examples/valve/components/index.ts");

test("the valve and tubes, built from an empty page, burst on the same tick in the editor and headless", async () => {
  const editor = await openEditor(folder, "plant.json", DEFINITIONS);
  const { page, button, field, add, wire, select, enter, expectShown } = editor;
  const live = page.getByRole("region", { name: "Live" });
  const stateOf = (node) => node.locator(".node-state").textContent();

  const pump = await add("Pump", 60, 80);
  const inlet = await add("Tube", 80, 360);
  const valve = await add("Valve", 420, 340);
  const outlet = await add("Tube", 760, 360);
  const alarm = await add("Alarm", 760, 80);

  await wire(pump, "outflow", alarm, "reading");
  expect(await page.getByRole("alert").textContent()).toMatch(/Flow.*float/);
  await expectShown(5, 0);

  await wire(pump, "outflow", inlet, "inflow");
  await wire(inlet, "outflow", valve, "inflow");
  await wire(valve, "outflow", outlet, "inflow");
  await wire(valve, "notPropagated", inlet, "notPropagated");
  await wire(valve, "flowChanged", inlet, "flowChanged");
  await wire(valve, "flowChanged", outlet, "flowChanged");
  await wire(valve, "pressure", alarm, "reading");
  await expectShown(5, 7);

  await editor.selectNewestWire();
  await field("when").selectOption({ label: "destroyed" });
  await enter("delay", "0.25");
  await select(valve);
  await enter("burst", "9");

  await page.keyboard.down("Shift");
  await editor.drag(await editor.onCanvas(10, 300), await editor.onCanvas(900, 600));
  await page.keyboard.up("Shift");
  await button("Make composite…").click();
  const dialog = page.getByRole("dialog");
  await field("Name", dialog).fill("Tube");
  await button("Create").click();
  expect(await dialog.getByRole("alert").textContent()).toContain("Tube");
  await field("Name", dialog).fill("Line");
  await field("Add an in-slot", dialog).selectOption({ label: "Valve · control (enum of open, close)" });
  await enter("Name of in-slot control", "gate", dialog);
  await button("Create").click();
  await expectShown(3, 2);

  await page.keyboard.press("Control+z");
  await expectShown(5, 7);
  await page.keyboard.press("Control+Shift+z");
  await expectShown(3, 2);

  // Ten bar bursts the valve only because of the edit to its config.
  await select(page.locator('.node[data-type="Line"]'));
  await button("Send gate").click();
  await select(pump);
  await enter("pressure", "10", live);
  await button("Send pressure").click();
  await select(alarm);
  await field("Break on ringing", live).check();
  await button("Run").click();
  await expect.poll(() => stateOf(alarm), SOON).toBe("ringing");
  await button("Run").waitFor();
  const stoppedAt = await page.locator(".run-tick").textContent();

  await page.locator('.node[data-type="Line"] .node-names').dblclick();
  await expectShown(3, 5);
  await expect.poll(() => stateOf(page.locator('.node[data-type="Valve"]')), SOON).toBe("destroyed");

  const manager = await editor.saveAndLoad([Pump, Tube, Valve, Alarm]);
  const loaded = Object.fromEntries(manager.components.map((component) => [component.type, component]));
  const loadedValve = Object.values(loaded.Line.parts).find(({ type }) => type === "Valve");
  expect([manager.ticks, loadedValve.state, loaded.Alarm.state]).toEqual([0, "closed", "quiet"]);
  loaded.Line.send("gate", "open");
  loaded.Pump.send("pressure", 10);
  while (loaded.Alarm.is("quiet") && manager.ticks < 600) manager.tick();
  // A second through the tube, and a quarter along the wire.
  expect(manager.ticks).toBe(75);
  expect(stoppedAt).toBe(`tick ${manager.ticks}`);
  expect([loadedValve.state, loaded.Alarm.data.reading]).toEqual(["destroyed", 10]);
  expect(editor.problems).toEqual([]);
});
