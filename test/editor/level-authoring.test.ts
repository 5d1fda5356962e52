import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright";
import { expect, onTestFinished, test } from "vitest";
import { loadWorld } from "guff";
import { openFiles } from "guff/node";
import { entities } from "../../template/src/entities.js";
import { quickChromium } from "../support/chromium.js";
import { PRINTED_URL, temporaryFolder } from "../support/commands.js";
import { installStarter, startVite } from "../support/starter-game.js";

const SOON = { timeout: 30_000 };
const game = temporaryFolder();
const wiringFile = join(game, "assets/maps/garden.wiring.json");
// Without a GPU, drawing the level would take most of the test's time.
const MAIN = `
import { createGame, hashWorld } from "guff";
import { Play } from "./play.js";

window.hashWorld = hashWorld;
window.game = await createGame({ files: ["assets/"], config: "config.lua", states: { play: Play } });
await window.game.start();
window.game.state.scene.visible = false;`;

/** Takes each crystal, then sits through the cutscene. It runs in a page too, so it uses nothing from outside. */
function playThrough(world) {
  const [vault, seen] = [world.find("vault"), []];
  for (const { name, position } of world.all("crystal")) {
    world.player.teleport(position);
    for (let tick = 0; tick < 5; tick++) world.tick({ moveX: 0.1 });
    seen.push([name, vault.state, world.find("sequence1").data.line]);
  }
  for (let tick = 0; tick < 300; tick++) world.tick();
  return [...seen, vault.state, world.warnings];
}
const PLAYED = [["", "closed", ""], ["", "closed", ""], ["crystal3", "closed", "The vault stirs."], "open", []];

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("with no code and no map edit, a door opens after three crystals and a cutscene, everywhere", async () => {
  installStarter(game, { "src/main.ts": MAIN });
  const server = startVite(game, "--host", "127.0.0.1", "--port", "0");
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  const playing = () => page.waitForFunction("window.game?.state.world?.ticks > 0");
  await page.goto(await server.printed(PRINTED_URL));
  await playing();

  const inspector = page.getByRole("region", { name: "Inspector" });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const field = (name) => inspector.getByLabel(name, { exact: true });
  const node = (name) => page.locator(`.node[data-name="${name}"]`);
  const kept = () => expect.poll(() => existsSync(wiringFile) && JSON.parse(readFileSync(wiringFile, "utf8")), SOON);
  const positionOf = (name) => page.evaluate(`game.state.world.find("${name}").position.toArray()`);
  async function add(type, name) {
    await page.getByRole("combobox", { name: "Search components" }).fill(type);
    await page.getByRole("listbox").getByRole("option", { name: type, exact: true }).click();
    await expect.poll(() => field("name").inputValue(), SOON).toBe(name);
  }
  async function enter(name, text) {
    await field(name).fill(text);
    await field(name).press("Enter");
  }
  async function drag(from, to) {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up();
  }
  const slot = (owner, side, name) => middleOf(owner.locator(`[data-side="${side}"][data-slot="${name}"]`));
  const wire = async (from, output, to, input) =>
    drag(await slot(from, "output", output), await slot(to, "input", input));
  /** Where a point of the world is in the window. */
  const onScreen = (point) =>
    page.evaluate((xyz) => {
      const { camera } = window.game.state;
      const { x, y } = camera.position.clone().fromArray(xyz).project(camera);
      const { width, height } = document.querySelector("body > canvas").getBoundingClientRect();
      return [((x + 1) * width) / 2, ((1 - y) * height) / 2];
    }, point);

  // A new crystal goes where the next click is, and then where its arrow is dragged.
  await page.keyboard.press("F2");
  await button("Pause").click();
  const undoAtFirst = await middleOf(button("Undo"));
  await add("crystal", "crystal3");
  await page.mouse.click(...(await onScreen([-2, 0, 0])));
  await kept().toMatchObject({ add: { crystal3: { position: [expect.closeTo(-2, 0), 0.52, expect.closeTo(0, 0)] } } });
  const [x, y] = await onScreen(await positionOf("crystal3"));
  await page.evaluate("game.state.scene.updateMatrixWorld()");
  await drag([x + 30, y], [x + 90, y]);
  const moved = await positionOf("crystal3");
  expect([moved[0] > -1.5, moved[1]]).toEqual([true, 0.52]);
  await kept().toMatchObject({ add: { crystal3: { position: moved } } });

  expect(await middleOf(button("Undo"))).toEqual(undoAtFirst);

  await add("logic_counter", "counter1");
  await enter("count", "3");
  await add("target_position", "position1");
  await enter("name", "cam");
  await enter("position y", "3,5");
  await add("sequence", "sequence1");
  for (const kind of ["say", "letterbox", "camera"]) await field("Add a step").selectOption(kind);
  await enter("step 1 say", "The vault stirs.");
  await field("Choose step 3 lookAt").selectOption("gate");
  await enter("step 3 seconds", "1");
  await button("Move step 2 up").click();

  // The preview plays in a copy of the world.
  const hash = await page.evaluate("hashWorld(game.state.world)");
  await button("Preview").click();
  await page.locator(".guff-subtitle").getByText("The vault stirs.").waitFor();
  await inspector.locator('[data-preview="ended"]').waitFor();
  expect([await inspector.getByRole("alert").count(), await page.evaluate("hashWorld(game.state.world)")]).toEqual([
    0,
    hash,
  ]);
  await add("env_effect", "effect1");
  await page.keyboard.press("Escape");
  await node("effect1").locator("header").click();
  await button("Preview").click();
  await inspector.locator('[data-preview="showing"]').waitFor();
  await field("effect").selectOption("smoke");
  await button("Stop preview").click();

  // A rewind ends a preview, and the game then waits, though it ran before.
  const paused = await page.evaluate("game.state.world.ticks");
  await button("Run").click();
  await page.waitForFunction(`game.state.world.ticks > ${Number(paused)}`);
  await button("Preview").click();
  await inspector.locator('[data-preview="showing"]').waitFor();
  await page.getByRole("slider", { name: "Tick shown" }).fill(String(paused));
  await inspector.locator('[data-preview="ended"]').waitFor();
  expect(await page.evaluate("[game.paused, game.state.world.ticks]")).toEqual([true, paused]);

  await page.locator(".react-flow__pane").click({ position: { x: 5, y: 200 } });
  await page.keyboard.press("l");
  for (const crystal of await page.locator('.node[data-type="crystal"]').all()) {
    await wire(crystal, "taken", node("counter1"), "add");
  }
  await wire(node("counter1"), "reached", node("sequence1"), "play");
  await wire(node("sequence1"), "finished", node("vault"), "open");
  await kept().toMatchObject({ connect: { length: 5 } });
  await node("counter1").locator("header").click();
  await page.keyboard.press("Control+g");
  await page.keyboard.type("Lock");
  await page.keyboard.press("Enter");
  await kept().toMatchObject({ composites: [{ name: "Lock" }], add: { lock1: { type: "Lock" } } });

  // ↺ gives the map's value, and undo outlives the panel.
  await node("vault").locator("header").click();
  await enter("wait", "4");
  await kept().toMatchObject({ config: { vault: { wait: 4 } } });
  await button("Reset wait").click();
  expect(await field("wait").inputValue()).toBe("-1");
  await kept().not.toHaveProperty("config.vault");
  for (let press = 0; press < 2; press++) await page.keyboard.press("F2");
  await button("Undo").click();
  await kept().toMatchObject({ config: { vault: { wait: 4 } } });
  await button("Redo").click();
  await kept().not.toHaveProperty("config.vault");

  const playInPage = () => page.evaluate(`(${playThrough.toString()})(game.state.world)`);
  expect(await playInPage()).toEqual(PLAYED);
  await node("crystal3").getByText("removed").waitFor();
  await page.reload();
  await playing();
  expect([await positionOf("crystal3"), await playInPage()]).toEqual([moved, PLAYED]);

  await page.goto("about:blank");
  expect(await startVite(game, "build").outcome).toMatchObject({ status: 0 });
  await page.goto(await startVite(game, "preview", "--host", "127.0.0.1", "--port", "0").printed(PRINTED_URL));
  await playing();
  expect([await positionOf("crystal3"), await playInPage(), problems]).toEqual([moved, PLAYED, []]);

  const world = await loadWorld(await openFiles([join(game, "dist/assets")]), "garden", { entities });
  expect([world.find("crystal3").position.toArray(), playThrough(world)]).toEqual([moved, PLAYED]);
});
