import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { beforeAll, expect, test } from "vitest";
import { compressGltf } from "../../src/node/compress/compress-gltf.js";
import { importCompressors } from "../../src/node/compress/import-tools.js";
import { openFiles } from "../../src/node/open-files.js";
import { CHECKOUT, guff, temporaryFolder, writeFiles } from "../support/commands.js";
import { openPlayer } from "../support/player.js";
import { sharedPath } from "../support/real-data.js";
import { editedValley, walkValley } from "../support/valley.js";

const SOON = { timeout: 60_000 };
const cwd = temporaryFolder({ "maps/.keep": "" });

function exportValley(path: string): void {
  const script = join(CHECKOUT, "test/fixtures/blender/valley.py");
  const flags = ["--background", "--factory-startup", "--python-exit-code", "1", "--python", script];
  execFileSync("blender", [...flags, "--", join(cwd, path), sharedPath("corpus/models/kenney")], { stdio: "pipe" });
}

/** The mean colour of each quarter by quarter of a picture from above the start. */
async function look(...source: string[]): Promise<number[]> {
  const view = ["--eye=-9,-14,6", "--yaw=55", "--pitch=15", "--size=160x120", "--out=shot.png"];
  expect(await guff(["shot", ...source, ...view], { cwd })).toMatchObject({
    status: 0,
    stderr: expect.not.stringMatching(/image/),
  });
  const { data, channels } = decode(readFileSync(join(cwd, "shot.png")));
  const means = Array.from({ length: 48 }, () => 0);
  for (let pixel = 0; pixel < 160 * 120; pixel++) {
    const cell = Math.floor(pixel / 160 / 30) * 4 + Math.floor((pixel % 160) / 40);
    for (let channel = 0; channel < 3; channel++) means[cell * 3 + channel] += data[pixel * channels + channel] / 1200;
  }
  return means;
}

const largestDifference = (first: number[], second: number[]) =>
  Math.max(...first.map((value, at) => Math.abs(value - second[at])));

beforeAll(() => ["maps/valley.glb", "maps/apart.gltf"].forEach(exportValley));

test("Blender's valley with Kenney's props plays without a screen, alike as .glb and as .gltf", async () => {
  using files = await openFiles([cwd]);
  const walk = await walkValley(files, "valley");
  expect(walk).toMatchObject({ inCabin: { door: "open", z: expect.closeTo(-7.2, 1) } });
  expect(walk.warnings).toEqual([]);
  expect(await walkValley(files, "apart")).toMatchObject({ hash: walk.hash, levelHash: walk.levelHash });
});

test("it plays in Chromium, and the next export comes in around the player", async () => {
  const path = join(cwd, "maps/edited.glb");
  // Without a GPU, the sun's shadows would take most of each frame. The pictures below have them.
  const withFloorAt = (height: number) =>
    editedValley(
      (json, node) => {
        json.scenes[0].extras.shadows = false;
        node("Floor").translation = [0, height, 0];
      },
      readFileSync(join(cwd, "maps/valley.glb")),
    );
  writeFiles(cwd, { "maps/edited.glb": withFloorAt(0) });
  const { page, problems } = await openPlayer([path], { width: 200, height: 150 });
  const eye = async () =>
    /eye (\S+)/
      .exec(await page.textContent(".stats"))?.[1]
      .split(",")
      .map(Number);
  await expect.poll(eye, SOON).toEqual([0, -10, expect.any(Number)]);
  await page.keyboard.down("KeyW");
  await expect.poll(eye, SOON).toEqual([0, expect.closeTo(7.2, 1), expect.any(Number)]);
  await page.keyboard.up("KeyW");
  const [, , height] = await eye();

  writeFiles(cwd, { "maps/edited.glb": readFileSync(path).subarray(0, 100_000) });
  await page.waitForSelector(".draft .error");
  writeFiles(cwd, { "maps/edited.glb": withFloorAt(0.5) });
  await expect.poll(eye, SOON).toEqual([0, expect.closeTo(7.2, 1), expect.closeTo(height + 0.5, 1)]);
  expect(problems).toEqual([]);
});

test("compressed it looks the same, and with baked light much the same; and both play the same", async () => {
  expect(await guff(["compile", "maps/valley.glb", "--out", "lit/maps/valley.glb", "--draft"], { cwd })).toMatchObject({
    status: 0,
  });
  using files = await openFiles([cwd]);
  using lit = await openFiles([join(cwd, "lit")]);
  const { files: packed } = await compressGltf(lit, "maps/valley.glb", {
    ...(await importCompressors()),
    cache: join(cwd, ".cache"),
  });
  writeFiles(join(cwd, "shipped"), packed);
  const { levelHash, hash, replay } = await walkValley(files, "valley");
  expect(await walkValley(await openFiles([packed]), "valley")).toMatchObject({ levelHash, hash, replay });

  const [live, baked, shipped] = [await look("maps/valley.glb"), await look("lit"), await look("shipped")];
  // Sky at the top, and grass at the bottom.
  expect([live[2] > live[0], live[46] > live[45]]).toEqual([true, true]);
  expect(largestDifference(live, baked)).toBeLessThan(20);
  expect(largestDifference(live, baked)).toBeGreaterThan(0.5);
  expect(largestDifference(baked, shipped)).toBeLessThan(2);
});
