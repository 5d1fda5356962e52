import * as THREE from "three";
import { expect, test, vi } from "vitest";
import type { Bsp, BspLeaf } from "../../../src/quake3/formats/bsp.js";
import { LevelView } from "../../../src/quake3/view/level-view.js";
import { buildLevel, room, type BrushPlan } from "../../support/levels.js";
import { flat, openLevel, SIZE, Stage, wall } from "./stage.js";

const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];
const ASSETS = { "red.tga": flat(...RED), "green.tga": flat(...GREEN), "blue.tga": flat(...BLUE) };

/**
 * Cluster 0 (x > 0) holds a far red wall, and cluster 1 (x < 0) a near green one. Neither sees the other. Above
 * z = 100 is outside the map. A small blue door stands in cluster 0, at x = 64.
 */
function twoClusters(): Bsp {
  const bsp = buildLevel({
    brushes: [wall("red", 128, 512), wall("green", 64, 512)],
    models: [[wall("blue", 32, 8)]],
    entities: [{ classname: "func_door", model: "*1", origin: "64 0 0" }],
  });
  const { min, max } = bsp.models[0];
  const plane = bsp.planes.length / 4;
  const leaf = (cluster: number): BspLeaf => {
    const faces = { firstLeafFace: Math.max(cluster, 0), leafFaceCount: cluster < 0 ? 0 : 1 };
    return { min, max, cluster, area: 0, firstLeafBrush: 0, leafBrushCount: 0, ...faces };
  };
  return {
    ...bsp,
    planes: new Float32Array([...bsp.planes, 0, 0, 1, 100, 1, 0, 0, 0]),
    nodes: [
      { min, max, plane, front: ~2, back: 1 },
      { min, max, plane: plane + 1, front: ~0, back: ~1 },
    ],
    leaves: [leaf(0), leaf(1), leaf(-1)],
    leafFaces: new Int32Array([0, 1]),
    visibility: { clusterCount: 2, rowBytes: 1, rows: new Uint8Array([1, 2]) },
  };
}

function seenFrom(stage: Stage, x: number, y = 0): number[] {
  stage.camera.position.set(x, y, 0);
  return stage.pixel();
}

test("the PVS hides other clusters; outside the map, or without a PVS, everything shows", async () => {
  const stage = new Stage();
  const view = await stage.show(twoClusters(), ASSETS);
  expect([seenFrom(stage, 1), seenFrom(stage, -1), seenFrom(stage, 1, 5)]).toEqual([RED, GREEN, GREEN]);
  view.dispose();
  await stage.show({ ...twoClusters(), visibility: null }, ASSETS);
  expect(seenFrom(stage, 1)).toEqual(GREEN);
});

test("two cameras in two clusters upload nothing after their first frames", async () => {
  const stage = new Stage();
  await stage.show(twoClusters(), ASSETS);
  const other = stage.camera.clone();
  stage.camera.position.x = 1;
  other.position.x = -1;
  const frame = () => [stage.pixel(), stage.pixel(SIZE / 2, SIZE / 2, other)];
  frame();
  const uploads = [vi.spyOn(stage.gl, "bufferData"), vi.spyOn(stage.gl, "bufferSubData")];
  stage.camera.position.x = 1.25;
  expect(frame()).toEqual([RED, GREEN]);
  for (const upload of uploads) expect(upload).not.toHaveBeenCalled();
});

test("culling follows a moved, turned, scaled and mirrored parent", async () => {
  const stage = new Stage();
  const parent = new THREE.Group().add(await stage.show(twoClusters(), ASSETS));
  parent.position.set(-50, 20, 7);
  parent.rotation.set(0.3, 2, 1);
  parent.scale.set(-3, 3, 3);
  stage.scene.add(parent.add(stage.camera));
  expect([seenFrom(stage, 1), seenFrom(stage, -1), seenFrom(stage, 2)]).toEqual([RED, GREEN, BLUE]);
});

test("a room is whole in every direction, through more clusters than are cached, in one draw call", async () => {
  const pillars = [-200, 200].map((x): BrushPlan => ({
    min: [x, -300, -64],
    max: [x + 8, -292, 64],
    texture: "green",
  }));
  const brushes = [...room([-512, -512, -64], [512, 512, 64], "red"), ...pillars];
  const stage = new Stage();
  const view = await stage.show(buildLevel({ brushes }), ASSETS);
  await view.prepare(stage.renderer, stage.camera);
  for (let step = 0; step < 40; step++) {
    stage.camera.position.set(12 * Math.sin(step), Math.sin(step * 2.3), 8 * Math.cos(step * 1.7));
    stage.camera.rotation.y = step * 0.9;
    expect([stage.pixel(0, 32), stage.pixel(63, 32), stage.pixel(32, 0)]).not.toContainEqual(BLACK);
    expect(stage.renderer.info.render.calls).toBe(1);
  }
});

test("what is behind the camera is not drawn", async () => {
  const stage = new Stage();
  const view = await stage.show(buildLevel({ brushes: [wall("red", 512, 16)] }), ASSETS);
  await view.prepare(stage.renderer, stage.camera);
  stage.camera.rotation.y = Math.PI;
  stage.pixel();
  expect(stage.renderer.info.render.calls).toBe(0);
});

test("a sub-model stands at its origin, and is culled where it has moved to", async () => {
  const stage = new Stage();
  const [, door] = (await stage.show(twoClusters(), ASSETS)).models;
  expect(seenFrom(stage, 2)).toEqual(BLUE);
  door.position.x = -0.5;
  stage.camera.position.x = 0.1;
  expect(stage.pixel(13, 32)).toEqual(RED);
  expect(seenFrom(stage, -0.5)).toEqual(BLUE);
  door.visible = false;
  expect(stage.pixel()).toEqual(GREEN);
});

test("triggers are never drawn, and doors not with the world alone", async () => {
  const stage = new Stage();
  const view = await stage.show(twoClusters(), ASSETS, { worldOnly: true });
  expect(seenFrom(stage, 2)).toEqual(RED);
  view.dispose();
  const bsp = twoClusters();
  bsp.entities[1].classname = "trigger_hurt";
  expect((await stage.show(bsp, ASSETS)).models).toHaveLength(2);
  expect(seenFrom(stage, 2)).toEqual(RED);
});

test("a Raycaster hits faces that the last frame culled", async () => {
  const stage = new Stage();
  const view = await stage.show(twoClusters(), ASSETS);
  seenFrom(stage, 1);
  const hits = new THREE.Raycaster(new THREE.Vector3(1, 0.3, 0), new THREE.Vector3(0, 0, -1)).intersectObject(view);
  expect(hits.map((hit) => hit.distance)).toEqual([2, 4]);
});

test("a level with nothing to draw loads and renders", async () => {
  const stage = new Stage();
  await stage.show(buildLevel({ brushes: [{ min: [0, 0, 0], max: [8, 8, 8], texture: () => undefined }] }), {});
  expect(stage.pixel()).toEqual(BLACK);
});

test("it draws again after the context is lost and restored", async () => {
  const stage = new Stage();
  await stage.show(twoClusters(), ASSETS);
  const tour = () => [seenFrom(stage, 1), seenFrom(stage, -1), seenFrom(stage, 2)];
  const event = (type: string) =>
    new Promise((resolve) => stage.renderer.domElement.addEventListener(type, () => setTimeout(resolve)));
  expect(tour()).toEqual([RED, GREEN, BLUE]);
  stage.renderer.forceContextLoss();
  await event("webglcontextlost");
  stage.renderer.render(stage.scene, stage.camera);
  stage.renderer.forceContextRestore();
  await event("webglcontextrestored");
  stage.gl.getError();
  expect(tour()).toEqual([RED, GREEN, BLUE]);
});

test("dispose frees every GL object and leaves the scene", async () => {
  const stage = new Stage();
  const gl = stage.gl as WebGL2RenderingContext;
  const spies = (["Buffer", "Texture", "Program", "Shader", "VertexArray"] as const).map((kind) => ({
    created: vi.spyOn(gl, `create${kind}`),
    deleted: vi.spyOn(gl, `delete${kind}`),
  }));
  const alive = () => spies.map(({ created, deleted }) => created.mock.calls.length - deleted.mock.calls.length);
  const view = await stage.show(twoClusters(), ASSETS);
  stage.scene.attach(view.models[1]);
  expect([seenFrom(stage, 1), seenFrom(stage, -1), seenFrom(stage, 2)]).toEqual([RED, GREEN, BLUE]);
  expect(alive()[0]).toBeGreaterThan(0);
  view.dispose();
  view.dispose();
  expect(stage.scene.children).toEqual([]);
  expect(stage.pixel()).toEqual(BLACK);
  expect(alive()).toEqual([0, 0, 0, 0, 0]);
});

test("each image is read once, and progress rises to 1", async () => {
  const { level, files } = await openLevel(buildLevel({ brushes: [wall("red"), wall("alias"), wall("RED.jpg")] }), {
    ...ASSETS,
    "scripts/a.shader": "alias\n{\n{\nmap Red.tga\nblendFunc add\n}\n}",
  });
  const read = vi.spyOn(files, "read");
  const fractions: number[] = [];
  await LevelView.load(level, files, { onProgress: (fraction) => fractions.push(fraction) });
  expect(read.mock.calls.filter(([path]) => /red/i.test(path))).toHaveLength(1);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);
});

test("an abort stops the reading, and frees what was built", async () => {
  const names = Array.from({ length: 40 }, (_, index) => `wall${index}`);
  const assets = Object.fromEntries(names.map((name) => [`${name}.tga`, flat(...RED)]));
  const { level, files } = await openLevel(buildLevel({ brushes: names.map((name) => wall(name)) }), assets);
  const abortAt = (threshold: number) => {
    const controller = new AbortController();
    const onProgress = (fraction: number) => fraction >= threshold && controller.abort(new Error("enough"));
    return LevelView.load(level, files, { signal: controller.signal, onProgress });
  };
  const read = vi.spyOn(files, "read");
  await expect(abortAt(0)).rejects.toThrow("enough");
  expect(read.mock.calls.length).toBeLessThan(names.length / 2);

  const disposed = vi.spyOn(THREE.Texture.prototype, "dispose");
  await expect(abortAt(1)).rejects.toThrow("enough");
  expect(disposed).toHaveBeenCalledTimes(2);
  disposed.mockRestore();
});

test("time runs by itself until it is set", async () => {
  const now = vi.spyOn(performance, "now").mockReturnValue(1000);
  const view = await new Stage().show(buildLevel({ brushes: [wall("red")] }), ASSETS);
  now.mockReturnValue(3500);
  const running = view.time;
  view.time = 7;
  now.mockRestore();
  expect([running, view.time]).toEqual([2.5, 7]);
  expect(() => (view.time = NaN)).toThrow(expect.objectContaining({ code: "bad-argument" }));
});
