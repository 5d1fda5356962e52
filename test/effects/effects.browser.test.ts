import { createGame, defineEntity, hashWorld, State } from "guff";
import { Blast, defineEffect, effectEmitter, emitter, PostProcessing, postProcessing, ReverbZone } from "guff/effects";
import { loadWorld, openFiles, WorldView } from "guff/quake3";
import { Color, Mesh, MeshBasicMaterial, PlaneGeometry, SpotLight, Vector3 } from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { expectColor } from "../quake3/view/expect-color.js";
import { flat, Stage, tga } from "../quake3/view/stage.js";
import { buildLevel, levelBytes, room } from "../support/levels.js";
import { createRecorder, levelOf, peakOf } from "../toolkit/audio/recorder.js";
import { tone } from "../toolkit/audio/tones.js";

const at = (x, y, z) => new Vector3(x, y, z);
const RED = { image: "white.tga", color: 0xff0000, opacity: 1, brightness: 50 };
const Slab = defineEntity({ name: "slab", body: { brush: true, solid: true } });

/** A room 16 m across. The camera is 1 m over the middle of its floor. `*1` is a slab 3 m ahead, and `*2` lies around the camera. */
async function show(effects, { entities = [], placed = [], assets = {} } = {}) {
  const files = await openFiles([
    {
      "maps/cell.bsp": levelBytes({
        brushes: room([-256, -256, 0], [256, 256, 256], "grey"),
        models: [
          [{ min: [-32, 96, 0], max: [32, 128, 128], texture: "white" }],
          [{ min: [-32, -32, 0], max: [32, 32, 128], texture: () => undefined }],
        ],
        entities: placed,
      }),
      "white.tga": flat(255, 255, 255),
      "grey.tga": flat(100, 100, 100),
      "book.tga": tga(8, 8, (x, y) => (y >= 4 ? [0, 0, 255] : [255 * Number(x < 4), 255 * Number(x >= 4), 0])),
      "high.wav": tone(4000, 1),
      "blip.wav": tone(1000, 0.05),
      ...assets,
    },
  ]);
  const options = { entities: [defineEntity({ name: "lister", events: effects }), Slab, ...entities], players: 0 };
  const load = (): Promise<any> => loadWorld(files, "maps/cell.bsp", options);
  const [world, warnings] = [await load(), []];
  const view = await WorldView.load(world, files, { onWarning: (warning) => warnings.push(warning) });
  onTestFinished(() => view.dispose());
  const stage = new Stage();
  stage.scene.add(view);
  stage.camera.position.y = 1;
  const pass = (seconds = 0) => {
    const frames = Math.max(1, Math.round(seconds * 50));
    for (let frame = 0; frame < frames; frame++) view.update({ delta: seconds / frames, camera: stage.camera });
  };
  const colorAt = (point) => {
    pass();
    stage.camera.lookAt(point);
    return stage.pixel();
  };
  const isRed = (point) => ((color) => color[0] > 100 && color[1] < 30)(colorAt(point));
  return { world, view, stage, warnings, load, pass, colorAt, isRed };
}

test("particles fall, come to rest on the floor, outlive a lost context and die", async () => {
  const particles = { ...RED, count: 1, life: 4, speed: 0, size: 0.6, gravity: 10, bounce: 0.3 };
  const Drop = defineEffect({ name: "drop", particles, sound: "none.wav" });
  const { world, stage, pass, isRed, warnings } = await show([Drop]);
  const [high, low] = [at(0, 3, -4), at(0, 0.12, -4)];
  world.emit(Drop, {}, { at: high });
  expect([isRed(high), isRed(low)]).toEqual([true, false]);
  pass(3);
  await stage.loseContext();
  expect([isRed(high), isRed(low)]).toEqual([false, true]);
  pass(1.1);
  expect(isRed(low)).toBe(false);
  expect(warnings.map(({ code }) => code)).toEqual(["bad-asset"]);
});

test("particles and decals take a torch and a volume of fog as the walls do", async () => {
  const mist = { min: [-256, 32, 0], max: [256, 256, 16], contents: 64, texture: () => undefined };
  const bsp = buildLevel({
    brushes: [...room([-256, -256, 0], [256, 256, 256], "grey"), mist],
    lighting: () => [0, 0, 0],
  });
  const brush = bsp.brushes.findIndex(({ shader }) => bsp.shaders[shader].contents === 64);
  const sides = [0, 1, 2, 3, 4, 5].map((side) => bsp.brushSides[(bsp.brushes[brush].firstSide + side) * 2]);
  const fogs = [{ shader: "mist", brush, visibleSide: sides.findIndex((plane) => bsp.planes[plane * 4 + 2] === 1) }];
  const script = "mist\n{\nsurfaceparm fog\nfogparms ( 0 0 1 ) 128\n}";
  const assets = { "maps/cell.bsp": writeBsp({ ...bsp, fogs }), "scripts/a.shader": script };
  const look = { image: "grey.tga", color: 0xff0000, opacity: 1, life: 9, size: 1 };
  const Mark = defineEffect({ name: "mark", decal: look });
  const Puff = defineEffect({ name: "puff", particles: { ...look, count: 1, speed: 0 } });
  const { world, view, stage, colorAt } = await show([Mark, Puff], { assets });
  const [wall, air, floor, low] = [at(0, 1, 8), at(4, 1, 0), at(-3, 0, -3), at(0, 0.25, -4)];
  colorAt(wall);
  const link = vi.spyOn(stage.gl, "linkProgram");
  const underTorch = (point) => {
    const torch = new SpotLight("white", 100).translateX(0.1);
    torch.target.position.copy(point);
    using _ = view.levelView.addLight(torch);
    return colorAt(point);
  };
  const [bare] = underTorch(wall);
  world.emit(Mark, { direction: at(0, 0, -1) }, { at: wall });
  world.emit(Mark, {}, { at: floor });
  for (const point of [air, low]) world.emit(Puff, {}, { at: point });

  expect([colorAt(wall), colorAt(air), bare > 50]).toEqual([[0, 0, 0], [0, 0, 0], true]);
  expectColor(underTorch(wall), [bare, 0, 0]);
  expect(underTorch(air)[0]).toBeGreaterThan(100);
  // The fog hides all at 4 m. Half of the way to the floor lies in it, and a third of the way to the puff.
  expect(colorAt(floor)[2] / 255).toBeCloseTo(Math.sqrt(Math.hypot(3, 1, 3) / 2 / 4), 1);
  expect(colorAt(low)[2] / 255).toBeCloseTo(Math.sqrt(Math.hypot(0.75, 4) / 3 / 4), 1);
  expect(link.mock.calls).toEqual([]);
});

test("a flip-book is read from the top left, and a soft particle fades at the floor", async () => {
  const still = { count: 1, life: 3, speed: 0, size: 2, sizeVariation: 0 };
  const Book = defineEffect({
    name: "book",
    particles: { ...RED, ...still, color: "white", image: "book.tga", frames: [2, 2] },
  });
  const Soft = defineEffect({ name: "soft", particles: { ...RED, ...still, soft: 0.6 } });
  const { world, pass, colorAt, isRed } = await show([Book, Soft]);
  const middle = at(0, 2, -4);
  world.emit(Book, {}, { at: middle });
  const brightest = [0, 1, 1]
    .map((seconds) => (pass(seconds), colorAt(middle)))
    .map((rgb) => rgb.indexOf(Math.max(...rgb)));
  expect(brightest).toEqual([0, 1, 2]);
  world.emit(Soft, {}, { at: at(4, 0.1, 0) });
  expect([isRed(at(4, 0.8, 0)), isRed(at(4, 0.15, 0))]).toEqual([true, false]);
});

test("decals wrap a corner, follow a door and are pooled", async () => {
  const Mark = defineEffect({ name: "mark", decal: { ...RED, size: 1.6, max: 2 } });
  const { world, stage, isRed } = await show([Mark], { placed: [{ classname: "slab", model: "*1" }] });
  const mark = (point, direction) => world.emit(Mark, { direction }, { at: point });
  stage.camera.position.set(3, 2, -1.5);
  mark(at(0.9, 2, -3), at(0, 0, 1));
  expect([at(0.6, 2, -3), at(1, 2, -3.3), at(-0.6, 2, -3)].map(isRed)).toEqual([true, true, false]);
  world.all(Slab)[0].position.y = 2;
  expect([at(0.6, 2, -3), at(0.6, 4, -3)].map(isRed)).toEqual([false, true]);
  mark(at(4, 0, 0), at(0, 1, 0));
  mark(at(4, 0, 3), at(0, 1, 0));
  expect([at(0.6, 4, -3), at(4, 0, 0), at(4, 0, 3)].map(isRed)).toEqual([false, true, true]);
});

test("beams end at walls, and an emitter's trail follows its entity while it is on", async () => {
  const Ray = defineEffect({ name: "ray", beam: { ...RED, width: 0.5 } });
  const Wake = defineEffect({ name: "wake", trail: { ...RED, width: 0.5, life: 5 } });
  const Boat = defineEntity({ name: "boat", with: [emitter(Wake, { when: (self) => self.position.x < 2 })] });
  const { world, pass, isRed } = await show([Ray], { entities: [Boat], placed: [{ classname: "slab", model: "*1" }] });
  world.emit(Ray, { direction: at(1, 0, 0) }, { at: at(-4, 1, -3.5) });
  expect([at(-2.5, 1, -3.5), at(2.5, 1, -3.5)].map(isRed)).toEqual([true, false]);
  const boat = world.spawn(Boat, { position: at(-2, 1, 4) });
  for (; boat.position.x < 5; boat.position.x += 0.5) pass(0.02);
  expect([at(0.2, 1, 4), at(3.5, 1, 4)].map(isRed)).toEqual([true, false]);
});

test("an emitter whose when throws stops alone, and one entity may run an effect twice", async () => {
  const Glow = defineEffect({ name: "glow", particles: { ...RED, rate: 100, speed: 0, size: 0.5 } });
  const when = (self) => self.data.fuel.left > 0;
  const Broken = defineEntity({ name: "broken", with: [emitter(Glow, { when })] });
  const Twin = defineEntity({ name: "twin", with: [-1, 1].map((x) => emitter(Glow, { offset: at(x, 0, 0) })) as [] });
  const { world, pass, isRed, warnings } = await show([], { entities: [Broken, Twin] });
  world.spawn(Broken);
  world.spawn(Twin, { position: at(0, 1, 4) });
  pass(0.1);
  expect([at(-1, 1, 4), at(0, 1, 4), at(1, 1, 4)].map(isRed)).toEqual([true, false, true]);
  expect(warnings).toMatchObject([{ code: "bad-view", message: expect.stringContaining("emitter of broken") }]);
});

test("an emitter's sound loops only within earshot", async () => {
  await userEvent.click(document.body);
  const Hiss = defineEffect({ name: "hiss", particles: { rate: 1 }, sound: "high.wav" });
  const Pipe = defineEntity({ name: "pipe", with: [emitter(Hiss)] });
  const { world, view, pass } = await show([], { entities: [Pipe] });
  const record: any = await createRecorder(view.audio.output);
  const pipe = world.spawn(Pipe, { position: at(0, 1, 50) });
  pass();
  expect(peakOf((await record(0.1, 0.3)).left)).toBe(0);
  pipe.position.z = 30;
  pass();
  expect(peakOf((await record(0.1, 0.3)).left)).toBeGreaterThan(0.001);
});

test("the stock effects compile nothing in play, change no hash and are freed", async () => {
  const placed = ["fire", "smoke", "sparks", "splash", "blast"].map((effect) => {
    return { classname: "env_effect", effect, origin: "0 128 8", every: effect === "fire" ? "0" : "0.2" };
  });
  const { world, view, stage, load, pass, warnings } = await show([], { entities: [effectEmitter()], placed });
  const unseen = await load();
  const before = stage.pixel();
  const link = vi.spyOn(stage.gl, "linkProgram");
  for (let tick = 0; tick < 30; tick++) {
    for (const each of [world, unseen]) each.tick();
    pass(1 / 60);
  }
  expect(stage.pixel()[0]).toBeGreaterThan(before[0]);
  expect([link.mock.calls, warnings, hashWorld(world)]).toEqual([[], [], hashWorld(unseen)]);
  view.dispose();
  expect([stage.renderer.info.memory.geometries, stage.renderer.info.programs.length]).toEqual([0, 0]);
});

test.each([false, true])("with reduced motion %s, a blast's shake and flash", async (matches) => {
  const media = vi.spyOn(window, "matchMedia").mockReturnValue({ matches } as MediaQueryList);
  onTestFinished(() => media.mockRestore());
  const { world, stage, pass, colorAt } = await show([Blast]);
  const [still, floor] = [stage.camera.projectionMatrix.clone(), at(0, 0, -1)];
  const unlit = colorAt(floor);
  world.emit(Blast, {}, { at: at(0, 0, 4) });
  pass(0.02);
  expect([stage.camera.projectionMatrix.equals(still), colorAt(floor)[0] === unlit[0]]).toEqual([matches, matches]);
  pass(1);
  expect(stage.camera.projectionMatrix.equals(still)).toBe(true);
});

test("sounds are muffled behind a door, and echo in a zone", async () => {
  await userEvent.click(document.body);
  const Hum = defineEntity({ name: "hum", states: ["on"], loops: { on: "high.wav" }, assets: ["blip.wav"] });
  const placed = [
    { classname: "slab", model: "*1" },
    { classname: "env_reverb", model: "*2", seconds: "4", level: "1" },
  ];
  const { world, view, stage, pass } = await show([], { entities: [Hum, ReverbZone], placed });
  const record: any = await createRecorder(view.audio.output);
  const echo = async () => {
    pass(0.2);
    world.sound("blip.wav");
    return peakOf((await record(0.1, 0.3)).left);
  };
  stage.camera.position.z = 2;
  expect(await echo()).toBe(0);
  const hum = world.spawn(Hum, { position: at(0, 1, -6) });
  const level = async () => {
    pass(0.2);
    const { left, rate } = await record(0.1, 0.4);
    return levelOf(left, 4000, rate);
  };
  const muffled = await level();
  world.all(Slab)[0].position.x = 5;
  expect(await level()).toBeGreaterThan(muffled * 10);
  world.remove(hum);
  stage.camera.position.z = 0;
  expect(await echo()).toBeGreaterThan(0.001);
});

test("post-processing grades, blooms by quality, flashes and spares the overlay", async () => {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = "width: 64px; height: 64px";
  const plane = (size, color) => new Mesh(new PlaneGeometry(size, size), new MeshBasicMaterial({ color }));
  class Play extends State {
    override onEnter() {
      const [wall, lamp] = [plane(100, 0x008000), plane(0.5, new Color(30, 0, 0))];
      wall.position.z = -6;
      lamp.position.z = -5;
      this.camera.position.set(0, 0, 0);
      this.scene.add(wall, lamp);
      this.overlay.add(plane(16, 0x0000ff));
    }
  }
  let onFrame = () => {};
  const watcher = { name: "watcher", start: (context) => context.on("afterDraw", () => onFrame()) };
  const game = await createGame({ canvas, files: [{}], states: { play: Play }, plugins: [postProcessing(), watcher] });
  onTestFinished(() => (game.dispose(), canvas.remove()));
  await game.start();
  const [post, gl] = [game.use(PostProcessing), game.screen.renderer.getContext()];
  const pixel = (x, y) =>
    new Promise<number[]>((resolve) => {
      onFrame = () => {
        const color = new Uint8Array(4);
        gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, color);
        resolve([...color.subarray(0, 3)]);
      };
    });
  expect(await pixel(42, 32)).toEqual([0, 128, 0]);
  post.set({ bloom: 1 });
  expect((await pixel(42, 32))[0]).toBeGreaterThan(50);
  game.screen.quality = "low";
  expect(await pixel(42, 32)).toEqual([0, 128, 0]);
  post.set({ saturation: 0, vignette: 1 });
  const [red, green] = await pixel(42, 32);
  expect([red, await pixel(63, 0), await pixel(2, 61)]).toEqual([green, [0, 0, 0], [0, 0, 255]]);
  post.flash("red", { strength: 1, seconds: 100 });
  expect((await pixel(63, 0))[0]).toBeGreaterThan(240);
  post.set({ toneMapping: "reinhard" });
  expect((await pixel(63, 0))[0]).toBeLessThan(200);
});
