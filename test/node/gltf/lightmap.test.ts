import { join } from "node:path";
import { decode } from "fast-png";
import { Color, Raycaster, SRGBColorSpace, Texture, Vector3 } from "three";
import { expect, test } from "vitest";
import { readGltfLevel } from "../../../src/gltf-level/level.js";
import { readGltfFile, readImage } from "../../../src/node/gltf/gltf-file.js";
import { lightGltf } from "../../../src/node/gltf/lightmap/light-gltf.js";
import { openFiles } from "../../../src/node/open-files.js";
import { gltfShape } from "../../../src/toolkit/models/gltf-shape.js";
import { temporaryFolder } from "../../support/commands.js";
import { editedValley, separateValley, VALLEY } from "../../support/valley.js";

const MAP = "maps/valley.glb";
const QUICK = { draft: true, threads: 1, texel: 0.6 };
const folder = temporaryFolder({
  ...separateValley(),
  "night.glb": editedValley((json) => (json.scenes[0].extras = { sun: 0, ambient: 0 })),
  "packed.glb": editedValley((json) => json.extensionsUsed.push("ACME_audio")),
});

/** Gives the red of the baked light where a ray meets the level, or undefined where that has none. */
async function lightMeter(bytes) {
  const files = await openFiles([{ [MAP]: bytes }]);
  const file = await readGltfFile(files, MAP);
  const { width, height, data } = decode(await readImage(file, file.json.images.at(-1), files));
  const { root } = await gltfShape(bytes, { files, path: MAP, loadImage: async () => new Texture() });
  root.updateMatrixWorld(true);
  return (from: number[], way = [0, -1, 0]) => {
    const [{ uv1 }] = new Raycaster(new Vector3(...from), new Vector3(...way)).intersectObject(root) as any;
    const red = uv1 && data[(Math.floor(uv1.y * height) * width + Math.floor(uv1.x * width)) * 3];
    return uv1 && new Color().setRGB(red / 255, 0, 0, SRGBColorSpace).r * 2;
  };
}

test("the lit copy is the same level, and holds the sun's light, its shadows and the sky's", async () => {
  const { bytes, warnings } = await lightGltf(join(folder, "maps/valley.gltf"), QUICK);
  expect(warnings).toEqual([]);
  using files = await openFiles([{ [MAP]: bytes }]);
  const level = await readGltfLevel({ path: MAP, bytes, files });
  expect(level.hash).toBe((await readGltfLevel({ path: MAP, bytes: VALLEY, files })).hash);

  const { sun, shadeAbove } = level.lighting;
  const lightAt = await lightMeter(bytes);
  const sunlight = (sun.color.r * sun.direction.y) / Math.PI;
  expect(lightAt([5, 1, 9])).toBeCloseTo(sunlight + shadeAbove.r, 1);
  // The sun stands in the south-west, so the cabin shades the ground to its north.
  expect(lightAt([-1, 1, -9.2])).toBeLessThan(shadeAbove.r);
  expect(lightAt([-1, 1, -9.2])).toBeGreaterThan(shadeAbove.r / 3);
  // A mirrored fence is lit on the same side as the others.
  for (const x of [4, -4]) expect(lightAt([x, 0.78, 6], [0, 0, -1])).toBeGreaterThan(0.35);
  // The door and the sails move.
  expect([lightAt([0, 1, -1], [0, 0, -1]), lightAt([11, 5.8, 0], [0, 0, -1])]).toEqual([undefined, undefined]);
});

test("a lamp gives what it would as the game runs, and its walls keep it in", async () => {
  const lightAt = await lightMeter((await lightGltf(join(folder, "night.glb"), QUICK)).bytes);
  const direct = 4348 / 683 / Math.PI / 2.35 ** 2;
  expect(lightAt([1.5, 1, -5.5])).toBeGreaterThan(direct * 0.95);
  expect(lightAt([1.5, 1, -5.5])).toBeLessThan(direct * 1.8);
  expect(lightAt([1.5, 1, -10])).toBeLessThan(0.005);
});

test("a file whose data it cannot lay out anew is refused", async () => {
  await expect(lightGltf(join(folder, "packed.glb"), QUICK)).rejects.toMatchObject({ code: "cannot-light" });
});
