import { expect, test } from "vitest";
import { builtInFiles } from "../../src/node/built-in-level.js";
import { temporaryFolder } from "../support/commands.js";
import { levelBytes, room } from "../support/levels.js";
import { expectNoLeakOverVisits, openPlayer } from "../support/player.js";

const cell = levelBytes({
  brushes: room([-512, -512, 0], [512, 512, 256]),
  entities: [{ classname: "info_player_deathmatch", origin: "0 0 24", angle: "90" }],
});
const folder = temporaryFolder({ ...builtInFiles(), "maps/cell.bsp": cell });

async function view(page) {
  const [, x, y, z, yaw] = /eye (\S+),(\S+),(\S+) · yaw (\d+)/.exec(await page.textContent(".stats")) ?? [];
  return { x: Number(x), y: Number(y), z: Number(z), yaw: Number(yaw) };
}

test("menu, play, pause and back 50 times leaves WebGL objects and listeners where they started", async () => {
  const { page, problems } = await openPlayer([folder], { width: 240, height: 180 });
  await expectNoLeakOverVisits(page, ["courtyard", "cell"], 50);
  expect(problems).toEqual([]);
});

test("the player walks, turns with a locked pointer, and pauses when the lock is lost", async () => {
  const { page, problems } = await openPlayer([folder, "--map", "cell"]);
  const soon = { timeout: 20_000 };
  await expect.poll(() => view(page), soon).toEqual({ x: 0, y: 0, z: 50, yaw: 90 });
  await page.keyboard.down("KeyW");
  await expect.poll(() => view(page), soon).toEqual({ x: 0, y: 497, z: 50, yaw: 90 });
  await page.keyboard.up("KeyW");

  await page.mouse.click(200, 200);
  await page.waitForFunction("document.pointerLockElement");
  await page.evaluate(() => {
    document.pointerLockElement.dispatchEvent(new MouseEvent("mousemove", { movementX: 400, bubbles: true }));
  });
  await expect.poll(async () => (await view(page)).yaw, soon).toBe(40);

  await page.evaluate("document.exitPointerLock()");
  await page.click("text=Resume");
  await page.waitForFunction("document.pointerLockElement && !document.querySelector('.pause')");
  expect(problems).toEqual([]);
});

test("a map's triggers run: one prints, and one teleports", async () => {
  const gate = temporaryFolder({
    "maps/gate.bsp": levelBytes({
      brushes: room([-512, -512, 0], [512, 512, 256]),
      models: [[{ min: [-64, -64, 0], max: [64, 64, 64] }], [{ min: [-64, 128, 0], max: [64, 160, 64] }]],
      entities: [
        { classname: "info_player_deathmatch", origin: "0 0 24", angle: "90" },
        { classname: "trigger_multiple", model: "*1", target: "greeting" },
        { classname: "target_print", targetname: "greeting", message: "Walk on" },
        { classname: "trigger_teleport", model: "*2", target: "corner" },
        { classname: "misc_teleporter_dest", targetname: "corner", origin: "300 -300 24", angle: "0" },
      ],
    }),
  });
  const { page, problems } = await openPlayer([gate]);
  await page.waitForSelector("text=Walk on");
  await page.keyboard.down("KeyW");
  await expect.poll(() => view(page), { timeout: 20_000 }).toEqual({ x: 497, y: -300, z: 50, yaw: 0 });
  expect(problems).toEqual([]);
});
