import { createGame, defineEntity, State } from "guff";
import { expect, onTestFinished, test, vi } from "vitest";
import { levelBytes, room } from "../support/levels.js";
import { flat } from "../quake3/view/stage.js";

async function startInRoom(Play) {
  const level = levelBytes({
    brushes: room([-512, -512, 0], [512, 512, 256], "white"),
    entities: [{ classname: "info_player_start", origin: "0 0 24" }],
  });
  const files = { "maps/one.bsp": level, "maps/two.bsp": level, "white.tga": flat(255, 255, 255) };
  const game: any = await createGame({ files: [files], states: { play: Play } });
  onTestFinished(() => game.dispose());
  await game.start();
  return game;
}

test("a state that has gone on to a second map is still there after that map is saved", async () => {
  class Play extends State {
    world;
    async onLoad() {
      this.world = await this.loadWorld("one", { values: { score: 0 } });
    }
  }
  const game = await startInRoom(Play);
  const before = game.state;
  await before.loadWorld("two", { values: { score: 7 } });

  dispatchEvent(new CustomEvent("guff:map-changed", { detail: { path: "maps/two.bsp" } }));
  await expect.poll(() => game.state !== before && game.state instanceof Play, { timeout: 20_000 }).toBe(true);
  expect(game.state.world.level.path).toBe("maps/two.bsp");
  expect(game.state.world.values).toEqual({ score: 7 });
});

test("a second save, while the first is loading, keeps the player's place and the values, and is loaded too", async () => {
  const save = () => dispatchEvent(new CustomEvent("guff:map-changed", { detail: { path: "maps/one.bsp" } }));
  let loads = 0;
  class Play extends State {
    world;
    async onLoad() {
      const loading = this.loadWorld("one", { values: { score: 0 } });
      const isFirstReload = ++loads === 2;
      this.world = await loading;
      if (isFirstReload) save();
    }
  }
  const game = await startInRoom(Play);
  game.state.world.values.score = 7;
  game.state.world.player.teleport(game.state.world.player.position.clone().setX(4));

  save();
  const first = game.state;
  await expect.poll(() => loads, { timeout: 20_000 }).toBe(3);
  await expect.poll(() => game.state !== first && game.state?.world?.values, { timeout: 20_000 }).toEqual({ score: 7 });
  expect(game.state.world.player.position.x).toBeCloseTo(4);
});

test("full light leaves the world as it was, unless the map is saved again meanwhile", async () => {
  const tell = (news) => dispatchEvent(new CustomEvent(`guff:map-${news}`, { detail: { path: "maps/one.bsp" } }));
  const Vase = defineEntity({ name: "vase" });
  class Play extends State {
    world;
    async onLoad() {
      this.world = await this.loadWorld("one", { entities: [Vase] });
    }
  }
  const level = levelBytes({
    brushes: room([-512, -512, 0], [512, 512, 256], "white"),
    entities: [
      { classname: "info_player_start", origin: "0 0 24" },
      { classname: "vase", origin: "64 0 24" },
    ],
  });
  class Pause extends State {
    frames = 0;
    onRender() {
      this.frames++;
    }
  }
  const files = { "maps/one.bsp": level, "white.tga": flat(255, 255, 255) };
  const game: any = await createGame({ files: [files], states: { play: Play, pause: Pause } });
  onTestFinished(() => game.dispose());
  await game.start();
  async function vasesAfter(...news) {
    const before = game.state;
    for (const each of news) tell(each);
    await expect.poll(() => game.state !== before && game.state?.world, { timeout: 20_000 }).toBeTruthy();
    return game.state.world.all(Vase).length;
  }

  game.state.world.all(Vase)[0].remove();
  expect(await vasesAfter("lit")).toBe(0);
  expect(await vasesAfter("changed", "lit")).toBe(1);

  // It closes no menu, and so waits until play goes on.
  const played = game.state;
  played.parent.pushState("pause");
  await expect.poll(() => game.state.frames, { timeout: 20_000 }).toBeGreaterThan(0);
  const pause = game.state;
  const until = pause.frames + 10;
  tell("lit");
  await expect.poll(() => pause.frames, { timeout: 20_000 }).toBeGreaterThan(until);
  expect([game.state === pause, game.machine.busy]).toEqual([true, false]);
  pause.parent.popState();
  await expect.poll(() => game.state !== played && game.state instanceof Play, { timeout: 20_000 }).toBe(true);
});

test("in development, a swap reads no image again, links no program, and leaves no texture behind", async () => {
  const swapsLevels = Symbol.for("guff:swaps-levels");
  Reflect.set(globalThis, swapsLevels, true);
  onTestFinished(() => void Reflect.deleteProperty(globalThis, swapsLevels));
  class Play extends State {
    frames = 0;
    async onLoad() {
      await this.loadWorld("one");
    }
    onRender() {
      this.frames++;
    }
  }
  const game = await startInRoom(Play);
  const { renderer } = game.screen;
  const settled = (before?) =>
    expect.poll(() => game.state !== before && game.state.frames > 5, { timeout: 20_000 }).toBe(true);
  async function swap() {
    const before = game.state;
    dispatchEvent(new CustomEvent("guff:map-changed", { detail: { path: "maps/one.bsp" } }));
    await settled(before);
  }
  await settled();
  const { textures } = renderer.info.memory;
  const reads = vi.spyOn(game.files, "read");
  const links = vi.spyOn(renderer.getContext(), "linkProgram");
  const arrays = vi.spyOn(renderer.getContext(), "texSubImage3D");
  // Morph targets and the blank stand-ins of a load are in arrays too.
  const isPicture = (texels) => texels instanceof Uint8Array && texels[3] === 255;
  const uploads = () => arrays.mock.calls.filter((call) => isPicture(call.at(-1))).length;

  await swap();
  await swap();
  expect(reads.mock.calls.flat()).toEqual(["maps/one.bsp", "maps/one.bsp"]);
  expect(links).not.toHaveBeenCalled();
  expect(uploads()).toBe(0);
  await expect.poll(() => renderer.info.memory.textures, { timeout: 20_000 }).toBeLessThanOrEqual(textures);

  await game.files.mount([{ "white.tga": flat(255, 0, 0) }]);
  await swap();
  expect(uploads()).toBe(1);
  await expect.poll(() => renderer.info.memory.textures, { timeout: 20_000 }).toBeLessThanOrEqual(textures);
});
