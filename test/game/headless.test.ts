import { State, StateGroup } from "guff";
import { createHeadlessGame } from "guff/node";
import { BoxGeometry, Mesh, MeshBasicMaterial } from "three";
import { describe, expect, test, vi } from "vitest";
import { builtInFiles } from "../../src/node/built-in-level.js";

async function recording(read, options = {}) {
  const seen = [];
  class Recorder extends State {
    onTick() {
      seen.push(read(this.input, this));
    }
  }
  return { seen, game: await createHeadlessGame({ states: { recorder: Recorder, cover: State }, ...options }) };
}

const phases = (input) => ["pressed", "down", "released"].filter((query) => input[query]("jump")).join(" ");

describe("input", () => {
  test("exactly one tick sees a press, and one its release", async () => {
    const { game, seen } = await recording(phases);
    game.input.set("jump", true);
    await game.step(3);
    game.input.set("jump", false);
    await game.step(2);
    expect(seen).toEqual(["pressed down", "down", "down", "released", ""]);
  });

  test("a tap between two ticks is not lost", async () => {
    const { game, seen } = await recording(phases);
    game.input.set("Space", 1);
    game.input.set("Space", 0);
    await game.step(3);
    expect(seen).toEqual(["pressed down", "released", ""]);
  });

  test("an axis adds its controls, within -1 and 1, and can be rebound", async () => {
    const { game, seen } = await recording((input) => input.value("moveX"));
    for (const key of ["KeyA", "ArrowLeft", "KeyD", "ArrowRight"]) {
      game.input.set(key, 1);
      await game.step();
    }
    game.input.bind("moveX", "KeyD");
    await game.step();
    expect(seen).toEqual([-1, -1, -1, 0, 1]);
    expect(() => game.input.bind("moveX", "w")).toThrow(/Did you mean "KeyW"/);
    expect(() => game.input.set("moveX", NaN)).toThrow(expect.objectContaining({ code: "bad-argument" }));
  });

  test("a covered state hears nothing", async () => {
    const { game } = await recording(phases);
    const covered = game.state;
    covered.parent.pushState("cover");
    game.input.set("jump", 1);
    await game.step();
    expect([phases(covered.input), phases(game.state.input)]).toEqual(["", "pressed down"]);
  });
});

test("until runs to a condition, and gives up with an error", async () => {
  const { game, seen } = await recording(() => 0);
  expect(await game.until(() => seen.length === 7)).toBe(7);
  await expect(game.until(() => false, { maxTicks: 10 })).rejects.toMatchObject({ code: "condition-not-met" });
  expect(game.ticks).toBe(17);
  await expect(game.until(async () => false)).rejects.toMatchObject({ code: "bad-argument" });
});

test("games side by side share nothing, and a seed repeats", async () => {
  const runs = await Promise.all([1, 1, 2].map((seed) => recording((_, state) => state.random.next(), { seed })));
  for (let tick = 0; tick < 3; tick++) await Promise.all(runs.map(({ game }) => game.step()));
  expect(runs[0].seen).toEqual(runs[1].seen);
  expect(runs[0].seen).not.toEqual(runs[2].seen);
});

test("nothing that needs a screen is called", async () => {
  const visible = vi.fn();
  class Hud extends State {
    ui = visible;
    onUpdate = visible;
    onRender = visible;
  }
  using game = await createHeadlessGame({ states: { hud: Hud } });
  await game.step(2);
  expect(visible).not.toHaveBeenCalled();
  expect(game.screen).toBeUndefined();
});

test("a level is one copy by its name and by its path, and needs one of them", async () => {
  const files = builtInFiles();
  const path = Object.keys(files).find((name) => name.endsWith(".bsp"));
  const game = await createHeadlessGame({ states: { play: State }, files: [files] });
  const { assets } = game.state;
  const [byPath, byName] = await Promise.all([assets.level(path), assets.level(path.replace(/^maps\/|\.bsp$/g, ""))]);
  expect(byName === byPath).toBe(true);
  await expect(assets.level(undefined)).rejects.toMatchObject({ code: "bad-argument" });
  game.dispose();
});

test("a level that two states share loads once, and progress only rises", async () => {
  const files = builtInFiles();
  const map = Object.keys(files).find((path) => path.endsWith(".bsp"));
  class Play extends State {
    async onLoad() {
      this.level = await this.assets.level(map.toUpperCase());
      this.scene.add(await this.assets.levelView(this.level));
      await this.assets.texture();
    }
  }
  const fractions = [];
  using game = await createHeadlessGame({
    states: { play: Play },
    files: [files],
    onProgress: (f) => fractions.push(f),
  });
  expect(fractions.length).toBeGreaterThan(3);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect([fractions[0], fractions.indexOf(1)]).toEqual([0, fractions.length - 1]);

  const first = game.state;
  first.parent.changeState("play");
  await game.step();
  expect(game.state.level).toBe(first.level);
});

test("a state's scene is released with it, except what its group owns", async () => {
  const released = [];
  const watched = (name, resource) => (resource.addEventListener("dispose", () => released.push(name)), resource);
  class Room extends State {
    onEnter() {
      const material = watched("material", new MeshBasicMaterial({ map: this.parent.texture }));
      this.scene.add(new Mesh(watched("geometry", new BoxGeometry()), material));
    }
  }
  class House extends StateGroup {
    states = { room: Room, hall: State };
    async onLoad() {
      this.texture = watched("texture", await this.assets.texture());
    }
  }
  const game = await createHeadlessGame({ states: { house: House } });
  game.state.parent.changeState("hall");
  await game.step();
  expect(released).toEqual(["material", "geometry"]);
  game.dispose();
  expect(released.at(-1)).toBe("texture");
});
