import { PerspectiveCamera, Scene, Vector3, WebGLRenderer, MeshBasicMaterial, Group } from "three";
import * as quarks from "three.quarks";
import { Decals } from "../../src/effects/view/decals.js";
import { paintImage } from "../../src/effects/view/images.js";
import { Source } from "../../src/effects/view/source.js";
import { defineEffect, emitter } from "../../src/entry/effects.js";
import { defineEntity, Random, Scope, Surface } from "../../src/entry/guff.js";
import { loadWorld, openFiles, WorldView } from "../../src/entry/quake3.js";

export type Side = "guff" | "quarks";

const PARTICLES = 10_000;
const LIFE = 2;
const STEP = 1 / 60;

const Fountain = defineEffect({
  name: "fountain",
  particles: {
    rate: PARTICLES / LIFE,
    life: LIFE,
    speed: [2, 5],
    spread: 0.5,
    gravity: 3,
    size: [0.05, 0.01],
    color: ["white", "red"],
  },
});
const Spout = defineEntity({ name: "spout", with: [emitter(Fountain)] });

const session = (await (await fetch("/session.json")).json()) as { sources: string[] };
const files = await openFiles(session.sources);
const world = await loadWorld(files, "maps/oa_koth1.bsp", { entities: [Spout], players: 0 });
const { level } = world;
const start = level.spawns[0].position;
world.spawn(Spout, { position: start });
const view = await WorldView.load(world, files, { onWarning() {}, effects: false });

const renderer = new WebGLRenderer();
renderer.setSize(64, 36);
const gl = renderer.getContext();
let linked = 0;
const linkProgram = gl.linkProgram.bind(gl);
gl.linkProgram = (program) => {
  linked++;
  linkProgram(program);
};
const camera = new PerspectiveCamera(70, 64 / 36, 0.1, 100);
camera.position.copy(start).z += 8;

// Both sides draw their particles alone. Guff's also pays for updating a whole world's view.
const scenes = { guff: new Scene().add(view.getObjectByName("guff:effects") as Group), quarks: new Scene() };
const batches = new quarks.BatchedRenderer();
const peer = new quarks.ParticleSystem({
  looping: true,
  worldSpace: true,
  emissionOverTime: new quarks.ConstantValue(PARTICLES / LIFE),
  startLife: new quarks.ConstantValue(LIFE),
  startSpeed: new quarks.IntervalValue(2, 5),
  startSize: new quarks.IntervalValue(0.04, 0.06),
  shape: new quarks.ConeEmitter({ radius: 0.01, angle: 0.5 }),
  material: new MeshBasicMaterial({ map: paintImage("glow"), transparent: true, depthWrite: false }),
  behaviors: [
    new quarks.ApplyForce(new quarks.Vector3(0, -1, 0), new quarks.ConstantValue(3)),
    new quarks.SizeOverLife(new quarks.PiecewiseBezier([[new quarks.Bezier(1, 0.73, 0.47, 0.2), 0]])),
    new quarks.ColorOverLife(
      new quarks.Gradient(
        [
          [new quarks.Vector3(1, 1, 1), 0],
          [new quarks.Vector3(1, 0, 0), 1],
        ],
        [
          [1, 0],
          [0, 1],
        ],
      ),
    ),
  ],
});
peer.emitter.position.copy(start);
batches.addSystem(peer);
scenes.quarks.add(batches, peer.emitter);

const decals = new Decals({ size: [0.2, 1] }, paintImage("hole")!, level, view.levelView.models, new Scope());
const decalScene = new Scene().add(decals.batch);
const targets = findTargets(1000);
const frame = { delta: STEP, camera };
for (const scene of [scenes.guff, decalScene]) renderer.render(scene, camera);
const linkedAtLoad = linked;
let linkedByPeer = 0;

/** Where shots from the map's spawns land. */
function findTargets(count: number): Source[] {
  const random = new Random(1);
  const sources: Source[] = [];
  while (sources.length < count) {
    const from = random.pick(level.spawns).position;
    const way = new Vector3(random.float(-1, 1), random.float(-1, 1), random.float(-1, 1));
    const hit = level.traceRay(from, way.setLength(100).add(from));
    if (hit.fraction === 1 || hit.surfaceFlags & Surface.sky) continue;
    const source = new Source();
    source.point.copy(hit.point);
    source.direction.copy(hit.normal);
    source.aim();
    sources.push(source);
  }
  return sources;
}

const effectsBench = {
  /** The milliseconds of each frame on the main thread: the update, and the call of `render`. */
  timeFrames(side: Side, frames: number): number[] {
    const linkedBefore = linked;
    const pixel = new Uint8Array(4);
    const times = Array.from({ length: frames }, () => {
      const before = performance.now();
      if (side === "guff") view.update(frame);
      else batches.update(STEP);
      renderer.render(scenes[side], camera);
      const time = performance.now() - before;
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return time;
    });
    if (side === "quarks") linkedByPeer += linked - linkedBefore;
    return times;
  },
  update(frames: number): void {
    for (let count = 0; count < frames; count++) view.update(frame);
  },
  /** Gives the triangles that a decal took, on average. */
  placeDecals(laps: number): number {
    let triangles = 0;
    for (let index = 0; index < laps * targets.length; index++)
      triangles += decals.place(targets[index % targets.length]);
    return triangles / (laps * targets.length);
  },
  timeDecals(): number[] {
    return targets.map((source) => {
      const before = performance.now();
      source.measureLight(view.levelView);
      decals.place(source);
      return performance.now() - before;
    });
  },
  finish() {
    decals.batch.show();
    renderer.render(decalScene, camera);
    const { geometry } = scenes.guff.getObjectByName("fountain") as unknown as { geometry: { instanceCount: number } };
    return {
      guff: geometry.instanceCount,
      quarks: peer.particleNum,
      latePrograms: linked - linkedAtLoad - linkedByPeer,
    };
  },
};

declare global {
  interface Window {
    effectsBench: typeof effectsBench;
  }
}
window.effectsBench = effectsBench;
