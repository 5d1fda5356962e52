import { Contents, Surface } from "guff/quake3";
import { Fog } from "three";
import { expect, test } from "vitest";
import { buildLevel } from "../../support/levels.js";
import { flat, Stage, tga, wall } from "./stage.js";

const RED = [200, 0, 0];
const GREEN = [0, 200, 0];

/** A red wall, and before it one that shows a texture once across the picture. */
function level(texture: string, world = {}, surfaceFlags = 0) {
  const bsp = buildLevel({ brushes: [wall(texture, 64, 64), wall("red", 128)] });
  const { positions, textureCoords, count } = bsp.vertices;
  for (let at = 0; at < count; at++) textureCoords.set([positions[at * 3] / 128 + 0.5, 0.5], at * 2);
  bsp.shaders.find(({ name }) => name === texture)!.surfaceFlags |= surfaceFlags;
  Object.assign(bsp.entities[0], world);
  return bsp;
}

async function show(bsp, assets, options = {}) {
  const stage = new Stage();
  const view = await stage.show(bsp, { "red.tga": flat(...RED), ...assets }, options);
  return { stage, view };
}

test.each([
  ["mesh", [0, 0, 0, 0]],
  ["{grate", [0, 0, 255]],
])("the wall behind shows through the holes of %s", async (name, hole) => {
  const image = tga(8, 8, (x) => (x < 4 ? hole : GREEN));
  const { stage } = await show(level(name, {}, Surface.alphaShadow), { [`${name}.tga`]: image });
  expect([stage.pixel(16), stage.pixel(48)]).toEqual([RED, GREEN]);
});

test.each([
  [4, { _pixelart: "1" }, {}, true],
  [6, {}, { pixelArt: true }, true],
  [4, { _pixelart: "1" }, { pixelArt: false }, false],
])("an image %i wide in a world of %o, with %o, is crisp: %s", async (width, world, options, isCrisp) => {
  const image = tga(width, 2, (x) => (x % 2 ? RED : GREEN));
  const { stage } = await show(level("dots", world), { "dots.tga": image }, options);
  const blurred = [29, 30, 31, 32, 33].filter((x) => !stage.pixel(x).includes(200));
  expect(blurred).toHaveLength(isCrisp ? 0 : 5);
});

test("a lightmap stage with no blend lights the image before it", async () => {
  const bsp = level("moss");
  for (const face of bsp.faces) face.lightmap = 0;
  bsp.lightmaps = [new Uint8Array(128 * 128 * 3).fill(32)];
  const script = "moss {\n{ map moss.tga }\n{ map $lightmap } }";
  const { stage } = await show(bsp, { "moss.tga": flat(...GREEN), "scripts/a.shader": script });
  expect(stage.pixel()).toEqual([0, 100, 0]);
});

test("a wall's highlight reflects one fixed point of the map", async () => {
  const script = "shine {\n{ map $whiteimage\nblendFunc GL_SRC_ALPHA GL_ZERO\nalphaGen lightingSpecular } }";
  // The eye is 64 units before a small white wall, and the point at (-960, 1981, 98) is behind the eye or beside it.
  const brightness = async (x: number) => {
    const bsp = buildLevel({ brushes: [{ ...wall("shine"), min: [x - 4, 2496, 94], max: [x + 4, 2500, 102] }] });
    const { stage } = await show(bsp, { "scripts/a.shader": script });
    stage.camera.position.set(x / 32, 98 / 32, -2432 / 32);
    return stage.pixel()[0];
  };
  expect(await brightness(-960)).toBeGreaterThan(240);
  // At 45 degrees, the fourth power of the cosine is a quarter.
  expect(await brightness(-960 + 515)).toSatisfy((value: number) => Math.abs(value - 64) < 6);
});

test("a Quake sky shows its clouds over their background", async () => {
  const image = tga(8, 4, (x) => (x < 4 ? [0, 0, 0] : GREEN));
  const { stage } = await show(level("textures/sky4", {}, Surface.sky), { "textures/sky4.tga": image });
  expect([8, 24, 40, 56].map((x) => stage.pixel(x))).toEqual([GREEN, GREEN, GREEN, GREEN]);
});

test("a face with no texture is a grey tile, and no fault", async () => {
  const { stage, view } = await show(level("textures/__TB_empty"), {});
  expect([stage.pixel(), view.warnings]).toEqual([[160, 160, 160], []]);
});

test("lava with no script glows in the dark", async () => {
  const bsp = level("lava", {}, Surface.noLightmap);
  bsp.shaders.find(({ name }) => name === "lava")!.contents = Contents.lava;
  bsp.vertices.colors.fill(0);
  expect((await show(bsp, { "lava.tga": flat(...GREEN) })).stage.pixel()).toEqual(GREEN);
});

test("the world's fog fills a scene that has none, until the view goes", async () => {
  const { stage, view } = await show(level("red", { fog: "1 0 0 1" }), {});
  // At 64 units, a density of 1 leaves 1/e of the wall.
  const [red, , blue] = stage.pixel();
  expect([red / 200, blue / 255]).toEqual([expect.closeTo(0.37, 1), expect.closeTo(0.63, 1)]);
  const levelFog = stage.scene.fog;
  stage.scene.fog = new Fog("white", 100, 200);
  expect(stage.pixel()).toEqual(RED);
  stage.scene.fog = levelFog;
  view.dispose();
  expect(stage.scene.fog).toBeNull();
});
