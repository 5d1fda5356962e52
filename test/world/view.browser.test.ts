import { createGame, defineEntity, State } from "guff";
import { loadWorld, openFiles, WorldView } from "guff/quake3";
import {
  BackSide,
  BoxGeometry,
  Fog,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PointLight,
  Vector3,
} from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { createRecorder, levelOf } from "../toolkit/audio/recorder.js";
import { tone } from "../toolkit/audio/tones.js";
import { gltfFiles, PIXEL_TGA } from "../toolkit/models/samples.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { buildLevel, levelBytes, room } from "../support/levels.js";
import { box, sceneBytes } from "../support/scenes.js";
import { flat, Stage } from "../quake3/view/stage.js";

/** A white room. The player looks along -Z at the place of a red slab, `*1`. */
function cell(...entities) {
  return {
    "maps/cell.bsp": levelBytes({
      brushes: room([-512, -512, 0], [512, 512, 256], "white"),
      models: [[{ min: [-32, 96, 0], max: [32, 104, 128], texture: "slab" }]],
      entities: [...entities, { classname: "info_player_start", origin: "0 0 24", angle: "90" }],
    }),
    "white.tga": flat(255, 255, 255),
    "slab.tga": flat(255, 0, 0),
    "red.tga": PIXEL_TGA,
    "low.wav": tone(440, 1),
    "high.wav": tone(1000, 1),
    ...gltfFiles(),
  };
}

async function show(entities, placed = [], options = {}) {
  const files = await openFiles([cell(...placed)]);
  const world: any = await loadWorld(files, "maps/cell.bsp", { entities });
  const warnings = [];
  const view = await WorldView.load(world, files, { onWarning: (warning) => warnings.push(warning), ...options });
  onTestFinished(() => view.dispose());
  const stage = new Stage();
  stage.scene.add(view);
  const frame = (more = {}) => view.update({ delta: 0, camera: stage.camera, ...more });
  const isRed = () => (frame(), stage.pixel()[0] > 100 && stage.pixel()[1] < 20);
  return { world, view, stage, warnings, frame, isRed };
}

const Slab = defineEntity({ name: "slab", body: { brush: true } });
const Mover = defineEntity({
  name: "mover",
  states: ["left", "up", "lost"],
  model: "art/mover.gltf",
  clips: { left: "Left", up: "Up", lost: "Nope" },
  tick(self) {
    self.position.x += 1;
    self.yaw = self.yaw > 0 ? -3 : 3;
    if (self.position.x === 3) self.enter("up");
    if (self.position.x === 4) self.enter("lost");
  },
});

test.each([
  ["a map with fog", "maps/fog.bsp"],
  ["a glTF scene", "maps/scene.glb"],
])("after compile, nothing in %s links a program when it is first seen", async (_, map) => {
  let wasSeen = false;
  const mesh = new Mesh(new BoxGeometry(), new MeshLambertMaterial());
  mesh.onAfterRender = () => (wasSeen = true);
  const Hidden = defineEntity({ name: "hidden", view: (_self, { object }) => void object.add(mesh) });
  const bsp = buildLevel({ brushes: room([-512, -512, -64], [512, 512, 256], "white") });
  bsp.entities[0].fog = "0.1";
  const glowing = { ...box([-1, -1, 5], [1, 1, 6]), material: { emissiveFactor: [1, 0, 0], doubleSided: true } };
  const scene = sceneBytes([box([-9, -3, -9], [9, -2, 9]), glowing]);
  const files = await openFiles([{ ...cell(), "maps/fog.bsp": writeBsp(bsp), "maps/scene.glb": scene }]);
  const world = await loadWorld(files, map, { entities: [Hidden], players: 0 });
  world.spawn(Hidden, { position: new Vector3(0, 0, 3) });
  using view = await WorldView.load(world, files);
  const stage = new Stage();
  view.compile(stage.renderer, stage.camera, stage.scene);
  stage.scene.add(view);
  const frame = () => {
    view.update({ delta: 0, camera: stage.camera });
    stage.pixel();
    return { links: stage.renderer.info.programs.length, wasSeen };
  };
  const before = frame();
  stage.camera.rotation.y = Math.PI;
  expect([before.wasSeen, frame()]).toEqual([false, { links: before.links, wasSeen: true }]);
});

const SHARED = new MeshLambertMaterial({ side: BackSide });
const withMaterial = (make) => ({ view: (_self, { object }) => void object.add(new Mesh(new BoxGeometry(), make())) });

test.each(
  ["maps/cell.bsp", "maps/scene.glb"].flatMap((map) => [
    { map, kind: "a model", looks: { model: "art/mover.gltf" }, firstLinks: false },
    { map, kind: "a material each", looks: withMaterial(() => new MeshLambertMaterial()), firstLinks: true },
    { map, kind: "one material for all", looks: withMaterial(() => SHARED), firstLinks: true },
  ]),
)("in $map, entities with $kind come and go without linking again", async ({ map, looks, firstLinks }) => {
  const Rocket = defineEntity({ name: "rocket", ...looks });
  const files = await openFiles([{ ...cell(), "maps/scene.glb": sceneBytes([box([-9, -3, -9], [9, -2, 9])]) }]);
  const world = await loadWorld(files, map, { entities: [Rocket], players: 0 });
  const view = await WorldView.load(world, files);
  const stage = new Stage();
  stage.camera.position.y = 1;
  view.compile(stage.renderer, stage.camera, stage.scene);
  stage.scene.add(view);
  const frame = () => {
    view.update({ delta: 0, camera: stage.camera });
    stage.pixel();
    return stage.renderer.info.render.calls;
  };
  const emptyCalls = Array.from({ length: 5 }, frame).at(-1);
  const links = vi.spyOn(stage.gl, "linkProgram");
  const fire = () => {
    const [first, second] = [-3, -4].map((z) => world.spawn(Rocket, { position: new Vector3(0, 1, z) }));
    expect(frame()).toBeGreaterThan(emptyCalls);
    for (const rocket of [first, second]) {
      world.remove(rocket);
      frame();
    }
    return links.mock.calls.splice(0).length > 0;
  };
  expect([fire(), fire(), fire(), frame()]).toEqual([firstLinks, false, false, emptyCalls]);
  view.dispose();
  const left = stage.renderer.info.programs.filter(({ type }) => type !== "MeshDepthMaterial");
  expect([left, stage.renderer.info.memory.geometries]).toEqual([[], 0]);
});

test("a model whose program is kept still leaves with its entity, wherever a view has put it", async () => {
  const Guest = defineEntity({
    name: "guest",
    assets: [() => "art/mover.gltf"],
    view: (_self, { object, createModel }) => void object.add((model = createModel("art/mover.gltf"))),
  });
  let model;
  const { world, view, stage, frame } = await show([Guest]);
  view.compile(stage.renderer, stage.camera, stage.scene);
  const guest = world.spawn(Guest, { position: new Vector3(0, 1, -3) });
  await expect.poll(() => (frame(), model)).toBeDefined();
  stage.pixel();
  const programs = stage.renderer.info.programs.length;
  world.remove(guest);
  expect([model.parent, stage.renderer.info.programs.length]).toEqual([null, programs]);
});

test("after compile, no shadow in a glTF scene links a program when its caster comes near", async () => {
  const casters = [
    new InstancedMesh(new BoxGeometry(), new MeshLambertMaterial(), 1),
    new Mesh(new BoxGeometry(), new MeshLambertMaterial({ side: BackSide })),
    new Mesh(new BoxGeometry(), new MeshLambertMaterial()),
  ];
  const Far = defineEntity({ name: "far", view: (_self, { object }) => void object.add(...casters) });
  const files = await openFiles([{ "maps/scene.glb": sceneBytes([box([-9, -3, -9], [500, -2, 9])]) }]);
  const world = await loadWorld(files, "maps/scene.glb", { entities: [Far], players: 0 });
  world.spawn(Far, { position: new Vector3(400, 0, -3) });
  using view = await WorldView.load(world, files);
  const stage = new Stage();
  view.compile(stage.renderer, stage.camera, stage.scene);
  stage.scene.add(view);
  const frame = () => {
    const shadows: number[] = [];
    for (const [index, caster] of casters.entries()) caster.onAfterShadow = () => shadows.push(index);
    view.update({ delta: 0, camera: stage.camera });
    stage.pixel();
    return { links: stage.renderer.info.programs.length, shadows };
  };
  const { links } = frame();
  expect(frame()).toEqual({ links, shadows: [] });
  stage.camera.position.x = 400;
  // three.js chooses a caster's program by the caster before it, too.
  casters[1].visible = false;
  expect(frame()).toEqual({ links, shadows: [0, 2] });
});

test("brushes move, hide and go with their entity", async () => {
  const { world, isRed } = await show([Slab], [{ classname: "slab", model: "*1" }]);
  const [slab] = world.all(Slab);
  const seen = [isRed()];
  for (const change of [
    () => (slab.position.x = 5),
    () => (slab.position.x = 0),
    () => (slab.visible = false),
    () => (slab.visible = true),
    () => world.remove(slab),
  ]) {
    change();
    seen.push(isRed());
  }
  expect(seen).toEqual([true, false, true, false, true, false]);
});

test("an entity is drawn between its ticks, the short way round, but not on the way of a teleport", async () => {
  const { world, view, frame } = await show([Mover]);
  const mover = world.spawn(Mover, { position: new Vector3(0, 1, 0) });
  world.tick();
  world.tick();
  frame({ alpha: 0.5 });
  const object = view.objectOf(mover);
  expect(object.position.x).toBe(1.5);
  expect(Math.abs(object.rotation.y)).toBeCloseTo(Math.PI);

  mover.teleport(new Vector3(9, 1, 0));
  frame({ alpha: 0.5 });
  expect(object.position.x).toBe(9);
});

test("a model is there in its first frame, faces forward, and plays its state's clip", async () => {
  const fractions = [];
  const { world, view, frame, warnings } = await show([Mover], [], { onProgress: (done) => fractions.push(done) });
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);

  const mover = world.spawn(Mover, { position: new Vector3(2, 1, 0), yaw: 1 });
  frame();
  const model: any = view.objectOf(mover).children[0];
  expect(model.getWorldDirection(new Vector3()).distanceTo(mover.forward())).toBeCloseTo(0);
  const clips = [model.clip];
  for (let tick = 0; tick < 2; tick++) {
    world.tick();
    frame();
    clips.push(model.clip);
  }
  expect(clips).toEqual(["Left", "Up", "Up"]);
  expect(warnings).toEqual([{ code: "bad-view", message: expect.stringContaining('no clip "Nope"') }]);
});

test("the camera turns without a tick's lag, and is let go without a viewer", async () => {
  const { world, view, stage, frame } = await show([]);
  const { camera } = stage;
  for (let tick = 0; tick < 10; tick++) world.tick({ moveY: 1 });
  const before = world.player.eye();
  world.tick({ moveY: 1, turnYaw: 0.2 });
  frame({ alpha: 0.25, turnYaw: 0.1, turnPitch: 0.3 });
  expect(camera.position.distanceTo(before.lerp(world.player.eye(), 0.25))).toBeLessThan(0.01);
  expect(camera.rotation.y).toBeCloseTo(0.3);
  expect(camera.rotation.x).toBeCloseTo(0.3);

  view.viewer = null;
  camera.position.set(1, 2, 3);
  frame();
  expect(camera.position.toArray()).toEqual([1, 2, 3]);
});

test("a custom view is lit, follows changes to its material, and is freed with its entity", async () => {
  const paint = new MeshLambertMaterial({ color: "black" });
  const Box = defineEntity({
    name: "box",
    view: (_, { object }) => void object.add(new Mesh(new BoxGeometry(), paint)),
  });
  const { world, stage, isRed } = await show([Box]);
  expect(isRed()).toBe(false);
  const { memory } = stage.renderer.info;
  const { geometries } = memory;
  const box = world.spawn(Box, { position: new Vector3(0, 1.5, -2) });
  expect(isRed()).toBe(false);
  paint.color.set("red");
  expect(isRed()).toBe(true);
  world.remove(box);
  expect([isRed(), memory.geometries]).toEqual([false, geometries]);
});

test("what is at an entity's eyes shows only while it is the viewer", async () => {
  const Player = defineEntity({
    name: "player",
    view(_, { eyes }) {
      eyes.add(new Mesh(new BoxGeometry().translate(0, 0, -2), new MeshBasicMaterial({ color: "red" })));
    },
  });
  const { view, isRed } = await show([Player]);
  expect(isRed()).toBe(true);
  view.viewer = null;
  expect(isRed()).toBe(false);
});

test("what a view adds to an entity is hidden from that entity's own eyes, but for its lights", async () => {
  const slab = () => new Mesh(new BoxGeometry(9, 9, 1).translate(0, 0, -2), new MeshBasicMaterial({ color: "red" }));
  const lamp = new PointLight();
  const Player = defineEntity({ name: "player", view: (_, { object }) => void object.add(slab().add(lamp)) });
  const { world, view, isRed } = await show([Player]);
  expect([isRed(), lamp.layers.mask, lamp.parent.visible]).toEqual([false, 1, true]);
  view.objectOf(world.player).add(slab());
  expect(isRed()).toBe(false);
  view.viewer = null;
  expect(isRed()).toBe(true);
});

test("missing files and failing views are one warning each", async () => {
  const Lost = defineEntity({ name: "lost", model: "gone.glb", assets: ["red.tga", "gone.ogg"] });
  const Broken = defineEntity({ name: "broken", view: (_, { createModel }) => void createModel("art/mover.gltf") });
  const placed = ["lost", "lost", "broken", "broken"].map((classname) => ({ classname }));
  const { warnings, frame } = await show([Lost, Broken], placed);
  expect(warnings.map(({ message }) => String(message)).toSorted()).toEqual([
    'Cannot show broken: The model "art/mover.gltf" is not among its "assets".',
    'The model "gone.glb" of lost was not found.',
    'The sound "gone.ogg" of lost was not found.',
  ]);
  expect(() => frame({ delta: NaN })).toThrow(expect.objectContaining({ code: "bad-argument" }));
});

test("music plays, and a loop sounds from its entity's side until that goes", async () => {
  await userEvent.click(document.documentElement);
  const Hum = defineEntity({ name: "hum", states: ["on"], loops: { on: "high.wav" } });
  const { world, view, frame } = await show([Hum], [{ classname: "worldspawn", music: "low" }]);
  const record = await createRecorder(view.audio.output);
  const levels = async (hertz) => {
    const { left, right, rate }: any = await record(0.15, 0.3);
    return [levelOf(left, hertz, rate), levelOf(right, hertz, rate)];
  };
  await expect.poll(async () => (await levels(440))[0], { timeout: 20_000 }).toBeGreaterThan(0.05);

  const hum = world.spawn(Hum, { position: new Vector3(3, 1.5, 0) });
  frame();
  const [left, right] = await levels(1000);
  expect(right).toBeGreaterThan(Math.max(0.05, left * 5));
  world.remove(hum);
  expect((await levels(1000))[1]).toBeLessThan(0.01);

  world.sound("high.wav", { at: new Vector3(-3, 1.5, 0) });
  expect((await levels(1000))[0]).toBeGreaterThan(0.05);
});

test("a state whose map has changed starts again, from the player's place", async () => {
  class Play extends State {
    world;
    async onLoad({ map }) {
      this.world = await this.loadWorld(map, { entities: [Slab] });
    }
  }
  const game: any = await createGame({ files: [cell()], states: { play: Play }, args: { map: "cell" } });
  onTestFinished(() => game.dispose());
  await game.start();
  const first = game.state.world;
  first.player.teleport(new Vector3(4, 0.76, 5), 1);
  first.values.score = 7;

  await game.files.mount([cell({ classname: "slab", model: "*1" })]);
  dispatchEvent(new CustomEvent("guff:map-changed", { detail: { path: "maps/other.bsp" } }));
  dispatchEvent(new CustomEvent("guff:map-changed", { detail: { path: "maps/cell.bsp" } }));
  await expect.poll(() => game.state.world?.all(Slab).length, { timeout: 20_000 }).toBe(1);
  expect(game.state.world.values).toEqual({ score: 7 });
  await expect.poll(() => game.state.camera.position.z, { timeout: 20_000 }).toBeCloseTo(5);
  expect(game.state.camera.rotation.y).toBeCloseTo(1);
});

test("a game links a level's programs for the fog that it is played in, and none when an entity comes into sight", async () => {
  let wasSeen = false;
  const Hidden = defineEntity({
    name: "hidden",
    view(_self, { object }) {
      const mesh = new Mesh(new BoxGeometry(), new MeshLambertMaterial());
      object.add(Object.assign(mesh, { onAfterRender: () => (wasSeen = true) }));
    },
  });
  const behind = { classname: "hidden", origin: "0 -200 40" };
  const foggy = readBsp(cell()["maps/cell.bsp"], "foggy.bsp");
  foggy.entities[0].fog = "0.1";
  class Play extends State {
    async onLoad({ map, lateFog }) {
      this.world = await this.loadWorld(map, { entities: [Hidden] });
      if (lateFog) this.scene.fog = new Fog("white", 1, 50);
    }
  }
  const play = async (args, nextMap?: string) => {
    const files = [{ ...cell(behind), "maps/foggy.bsp": writeBsp(foggy) }];
    using game: any = await createGame({ files, states: { play: Play }, args });
    await game.start();
    const { world } = game.state;
    const frames = async () => {
      for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
    };
    await frames();
    if (nextMap) {
      const view = game.state.scene.getObjectByName(world.level.path);
      world.changeLevel(nextMap);
      await expect.poll(() => view.parent, { timeout: 20_000 }).toBeNull();
      await frames();
    }
    const { programs } = game.screen.renderer.info;
    const before = programs.length;
    wasSeen = false;
    world.player.teleport(world.player.position, Math.PI);
    await expect.poll(() => wasSeen, { timeout: 20_000 }).toBe(true);
    expect(programs).toHaveLength(before);
    return before;
  };
  expect(await play({ map: "foggy" }, "cell")).toBe(await play({ map: "cell" }));
  await play({ map: "cell", lateFog: true });
});
