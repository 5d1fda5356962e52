import { describe, expect, test } from "vitest";
import { openFiles } from "guff/node";
import { compileText } from "../../../src/quake3/compiler/compile-map.js";
import { decodePixels } from "../../../src/quake3/compiler/decode-pixels.js";
import { withPackedFiles } from "../../../src/quake3/formats/packed-files.js";
import { readBsp } from "../../../src/quake3/formats/read-bsp.js";
import { loadShaders } from "../../../src/quake3/formats/shader-library.js";
import { surfaceLook } from "../../../src/quake3/formats/surface-look.js";
import { writeBsp } from "../../../src/quake3/formats/write-bsp.js";
import { findImage } from "../../../src/toolkit/graphics/images.js";
import { ownFile } from "../../fuzz/target.js";
import { createJob, mapText } from "../../support/compile.js";
import { room } from "../../support/levels.js";
import { png } from "../../toolkit/graphics/samples.js";
import { ASE_TEXT, gltfFiles, OBJ_FILES, PIXEL_TGA, rounded } from "../../toolkit/models/samples.js";

const GREEN = png(1, 1, [[0, 255, 0, 100]]);
const EMBEDDED = { images: [{ uri: `data:image/png;base64,${Buffer.from(GREEN).toString("base64")}` }] };
const PAINTED = { baseColorTexture: { index: 0 } };
const ASSETS = { "textures/test/wall.tga": PIXEL_TGA, "textures/mark.tga": PIXEL_TGA, "red.tga": PIXEL_TGA };

/** Compiles a room, and gives each face that is not of its walls as the game would find it from the level's file. */
async function compile(entities, assets = {}, brushes = []) {
  using files = await openFiles([{ ...ASSETS, ...assets }]);
  const job = createJob({ files, draft: true });
  const start = { classname: "info_player_start", origin: "-96 -96 32" };
  const walls = room([-128, -128, -64], [128, 128, 128], "test/wall") as any;
  const text = mapText({ brushes: [...walls, ...brushes], entities: [start, ...entities] });
  const bsp = readBsp(writeBsp((await compileText(text, job)).bsp), "a.bsp");
  const seen = withPackedFiles(files, bsp.packedFiles);
  const shaders = await loadShaders(seen);
  const own = bsp.faces.filter(
    (face) => face.type === "mesh" || bsp.shaders[face.shader].name !== "textures/test/wall",
  );
  const faces = own.map(async ({ shader, firstVertex, vertexCount }) => {
    const { name } = bsp.shaders[shader];
    const look = surfaceLook(bsp.shaders[shader], shaders.get(name));
    const image = await findImage(seen, look.images[0]);
    const decoded = image && (await decodePixels(await seen.read(image), image));
    const rows = (values, size) =>
      Array.from({ length: vertexCount }, (_, at) =>
        rounded(values.subarray((firstVertex + at) * size, (firstVertex + at + 1) * size)),
      );
    const { positions, textureCoords, normals, colors } = bsp.vertices;
    const vertices = {
      points: rows(positions, 3),
      uvs: rows(textureCoords, 2),
      normal: rows(normals, 3)[0],
      colors: rows(colors, 4),
    };
    return {
      name,
      image,
      blend: look.blend,
      pixel: decoded && [...decoded.pixels.subarray(0, 4)],
      width: decoded && decoded.width,
      ...vertices,
    };
  });
  return { bsp, faces: await Promise.all(faces), warnings: job.warnings.map(({ code }) => code) };
}

const prop = (model, keys = {}) => ({ classname: "misc_model", model, origin: "0 0 0", ...keys });
const gltfProp = (material, changes = {}, keys = {}, assets = {}) =>
  compile([prop("art/mover.gltf", keys)], {
    ...gltfFiles({ materials: [{ name: "paint", ...material }], ...changes }),
    ...assets,
  });

describe("a glTF prop", () => {
  test("faces +X, and brings its embedded image, which a preview under its name does not replace", async () => {
    const others = { "art/mover.tga": PIXEL_TGA, "art/paint.tga": PIXEL_TGA };
    const { faces, warnings } = await gltfProp({ pbrMetallicRoughness: PAINTED }, EMBEDDED, {}, others);
    expect([faces, warnings]).toMatchObject([[{ normal: [1, 0, 0], pixel: [0, 255, 0, 100], blend: "opaque" }], []]);
  });

  test.each(["res://models/mover.gltf", "C:\\Ann\\game\\Models\\Mover.gltf"])("is found as %s", async (path) => {
    const files = Object.entries(gltfFiles()).map(([name, content]) => [name.replace("art/", "models/"), content]);
    const { faces, warnings } = await compile([prop(path)], Object.fromEntries(files));
    expect([faces.length, warnings]).toEqual([1, []]);
  });

  test("has its plain colour in sRGB", async () => {
    const material = { pbrMetallicRoughness: { baseColorFactor: [0.8, 0.02, 0, 1] } };
    const { faces, warnings } = await gltfProp(material, {}, {}, { "art/mover.tga": PIXEL_TGA });
    expect([faces[0].pixel, warnings]).toEqual([[231, 39, 0, 255], []]);
  });

  test("names an image that is a file as any engine would, and tints it by its vertices", async () => {
    const { faces, bsp } = await gltfProp({
      pbrMetallicRoughness: { ...PAINTED, baseColorFactor: [1, 0.214, 0, 0.5] },
      alphaMode: "BLEND",
    });
    expect(faces[0]).toMatchObject({ name: "red", image: "red.tga", blend: "alpha" });
    expect([faces[0].colors[0], bsp.packedFiles.size]).toEqual([[64, 32, 0, 128], 1]);
  });

  test("has holes at its own cut-off, and a back", async () => {
    const material = { pbrMetallicRoughness: PAINTED, alphaMode: "MASK", alphaCutoff: 0.25, doubleSided: true };
    const side = { blend: "cutout", pixel: [0, 255, 0, 200] };
    expect((await gltfProp(material, EMBEDDED)).faces).toMatchObject([
      { ...side, normal: [1, 0, 0] },
      { ...side, normal: [-1, 0, 0] },
    ]);
  });

  test("follows its texture transform, and keeps crisp squares", async () => {
    const { accessors } = JSON.parse(gltfFiles()["art/mover.gltf"]);
    const transform = { KHR_texture_transform: { offset: [0.5, 0], scale: [0.25, 2], texCoord: 1 } };
    const { faces } = await gltfProp(
      { pbrMetallicRoughness: { baseColorTexture: { index: 0, extensions: transform } } },
      {
        extensionsUsed: ["KHR_texture_transform"],
        accessors: [...accessors, { bufferView: 0, componentType: 5126, byteOffset: 8, count: 3, type: "VEC2" }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_1: accessors.length }, material: 0 }] }],
        textures: [{ source: 0, sampler: 0 }],
        samplers: [{ magFilter: 9728 }],
      },
    );
    expect(faces[0]).toMatchObject({
      uvs: [
        [0.5, 2],
        [0.5, 0],
        [0.5, 2],
      ],
      width: 256,
    });
  });

  test("mirrors every other repeat where its sampler says so", async () => {
    const { accessors } = JSON.parse(gltfFiles()["art/mover.gltf"]);
    const transform = { KHR_texture_transform: { scale: [2, 2] } };
    const { faces, bsp } = await gltfProp(
      { pbrMetallicRoughness: { baseColorTexture: { index: 0, extensions: transform } } },
      {
        extensionsUsed: ["KHR_texture_transform"],
        accessors: [...accessors, { bufferView: 0, componentType: 5126, byteOffset: 8, count: 3, type: "VEC2" }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: accessors.length }, material: 0 }] }],
        images: [{ uri: "two.png" }],
        textures: [{ source: 0, sampler: 0 }],
        samplers: [{ wrapS: 33648 }],
      },
      {},
      {
        "art/two.png": png(
          2,
          1,
          [10, 20].map((red) => [red, 0, 0, 255]),
        ),
      },
    );
    const { pixels } = (await decodePixels(bsp.packedFiles.get(faces[0].image), faces[0].image))!;
    expect(Array.from(pixels).filter((_, at) => at % 4 === 0)).toEqual([10, 20, 20, 10]);
    expect(new TextDecoder().decode(bsp.packedFiles.get("scripts/guff-props.shader"))).toContain("tcMod scale 0.5 1");
  });

  test("yields to a script with its material's name, and to the longest _remap that fits", async () => {
    const nameOf = async (keys, assets = {}) =>
      (await gltfProp({ pbrMetallicRoughness: PAINTED }, EMBEDDED, keys, assets)).faces[0];
    expect((await nameOf({}, { "scripts/a.shader": "art/paint { { map red.tga } }" })).image).toBe("red.tga");
    expect((await nameOf({ _remap: "*;textures/mark" })).name).toBe("textures/mark");
    expect((await nameOf({ _remap: "*;red", _remap2: "Paint;mark", _remap3: "other;red" })).name).toBe("textures/mark");
  });

  test("warns once of an image that is broken or missing", async () => {
    for (const image of [{ uri: "data:image/png;base64,AAAA" }, { uri: "gone.png" }, { bufferView: 9 }]) {
      expect((await gltfProp({ pbrMetallicRoughness: PAINTED }, { images: [image] })).warnings).toEqual([
        "missing-texture",
      ]);
    }
  });

  test("may be in Draco and KTX2, which the level does not need a decoder for", async () => {
    const { faces } = await compile([prop("a.glb")], { "a.glb": ownFile("test/fixtures/models/draco-etc1s.glb") });
    expect([faces[0].points.length, faces[0].image.slice(-4), faces[0].pixel[0] > 240]).toEqual([4, ".png", true]);
  });
});

test("OBJ props are Y up and ASE props Z up, both in map units", async () => {
  const assets = { ...OBJ_FILES, "art/red.tga": PIXEL_TGA, "a.ase": ASE_TEXT };
  const { faces, warnings } = await compile([prop("art/sign.obj"), prop("a.ase")], assets);
  expect([faces, warnings]).toMatchObject([
    [
      { name: "art/red", normal: [0, -1, 0] },
      { blend: "alpha" },
      {
        name: "textures/test/wall",
        points: [
          [0, 0, 64],
          [0, -32, 0],
          [0, 32, 0],
        ],
      },
      { pixel: [0, 0, 255, 255] },
    ],
    [],
  ]);
});

describe("a misc_external_map", () => {
  const pillar = mapText({ brushes: [{ min: [0, 0, 0], max: [32, 16, 64], texture: "mark" }] });
  const place = (keys = {}) => ({
    classname: "misc_external_map",
    _external_map: "parts/pillar.map",
    origin: "0 0 0",
    ...keys,
  });
  const assets = { "maps/parts/pillar.map": pillar };
  const cornersOf = (faces, move = (point) => point) =>
    faces
      .flatMap(({ points, uvs }) => points.map((point, at) => `${rounded(move(point)).join()} ${uvs[at].join()}`))
      .sort();

  test.each<[object, (point: number[]) => number[]]>([
    [{ origin: "5 6 7", _external_map_angle: "90" }, ([x, y, z]) => [5 - y, 6 + x, 7 + z]],
    [{ _external_map_angles: "0 0 90", _external_map_scale: "-1 2 1" }, ([x, y, z]) => [-x, -z, 2 * y]],
  ])("is placed by %o, with its textures locked", async (keys, move) => {
    const plain = await compile([place()], assets);
    expect([plain.faces.length, plain.bsp.entities.length, plain.warnings]).toEqual([6, 2, []]);
    expect(cornersOf((await compile([place(keys)], assets)).faces)).toEqual(cornersOf(plain.faces, move));
  });

  test("becomes an entity of the class that it names, with the prefabs inside it", async () => {
    const outer = mapText({ brushes: [], entities: [place({ _external_map: "pillar.map", origin: "8 0 0" })] });
    const door = place({ _external_map: "parts/outer.map", _external_map_classname: "func_door", speed: "5" });
    const { bsp } = await compile([door], { ...assets, "maps/parts/outer.map": outer });
    expect({ ...bsp.entities[2] }).toEqual({ classname: "func_door", speed: "5", model: "*1" });
    expect(bsp.models[1]).toMatchObject({ min: [8, 0, 0], max: [40, 16, 64] });
  });

  test("warns once if it is missing, broken or inside itself", async () => {
    const loop = mapText({ brushes: [], entities: [place({ _external_map: "pillar.map" })] });
    for (const others of [{}, { "maps/parts/pillar.map": "{ (" }, { "maps/parts/pillar.map": loop }]) {
      expect((await compile([place(), place()], others)).warnings).toEqual(["missing-external-map"]);
    }
  });
});

describe("a _decal", () => {
  const columns = [0, 1, 2].map(
    (s) => `( ${[0, 1, 2].map((t) => `( 32 ${16 - s * 16} ${32 - t * 16} ${s / 2} ${t / 2} )`).join(" ")} )`,
  );
  const decal = {
    classname: "_decal",
    target: "aim",
    brushes: [`{\npatchDef2\n{\nmark\n( 3 3 0 0 0 )\n(\n${columns.join("\n")}\n)\n}\n}\n`],
  };
  const aim = (origin) => ({ classname: "info_null", targetname: "aim", origin });

  test("lies on the wall between it and its target, and is no entity", async () => {
    const { faces, bsp, warnings } = await compile([decal, aim("136 0 16")]);
    for (const { points, uvs } of faces) {
      expect(points).toEqual(
        uvs.map(([s, t]) => [127.75, expect.closeTo(16 - s * 32, 1), expect.closeTo(32 - t * 32, 1)]),
      );
    }
    expect(faces.flatMap(({ uvs }) => uvs)).toEqual(
      expect.arrayContaining([
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
      ]),
    );
    expect([bsp.models.length, warnings]).toEqual([1, []]);
  });

  test("reaches no further than its target, and warns without one", async () => {
    expect((await compile([decal, aim("100 0 16")])).faces).toEqual([]);
    expect((await compile([decal])).warnings).toEqual(["bad-decal"]);
  });
});

test("terrain takes its alpha from slopes and volumes, and its coordinates from q3map_tcGen", async () => {
  const scripts = `
    textures/ground {
      q3map_alphaMod dotproduct2 ( 0 0 0.5 )
      q3map_tcGen ivector ( 256 0 0 ) ( 0 128 0 )
      { map red.tga }
    }
    textures/fade {
      surfaceparm nodraw
      surfaceparm nonsolid
      surfaceparm trans
      q3map_alphaMod volume
      q3map_alphaMod set 1
    }`;
  const brushes = [
    { min: [0, 0, -64], max: [64, 64, 0], texture: "ground" },
    { min: [60, -8, -8], max: [64, 72, 8], texture: "fade" },
  ];
  const { faces } = await compile([], { "scripts/a.shader": scripts }, brushes);
  const { points, colors, uvs } = faces.find(({ normal }) => normal[2] === 1);
  expect(colors.map((color) => color[3])).toEqual(points.map(([x]) => (x === 64 ? 255 : 64)));
  expect(uvs).toEqual(points.map(([x, y]) => [x / 256, y / 128]));
  expect(faces.find(({ normal }) => normal[0] === -1).colors.map((color) => color[3])).toEqual([0, 0, 0, 0]);
});
