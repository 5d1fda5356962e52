import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { readModelTriangles } from "../../src/toolkit/models/triangles.js";
import { inspectModel, isModelFile } from "../../src/cli/inspect-model.js";
import { modelGame } from "../toolkit/models/model-game.js";
import { vertexOf } from "../toolkit/models/samples.js";
import { openArenaFolder, referenceJson } from "../support/real-data.js";
import { openSourcePage } from "../support/source-page.js";

const ASSIMP = process.env.GUFF_ASSIMP ?? "/usr/share/assimp/models";

test.each(Object.entries(referenceJson<Record<string, any>>("3ds.json")))("%s matches lib3ds", async (name, wanted) => {
  const path = `${ASSIMP}/3DS/${name}`;
  const { data } = (await inspectModel(path)) as any;
  expect([await isModelFile(path), data.triangles]).toEqual([true, wanted.triangles]);
  const { min, max } = wanted.frame0Bounds ?? wanted.storedBounds;
  const found = [...data.bounds.min, ...data.bounds.max];
  // The reference has seven digits, of sums of 32-bit floats.
  [...min, ...max].forEach((value, at) => expect(found[at]).toBeCloseTo(value, 2));

  const { batches } = await readModelTriangles({ read: async () => readFileSync(path) }, name);
  for (const mesh of wanted.meshes) {
    const own = batches.filter((batch) => batch.mesh === mesh.name);
    const sizes = own.map(({ material, positions }) => `${material}: ${positions.length / 9}`);
    const wantedSizes = Object.entries<number>(mesh.trianglesPerMaterial).map((entry) => entry.join(": "));
    expect(sizes.sort()).toEqual(wantedSizes.sort());
  }
  for (const { material, texture } of batches) {
    expect(texture).toBe(wanted.materials.find((other) => other.name === material)?.texture ?? undefined);
  }

  const { load, warnings } = await modelGame(`${ASSIMP}/3DS`);
  await load(name);
  expect(warnings.filter(({ message }) => !message.includes("BERETTA_"))).toEqual([]);
});

test("every MD3 in OpenArena loads", { timeout: 120_000 }, async () => {
  const { game, load } = await modelGame(openArenaFolder());
  const paths = game.files.list("", ".md3");
  expect(paths).toHaveLength(293);
  for (const path of paths) (await load(path)).dispose();
});

test("every MD3 in OpenArena draws, with its shader scripts", async () => {
  const source = await openSourcePage("/src/pages/shot/index.html");
  onTestFinished(() => source.close());
  // As text, because the test runner would rewrite the import.
  const result: any = await source.page.evaluate(
    `import("/test/toolkit/models/draw-every-md3.ts").then(({ drawEveryMd3 }) => drawEveryMd3())`,
  );
  expect(source.problems).toEqual([]);
  expect(result).toMatchObject({ drawn: 293, failed: [] });
  expect(result.scripted).toBeGreaterThan(100);
});

test("simple_skin.gltf bends as its keyframes say", async () => {
  const { load } = await modelGame(`${ASSIMP}/glTF2/simple_skin`);
  const model = await load("simple_skin.gltf");
  model.play(model.clips[0]);
  // Keys are half a second apart. The top left corner follows the upper joint, which is at (0, 1), alone.
  for (const degrees of [0, 45, 90, 90, 45, 0, 0, -45, -90, -90, -45, 0]) {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    const [x, y] = vertexOf(model, 8);
    expect(x).toBeCloseTo(-0.5 * cos - sin, 2);
    expect(y).toBeCloseTo(1 - 0.5 * sin + cos, 2);
    expect(vertexOf(model, 0)).toEqual([-0.5, 0, 0]);
    model.advance(0.5);
  }
});
