import { defineEntity, hashWorld } from "guff";
import { defineEffect, emitter } from "guff/effects";
import { loadWorld, WorldView } from "guff/quake3";
import * as THREE from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  byStore,
  placeCounts,
  STORE_BYTES,
  SWITCHED_LIGHTS_PATH,
  writeSwitchedLights,
} from "../../../src/quake3/formats/switched-lights.js";
import { buildLevel } from "../../support/levels.js";
import { expectColor } from "./expect-color.js";
import { flat, openLevel, Stage, wall } from "./stage.js";

const ASSETS = {
  "white.tga": flat(255, 255, 255),
  "scripts/a.shader": "byvertex\n{\n{\nmap white\nrgbGen vertex\n}\n}",
};

/** A dark wall, and lights that start off and give one colour everywhere. */
function withLights(texture, lights, entities = []) {
  const bsp = buildLevel({ brushes: [wall(texture)], lighting: () => [1, 1, 1], entities });
  const everywhere = (color) =>
    byStore((store) => {
      const indices = new Uint32Array(placeCounts(bsp)[store]).map((_, at) => at);
      const size = STORE_BYTES[store];
      return { indices, bytes: new Uint8Array(indices.length * size).map((_, at) => color[at % size] ?? 0) };
    });
  const file = writeSwitchedLights({
    allOff: everywhere([1, 1, 1]),
    lights: lights.map(({ color, ...rest }) => {
      return { name: "lamp", origin: [0, 0, 0], pattern: "", startsOn: false, adds: everywhere(color), ...rest };
    }),
  });
  return { ...bsp, packedFiles: new Map([[SWITCHED_LIGHTS_PATH, file]]) };
}

test.each(["white", "byvertex"])("a %s wall and a model follow a light, with no new program", async (texture) => {
  const stage = new Stage();
  const view = await stage.show(withLights(texture, [{ color: [40, 0, 0] }]), ASSETS);
  const card = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshLambertMaterial());
  card.position.z = -1.5;
  stage.scene.add(card);
  view.illuminate(card);
  expect(stage.pixel(4, 4)[0]).toBeLessThan(10);
  const programs = [...stage.renderer.info.programs];
  for (const [strength, red] of [
    [1, 164],
    [0.5, 84],
    [0, 4],
  ]) {
    view.setLight("Lamp", strength);
    expectColor(stage.pixel(4, 4), [red, 4, 4]);
    expectColor(stage.pixel(), [red, 4, 4]);
  }
  expect(stage.renderer.info.programs).toEqual(programs);
  expect(() => view.setLight("lamp", NaN)).toThrow(expect.objectContaining({ code: "bad-argument" }));
});

test("a light flickers by the view's clock, and is as it was after a lost context", async () => {
  const stage = new Stage();
  const view = await stage.show(withLights("white", [{ color: [0, 20, 0], pattern: "may" }]), ASSETS);
  view.setLight("lamp", 1);
  for (const [time, green] of [
    [0.05, 84],
    [0.15, 4],
    [0.25, 164],
  ]) {
    view.time = time;
    expectColor(stage.pixel(), [4, green, 4]);
  }
  await stage.loseContext();
  expectColor(stage.pixel(), [4, 164, 4]);
});

test("in a world, each of the lights of one name follows its own entity, and the hash is as without a view", async () => {
  const stage = new Stage();
  const entities = ["0 0 0", "8 0 0"].map((origin) => ({
    classname: "light",
    targetname: "lamp",
    origin,
    startoff: "1",
  }));
  const bsp = withLights("white", [{ color: [40, 0, 0] }, { color: [0, 0, 40], origin: [8, 0, 0] }], entities);
  const { files } = await openLevel(bsp, ASSETS);
  const [world, unseen]: any[] = await Promise.all([0, 1].map(() => loadWorld(files, "test", { players: 0, seed: 1 })));
  using view = await WorldView.load(world, files);
  stage.scene.add(view);
  const lampsOf = (each) => each.all().filter(({ type }) => type === "light");
  for (const each of [world, unseen]) lampsOf(each)[1].send("toggle");
  view.update({ delta: 0.1 });
  expectColor(stage.pixel(), [4, 4, 164]);
  expect(hashWorld(world)).toBe(hashWorld(unseen));
  world.remove(lampsOf(world)[1]);
  view.update({ delta: 0.1 });
  expectColor(stage.pixel(), [4, 4, 4]);
});

test("smoke takes the light of a lamp as it is switched", async () => {
  const stage = new Stage();
  const particles = { image: "white.tga", rate: 100, life: 0.05, speed: 0, size: 1, opacity: 1 };
  const Stove = defineEntity({ name: "stove", with: [emitter(defineEffect({ name: "soot", particles }))] });
  const lamp = { classname: "light", targetname: "lamp", origin: "0 0 0", startoff: "1" };
  const { files } = await openLevel(withLights("white", [{ color: [40, 0, 0] }], [lamp]), ASSETS);
  const world = await loadWorld(files, "test", { players: 0, entities: [Stove] });
  world.spawn(Stove, { position: new THREE.Vector3(0, 0, -1.5) });
  using view = await WorldView.load(world, files);
  stage.scene.add(view);
  const reds = ["off", "on", "off"].map((input) => {
    world.find("lamp").send(input);
    view.update({ delta: 0.1 });
    stage.pixel();
    view.update({ delta: 0.1 });
    return stage.pixel()[0];
  });
  expect(reds.map((red) => red > 100)).toEqual([false, true, false]);
});

test("a flicker holds still from the moment that a player asks for reduced motion", async () => {
  const query = { matches: false };
  const media = vi.spyOn(window, "matchMedia").mockReturnValue(query as MediaQueryList);
  onTestFinished(() => media.mockRestore());
  const stage = new Stage();
  const view = await stage.show(withLights("white", [{ color: [0, 20, 0], pattern: "ay" }]), ASSETS);
  view.setLight("lamp", 1);
  view.time = 0.15;
  expectColor(stage.pixel(), [4, 164, 4]);
  query.matches = true;
  expectColor(stage.pixel(), [4, 84, 4]);
});
