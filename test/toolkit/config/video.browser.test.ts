import { createGame, State } from "guff";
import { Color, Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";

/** A tilted white square on grey. */
class Square extends State {
  frames = 0;

  onEnter() {
    this.scene.background = new Color("#404040");
    const square = new Mesh(new PlaneGeometry(), new MeshBasicMaterial());
    square.position.z = -2;
    square.rotation.z = 0.3;
    this.scene.add(square);
  }

  onUpdate() {
    this.frames++;
  }
}

async function startGame(config, options = {}) {
  const canvas = document.createElement("canvas");
  canvas.style.cssText = "width: 60px; height: 40px";
  document.body.append(canvas);
  onTestFinished(() => canvas.remove());
  const probe = { onDraw: () => {} };
  const plugins = [{ name: "probe", start: (context) => context.on("afterDraw", () => probe.onDraw()) }];
  const game = await createGame({ canvas, config, plugins, states: { play: Square }, files: [], ...options });
  onTestFinished(() => game.dispose());
  await game.start();

  const gl = game.screen.renderer.getContext();
  const readReds = () => {
    const pixels = new Uint8Array(canvas.width * canvas.height * 4);
    gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels.filter((_, index) => index % 4 === 0);
  };
  const reds = () => new Promise((resolve) => (probe.onDraw = () => ((probe.onDraw = () => {}), resolve(readReds()))));
  return { game, canvas, gl, reds };
}

const shades = (reds) => [...new Set(reds)].sort((a, b) => a - b);

test("size and the pixel ratio cap", async () => {
  const { game, canvas } = await startGame({ video: { width: 200, height: 100, maxPixelRatio: 0.5 } });
  expect([canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height]).toEqual([200, 100, 100, 50]);
  game.dispose();
  expect(canvas.clientWidth).toBe(60);
});

test("antialias blends edges", async () => {
  expect(shades(await (await startGame({})).reds())).toEqual([64, 255]);
  expect(shades(await (await startGame({ video: { antialias: true } })).reds()).length).toBeGreaterThan(2);
});

test.each([false, true])("gamma 2 takes the square root, with antialias %s", async (antialias) => {
  const { game, reds } = await startGame({ video: { gamma: 2, antialias, width: 100, height: 100 } });
  await reds();
  // What the player sees, whether the canvas or the browser corrects it.
  const png = await page.screenshot({ element: game.screen.canvas, save: false });
  const shown = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const context = new OffscreenCanvas(shown.width, shown.height).getContext("2d");
  context.drawImage(shown, 0, 0);
  const { data } = context.getImageData(4, 4, shown.width - 8, shown.height - 8);
  const found = shades([...data].filter((_, index) => index % 4 === 0));
  // The grey is 127.75, which the pass rounds and the browser's filter cuts off.
  expect([found[0], found.at(-1)]).toEqual([antialias ? 127 : 128, 255]);
});

test("at 90 degrees, a metre at two metres is a quarter of the height", async () => {
  const { reds } = await startGame({ video: { fov: 90, width: 200, height: 200, maxPixelRatio: 1 } });
  expect(Math.sqrt((await reds()).filter((red) => red === 255).length)).toBeCloseTo(50, 0);
});

test("without vsync, frames need no refresh of the display, and keys still arrive", async () => {
  const { game } = await startGame({ video: { vsync: false } });
  await vi.waitUntil(() => game.state.frames > 2, 20_000);
  const refresh = vi.spyOn(window, "requestAnimationFrame");
  onTestFinished(() => refresh.mockRestore());
  const target = game.state.frames + 20;
  await vi.waitUntil(() => game.state.frames > target, 20_000);
  expect(refresh).not.toHaveBeenCalled();
  await userEvent.keyboard("{w>}");
  await vi.waitUntil(() => game.input.value("moveY") === 1, 20_000);
  await userEvent.keyboard("{/w}");
});

test("without vsync, a GPU that falls behind is waited for", async () => {
  const { game, gl } = await startGame({ video: { vsync: false } });
  const status = vi.spyOn(gl, "getSyncParameter").mockReturnValue(gl.UNSIGNALED);
  const before = game.state.frames;
  await vi.waitUntil(() => status.mock.calls.length > 20, 20_000);
  expect(game.state.frames - before).toBeLessThanOrEqual(3);
  status.mockRestore();
  await vi.waitUntil(() => game.state.frames > before + 10, 20_000);
});

test("fullscreen comes with the first gesture, and only once", async () => {
  const { game, canvas } = await startGame({ video: { fullscreen: true, width: 100, height: 50 } });
  expect(document.fullscreenElement).toBeNull();
  await userEvent.click(canvas);
  await vi.waitUntil(() => document.fullscreenElement && game.screen.width === window.innerWidth, 20_000);
  await document.exitFullscreen();
  await vi.waitUntil(() => game.screen.width === 100, 20_000);
  const request = vi.spyOn(document.documentElement, "requestFullscreen");
  await userEvent.click(canvas);
  expect(request).not.toHaveBeenCalled();
});

test("Lua runs in a page, and is stopped there", async () => {
  const withLua = (lua) => startGame("config.lua", { files: [{ "config.lua": lua }] });
  const { game, canvas } = await withLua('video.width = 45 * 2\ngame.name = "João"');
  expect([canvas.clientWidth, game.config.game]).toEqual([90, { name: "João" }]);
  await expect(withLua('x = ("x"):rep(1e9)')).rejects.toMatchObject({ code: "config-memory" });
  await expect(withLua("while true do pcall(error) end")).rejects.toMatchObject({ code: "config-timeout" });
});
