import { readFileSync } from "node:fs";
import { Contents, defineEntity, loadWorld, Surface, t } from "guff";
import { openFiles } from "guff/quake3";
import { BoxGeometry, BufferAttribute, BufferGeometry, ConeGeometry, Euler, Quaternion, TorusGeometry } from "three";
import { describe, expect, test } from "vitest";
import { box, CUBE, packGlb, sceneBytes, sceneParts, terrain } from "../support/scenes.js";
import { at, cube, run, withCode } from "../support/worlds.js";

const GROUND = { name: "Ground", geometry: terrain(40, 4) };
const START = { translation: [-15, 0, 15], extras: { classname: "info_player_start" } };
const turn = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z, "YXZ")).toArray();

async function openBytes(bytes, options = {}): Promise<any> {
  return loadWorld(await openFiles([{ "maps/test.glb": bytes }]), "test", options);
}
const open = (objects, more?, options?) => openBytes(sceneBytes([GROUND, START, ...objects], more), options);
const heightAt = (level, x, z, mask?) =>
  Math.round(level.traceRay(at(x, 50, z), at(x, -50, z), mask).point.y * 10) / 10 + 0;
const messages = (world) => world.warnings.map(({ message }) => message);

describe("marks", () => {
  test.each([
    ["Crate", true, true],
    ["Crate-col", true, true],
    ["Crate-colonly", true, false],
    ["Crate-colonly.001", true, false],
    ["crate_ColOnly", true, false],
    ["Crate-convcolonly.012", true, false],
    ["Crate-nocol.001", false, true],
    ["Crate-noimp.001", false, undefined],
    ["Protocol", true, true],
    ["bottle_water", true, true],
  ])("%s: solid %s, drawn %s", async (name, isSolid, isDrawn) => {
    const { level } = await open([box([-1, 0, -1], [1, 2, 1], { name })]);
    expect(heightAt(level, 0, 0)).toBe(isSolid ? 2 : 0);
    expect(level.scene.parts[1]?.marks.visible).toBe(isDrawn);
  });

  test("properties pass to children, a suffix only from an empty, and -noimp takes all beneath it", async () => {
    const child = (x, more = {}) => box([x, 0, 0], [x + 1, 1, 1], more);
    const { level } = await open([
      { extras: { Solid: false }, children: [child(0), child(2, { extras: { solid: 1 } })] },
      { name: "Plants-nocol", children: [child(4)] },
      {
        name: "Tree-nocol",
        geometry: CUBE,
        translation: [0, -9, 0],
        children: [child(6, { translation: [6.5, 9.5, 0.5] })],
      },
      { name: "Old-noimp", children: [child(8), { extras: { classname: "item_health" } }] },
      child(10, { material: { name: "Leaves", extras: { solid: "no" } } }),
      child(12, { glidesTo: [0, 0, 0] }),
      child(14, { glidesTo: [14.5, 0.5, 0.5] }),
    ]);
    expect([0, 2, 4, 6, 8, 10, 12, 14].map((x) => heightAt(level, x + 0.5, 0.5))).toEqual([0, 1, 0, 1, 0, 0, 0, 1]);
    expect(level.entities).toHaveLength(2);
  });

  test("a convex mark fills a ring's hole", async () => {
    const ring = { geometry: new TorusGeometry(2, 0.5, 8, 12).rotateX(Math.PI / 2) };
    const { level } = await open([ring, { ...ring, name: "Ring-convcol", translation: [8, 0, 0] }]);
    expect([heightAt(level, 0, 0), heightAt(level, 8, 0), level.hulls().length]).toEqual([0, 0.5, 1]);
  });

  test("a liquid is a mesh's inside, or all that lies under an open surface", async () => {
    const { level } = await open([
      { name: "Pond-water", geometry: terrain(4, 3), translation: [0, 2, 0] },
      { geometry: terrain(4, 1), translation: [6, 3, 0], scale: [-1, 1, 1], extras: { contents: "Slime", depth: 1 } },
      { name: "Moat-lava", geometry: new TorusGeometry(2, 0.5).rotateX(Math.PI / 2), translation: [12, 1, 0] },
    ]);
    const found = (...points) => points.map((point) => level.contentsAt(at(...point)));
    expect(found([0, 0.1, 0], [0, 2.1, 0], [2.1, 1, 0])).toEqual([Contents.water, 0, 0]);
    expect(found([6, 2.5, 0], [6, 1.5, 0])).toEqual([Contents.slime, 0]);
    expect(found([14, 1, 0], [12, 1, 0])).toEqual([Contents.lava, 0]);
    expect([heightAt(level, 0, 0), heightAt(level, 0, 0, Contents.water)]).toEqual([0, 2]);
    expect(level.traceRay(at(-5, 1, 0), at(0, 1, 0), Contents.water).normal).toEqual(at(-1, 0, 0));
  });

  test("a trace tells a surface's material and flags", async () => {
    const material = { name: "Ice", extras: { surface: "slick, nosteps" } };
    const { level } = await open([box([-1, 0, -1], [1, 2, 1], { material })]);
    const expected = { texture: "Ice", surfaceFlags: Surface.slick | Surface.noSteps, contents: Contents.solid };
    expect(level.traceBox(at(5, 1, 0), at(0, 1, 0), cube(0.3))).toMatchObject(expected);
  });

  test("a box is filled, unless something stands in it", async () => {
    const { level } = await open([box([0, 0, 0], [4, 4, 4]), box([-18, 0, 12], [-12, 4, 18])]);
    expect([level.contentsAt(at(1, 1, 1)), level.contentsAt(at(-14, 1, 14))]).toEqual([Contents.solid, 0]);
    expect(level.spawns[0].position.y).toBeCloseTo(0.75, 1);
  });
});

test("nested, mirrored, uneven and instanced transforms all collide where they are drawn", async () => {
  const instances = {
    TRANSLATION: [0, 0, 0, 4, 0, 0],
    SCALE: [1, 2, 1, -1, 6, 1],
    ROTATION: [0, 0, 0, 1, ...turn(0, 1, 0)],
  };
  const { level } = await open([
    { scale: [-2, 3, 1], children: [{ rotation: turn(0, Math.PI / 2, 0), children: [box([0, 0, 2], [1, 1, 3])] }] },
    { geometry: CUBE, translation: [0, 0, 8], instances },
    { geometry: CUBE, matrix: [1, 0, 0, 0, 1, 4, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1] },
  ]);
  const places = [
    [-5, -0.5],
    [5, -0.5],
    [0, 8],
    [4, 8],
    [10.8, 0],
  ];
  expect(places.map(([x, z]) => heightAt(level, x, z))).toEqual([3, 0, 1, 3, 2]);
  for (const { planes, vertices } of level.hulls()) {
    expect(Math.max(...planes.flatMap((plane) => vertices.map((each) => plane.distanceToPoint(each))))).toBeLessThan(
      1e-5,
    );
  }
});

test("a point under the ground is outside the level, and one under a roof is not", async () => {
  const { level } = await openBytes(sceneBytes([GROUND, box([30, 3, 0], [34, 4, 4])]));
  expect([at(0, -1, 0), at(0, 1, 0), at(32, 1, 2)].map((point) => level.clusterAt(point))).toEqual([-1, 0, 0]);
});

describe("entities", () => {
  const Probe = defineEntity({
    name: "probe",
    config: { reach: t.float(), goal: t.vec3(), on: t.boolean(), tags: t.vector(t.string()), friend: t.ref() },
    map: { lengths: ["reach"] },
  });

  test("keys are in metres and Blender's axes, and an empty gives its place and turn", async () => {
    const extras = { ClassName: "probe", reach: 2.5, goal: [1, 2, 3], on: true, tags: ["a b", "c"], contents: "gold" };
    const probe = { translation: [1, 2, 3], rotation: turn(0.2, -2.5, 0.4), scale: [2, 2, 2], extras };
    const world = await open([probe], { extras: { gravity: 9.8, cycles: { samples: 1 } } }, { entities: [Probe] });
    const [{ config, position, yaw, pitch, roll }] = world.all(Probe);
    expect(config).toMatchObject({ reach: 2.5, goal: { x: 1, y: 3, z: -2 }, on: true, tags: ["a b", "c"] });
    expect(position.toArray()).toEqual([1, 2, 3]);
    expect([Math.sin(yaw), Math.cos(yaw), pitch, roll]).toEqual(
      [Math.sin(-2.5), Math.cos(-2.5), 0.2, 0.4].map((each) => expect.closeTo(each, 4)),
    );
    expect([world.gravity, world.players[0].yaw, world.warnings]).toEqual([9.8, 0, []]);
    expect({ ...world.level.entities[0] }).toEqual({ classname: "worldspawn", gravity: "9.8" });
  });

  test("an object takes its own name where a target or a pointer names it, and a camera always", async () => {
    const door = (name, x) => box([x, 0, 0], [x + 1, 2, 1], { name, extras: { classname: "func_door" } });
    const objects = [
      door("Gate.001", 0),
      door("Free", 2),
      { name: "Spot", translation: [0, 5, 0] },
      { name: "Camera", lens: { yfov: 1, znear: 0.1 } },
      box([5, 0, 0], [6, 1, 1], { extras: { classname: "trigger_once", target: "Gate.001" } }),
      { extras: { classname: "probe", friend: { name: "Spot", type: "Object" } } },
    ];
    const world = await open(objects, {}, { entities: [Probe] });
    expect(world.all("func_door").map(({ name }) => name)).toEqual(["Gate.001", ""]);
    expect(world.all(Probe)[0].config.friend.position.y).toBe(5);
    expect(world.level.entities.map(({ targetname }) => targetname)).toContain("Camera");
    expect(world.warnings).toEqual([]);
  });

  test("a wire leads to an object whose name has spaces", async () => {
    const door = (name, x, extras = {}) =>
      box([x, 0, 0], [x + 1, 2, 1], { name, extras: { classname: "func_door", ...extras } });
    const button = (x, extras) => box([x, 0, 4], [x + 1, 1, 5], { extras: { classname: "func_button", ...extras } });
    const world = await open([
      door("Front Door.001", 0),
      door("Front", 3, { targetname: "Front" }),
      button(0, { targetname: "a", pressed: { name: "Front Door.001", type: "Object" }, message: "Click" }),
      button(2, { targetname: "b", pressed: "Front.lock front door.001.close once, Front" }),
    ]);
    const wires = world.manager.connections
      .filter(({ to }) => to.type === "func_door")
      .map(({ from, to, input, once }) => `${from.name} > ${to.name}.${input}${once ? " once" : ""}`);
    expect(wires).toEqual([
      "a > Front Door.001.open",
      "b > Front.lock",
      "b > Front Door.001.close once",
      "b > Front.open",
    ]);
    expect(world.warnings).toEqual([]);
  });

  test("a stock entity's misspelt key, and a number in another unit, are warnings", async () => {
    const extras = { classname: "func_door", sped: 2, target_name: "a", lip: "10 cm", wait: "3 s", solid: true };
    const world = await open([box([0, 0, 0], [1, 2, 1], { extras })]);
    expect(messages(world)).toEqual([
      expect.stringContaining('"lip" "10 cm", which is ignored. It must be in metres'),
      expect.stringContaining('"sped" "2", which is ignored. Did you mean "speed"?'),
      expect.stringContaining('"target_name" "a", which is ignored. Did you mean "targetname"?'),
    ]);
    expect(world.all("func_door")[0].config).toMatchObject({ lip: 0.25, wait: 3 });
  });

  test("the classes that a map's compiler dissolves are part of the level", async () => {
    const world = await open([
      box([0, 0, 0], [1, 2, 1], { extras: { classname: "func_detail" } }),
      { name: "Tree", extras: { classname: "misc_model", model: "models/tree.glb" } },
    ]);
    expect(heightAt(world.level, 0.5, 0.5)).toBe(2);
    expect(messages(world)).toEqual([
      expect.stringContaining('"Tree" has "model" "models/tree.glb", which is ignored'),
    ]);
  });

  test("a mesh may be a pickup", async () => {
    const world = await open([box([0, 0, 0], [1, 1, 1], { extras: { classname: "item_health" } })]);
    world.damage(world.player, 50);
    world.player.teleport(at(0.5, 0.8, 2.5));
    run(world, 30, { moveY: 1 });
    expect(world.player.data.health).toBe(75);
  });

  test("a trigger of any shape notices a player who is wholly inside it, and a spawn's mesh is only a sign", async () => {
    const world = await openBytes(
      sceneBytes([
        GROUND,
        { geometry: new ConeGeometry(), translation: [6, 0, 0], extras: { classname: "info_player_start" } },
        { geometry: new TorusGeometry(6, 3).rotateX(Math.PI / 2), extras: { classname: "trigger_hurt", dmg: 5 } },
      ]),
    );
    run(world, 2, { moveY: 1 });
    expect(world.players[0].data.health).toBeLessThan(100);
    expect(world.level.scene.parts.map(({ marks }) => marks.visible)).toEqual([true, false]);
  });

  test("slips in properties are warnings that name the object", async () => {
    const objects = [
      { name: "A", geometry: CUBE, extras: { contents: "watr", solid: "maybe", class_name: "func_door" } },
    ];
    expect(messages(await open(objects, { extras: { fog: "thick", sky: "blurple" } }))).toEqual([
      'maps/test.glb: "A" has "class_name" "func_door", which is ignored. Did you mean "classname"?',
      'maps/test.glb: "A" has "solid" "maybe", which is ignored. It must be true or false.',
      expect.stringContaining('"A" has "contents" "watr", which is ignored. Did you mean "water"?'),
      expect.stringContaining('the scene has "sky" "blurple"'),
      expect.stringContaining('the scene has "fog" "thick"'),
    ]);
  });
});

describe("with no spawn, a player starts", () => {
  const walls = [
    box([-6, -1, -6], [6, 0, 6]),
    box([-6, 3, -6], [6, 4, 6]),
    box([-6, 0, -6], [-5, 3, 6]),
    box([5, 0, -6], [6, 3, 6]),
  ];
  const hill = { geometry: terrain(40, 20, (x, z) => 4 - Math.hypot(x, z) / 4) };
  test.each([
    ["on a hill", [hill], ({ y }) => y > 3],
    ["in a room, not on its roof", walls, ({ y }) => y < 1],
    ["in a box that faces inwards", [{ geometry: new BoxGeometry(9, 4, 9).scale(-1, 1, 1) }], ({ y }) => y < -1],
    [
      "beside a rock",
      [GROUND, { geometry: new BoxGeometry(9, 6, 9, 9, 9, 9) }],
      ({ x, y, z }) => y < 1 && Math.hypot(x, z) > 5,
    ],
    [
      "beside a pond",
      [GROUND, box([-5, 0, -5], [5, 1, 5], { name: "Pond-water" })],
      ({ x, z }) => Math.hypot(x, z) > 5,
    ],
    ["on one of two far islands", [box([-90, 0, 0], [-88, 1, 2]), box([88, 0, 0], [91, 1, 3])], ({ x }) => x > 88],
  ])("%s", async (_name, objects, isRight) => {
    const world = await openBytes(sceneBytes(objects));
    run(world, 30);
    const [{ position, onGround }] = world.players;
    expect([onGround, isRight(position), world.warnings], position.toArray().join()).toEqual([true, true, []]);
  });
});

describe("files", () => {
  const parts = (objects = [GROUND]) => sceneParts(objects);
  const changed = (change, objects?) => {
    const scene = parts(objects);
    change(scene.json, scene.binary);
    return packGlb(scene);
  };

  test("a .gltf is read anew when only its .bin has changed, and says so when that is missing", async () => {
    const [low, high] = [0, 3].map((height) => parts([{ geometry: terrain(9, 1, () => height) }]));
    const text = JSON.stringify({ ...low.json, buffers: [{ uri: "my%20data.bin" }] });
    const files = await openFiles([{ "maps/a.gltf": text }]);
    await expect(loadWorld(files, "a")).rejects.toThrow("keeps its meshes in maps/my data.bin, which is missing");
    await files.mount([{ "maps/my data.bin": low.binary }]);
    const first = await loadWorld(files, "maps/a.gltf");
    expect((await loadWorld(files, "a")).level).toBe(first.level);
    await files.mount([{ "maps/my data.bin": high.binary }]);
    expect(heightAt((await loadWorld(files, "a")).level, 0, 0)).toBe(3);
  });

  test.each(["draco-etc1s", "meshopt-uastc"])("%s is solid", async (name) => {
    const { level } = await openBytes(readFileSync(`test/fixtures/models/${name}.glb`));
    expect(level.triangles().indices.length).toBeGreaterThan(0);
    expect(level.bounds.max.distanceTo(level.bounds.min)).toBeGreaterThan(0.5);
    expect(level.bounds.max.distanceTo(level.bounds.min)).toBeLessThan(10);
  });

  test("the hash follows shapes and keys, but not the order of vertices or corners", async () => {
    const hashOf = async (geometry, extras?) => (await openBytes(sceneBytes([{ geometry }], { extras }))).level.hash;
    const hills = terrain(20, 9, (x, z) => Math.sin(x + z) / 3);
    const { array } = hills.index;
    const rotated = hills.clone().setIndex(Array.from(array, (_, at) => array[at % 3 === 2 ? at - 2 : at + 1]));
    const hash = await hashOf(hills);
    expect([await hashOf(rotated), await hashOf(hills.toNonIndexed())]).toEqual([hash, hash]);
    expect([await hashOf(terrain(20, 9)), await hashOf(hills, { gravity: 3 })]).not.toContain(hash);
  });

  test("strips, sparse accessors and shape keys are read", async () => {
    const corners = new BufferAttribute(Float32Array.of(-5, 0, -5, -5, 0, 5, 5, 0, -5, 5, 0, 5), 3);
    const raised = { geometry: CUBE, name: "data-noimp", instances: { TRANSLATION: Array(4).fill([0, 4, 0]).flat() } };
    const objects = [{ geometry: new BufferGeometry().setAttribute("position", corners) }, raised];
    const bytes = changed((json) => {
      const values = json.accessors.at(-1);
      const indices = {
        bufferView: json.accessors[json.meshes[1].primitives[0].indices].bufferView,
        componentType: 5125,
      };
      // The cube's indices begin 0, 2, 1, 2, 3.
      const sparse = { count: 4, indices: { ...indices, byteOffset: 0 }, values: { bufferView: values.bufferView } };
      const target = json.accessors.push({ count: 4, type: "VEC3", componentType: 5126, sparse }) - 1;
      Object.assign(json.meshes[0].primitives[0], { mode: 5, targets: [{ POSITION: target }] });
      json.meshes[0].weights = [0.5];
    }, objects);
    const { level } = await openBytes(bytes);
    expect([heightAt(level, -4, -4), heightAt(level, 2.5, 2.5)]).toEqual([2, 1]);
  });

  test("triangles with no area, and a scene with nothing in it, are warnings", async () => {
    const slivers = terrain(4, 1).setIndex([0, 2, 1, 0, 0, 1, 3, 3, 3]);
    expect((await open([{ name: "Rock", geometry: slivers }])).warnings).toEqual([
      { code: "degenerate-triangles", message: expect.stringContaining('2 in "Rock"') },
    ]);
    expect((await openBytes(sceneBytes([]))).warnings).toEqual([withCode("nothing-solid")]);
  });

  test("a few triangles whose corners are in a row, as kits have, are no warning", async () => {
    const warningsWith = async (...corners) => {
      const geometry = terrain(4, 8);
      return (await open([{ geometry: geometry.setIndex([...geometry.index.array, ...corners]) }])).warnings;
    };
    expect(await warningsWith(0, 1, 2)).toEqual([]);
    expect(await warningsWith(0, 1, 2, 1, 2, 3, 2, 3, 4)).toEqual([withCode("degenerate-triangles")]);
    expect(await warningsWith(0, 1, 1)).toEqual([withCode("degenerate-triangles")]);
  });

  const many = { geometry: terrain(9, 100), instances: { TRANSLATION: Array(3 * 501).fill(0) } };
  test.each([
    ["cut short", () => sceneBytes([GROUND]).slice(0, -40), "bad-model", "too short"],
    ["no glTF", () => new TextEncoder().encode("<html>"), "bad-model", "JSON is damaged"],
    ["empty", () => new Uint8Array(), "bad-model", "it is empty"],
    ["a pointer", () => new TextEncoder().encode("version https://git-lfs.github.com/spec/v1"), "bad-model", "Git LFS"],
    ["a .blend", () => new TextEncoder().encode("BLENDER-v304"), "bad-model", "Export"],
    ["a missing mesh", () => changed((json) => (json.nodes[0].mesh = 7)), "bad-model", "mesh 7, which it lacks"],
    ["a long accessor", () => changed((json) => (json.accessors[0].count = 999)), "bad-model", "runs past the end"],
    [
      "a stray index",
      () => changed((json) => (json.accessors[0].count = 3)),
      "bad-model",
      '"Ground" uses vertex 5 of 3',
    ],
    ["NaN", () => changed((_, binary) => binary.fill(255, 0, 4)), "bad-model", '"Ground" has a position that is not'],
    ["a bad transform", () => changed((json) => (json.nodes[0].scale = [1])), "bad-model", "transform"],
    ["a loop", () => changed((json) => (json.nodes[0].children = [0])), "bad-model", "own ancestor"],
    ["an unknown extension", () => changed((json) => (json.extensionsRequired = ["X_y"])), "unsupported-model", "X_y"],
    ["a vast ground", () => sceneBytes([{ ...GROUND, scale: [1e5, 1, 1] }]), "model-too-large", "100000 metres"],
    ["too many triangles", () => sceneBytes([many]), "model-too-large", "10000000 solid triangles"],
  ])("%s is refused", async (_name, bytes, code, words) => {
    await expect(openBytes(bytes())).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
  });
});
