import { BufferAttribute, BufferGeometry, FrontSide, Ray } from "three";
import { MeshBVH, SAH } from "three-mesh-bvh";
import { Contents } from "../../src/level/flags.js";
import type { BspLevel } from "../../src/quake3/level/level.js";
import { loadLevel } from "../../src/quake3/level/load-level.js";
import { boxToWorld, toWorld } from "../../src/level/map-units.js";
import { TraceResult } from "../../src/level/trace-result.js";
import { Walker } from "../../src/level/walker/walker.js";
import { openFiles } from "../../src/node/open-files.js";
import { openArenaFolder, referenceJson, referenceLines } from "../../test/support/real-data.js";
import { isRay, type ReferenceTrace } from "../../test/support/reference-traces.js";
import { measureBytes, measureRates, TARGET_BYTES } from "../support/measure.js";

const TARGET_RATIO = 6;

/** The peer gets the least that it needs: the world's solid faces as one mesh, in its best tree. */
function buildPeer({ bsp, patches }: BspLevel): MeshBVH {
  const corners: number[] = [];
  const { firstFace, faceCount } = bsp.models[0];
  for (let index = firstFace; index < firstFace + faceCount; index++) {
    const face = bsp.faces[index];
    if (!(bsp.shaders[face.shader].contents & Contents.solid)) continue;
    const patch = patches.get(index);
    const positions = patch?.vertices.positions ?? bsp.vertices.positions.subarray(face.firstVertex * 3);
    const indices = patch?.indices ?? bsp.indices.subarray(face.firstIndex, face.firstIndex + face.indexCount);
    // Reversed, because three.js's fronts are counter-clockwise.
    for (const vertex of indices.toReversed()) {
      corners.push(...toWorld(positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]));
    }
  }
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(corners), 3));
  return new MeshBVH(geometry, { strategy: SAH });
}

function makeBatches(level: BspLevel, lines: ReferenceTrace[]) {
  const moves = lines.map((line) => {
    const from = toWorld(...line.start);
    const to = toWorld(...line.end);
    const ray = new Ray(from, to.clone().sub(from).normalize());
    const box = boxToWorld({ min: line.mins!, max: line.maxs! });
    return { from, to, ray, far: from.distanceTo(to), box, mask: line.mask, isRay: isRay(line) };
  });
  // A ray of no length has no direction to give the peer.
  const rays = moves.filter((move) => move.isRay && move.far > 0);
  const boxes = moves.filter((move) => !move.isRay);
  const peer = buildPeer(level);
  const result = new TraceResult();
  const walker = new Walker(level, level.spawns[0]);
  const commands = rays.map(({ ray }, index) => ({
    move: ray.direction,
    jump: index % 5 === 0,
    crouch: index % 7 === 0,
  }));

  return {
    rays: () => {
      for (let at = 0; at < rays.length; at++) level.traceRay(rays[at].from, rays[at].to, rays[at].mask, result);
      return rays.length;
    },
    peer: () => {
      for (let at = 0; at < rays.length; at++) peer.raycastFirst(rays[at].ray, FrontSide, 0, rays[at].far);
      return rays.length;
    },
    boxes: () => {
      for (let at = 0; at < boxes.length; at++) {
        level.traceBox(boxes[at].from, boxes[at].to, boxes[at].box, boxes[at].mask, result);
      }
      return boxes.length;
    },
    ticks: () => {
      for (let tick = 0; tick < commands.length * 16; tick++) walker.walk(commands[tick >> 4], 1 / 60);
      return commands.length * 16;
    },
  };
}

const files = await openFiles([openArenaFolder()]);
const rows: Record<string, object> = {};
const ratios: number[] = [];
let mostBytes = 0;

for (const name of Object.keys(referenceJson<object>("throughput.json"))) {
  const { rays, peer, boxes, ticks } = makeBatches(
    await loadLevel(files, name),
    referenceLines(`traces/${name}.jsonl`),
  );
  const [rayRate, peerRate, boxRate, tickRate] = measureRates([rays, peer, boxes, ticks]);
  const [rayBytes, boxBytes, tickBytes] = [rays, boxes, ticks].map(measureBytes);
  ratios.push(rayRate / peerRate);
  mostBytes = Math.max(mostBytes, rayBytes, boxBytes);
  rows[name] = {
    "rays/s": Math.round(rayRate),
    "three-mesh-bvh rays/s": Math.round(peerRate),
    ratio: Number((rayRate / peerRate).toFixed(2)),
    "boxes/s": Math.round(boxRate),
    "walker ticks/s": Math.round(tickRate),
    "B/ray": Number(rayBytes.toFixed(1)),
    "B/box": Number(boxBytes.toFixed(1)),
    "B/tick": Number(tickBytes.toFixed(1)),
  };
}
files.dispose();

const ratio = ratios.reduce((product, each) => product * each) ** (1 / ratios.length);
const met = ratio >= TARGET_RATIO && mostBytes < TARGET_BYTES;
console.table(rows);
console.log(`Rays: ${ratio.toFixed(2)} times three-mesh-bvh (geometric mean; target ${TARGET_RATIO}).`);
console.log(`Allocation: at most ${mostBytes.toFixed(2)} bytes a trace (target: under ${TARGET_BYTES}).`);
console.log(met ? "Targets met." : "A target was missed.");
if (!met && process.argv.includes("--check")) process.exitCode = 1;
