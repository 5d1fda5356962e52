import { createGame, State } from "guff";
import { expect, onTestFinished, test, vi } from "vitest";
import { GuffError } from "../../../src/core/errors.js";
import { Scope } from "../../../src/core/scope.js";
import { toWorld } from "../../../src/level/map-units.js";
import { SWAPS_LEVELS } from "../../../src/level/open-level.js";
import { loadLevelArt } from "../../../src/quake3/view/level-art.js";
import { LevelView } from "../../../src/quake3/view/level-view.js";
import { buildLevel, levelBytes, room } from "../../support/levels.js";
import { flat, openLevel, Stage, wall } from "./stage.js";

const ORANGE = [200, 100, 40];
const BLUE = [20, 40, 120];
const GREY = [128, 128, 128];
const IMAGES = { "orange.tga": flat(...ORANGE), "blue.tga": flat(...BLUE), "green.tga": flat(0, 90, 0) };
const moving = (name, image, blend = "") => `${name}\n{\n{\nmap ${image}\n${blend}\ntcMod scroll 1 0\n}\n}\n`;
const SCRIPTS = moving("ahead", "orange") + moving("behind", "blue");

/** One face, `distance` map units behind the stage's camera and facing it. */
function behind(texture, distance = 64) {
  const facing = (normal) => (normal[1] > 0.5 ? texture : undefined);
  return { min: [-256, -distance - 4, -256], max: [256, -distance, 256], texture: facing };
}

/** Loads a view for the stage's camera. `gate` is awaited before each image is read. */
async function showFirst(plan, assets, gate = async (_path) => {}) {
  const { level, files } = await openLevel(buildLevel(plan), { ...IMAGES, ...assets });
  const stage = new Stage();
  const images: string[] = [];
  const read = files.read.bind(files);
  vi.spyOn(files, "read").mockImplementation(async (path) => {
    if (!path.endsWith(".tga")) return read(path);
    images.push(path);
    await gate(path);
    return read(path);
  });
  const view = await LevelView.load(level, files, { firstCamera: stage.camera });
  stage.scene.add(view);
  const lookBack = () => {
    stage.camera.rotation.y = Math.PI;
    return stage.pixel();
  };
  return { stage, view, images, lookBack };
}

const TWO_WALLS = { brushes: [wall("ahead"), behind("behind")] };

test("a script out of sight is read after the first frame, by itself, and needs no new program", async () => {
  const { stage, images, lookBack } = await showFirst(TWO_WALLS, { "scripts/a.shader": SCRIPTS });
  expect(images).toEqual(["orange.tga"]);
  expect([stage.pixel(), lookBack()]).toEqual([ORANGE, GREY]);
  const programs = stage.renderer.info.programs.map(({ id }) => id);
  await expect.poll(lookBack).toEqual(BLUE);
  expect(images).toEqual(["orange.tga", "blue.tga"]);
  expect(stage.renderer.info.programs.map(({ id }) => id)).toEqual(programs);
});

test.each([
  ["add", [20, 130, 120]],
  ["filter", [0, 14, 0]],
  ["blend", [0, 90, 0]],
  ["gl_dst_color gl_src_color", [0, 28, 0]],
  ["gl_one gl_src_alpha", [20, 130, 120]],
  ["gl_zero gl_src_alpha", BLUE],
  ["gl_dst_color gl_src_alpha", [20, 54, 120]],
  ["gl_dst_color gl_one", [20, 54, 120]],
  ["gl_zero gl_one_minus_src_color", [20, 26, 120]],
])("until its image comes, a stage with blendFunc %s changes nothing", async (blend, color) => {
  const scripts = { "scripts/a.shader": moving("veil", "green", `blendFunc ${blend}`) };
  const { view, lookBack } = await showFirst({ brushes: [behind("blue"), behind("veil", 32)] }, scripts);
  expect(lookBack()).toEqual(BLUE);
  await view.loadRest();
  expect(lookBack()).toEqual(color);
});

test("plain walls, doors and what a mirror shows are waited for", async () => {
  const mirror = "mirror\n{\nportal\n{\nmap $whiteimage\nblendFunc blend\nalphaGen const 0\ndepthWrite\n}\n}\n";
  const assets = { "scripts/a.shader": SCRIPTS + mirror };
  const marker = { classname: "misc_portal_surface", origin: "0 56 0" };
  for (const plan of [
    { brushes: [behind("blue")] },
    { brushes: [wall("ahead")], models: [[behind("behind")]] },
    { brushes: [wall("mirror"), behind("behind")], entities: [marker] },
  ]) {
    expect((await showFirst(plan, assets)).lookBack()).toEqual(BLUE);
  }
});

test("of a sky box, only the sides in view are waited for, wherever the camera looks", async () => {
  const sides = { rt: [1, 0, 0], lf: [-1, 0, 0], bk: [0, 1, 0], ft: [0, -1, 0], up: [0, 0, 1], dn: [0, 0, -1] };
  const box = Object.fromEntries(Object.keys(sides).map((side, at) => [`box_${side}.tga`, flat(40 * at, 200, 0)]));
  const bsp = buildLevel({ brushes: room([-64, -64, -64], [64, 64, 64], "sky") });
  const { level, files } = await openLevel(bsp, { ...box, "scripts/a.shader": "sky\n{\nskyparms box - -\n}" });
  const stage = new Stage();
  stage.camera.fov = 60;
  stage.camera.updateProjectionMatrix();
  const read = vi.spyOn(files, "read");
  const look = ([x, y, z]) => stage.camera.lookAt(toWorld(x, y, z));
  for (const [at, [side, direction]] of Object.entries(sides).entries()) {
    read.mockClear();
    look(direction);
    using view = await LevelView.load(level, files, { firstCamera: stage.camera });
    stage.scene.add(view);
    expect(read.mock.calls.flat().filter((path) => path.endsWith(".tga"))).toEqual([`box_${side}.tga`]);
    expect(stage.pixel()).toEqual([40 * at, 200, 0]);
    await view.loadRest();
    const reds = Object.values(sides).map((other) => (look(other), stage.pixel()[0]));
    expect(reds).toEqual([0, 40, 80, 120, 160, 200]);
  }
  expect(stage.renderer.info.memory.textures).toBe(0);
});

test("a surface that is lit first and then multiplied by its image is grey too", async () => {
  const scripts = {
    "scripts/a.shader": "lit\n{\n{\nmap $lightmap\n}\n{\nmap blue\nblendFunc filter\ntcMod scroll 1 0\n}\n}",
  };
  const { lookBack } = await showFirst({ brushes: [behind("lit")] }, scripts);
  const [red, green, blue] = lookBack();
  expect([green, blue, red > 0 && red <= 128]).toEqual([red, red, true]);
});

test("a face that a deform moves into view is waited for", async () => {
  const scripts = { "scripts/a.shader": "far\n{\ndeformVertexes move -900 0 0 square 1 0 0 0\n{\nmap blue\n}\n}" };
  const aside = { ...wall("far"), min: [880, 64, -20], max: [920, 68, 20] };
  expect((await showFirst({ brushes: [aside] }, scripts)).stage.pixel()).toEqual(BLUE);
});

test.each([false, true])(
  "a late download that fails holds back no other, is a warning, and is tried again (levels swap: %s)",
  async (swaps) => {
    if (swaps) {
      globalThis[SWAPS_LEVELS] = true;
      onTestFinished(() => void Reflect.deleteProperty(globalThis, SWAPS_LEVELS));
    }
    let isOffline = true;
    const gate = async (path) => {
      if (isOffline && path === "blue.tga") throw new GuffError("download-failed", "The network is down.");
    };
    const assets = { "scripts/a.shader": SCRIPTS + moving("glow", "green", "blendFunc add") };
    const { view, images, lookBack } = await showFirst(
      { brushes: [behind("behind"), behind("glow", 32)] },
      assets,
      gate,
    );
    lookBack();
    await expect(view.loadRest()).rejects.toMatchObject({ code: "download-failed" });
    expect(view.warnings).toEqual([{ code: "late-texture", message: expect.stringContaining("The network is down.") }]);
    isOffline = false;
    const asked = images.length;
    expect(lookBack()).toEqual([128, 218, 128]);
    await new Promise((resolve) => setTimeout(resolve));
    expect(images).toHaveLength(asked);
    const now = performance.now.bind(performance);
    vi.spyOn(performance, "now").mockImplementation(() => now() + 5000);
    await expect.poll(lookBack).toEqual([20, 130, 120]);
  },
);

test("a late image that is broken gives a warning and a checkerboard, and a missing one is known at once", async () => {
  const broken = await showFirst(TWO_WALLS, { "scripts/a.shader": SCRIPTS, "blue.tga": "not an image" });
  await broken.view.loadRest();
  expect(broken.view.warnings.map(({ code }) => code)).toEqual(["broken-texture"]);
  const [red, green, blue] = broken.lookBack();
  expect([green, blue, red >= 90]).toEqual([red, red, true]);
  const missing = await showFirst(TWO_WALLS, {
    "scripts/a.shader": moving("ahead", "orange") + moving("behind", "gone"),
  });
  expect(missing.view.warnings[0]).toMatchObject({ code: "missing-texture" });
});

test("prepare waits for every image, and a view that is disposed meanwhile keeps none", async () => {
  const prepared = await showFirst(TWO_WALLS, { "scripts/a.shader": SCRIPTS });
  await prepared.view.prepare(prepared.stage.renderer, prepared.stage.camera);
  expect(prepared.lookBack()).toEqual(BLUE);

  const { stage, view, lookBack } = await showFirst(TWO_WALLS, { "scripts/a.shader": SCRIPTS });
  lookBack();
  const rest = view.loadRest();
  view.dispose();
  await rest;
  expect([stage.renderer.info.memory.textures, view.warnings]).toEqual([0, []]);
});

test("with nothing to put off, nothing holds on to the images", async () => {
  const { level, files } = await openLevel(buildLevel(TWO_WALLS), { ...IMAGES, "scripts/a.shader": SCRIPTS });
  using scope = new Scope();
  const lateWith = async (ahead) => {
    const onBlank = () => ({ ahead, pictured: [], around: [], skySides: [] });
    return (await loadLevelArt(level, files, { faces: level.bsp.faces, scope, onBlank })).late !== undefined;
  };
  expect([await lateWith([0]), await lateWith([0, 1])]).toEqual([true, false]);
});

test("a sky box whose sides may all be seen is not built a second time", async () => {
  const box = Object.fromEntries(
    ["rt", "lf", "bk", "ft", "up", "dn"].map((side) => [`box_${side}.tga`, flat(...BLUE)]),
  );
  const assets = { ...box, "scripts/a.shader": "sky\n{\nskyparms box - -\n}" };
  const { level, files } = await openLevel(buildLevel({ brushes: [wall("sky")] }), assets);
  using scope = new Scope();
  const lateWith = async (skySides) => {
    const onBlank = () => ({ ahead: [0], pictured: [], around: [], skySides });
    return (await loadLevelArt(level, files, { faces: level.bsp.faces, scope, onBlank })).late !== undefined;
  };
  expect([await lateWith([2]), await lateWith([0, 1, 2, 3, 4, 5])]).toEqual([true, false]);
});

test("a firstCamera that is no camera is refused", async () => {
  await expect(new Stage().show(buildLevel(TWO_WALLS), {}, { firstCamera: true })).rejects.toMatchObject({
    code: "bad-argument",
  });
});

test("a game starts with what its player sees, and hears the warnings of the rest", async () => {
  const entities = [{ classname: "info_player_start", origin: "0 0 0", angle: "90" }];
  const source = {
    "maps/one.bsp": levelBytes({ ...TWO_WALLS, entities }),
    "scripts/a.shader": SCRIPTS,
    ...IMAGES,
    "blue.tga": "not an image",
  };
  const heard: string[] = [];
  class Play extends State {
    async onLoad() {
      await this.loadWorld("one");
      heard.push("loaded");
    }
  }
  const game = await createGame({ files: [source], states: { play: Play }, onWarning: ({ code }) => heard.push(code) });
  onTestFinished(() => game.dispose());
  await game.start();
  await expect.poll(() => heard, { timeout: 20_000 }).toEqual(["loaded", "broken-texture"]);
});
