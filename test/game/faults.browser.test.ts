import { createGame, defineEntity, State } from "guff";
import { expect, onTestFinished, test, vi } from "vitest";
import { tone } from "../toolkit/audio/tones.js";
import { gltfFiles } from "../toolkit/models/samples.js";
import { levelBytes, room } from "../support/levels.js";
import { flat } from "../quake3/view/stage.js";

const FILES = {
  "maps/cell.bsp": levelBytes({
    brushes: room([-512, -512, 0], [512, 512, 256], "green"),
    models: [[{ min: [-32, 96, 0], max: [32, 104, 128], texture: "red" }]],
    entities: [
      { classname: "slab", model: "*1" },
      { classname: "prop", origin: "40 80 40" },
      { classname: "info_player_start", origin: "0 0 24.125", angle: "90" },
    ],
  }),
  "green.tga": flat(0, 255, 0),
  "red.tga": flat(255, 0, 0),
  ...gltfFiles(),
};
const Slab = defineEntity({ name: "slab", body: { brush: true } });
const Prop = defineEntity({ name: "prop", model: "art/mover.gltf" });

const nextFrame = () => new Promise(requestAnimationFrame);
const banner = () => document.querySelector(".guff-error span")?.textContent;

async function startGame(Play, options = {}) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = "width: 96px; height: 64px";
  const game = await createGame({ canvas, states: { play: Play }, files: [FILES], ...options });
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => {
    logged.mockRestore();
    game.dispose();
    canvas.remove();
  });
  await game.start();
  return game;
}

async function ticks(game, count = 3) {
  const target = game.ticks + count;
  while (game.ticks < target) await nextFrame();
}

async function picture({ screen: { canvas } }) {
  await nextFrame();
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  context.drawImage(canvas, 0, 0);
  return new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
}

/** Resolves with the function that gives the context back. */
async function loseContext({ screen: { canvas, renderer } }) {
  const extension = renderer.getContext().getExtension("WEBGL_lose_context");
  const event = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
  extension.loseContext();
  await event("webglcontextlost");
  return () => (extension.restoreContext(), event("webglcontextrestored"));
}

class Play extends State {
  onDeactivate = vi.fn();
  async onLoad() {
    await this.loadWorld("cell", { entities: [Slab, Prop] });
    const font = await this.assets.font();
    this.overlay.place(font.text("Hi", { size: 24 }), "top-left");
  }
}

test("a game waits for a lost context, says so, and then draws its world and text as before", async () => {
  const onWarning = vi.fn();
  const game = await startGame(Play, { onWarning });
  expect(onWarning).not.toHaveBeenCalled();
  await ticks(game, 20);
  const before = await picture(game);
  expect(new Set(before).size).toBeGreaterThan(3);

  const restore = await loseContext(game);
  const ticksAtLoss = game.ticks;
  for (let frame = 0; frame < 5; frame++) await nextFrame();
  expect(game.ticks).toBe(ticksAtLoss);
  expect(game.state.onDeactivate).toHaveBeenCalledOnce();
  expect(banner()).toMatch(/taken WebGL away/);

  await restore();
  await ticks(game);
  expect(await picture(game)).toEqual(before);
  expect(banner()).toBeUndefined();

  const restoreAgain = await loseContext(game);
  const first = game.state;
  first.parent.changeState("play");
  while (game.state === first) await nextFrame();
  await restoreAgain();
  await ticks(game, 20);
  expect(await picture(game)).toEqual(before);
});

test("the clear colour outlasts a lost context", async () => {
  const game = await startGame(State);
  game.screen.renderer.setClearColor("blue");
  const restore = await loseContext(game);
  await restore();
  expect(new Set(await picture(game))).toEqual(new Set([0xffff0000]));
});

test.each(["onEnter", "onTick", "onUpdate", "onRender", "draw", "ui"])(
  "whatever %s throws is shown, and the game goes on",
  async (handler) => {
    class Broken extends State {
      [handler]() {
        throw Object.create(null);
      }
    }
    const game = await startGame(Broken);
    await ticks(game);
    expect(banner()).toBe("[object Object]");
  },
);

test("an error from outside any handler does not end the frames", async () => {
  const onError = vi.fn();
  const game = await startGame(State, { onError });
  const failure = new Error("no controls");
  const getter = vi.fn().mockImplementationOnce(() => {
    throw failure;
  });
  Object.defineProperty(game.state, "touchControls", { get: getter });
  await ticks(game);
  expect(onError.mock.calls).toEqual([[failure]]);
});

test("music takes no new media nodes, which Chromium would never free, each time that it plays", async () => {
  const created = vi.spyOn(AudioContext.prototype, "createMediaElementSource");
  onTestFinished(() => created.mockRestore());
  const game = await startGame(State, { files: [{ "tune.wav": tone(440, 1) }] });
  const music = await game.state.assets.music("tune.wav");
  for (let time = 0; time < 5; time++) music.play().stop();
  expect(created).toHaveBeenCalledOnce();
});
