import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { guff, pngSize, PRINTED_URL, startGuff, temporaryFolder } from "../support/commands.js";
import { mapText } from "../support/compile.js";
import { room } from "../support/levels.js";
import { openPlayer } from "../support/player.js";

const SOON = { timeout: 30_000 };
const SPAWN = { classname: "info_player_start", origin: "0 0 24", angle: "90" };
const ONE_PIXEL_TGA = Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 200, 200, 200);

/** A room whose far wall, straight ahead of the spawn, is at `depth`. */
function hall(depth: number, { leaky = false, spawn = SPAWN } = {}): string {
  const walls = room([-128, -128, 0], [128, depth, 128]).map(({ min, max }) => ({ min, max }));
  return mapText({ brushes: walls.slice(leaky ? 1 : 0), world: { message: `${depth}` }, entities: [spawn] });
}

const torn = hall(128).split("\n").with(5, "( 0 0 <b>zero )").join("\n");
const game = temporaryFolder({
  "textures/test/wall.tga": ONE_PIXEL_TGA,
  "maps/hall.map": hall(128),
  "maps/torn.map": torn,
  "maps/hall.bsp": "an old build, which the draft hides",
});
const scratch = temporaryFolder({ "textures/test/wall.tga": ONE_PIXEL_TGA });

async function view(page) {
  const [, x, y, , yaw, pitch] =
    /eye (\S+),(\S+),(\S+) · yaw (\d+) · pitch (\S+)/.exec(await page.textContent(".stats")) ?? [];
  return { x: Number(x), y: Number(y), yaw: Number(yaw), pitch: Number(pitch) };
}

function saveByRename(path: string, text: string): void {
  writeFileSync(`${path}.tmp`, text);
  renameSync(`${path}.tmp`, path);
}

test("saves are swapped in around the player, and a broken one leaves the last good level", async () => {
  const path = join(scratch, "edit.map");
  writeFileSync(path, torn);
  const { page, problems } = await openPlayer([path]);
  const messages = (kind) => page.locator(`.draft .${kind}`).allTextContents();
  const triangles = async () => /(\d+) triangles/.exec(await page.textContent(".stats"))?.[1];
  const walkTo = async (y) => {
    await page.keyboard.down("KeyW");
    await expect.poll(() => view(page), SOON).toMatchObject({ x: 0, y });
    await page.keyboard.up("KeyW");
  };

  await expect.poll(() => messages("error"), SOON).toEqual([expect.stringMatching(/edit\.map:6: .*<b>zero/)]);
  expect(await page.locator(".guff-hud").count()).toBe(0);
  writeFileSync(path, hall(128));
  await expect.poll(() => view(page), SOON).toMatchObject({ y: 0, yaw: 90 });
  await walkTo(113);
  expect(await messages("error")).toEqual([]);
  const objects = await page.evaluate("glObjects()");

  saveByRename(path, torn);
  await expect.poll(() => messages("error"), SOON).toHaveLength(1);
  saveByRename(path, hall(256));
  await walkTo(241);
  await expect.poll(() => page.evaluate("glObjects()"), SOON).toEqual(objects);

  await page.mouse.click(200, 100);
  await page.waitForFunction("document.pointerLockElement");
  await page.evaluate(() => {
    const move = new MouseEvent("mousemove", { movementX: 400, movementY: 80, bubbles: true });
    document.pointerLockElement.dispatchEvent(move);
  });
  await expect.poll(() => view(page), SOON).toMatchObject({ yaw: 40 });
  await page.evaluate("document.exitPointerLock()");
  await page.waitForSelector(".pause");
  const before = { view: await view(page), triangles: await triangles() };

  writeFileSync(path, hall(512, { leaky: true, spawn: { ...SPAWN, origin: "64 0 24", angle: "180" } }));
  await expect.poll(triangles, SOON).not.toBe(before.triangles);
  expect(await view(page)).toEqual(before.view);
  expect(await page.locator(".pause").count()).toBe(1);
  expect((await messages("warning")).join()).toMatch(/The level leaks.*edit\.lin/);
  expect(existsSync(join(scratch, "edit.lin"))).toBe(true);

  writeFileSync(path, hall(512));
  await expect.poll(async () => (await messages("warning")).join(), SOON).not.toMatch(/leaks/);
  expect(readdirSync(scratch).filter((name) => name.startsWith("edit."))).toEqual(["edit.map"]);
  expect(problems).toEqual([]);
});

test("the last of many saves wins, whenever they come, and the file may be gone for a while", async () => {
  const path = join(scratch, "Busy.map");
  writeFileSync(path, hall(128));
  const running = startGuff(["play", path, "--no-open", "--port", "0"]);
  const url = await running.printed(PRINTED_URL);
  const get = (address: string) => fetch(new URL(address, url));
  const { sources, map } = await (await get("session.json")).json();
  const status = async () => (await get("draft.json")).json();
  const level = async () => readBsp(new Uint8Array(await (await get(sources.at(-1) + map)).arrayBuffer()), map);
  const depth = async () => Number((await level()).entities[0].message);

  // The longer waits let a compile begin.
  for (const [index, wait] of [0, 0, 10, 70, 130, 150, 200, 0].entries()) {
    saveByRename(path, hall(200 + index));
    await sleep(wait);
  }
  await expect.poll(depth, SOON).toBe(207);
  rmSync(path);
  await expect.poll(status, SOON).toMatchObject({ error: expect.stringContaining("Busy.map does not exist") });
  expect(await depth()).toBe(207);
  writeFileSync(path, hall(300));
  await expect.poll(depth, SOON).toBe(300);
  expect(await status()).not.toHaveProperty("error");
  await expect.poll(status, { timeout: 90_000 }).toMatchObject({ isLit: true });
  expect(await level()).toMatchObject({ entities: { 0: { message: "300" } }, visibility: { clusterCount: 1 } });

  running.child.kill("SIGINT");
  expect(await running.outcome).toMatchObject({ status: 0, stdout: expect.stringContaining("Compiled Busy.") });
});

test("inspect and shot take a .map, with its game folder, and write nothing beside it", async () => {
  const { stdout } = await guff(["inspect", "maps/hall.map", "--json"], { cwd: game });
  expect(JSON.parse(stdout)).toMatchObject({ counts: { brushes: 6 }, unresolvedShadersOnDrawnFaces: [] });
  const out = join(scratch, "hall.png");
  expect(await guff(["shot", "maps/hall.map", "--size", "32x24", "--out", out], { cwd: game })).toMatchObject({
    status: 0,
  });
  expect(pngSize(readFileSync(out))).toEqual([32, 24]);
  expect(readdirSync(join(game, "maps")).sort()).toEqual(["hall.bsp", "hall.map", "torn.map"]);
});

test.each([
  ["inspect maps/torn.map", 1, /^guff: maps\/torn\.map:6: /],
  ["play maps/none.map", 1, /maps\/none\.map/],
  ["play maps/hall.map nowhere", 1, /nowhere/],
  ["play maps/hall.map maps/torn.map", 2, /one \.map or glTF level at a time/],
])("guff %s fails", async (line, status, message) => {
  expect(await guff(line.split(" "), { cwd: game })).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
