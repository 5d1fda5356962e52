import { createGame, State } from "guff";
import { Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { expect, onTestFinished, test, vi } from "vitest";

const [WIDTH, HEIGHT] = [240, 160];
const MODES = ["texture", "bitmap", "pixmap", "outline", "polygon"];
const nextFrame = () => new Promise(requestAnimationFrame);

async function start() {
  const canvas = document.createElement("canvas");
  canvas.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  document.body.append(canvas);
  const game = await createGame({ canvas, states: { play: State }, files: [] });
  onTestFinished(() => {
    game.dispose();
    canvas.remove();
    vi.unstubAllGlobals();
  });
  await game.start();
  const { state, screen } = game;
  const { renderer } = screen;
  /** Draws a frame, and gives each pixel's red, from the top. */
  const look = () => {
    renderer.clear();
    state.draw(renderer);
    state.overlay.draw(renderer);
    return redOf(canvas.width, canvas.height, (context) => context.drawImage(canvas, 0, 0));
  };
  return { state, canvas, renderer, look, font: await state.assets.font() };
}

function redOf(width, height, draw) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.fillRect(0, 0, width, height);
  draw(context);
  return new Uint8Array(new Uint32Array(context.getImageData(0, 0, width, height).data.buffer));
}

const count = (pixels, holds) => pixels.reduce((sum, value, index) => sum + Number(holds(value, index)), 0);
const differing = (first, second, by = 0) => count(first, (value, index) => Math.abs(value - second[index]) > by);
const lit = (pixels) => count(pixels, (value) => value > 0);
const grey = (pixels) => count(pixels, (value) => value > 0 && value < 255);

/** A letter of 120 pixels. It is drawn four times as large, where the browser does not hint it, and shrunk. */
function browsersPicture(letter) {
  const large = redOf(WIDTH * 4, HEIGHT * 4, (context) => {
    Object.assign(context, { font: "480px Reference", fillStyle: "white" });
    context.fillText(letter, 20 * 4, 116 * 4);
  });
  const small = new Float32Array(WIDTH * HEIGHT);
  large.forEach((value, index) => {
    small[Math.floor(index / WIDTH / 16) * WIDTH + (Math.floor(index / 4) % WIDTH)] += value / 16;
  });
  return small;
}

test("glyphs are filled as the browser fills them", async () => {
  const { state, font, look } = await start();
  const face = new FontFace("Reference", `url(${new URL("../../../vendor/default-font.woff", import.meta.url).href})`);
  document.fonts.add(await face.load());
  for (const letter of "8BgÇ®") {
    const expected = browsersPicture(letter);
    for (const mode of ["texture", "bitmap", "pixmap", "polygon"]) {
      const text = font.text(letter, { mode, size: 120 });
      text.position.set(20, text.measure().baseline - 116, 0);
      state.overlay.add(text);
      const drawn = look();
      expect(Math.abs(count(drawn, (v) => v > 127) / count(expected, (v) => v > 127) - 1)).toBeLessThan(0.1);
      // Greys must agree. Modes without greys must only never have ink for paper, or paper for ink.
      const tolerance = mode === "bitmap" || mode === "polygon" ? 250 : 64;
      expect(differing(drawn, expected, tolerance), `${letter} as ${mode}`).toBe(0);
      text.dispose();
    }
  }
});

test("the modes differ, and only bitmap and pixmap ignore turning and distance", async () => {
  const { state, font, look } = await start();
  state.camera.position.z = 3;
  const pictures = {};
  for (const mode of MODES) {
    const onGrid = mode.endsWith("map");
    const text = font.text("Bg", { mode, size: onGrid ? 60 : 2, anchor: "center" });
    state.scene.add(text);
    pictures[mode] = look();
    text.rotation.z = 1;
    text.position.z = -2;
    expect(differing(look(), pictures[mode]) === 0, mode).toBe(onGrid);
    text.position.z = 9;
    expect(lit(look())).toBe(0);
    text.dispose();
  }
  expect(lit(pictures.bitmap)).toBeGreaterThan(500);
  expect(grey(pictures.bitmap)).toBe(0);
  expect(grey(pictures.pixmap)).toBeGreaterThan(200);
  expect(grey(pictures.texture)).toBeGreaterThan(200);
  expect(lit(pictures.outline)).toBeGreaterThan(200);
  expect(lit(pictures.outline)).toBeLessThan(lit(pictures.polygon) / 2);
});

test("overlay text is drawn anew for each pixel ratio, wherever it lies", async () => {
  const { state, font, look, renderer, canvas } = await start();
  const text = state.overlay.place(font.text("l", { size: 80 }), "center");
  text.position.x = 0.3;
  for (const ratio of [1, 1.5, 2, 1]) {
    vi.stubGlobal("devicePixelRatio", ratio);
    await vi.waitUntil(() => renderer.getPixelRatio() === ratio);
    const row = look()
      .slice(canvas.width * (canvas.height / 2))
      .slice(0, canvas.width);
    // Inter's stem is 0.088 em wide, and a sharp one has at most one grey pixel on each side.
    expect(row.reduce((sum, value) => sum + value) / 255 / ratio).toBeCloseTo(0.088 * 80, 0);
    expect(grey(row)).toBeLessThanOrEqual(2);
  }
});

test("placed text covers the scene, and follows its corner", async () => {
  const { state, font, look, canvas } = await start();
  const wall = new Mesh(new PlaneGeometry(9, 9), new MeshBasicMaterial({ color: "blue" }));
  state.scene.add(wall.translateZ(-0.11));
  state.overlay.place(font.text("H", { size: 20 }), "bottom-right", { margin: 10 });
  for (const width of [WIDTH, 300]) {
    canvas.style.width = `${width}px`;
    await vi.waitUntil(() => canvas.width === width);
    const last = look().findLastIndex((value) => value > 0);
    expect([width - (last % width), HEIGHT - Math.floor(last / width)]).toEqual([12, 16]);
  }
});

test.each(MODES)("a %s counter makes no texture or buffer, and frees all it took", async (mode) => {
  const { state, font, renderer } = await start();
  const gl = renderer.getContext();
  const draw = () => state.overlay.draw(renderer);
  const spy = (names) => names.map((name) => vi.spyOn(gl, name));
  const calls = (spies) => spies.map(({ mock }) => mock.calls.length);
  const made = spy(["createTexture", "createBuffer", "createProgram"]);
  const freed = spy(["deleteTexture", "deleteBuffer", "deleteProgram"]);
  const resized = spy(["texImage2D", "texStorage2D", "bufferData"]);
  const text = state.overlay.place(font.text("0", { mode }), "top-right");
  draw();
  const atFirst = calls([...made, ...resized]);
  const rewrites = vi.spyOn(gl, "bufferSubData");
  for (let frame = 1; frame <= 100; frame++) {
    text.text = String(frame * 89);
    draw();
  }
  expect(rewrites.mock.calls.length).toBeGreaterThanOrEqual(100);
  expect(calls([...made, ...resized])).toEqual(atFirst);
  text.text = "8".repeat(200);
  draw();
  font.dispose();
  expect(calls(freed)).toEqual(calls(made));
});

test("text comes back after a lost context", async () => {
  const { state, font, look, renderer, canvas } = await start();
  for (const [row, mode] of MODES.entries())
    state.overlay.add(font.text("Ç8", { mode, size: 24 }).translateY(-30 * row));
  const before = look();
  const extension = renderer.getContext().getExtension("WEBGL_lose_context");
  const event = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve));
  extension.loseContext();
  await event("webglcontextlost");
  await nextFrame();
  extension.restoreContext();
  await event("webglcontextrestored");
  expect(lit(before)).toBeGreaterThan(500);
  expect(differing(look(), before)).toBe(0);
});
