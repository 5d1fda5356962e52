import { Raycaster, Vector2 } from "three";
import { expect, test, vi } from "vitest";
import { LevelView } from "../../../src/quake3/view/level-view.js";
import { buildLevel } from "../../support/levels.js";
import { expectColor } from "./expect-color.js";
import { flat, openLevel, Stage, tga, wall } from "./stage.js";

const ORANGE = [200, 100, 40];
const BLUE = [20, 40, 120];
const IMAGES = {
  "orange.tga": flat(...ORANGE),
  "blue.tga": flat(...BLUE),
  "veil.tga": flat(0, 200, 0, 64),
  "grey.tga": flat(128, 128, 128),
  // Its red and green tell the texture coordinates.
  "ramp.tga": tga(256, 256, (x, y) => [x, y, 0]),
};

const near = (color) =>
  color.map((channel) => expect.toSatisfy((value) => Math.abs(value - channel) <= 2, `${channel}`));
const braces = (text) => `{\n${text.replaceAll(";", "\n")}\n}\n`;
const script = (name, stages, general = "") => `${name}\n${braces(`${general}\n${stages.map(braces).join("")}`)}`;

/** Shows a small pane with a script, before an orange wall. */
async function showPane(stages, { general = "", stage = new Stage(), effects = true } = {}) {
  const bsp = buildLevel({ brushes: [wall("pane", 32, 8), wall("orange")] });
  for (let vertex = 0; vertex < bsp.vertices.count; vertex++) bsp.vertices.textureCoords.set([0.25, 0.375], vertex * 2);
  const pane = bsp.faces.find((face) => bsp.shaders[face.shader].name === "pane");
  for (let corner = 0; corner < 4; corner++) bsp.vertices.colors.set([32, 16, 0, 64], (pane.firstVertex + corner) * 4);
  stage.scene.clear();
  const view = await stage.show(bsp, { ...IMAGES, "scripts/a.shader": script("pane", stages, general) }, { effects });
  view.time = 0.25;
  return { stage, view };
}

const LAYERINGS = [
  [1, ["map blue", "map grey;blendFunc add", "map grey;blendFunc filter"], [74, 84, 124]],
  [1, ["map blue", "map veil;blendFunc blend"], [15, 80, 90]],
  [1, ["map blue", "map veil;alphaFunc GE128"], BLUE],
  [1, ["map blue", "map veil;alphaFunc LT128"], [0, 200, 0]],
  [1, ["map veil;blendFunc blend", "map blue;blendFunc add"], [170, 165, 150]],
  [1, ["map grey;blendFunc filter", "map grey;blendFunc GL_ZERO GL_ONE_MINUS_SRC_COLOR"], [50, 25, 10]],
  [1, ["map veil;alphaFunc GE128", "map blue;blendFunc add;depthFunc equal"], ORANGE],
  [2, ["map veil;alphaFunc GE128", "map blue;blendFunc add"], [220, 140, 160]],
  [2, ["map veil;blendFunc blend;depthWrite", "map grey;blendFunc filter;depthFunc equal"], [75, 63, 15]],
  [2, ["map blue;blendFunc GL_DST_COLOR GL_ONE", "map blue;blendFunc add"], [236, 156, 179]],
] as const;

// The tables share a renderer, which is slow to make.
test("stages fold into few passes, and a ray hits them once", async () => {
  const stage = new Stage();
  const raycaster = new Raycaster();
  raycaster.setFromCamera(new Vector2(0.1, 0.02), stage.camera);
  for (const [passes, stages, color] of LAYERINGS) {
    const { view } = await showPane(stages, { stage });
    stage.pixel();
    expect(stage.pixel(), stages.join()).toEqual(near(color));
    expect(stage.renderer.info.render.calls, stages.join()).toBe(passes + 1);
    expect(raycaster.intersectObject(view), stages.join()).toHaveLength(2);
  }
});

const KEYWORDS = [
  ["map $whiteimage;rgbGen const ( 1 0.5 0 )", [255, 128, 0]],
  ["map $whiteimage;rgbGen vertex", [128, 64, 0]],
  ["map $whiteimage;rgbGen oneMinusVertex", [127, 191, 255]],
  ["map blue;blendFunc blend;alphaGen vertex", [155, 85, 60]],
  ["map blue;blendFunc blend;alphaGen const 0.5", [110, 70, 80]],
  ["map $whiteimage;rgbGen wave sin 0.5 0.25 0 1", [191, 191, 191]],
  ["map $whiteimage;rgbGen wave triangle 0 1 0 0.5", [128, 128, 128]],
  ["map $whiteimage;rgbGen wave square 0.5 0.25 0.5 1", [64, 64, 64]],
  ["map $whiteimage;rgbGen wave sawtooth 0 1 0 1", [64, 64, 64]],
  ["map $whiteimage;rgbGen wave inverseSawtooth 0 1 0 1", [191, 191, 191]],
  ["animMap 10 orange grey blue", BLUE],
  ["map ramp;tcMod scroll 1 -1", [128, 32, 0]],
  ["map ramp;tcMod scale 2 2;tcMod scroll 1 0", [192, 192, 0]],
  ["map ramp;tcMod rotate 360", [96, 192, 0]],
  ["map ramp;tcMod stretch sin 1 1 0 1", [96, 112, 0]],
  ["map ramp;tcMod transform 0 1 1 0 0.25 0", [160, 64, 0]],
  ["map ramp;tcMod turb 0 0.25 0 1", [128, 158, 0]],
  ["map ramp;tcMod turb 0 0.125 0.5 1", [32, 64, 0]],
  ["clampMap ramp;tcMod scale 5 1", [255, 96, 0]],
  ["map ramp;tcGen vector ( 0 0.01 0 ) ( 0 0.02 0 )", [82, 163, 0]],
] as const;

test("colours and coordinates follow their keywords, a quarter of a second in", async () => {
  const stage = new Stage();
  for (const [directives, color] of KEYWORDS) {
    await showPane([directives], { stage });
    expect(stage.pixel(), directives).toEqual(near(color));
  }
});

test("a blended script takes its lightmap", async () => {
  const bsp = buildLevel({ brushes: [wall("water")] });
  bsp.faces[0].lightmap = 0;
  bsp.lightmaps = [new Uint8Array(128 * 128 * 3).fill(32)];
  const scripts = script("water", ["map orange;blendFunc add", "map $lightmap;blendFunc filter"]);
  const stage = new Stage();
  await stage.show(bsp, { ...IMAGES, "scripts/a.shader": scripts });
  expectColor(stage.pixel(), [100, 50, 20]);
});

test("a script that lacks an image warns, and shows one that it has", async () => {
  const { stage, view } = await showPane(["map blue", "map gone;blendFunc add"]);
  expect(view.warnings).toEqual([{ code: "missing-texture", message: expect.stringContaining("gone") }]);
  expect(stage.pixel()).toEqual(BLUE);
});

test("deforms move a surface as time passes", async () => {
  const { stage, view } = await showPane(["map blue"], { general: "deformVertexes move 16 0 0 sin 0 1 0 1" });
  expect([stage.pixel(), stage.pixel(48)]).toEqual([ORANGE, BLUE]);
  view.time = 0;
  expect([stage.pixel(), stage.pixel(48)]).toEqual([BLUE, ORANGE]);
});

// The pane spans pixels 24 to 40. Sixteen units nearer it spans 16 to 48, and as much farther, 27 to 37.
const SWELLS = [
  ["wave 16 sin 0 16 0 1", [BLUE, BLUE, BLUE]],
  ["wave 16 sin 0 16 0.5 1", [ORANGE, ORANGE, ORANGE]],
  // Neighbouring corners are half a wave apart.
  ["wave 32 sin 0 16 0 1", [BLUE, ORANGE, BLUE]],
  ["bulge 6.283 16 0", [BLUE, BLUE, BLUE]],
  ["bulge 6.283 16 12.566", [ORANGE, ORANGE, ORANGE]],
  ["normal 1 1", [ORANGE, ORANGE, BLUE]],
] as const;

test("waves and bulges move vertices along their normals, and a wobble moves none", async () => {
  const stage = new Stage();
  for (const [deform, colors] of SWELLS) {
    await showPane(["map blue"], { stage, general: `deformVertexes ${deform}` });
    expect([stage.pixel(20, 20), stage.pixel(44, 20), stage.pixel(25, 25)], deform).toEqual(colors);
  }
});

test("an environment map follows the reflected line of sight, which wobbling normals bend", async () => {
  const stages = ["clampMap ramp;tcGen environment"];
  const { stage } = await showPane(stages);
  const still = stage.pixel();
  expect([still, stage.pixel(32, 26)]).toEqual([near([7, 129, 0]), near([7, 107, 0])]);
  stage.camera.position.y = 1;
  stage.camera.lookAt(0, 0, -1);
  expect(stage.pixel()).toEqual(near([38, 216, 0]));

  const { stage: wobbling, view } = await showPane(stages, { general: "deformVertexes normal 0.5 1" });
  const early = wobbling.pixel();
  view.time = 1.25;
  expect(early).not.toEqual(near(still));
  expect(wobbling.pixel()).not.toEqual(near(early));
});

test.each(["autosprite", "autosprite2"])("an %s faces the camera from the side", async (kind) => {
  const sheet = { ...wall("pane"), min: [-8, 32, -16], max: [8, 36, 16] };
  const stage = new Stage();
  const scripts = script("pane", ["map blue"], `deformVertexes ${kind}`);
  await stage.show(buildLevel({ brushes: [sheet] }), { ...IMAGES, "scripts/a.shader": scripts });
  stage.camera.position.set(1, 0, -1);
  stage.camera.lookAt(0, 0, -1);
  expect([stage.pixel(26, 22), stage.pixel(38, 42), stage.pixel(50, 32)]).toEqual([BLUE, BLUE, [0, 0, 0]]);
});

test("without effects, a script is one still image", async () => {
  const { stage } = await showPane(["map blue", "map grey;blendFunc add"], { effects: false });
  expect(stage.pixel()).toEqual(BLUE);
});

test("scripts of one shape share a program, and plain ones a draw call", async () => {
  const scripts = [
    script("a", ["map blue;tcMod scroll 1 2"]),
    script("b", ["map grey;tcMod rotate 3;tcMod scale 3 4;rgbGen wave sin 0 1 0 1"], "cull none"),
    script("c", ["map $lightmap", "map blue;blendFunc filter"]),
  ];
  const stage = new Stage();
  const brushes = ["a", "b", "c", "orange"].map((name, at) => wall(name, 64 + at * 8));
  await stage.show(buildLevel({ brushes }), { ...IMAGES, "scripts/a.shader": scripts.join("") });
  stage.pixel();
  stage.pixel();
  expect(stage.renderer.info.render.calls).toBe(3);
  // One "opaque" and the shadows wait for a dynamic light.
  const names = stage.renderer.info.programs!.map(({ name }) => name).sort();
  expect(names).toEqual([expect.stringMatching(/^[ab]$/), "opaque", "opaque", "shadow", "shadow"]);
});

test("scripts with a few images share a program, and each keeps its own picture", async () => {
  const panes = [
    ...LAYERINGS.map(([, stages, color]) => ({ stages, color })),
    ...KEYWORDS.map(([stage, color]) => ({ stages: [stage], color })),
    // The first has no numbers at all, in a program that has some.
    { stages: ["map $lightmap"], color: [255, 255, 255] },
    { stages: ["map $lightmap;rgbGen const ( 1 0.5 0 )"], color: [255, 128, 0] },
    { stages: ["map grey", "map ramp;tcGen environment", "map blue;tcMod scroll 1 0"], color: BLUE },
  ];
  const models = panes.map((_, at) => [wall(`pane${at}`, 32, 8)]);
  const bsp = buildLevel({ brushes: [wall("orange")], models });
  for (let vertex = bsp.faces[1].firstVertex; vertex < bsp.vertices.count; vertex++) {
    bsp.vertices.textureCoords.set([0.25, 0.375], vertex * 2);
    bsp.vertices.colors.set([32, 16, 0, 64], vertex * 4);
  }
  const scripts = panes.map(({ stages }, at) => script(`pane${at}`, stages));
  const stage = new Stage();
  const view = await stage.show(bsp, { ...IMAGES, "scripts/a.shader": scripts.join("") });
  view.time = 0.25;
  for (const [at, { stages, color }] of panes.entries()) {
    for (const [index, model] of view.models.entries()) model.visible = index === 0 || index === at + 1;
    expect(stage.pixel(), stages.join()).toEqual(near(color));
  }
  expect([panes.length, stage.renderer.info.programs!.length]).toEqual([33, 7]);
});

test("of scripts that share a program, only the one with a deform moves", async () => {
  const away = "deformVertexes move 0 0 900 square 1 0 0 0";
  const scripts = script("still", ["map blue;tcMod scroll 1 0"]) + script("gone", ["map blue", "map grey"], away);
  const bsp = buildLevel({ brushes: [wall("orange")], models: [[wall("still", 32, 8)], [wall("gone", 32, 8)]] });
  const stage = new Stage();
  const view = await stage.show(bsp, { ...IMAGES, "scripts/a.shader": scripts });
  const showing = (model: number) => {
    for (const index of [1, 2]) view.models[index].visible = index === model;
    return stage.pixel();
  };
  expect([showing(1), showing(2)]).toEqual([BLUE, showing(0)]);
  expect(showing(0)).not.toEqual(BLUE);
  expect(stage.renderer.info.programs!.filter(({ name }) => ["still", "gone"].includes(name))).toHaveLength(1);
});

test("the first frame links every program but sends only what it sees, and the next frames send the rest", async () => {
  const behind = { min: [-64, -68, -64], max: [64, -64, 64], texture: (normal) => (normal[1] > 0.5 ? "a" : undefined) };
  const scripts = { "scripts/a.shader": script("a", ["map blue;tcMod scroll 1 2", "map $lightmap;blendFunc filter"]) };
  const stage = new Stage();
  await stage.show(buildLevel({ brushes: [wall("orange"), behind] }), { ...IMAGES, ...scripts });
  const { info } = stage.renderer;
  const afterFrame = () => stage.pixel() && [info.programs.length, info.memory.textures, info.render.calls];
  const [programs, textures] = afterFrame();
  expect([afterFrame(), afterFrame()]).toEqual([
    [programs, textures + 1, 2],
    [programs, textures + 1, 1],
  ]);
});

test("onPrograms has all that the level draws with before an image is read, and a failed load frees them", async () => {
  const scripts = { "scripts/a.shader": script("a", ["map blue;tcMod scroll 1 2", "map $lightmap;blendFunc filter"]) };
  const stage = new Stage();
  const { renderer, camera, scene } = stage;
  const bsp = buildLevel({ brushes: [wall("orange"), wall("a", 80)] });
  const names = () => renderer.info.programs.map(({ name }) => name);
  const steps = [];
  const onPrograms = (object) => renderer.compile(object, camera, scene) && steps.push(names());
  const view = await stage.show(bsp, { ...IMAGES, ...scripts }, { onPrograms, onProgress: () => steps.push("read") });
  expect(stage.pixel()).toEqual(ORANGE);
  // The plain walls' come first, before any script is read.
  expect(steps.slice(0, 3)).toEqual([["opaque", "opaque"], names().slice(0, -2), "read"]);
  expect(names().slice(-2)).toEqual(["shadow", "shadow"]);
  view.dispose();
  const onProgress = () => expect.unreachable("stopped");
  await expect(stage.show(bsp, { ...IMAGES, ...scripts }, { onPrograms, onProgress })).rejects.toThrow("stopped");
  expect(names()).toEqual([]);
});

test("while images load, finish draws with what the spawn sees, and leaves nothing behind", async () => {
  const behind = { min: [-64, -68, -64], max: [64, -64, 64], texture: (normal) => (normal[1] > 0.5 ? "a" : undefined) };
  const scripts = { "scripts/a.shader": script("a", ["map blue;tcMod scroll 1 2"]) };
  const entities = [{ classname: "info_player_start", origin: "0 0 0", angle: "90" }];
  const bsp = buildLevel({ brushes: [wall("orange"), behind], entities });
  const { level, files } = await openLevel(bsp, { ...IMAGES, ...scripts });
  const stage = new Stage();
  const { renderer, camera, scene, gl } = stage;
  let finishing: Promise<void> | undefined;
  const read = files.read.bind(files);
  vi.spyOn(files, "read").mockImplementation(async (path) => finishing?.then(() => read(path)) ?? read(path));
  const drawn = [];
  vi.spyOn(gl, "drawElements").mockImplementation(() => {
    drawn.push(renderer.info.programs.find(({ program }) => program === gl.getParameter(gl.CURRENT_PROGRAM)).name);
  });
  const view = await LevelView.load(level, files, {
    onPrograms(object, finish) {
      renderer.compile(object, camera, scene);
      finishing = finish(renderer, camera, scene);
    },
  });
  vi.restoreAllMocks();
  expect(drawn).toEqual(["opaque", "opaque"]);
  expect([scene.children, renderer.info.memory]).toEqual([[], { geometries: 0, textures: 0 }]);
  scene.add(view);
  expect(stage.pixel()).toEqual(ORANGE);
  view.dispose();
  expect(renderer.info.programs).toEqual([]);
});

test.each([
  ["a fog of its own", { classname: "worldspawn", fog: "0.01" }, "map orange"],
  ["a mirror", { classname: "worldspawn" }, "map orange;blendFunc add;depthWrite"],
])("finish links all that a level with %s draws with, and keeps no shader", async (kind, world, pane) => {
  const entities = [{ classname: "misc_portal_surface", origin: "0 56 0" }];
  const bsp = buildLevel({ brushes: [wall("a"), wall("blue", 80)], entities });
  Object.assign(bsp.entities[0], world);
  const scripts = { "scripts/a.shader": script("a", [pane], kind === "a mirror" ? "portal" : "") };
  const stage = new Stage();
  const { renderer, camera, scene, gl } = stage;
  const programs = () => renderer.info.programs.filter(({ name }) => name !== "shadow");
  let early;
  const onPrograms = (object, finish) => {
    renderer.compile(object, camera, scene);
    void finish(renderer, camera, scene);
    early = { programs: programs(), fog: scene.fog };
  };
  await stage.show(bsp, { ...IMAGES, ...scripts }, { onPrograms });
  const shaders = early.programs.flatMap(({ vertexShader, fragmentShader }) => [vertexShader, fragmentShader]);
  expect(shaders.filter((shader) => gl.isShader(shader) && !gl.getShaderParameter(shader, gl.DELETE_STATUS))).toEqual(
    [],
  );
  stage.pixel();
  expect(early.fog).toBeNull();
  expect(programs().map(({ id, usedTimes }) => [id, usedTimes > 1])).toEqual(
    early.programs.map(({ id }) => [id, true]),
  );
});

test("a sort decides which of two blended surfaces is drawn last", async () => {
  const scripts = script("a", ["map blue;blendFunc add"]) + script("b", ["map grey;blendFunc filter"], "sort nearest");
  const stage = new Stage();
  const brushes = [wall("b", 48), wall("a", 32), wall("orange")];
  await stage.show(buildLevel({ brushes }), { ...IMAGES, "scripts/a.shader": scripts });
  expectColor(stage.pixel(), [110, 70, 80]);
});

/** A wall at 128 units, in the last of some volumes of fog that are all alike. */
async function showInFog(name, box, visibleSide, volumes = 1) {
  const bsp = buildLevel({ brushes: [wall(name, 128), { ...wall("fog"), ...box }] });
  bsp.fogs = Array.from({ length: volumes }, () => ({ shader: "fog", brush: 1, visibleSide }));
  for (const face of bsp.faces) face.fog = volumes - 1;
  const scripts = script("fog", [], "fogParms ( 0 0 1 ) 256") + script("moving", ["map orange;tcMod scroll 1 1"]);
  const stage = new Stage();
  await stage.show(bsp, { ...IMAGES, "scripts/a.shader": scripts });
  return stage;
}

test.each(["orange", "moving"])("fog hides %s by the root of the way through it", async (name) => {
  // The third side of a box faces -Y, and so the camera.
  const stage = await showInFog(name, { max: [256, 128, 256] }, 2);
  expectColor(stage.pixel(), [100, 50, 148]);
  stage.camera.position.z = -3.5;
  expectColor(stage.pixel(), [150, 75, 94]);
});

test.each(["orange", "moving"])(
  "from within fog, %s beyond its surface is hidden only by the way there",
  async (name) => {
    // The fourth side of a box faces +Y, away from the camera.
    const stage = await showInFog(name, { min: [-256, -64, -256], max: [256, 64, 256] }, 3);
    expectColor(stage.pixel(), [100, 50, 148]);
  },
);

test.each([
  [2047, [100, 50, 148]],
  [2048, [200, 100, 40]],
])("only the first 2,047 volumes have fog: a wall in number %i", async (volumes, color) => {
  const stage = await showInFog("orange", { max: [256, 128, 256] }, 2, volumes);
  expectColor(stage.pixel(), color);
});
