import { expect, test } from "vitest";
import { openFiles } from "guff/node";
import { readSource } from "../../../src/quake3/compiler/source/read-source.js";
import type { Triple } from "../../../src/quake3/formats/bsp.js";
import { Contents, Surface } from "../../../src/level/flags.js";
import { readMap } from "../../../src/quake3/formats/map/read-map.js";
import { cross, dot, subtract } from "../../../src/quake3/formats/triples.js";
import { tga } from "../../toolkit/graphics/samples.js";
import { gltfFiles, md3Lift, PIXEL_TGA, rounded, threeDsRoof } from "../../toolkit/models/samples.js";
import { type Box, createJob, type MapPlan, mapText } from "../../support/compile.js";

/** Only the header is there, and only the header is needed. */
const WALL = { "textures/test/wall.tga": tga({ type: 2, depth: 24, size: [128, 32], data: [] }) };
const CUBE: Box = { min: [0, 0, 0], max: [64, 64, 64] };
/** A wedge's planes, and the axes that Valve 220 and brush primitives need to match a Standard face on each. */
const WEDGE = [
  ["( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )", "[ 0 1 0 32 ] [ 0 0 -1 8 ]", "( -0.015625 0 0.25 ) ( 0 0.0625 0.25 )"],
  ["( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )", "[ 1 0 0 32 ] [ 0 0 -1 8 ]", "( 0.015625 0 0.25 ) ( 0 0.0625 0.25 )"],
  ["( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )", "[ 1 0 0 32 ] [ 0 -1 0 8 ]", "( 0 -0.015625 0.25 ) ( -0.0625 0 0.25 )"],
  ["( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 )", "[ 1 0 0 32 ] [ 0 -1 0 8 ]", "( 0 0.015625 0.25 ) ( -0.0625 0 0.25 )"],
  ["( 30 0 0 ) ( 30 0 1 ) ( 0 40 0 )", "[ 0 1 0 32 ] [ 0 0 -1 8 ]", "( 0.0125 0 0.475 ) ( 0 0.0625 0.25 )"],
];
const STANDARD = WEDGE.map(([points]) => `${points} test/wall 32 8 0 0.5 0.5`);

const brushOf = (faces: string[]): string => `{\n${faces.join("\n")}\n}\n`;

async function read(plan: MapPlan, assets = {}) {
  using files = await openFiles([{ ...WALL, ...assets }]);
  const job = createJob({ files });
  const source = await readSource(readMap(mapText(plan), job.fileName), job);
  return { ...source, world: source.entities[0], warnings: job.warnings };
}

async function cornersOf(brush: string): Promise<number[][]> {
  const { world } = await read({ brushes: [brush] });
  return world.brushes[0].sides.flatMap(({ polygon, textureRows }) =>
    polygon.map((at) => rounded([...at, ...textureRows.map(([x, y, z, shift]) => dot([x, y, z], at) + shift)])),
  );
}

test("one brush is the same in every dialect", async () => {
  const standard = await cornersOf(brushOf(STANDARD));
  expect(standard).toHaveLength(18);
  expect(standard).toContainEqual([0, 40, 16, 0.875, -0.75]);
  const valve = WEDGE.map(([points, axes]) => `${points} test/wall ${axes} 0 0.5 0.5`);
  const primitive = WEDGE.map(([points, , matrix]) => `${points} ( ${matrix} ) test/wall 0 0 0`);
  const numbered = [STANDARD, valve].map((faces) => brushOf(faces.map((face) => `${face} 0 0 0`)));
  for (const brush of [brushOf(valve), ...numbered, `{\nbrushDef\n${brushOf(primitive)}}\n`]) {
    expect(await cornersOf(brush)).toEqual(standard);
  }
});

test("every side is clockwise from outside", async () => {
  const { world } = await read({ brushes: [CUBE, brushOf(STANDARD)] });
  for (const { plane, polygon } of world.brushes.flatMap(({ sides }) => sides)) {
    const [a, b, c] = polygon;
    expect(dot(cross(subtract(a, b), subtract(c, b)), plane.normal)).toBeGreaterThan(0);
  }
});

test.each([
  ["open", brushOf(STANDARD.slice(1)), "degenerate-brush", []],
  ["flat", { ...CUBE, max: [64, 64, 0] as Triple }, "degenerate-brush", []],
  ["inside-out", { min: CUBE.max, max: CUBE.min }, "degenerate-brush", []],
  ["far", { ...CUBE, max: [64, 64, 1e6] as Triple }, "degenerate-brush", []],
  ["empty", "{\n}\n", "degenerate-brush", []],
  ["duplicate-sided", brushOf([...STANDARD, STANDARD[4]]), "mended-brush", [5]],
  ["collinear", brushOf([...STANDARD, "( 0 0 0 ) ( 1 0 0 ) ( 2 0 0 ) test/wall 0 0 0 1 1"]), "mended-brush", [5]],
])("a brush that is %s gets a warning with its line", async (_, brush, code, sideCounts) => {
  const { world, warnings } = await read({ brushes: [brush] });
  expect(warnings).toEqual([{ code, message: expect.stringMatching(/^test\.map:3: /) }]);
  expect(world.brushes.map(({ sides }) => sides.length)).toEqual(sideCounts);
});

test.each([
  ["common/caulk", Contents.solid, false],
  ["skip", Contents.solid, false],
  ["common/skip", Contents.structural, false],
  ["HINT", Contents.structural, false],
  ["common/nodraw", 0, false],
  ["clip", Contents.playerClip, false],
  ["e1u1/clip", Contents.playerClip, false],
  ["common/weapclip", Contents.solid, false],
  ["trigger", Contents.trigger, false],
  ["common/areaportal", Contents.areaPortal | Contents.structural, false],
  ["common/water", Contents.water, true],
  ["*04water1", Contents.water, true],
  ["*slime0", Contents.slime, true],
  ["*lava1", Contents.lava, true],
  ["sky4", Contents.solid, true],
  ["__TB_empty", Contents.solid, true],
])("%s works with no script", async (texture, contents, drawn) => {
  const { world, materials } = await read({ brushes: [{ ...CUBE, texture }] });
  expect(world.brushes[0].contents & ~Contents.translucent).toBe(contents);
  expect(materials).toMatchObject([{ name: `textures/${texture}`, drawn }]);
  expect((materials[0].surfaceFlags & Surface.sky) !== 0).toBe(texture === "sky4");
});

test("a script decides contents and flags, and a broken or missing one is one warning", async () => {
  const script = "textures/clip\n{\nsurfaceparm Water\nsurfaceparm slick\n}\ntextures/a/bad\n{\n";
  const brushes = ["clip", "a/bad", "a/gone", "A/Gone"].map((texture) => ({ ...CUBE, texture }));
  const { materials, warnings } = await read({ brushes }, { "scripts/a.shader": script });
  expect(materials[0]).toMatchObject({ contents: Contents.water, surfaceFlags: Surface.slick, opaque: false });
  expect(warnings.map(({ code }) => code)).toEqual(["bad-shader-script", "missing-texture"]);
});

test("Quake II's numbers count, but not in a Quake III map", async () => {
  const pool = brushOf(STANDARD.map((face) => `${face} ${0x8000020} 0 0`));
  const quake2 = await read({ brushes: [pool] });
  expect(quake2.world.brushes[0]).toMatchObject({ contents: Contents.water | Contents.translucent, detail: true });
  const quake3 = await read({ brushes: [pool, { ...CUBE, texture: "common/caulk" }] });
  expect(quake3.world.brushes[0]).toMatchObject({ contents: Contents.solid, detail: true });
});

test("groups, layers and detail join the world, but for omitted layers", async () => {
  const group = { classname: "func_group", brushes: [CUBE] };
  const { world, entities } = await read({
    brushes: [{ ...CUBE, detail: true }],
    entities: [
      { ...group, _tb_type: "_tb_layer", _tb_id: "1" },
      { ...group, _tb_type: "_tb_group", _tb_id: "2", _tb_layer: "1", _tb_transformation: "1 0 0 128" },
      { classname: "func_detail", brushes: [CUBE], _tb_group: "2" },
      { classname: "light", _tb_group: "2" },
      { classname: "hidden", _tb_group: "4" },
      { ...group, _tb_type: "_tb_group", _tb_id: "4", _tb_layer: "3" },
      { ...group, _tb_type: "_tb_layer", _tb_id: "3", _tb_layer_omit_from_export: "1" },
    ],
  });
  expect(world.brushes.map(({ detail }) => detail)).toEqual([true, false, false, true]);
  expect(entities.map(({ keys }) => keys)).toEqual([{ classname: "worldspawn" }, { classname: "light" }]);
});

test("an origin brush moves its entity's centre and leaves the texture in place", async () => {
  const origin: Box = { min: [8, 8, 8], max: [24, 24, 40], texture: "common/origin" };
  const { entities, warnings } = await read({
    brushes: [origin],
    entities: [{ classname: "func_rotating", brushes: [origin, CUBE] }],
  });
  expect(entities[1]).toMatchObject({ keys: { origin: "16 16 24" }, brushes: [{ min: [-16, -16, -24] }] });
  expect(entities[1].brushes[0].sides[0].textureRows.map((row) => row[3])).toEqual([0.25, -1.5]);
  expect(warnings.map(({ code }) => code)).toEqual(["stray-origin-brush"]);
});

async function place(
  keys: Record<string, string>,
  assets: object = { "m/lift.md3": md3Lift(), "m/red.tga": PIXEL_TGA },
) {
  const model = { classname: "misc_model", model: "m/lift.md3", ...keys };
  return read({ brushes: [], entities: [model, model] }, assets);
}

test.each([
  [{ origin: "1 2 3" }, [1, 2, 3, 1, 34, 3, 33, 2, 3]],
  [{ angle: "90", modelscale: "2" }, [0, 0, 0, -64, 0, 0, 0, 64, 0]],
  [{ angles: "90 0 0" }, [0, 0, 0, 0, 32, 0, 0, 0, -32]],
  [{ angles: "0 90 90" }, [0, 0, 0, 0, 0, 32, 0, 32, 0]],
  [{ modelscale_vec: "-1 2 1" }, [-32, 0, 0, 0, 64, 0, 0, 0, 0]],
])("a misc_model is placed by %o", async (keys, expected) => {
  const { world, materials, warnings } = await place(keys);
  expect(rounded(world.meshes[0].positions)).toEqual(expected);
  expect([materials[0].name, warnings, world.brushes]).toEqual(["m/red", [], []]);
});

test("a solid model has a thin detail brush behind each triangle", async () => {
  const { world, materials } = await place({ spawnflags: "2" });
  expect(world.brushes[0]).toMatchObject({ min: [0, 0, -1], max: [32, 32, 0], detail: true });
  expect(world.brushes[0].contents & Contents.solid).toBe(Contents.solid);
  expect(materials[world.brushes[0].material].drawn).toBe(false);
});

test("3DS is in map units, and glTF in metres with Y up", async () => {
  const roof = await place({ model: "m/roof.3ds" }, { "m/roof.3ds": threeDsRoof(), "m/tiles.tga": PIXEL_TGA });
  expect(roof.materials[0].name.toLowerCase()).toBe("m/tiles");
  expect(Math.max(...roof.world.meshes[0].positions)).toBe(3);
  const assets = gltfFiles();
  const { world } = await place({ model: Object.keys(assets).find((path) => path.endsWith(".gltf")) ?? "" }, assets);
  expect(rounded(world.meshes[0].positions)).toEqual([0, 0, 32, 0, 32, 0, 0, 0, 0]);
});

test("a missing model is one warning", async () => {
  expect((await place({}, {})).warnings).toMatchObject([{ code: "missing-model" }]);
});
