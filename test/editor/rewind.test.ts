import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright";
import { expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { PRINTED_URL, start, temporaryFolder, writeFiles } from "../support/commands.js";
import { installStarter, startVite } from "../support/starter-game.js";

const SOON = { timeout: 30_000 };
const game = temporaryFolder();
/** `GUFF_PICTURE=docs/images/rewind.jpg` makes the manual's picture afresh. */
const PICTURE = process.env.GUFF_PICTURE;

const entitiesWith = (harm) => `
import { Box3, defineEntity, t, Vector3 } from "guff";
import { pathfinder } from "guff/navigation";
import { rigidBody } from "guff/physics";
import { BoxGeometry, Mesh, MeshLambertMaterial } from "three";
import { Crystal } from "./crystal.js";

const solid = (color, x, y, z, isSolid = true) => ({
  body: { box: new Box3().setFromCenterAndSize(new Vector3(), new Vector3(x, y, z)), solid: isSolid },
  view: (_, { object }) => void object.add(new Mesh(new BoxGeometry(x, y, z), new MeshLambertMaterial({ color }))),
});
const Plate = defineEntity({
  name: "plate",
  ...solid("#c0392b", 3, 0.2, 1, false),
  outputs: { pressed: t.signal() },
  touch(self, other) {
    if (!other.isPlayer) return;
    self.out.pressed();
    self.remove();
  },
});
const Spikes = defineEntity({
  name: "spikes",
  inputs: { spring: t.signal() },
  on: { spring: ({ world }) => world.damage(world.player, ${harm}) },
});
const Crate = defineEntity({
  name: "crate",
  ...solid("#b98a50", 0.8, 0.8, 0.8),
  with: [rigidBody()],
  tick: (self) => void (self.world.ticks % 50 === 0 && self.send("push", { x: 0, y: self.config.mass * 3, z: 0 })),
});
const Hound = defineEntity({
  name: "hound",
  ...solid("#556070", 0.6, 1, 0.6),
  with: [pathfinder()],
  tick(self) {
    const { ticks } = self.world;
    if (ticks % 60 === 1) self.send("goTo", { x: 4, y: 0.5, z: ticks % 120 < 60 ? -4 : 4 });
  },
});
export const entities = [Crystal, Plate, Spikes, Crate, Hound];`;

const PLACED = [
  { classname: "plate", targetname: "plate", target: "spikes", origin: "0 0 3", angle: "90" },
  { classname: "spikes", targetname: "spikes", origin: "0 0 0" },
  { classname: "crate", origin: "-96 48 16" },
  { classname: "crate", origin: "-90 52 60" },
  { classname: "hound", origin: "128 0 17" },
];

const MAIN = `
import { createGame, hashWorld } from "guff";
import { Play } from "./play.js";

window.hashWorld = hashWorld;
window.game = await createGame({ files: ["assets/"], config: "config.lua", states: { play: Play } });
await window.game.start();
// Without a GPU, drawing the level would take most of the test's time.
window.game.state.scene.visible = false;`;

/** The starter game with a trap, crates that tumble and a hound that paces. */
function makeGame() {
  installStarter(game, { "src/main.ts": MAIN, "src/entities.ts": entitiesWith(1000) });
  if (PICTURE) writeFiles(game, { "assets/config.lua": 'game = { map = "maps/garden.bsp" }' });
  const keysOf = (entity) => Object.entries(entity).map(([key, value]) => `"${key}" "${String(value)}"\n`);
  appendFileSync(join(game, "assets/maps/garden.map"), PLACED.map((each) => `{\n${keysOf(each).join("")}}\n`).join(""));
}

test("a player walks into a trap, rewinds, changes a wire or the code, runs again and survives", async () => {
  makeGame();
  const url = await startVite(game, "--host", "127.0.0.1", "--port", "0").printed(PRINTED_URL);
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, colorScheme: "dark" });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.goto(url);
  await page.waitForFunction("window.game?.state.world?.ticks > 0", undefined, { timeout: 60_000 });
  const read = (expression) => page.evaluate(`((world) => ${expression})(game.state.world)`);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const tab = (name) => page.getByRole("tab", { name }).click();
  const scrubber = page.getByRole("slider", { name: "Tick shown" });
  const draw = (isDrawn) => page.evaluate(`void (game.state.scene.visible = ${isDrawn})`);
  async function photograph(path) {
    await draw(true);
    await page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))");
    await page.screenshot({ path });
    await draw(false);
  }
  async function find(name) {
    await button("Find a node").click();
    await page.getByRole("combobox", { name: "Find a node" }).fill(name);
    await page.keyboard.press("Enter");
    await page.locator(".side-pane h2", { hasText: name }).waitFor();
  }
  const hasRunAgain = () => page.getByText("The same input has run again").waitFor();
  expect(await read("world.aroundTick")).toBeUndefined();

  await page.keyboard.press("F2");
  await find("player");
  await page.getByLabel("Break on dead").check();
  await read(`void (window.seen = {}, world.on("tick", () => {
    seen[world.ticks] ??= { hash: hashWorld(world), z: world.player.position.z };
  }))`);
  await page.locator("body > canvas").click({ position: { x: 5, y: 5 } });
  await page.waitForFunction("Object.keys(seen).length > 40");
  await page.keyboard.down("w");
  await page.getByText("player entered dead").waitFor();
  await page.keyboard.up("w");
  const [end, seen] = await read("[world.ticks, seen]");

  await find("player");
  await tab("Why");
  const chain = page.getByRole("group", { name: "Causes" }).first();
  expect(await chain.textContent()).toMatch(/player\.damage.*plate\.pressed → spikes\.spring.*player touched plate$/);

  // The picture goes back too: the plate is there again, and the camera and the crates are where they were.
  const back = end - 30;
  await scrubber.fill(String(back));
  expect(await read("[world.ticks, hashWorld(world), world.player.state]")).toEqual([back, seen[back].hash, "alive"]);
  const picture = `[
    game.state.camera.position.z,
    game.state.worldView.objectOf(world.find("plate"))?.children.length,
    world.all("crate").every((each) => game.state.worldView.objectOf(each).position.distanceTo(each.position) < 1e-6),
    world.all("hound")[0].position.z !== 0,
  ]`;
  await expect.poll(() => read(picture), SOON).toEqual([expect.closeTo(seen[back].z, 3), 1, true, true]);

  // The scrubber has the focus, and the keys that run the game still work.
  await page.keyboard.press(".");
  expect(await read("[world.ticks, hashWorld(world)]")).toEqual([back + 1, seen[back + 1].hash]);
  await button("Run again").click();
  await page.getByText("player entered dead").waitFor();
  expect(await read("[world.ticks, hashWorld(world)]")).toEqual([end, seen[end].hash]);
  await scrubber.fill(String(back));
  await find("spikes");
  if (PICTURE) await photograph(PICTURE);

  await page.getByLabel("Wire from pressed to spring").press("Enter");
  await page.getByText("It has not fired").waitFor();
  await page.keyboard.press("Delete");
  await page.locator("[data-keeping=saved]").waitFor();
  await button("Run again").click();
  await hasRunAgain();
  expect(await read('[world.ticks, world.player.data.health, world.find("plate")]')).toEqual([end, 100, undefined]);

  const downloading = page.waitForEvent("download");
  await button("Save replay").click();
  await (await downloading).saveAs(join(game, "survived.json"));
  const command = join(game, "node_modules/guff/dist/cli/main.js");
  const replayed = await start(process.execPath, [command, "replay", "survived.json"], { cwd: game }).outcome;
  expect(replayed).toMatchObject({ status: 0, stdout: expect.stringContaining("30 ticks") });

  // The wire comes back, and the spikes grow blunt.
  await button("Undo").click();
  await expect
    .poll(() => readFileSync(join(game, "assets/maps/garden.wiring.json"), "utf8"), SOON)
    .not.toContain("spikes");
  const reloaded = page.waitForEvent("load");
  writeFiles(game, { "src/entities.ts": entitiesWith(30) });
  await reloaded;
  await page.getByTitle("from before the reload").click();
  await hasRunAgain();
  expect(await read("[world.ticks, world.player.data.health, world.player.position.z]")).toEqual([
    end,
    70,
    seen[end].z,
  ]);

  await scrubber.fill(String(end - 5));
  await page.keyboard.press("p");
  await page.waitForFunction(`game.state.world.ticks > ${end}`);
  await page.keyboard.press("p");
  await button("Run").click();
  await tab("Profile");
  await page.getByRole("group", { name: "A tick", exact: true }).getByText("system physics").waitFor();

  // The next level has a recording and a picture of its own.
  await read('world.changeLevel("garden", { fresh: true }).then(() => {})');
  await page.getByRole("tab", { name: "Inspect", selected: true }).waitFor();
  await expect.poll(() => scrubber.isEnabled(), SOON).toBe(true);
  await button("Pause").click();
  await read('world.remove(world.find("plate"))');
  await scrubber.press("Home");
  await expect.poll(() => read('game.state.worldView.objectOf(world.find("plate"))?.children.length'), SOON).toBe(1);

  await page.keyboard.press("F2");
  await expect.poll(() => read("[world.aroundTick, game.paused]"), SOON).toEqual([undefined, false]);
  expect(problems).toEqual([]);
});
