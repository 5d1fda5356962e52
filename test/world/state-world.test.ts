import { defineEntity, saveWorld, State } from "guff";
import { createHeadlessGame } from "guff/node";
import { expect, onTestFinished, test } from "vitest";
import { levelBytes, room } from "../support/levels.js";

const cell = (...entities) =>
  levelBytes({
    brushes: room([-512, -512, 0], [512, 512, 256]),
    entities: [{ classname: "info_player_start", origin: "0 0 24", angle: "90" }, ...entities],
  });
const files = [{ "maps/cell.bsp": cell(), "maps/odd.bsp": cell({ classname: "no_such_thing" }) }];

class Play extends State {
  world;
  async onLoad({ map = "cell", ...options }: any = {}) {
    this.world = await this.loadWorld(map, options);
  }
}

async function start(options = {}): Promise<any> {
  const game = await createHeadlessGame({ files, states: { play: Play, pause: State }, ...options });
  onTestFinished(() => game.dispose());
  return game;
}

test("a state ticks its world with its input, at the game's rate, and not while covered", async () => {
  const game = await start({ tickRate: 30 });
  const { world, parent } = game.state;
  game.input.set("moveY", 1);
  await game.step(15);
  expect([world.ticks, world.time]).toEqual([15, 0.5]);
  expect(world.player.position.z).toBeLessThan(-3);

  parent.pushState("pause");
  await game.step(10);
  expect(world.ticks).toBe(15);
});

test("the player is sent turns and actions, the game's own too", async () => {
  const seen = [];
  const Player = defineEntity({ name: "player", tick: (self) => void seen.push(structuredClone(self.input)) });
  const game = await start({ args: { entities: [Player] }, bindings: { dash: "KeyQ" } });
  for (const name of ["KeyE", "KeyQ", "pause"]) game.input.set(name, true);
  game.input.set("lookX", 100);
  await game.step(2);
  const [first, second] = seen;
  expect(first.turnYaw).toBeCloseTo(-0.22);
  expect(first.pressed.toSorted()).toEqual(["dash", "use"]);
  expect([second.down.toSorted(), second.pressed]).toEqual([["dash", "use"], []]);
});

test("a state that ticks its world itself is not helped", async () => {
  class Double extends Play {
    onTick() {
      this.world.tick(this.playerInput());
      this.world.tick();
    }
  }
  const game = await start({ states: { play: Double } });
  await game.step(5);
  expect(game.state.world.ticks).toBe(10);
});

test("it takes the mouse and the touch screen, unless it is a backdrop", async () => {
  const played = (await start()).state;
  expect(played.pointerLock).toBe(true);
  expect(Object.keys(played.touchControls.buttons)).toEqual(["jump", "use", "fire", "pause"]);

  const game = await start({ args: { controls: false } });
  game.input.set("moveY", 1);
  await game.step(10);
  expect([game.state.pointerLock, game.state.touchControls]).toEqual([false, undefined]);
  expect(game.state.world.player.position.z).toBeCloseTo(0);
});

test("a second world replaces the first, unless it fails to load; warnings reach the game", async () => {
  const warnings = [];
  const game = await start({ onWarning: ({ message }) => warnings.push(message) });
  const first = game.state.world;
  await expect(game.state.loadWorld("gone")).rejects.toMatchObject({ code: "file-not-found" });
  await game.step(1);
  const second = await game.state.loadWorld("odd");
  await game.step(2);
  expect([first.ticks, second.ticks]).toEqual([1, 2]);
  expect(warnings).toEqual([expect.stringContaining("no_such_thing")]);
});

test("a save is continued", async () => {
  const game = await start({ args: { values: { score: 3 } } });
  game.input.set("moveY", 1);
  await game.step(20);
  const { world, parent } = game.state;
  const position = world.player.position.clone();
  parent.changeState("play", { save: await saveWorld(world) });
  await game.step(0);
  expect(game.state.world).not.toBe(world);
  expect(game.state.world).toMatchObject({ ticks: 20, values: { score: 3 } });
  expect(game.state.world.player.position).toEqual(position);
});

test("what a rule throws is reported, and the game goes on", async () => {
  const errors = [];
  const Player = defineEntity({
    name: "player",
    tick(self) {
      if (self.input.pressed.includes("fire")) throw new Error("jammed");
    },
  });
  const game = await start({ args: { entities: [Player] }, onError: (error) => errors.push(error.message) });
  game.input.set("fire", true);
  await game.step(3);
  expect(errors).toEqual([expect.stringContaining("jammed")]);
  expect(game.state.world.ticks).toBe(3);
});
