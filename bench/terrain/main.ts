// A glTF terrain of 500,000 triangles: its load, its rays beside three-mesh-bvh's, a long random walk, and ten times the size.
import { type BufferGeometry, DoubleSide, Ray, Vector3 } from "three";
import { MeshBVH, SAH } from "three-mesh-bvh";
import { Random } from "../../src/core/random.js";
import { loadWorld } from "../../src/game/worlds.js";
import { Contents } from "../../src/level/flags.js";
import type { Level } from "../../src/level/level.js";
import { TraceResult } from "../../src/level/trace-result.js";
import { openFiles } from "../../src/node/open-files.js";
import type { World } from "../../src/world/world.js";
import { sceneBytes, terrain } from "../../test/support/scenes.js";
import { measureRates } from "../support/measure.js";

/** On a side. Each is a metre wide, and has two triangles. */
const CELLS = 500;
const TARGET_LOAD_SECONDS = 2;
const TICKS = 100_000;
const RAYS = 2000;
/** Ten times the triangles may cost this many times the time or the memory. A tree's depth adds a little. */
const MOST_GROWTH = 15;

/** Hills with cliffs and bumps, in a bowl whose rim is too steep to climb. */
function makeGround(cells: number): BufferGeometry {
  const random = new Random(1);
  return terrain(cells, cells, (x, z) => {
    const hills = 14 * Math.sin(x / 31) * Math.cos(z / 43) + 3 * Math.sin(x / 5 + z / 7) * Math.sin(z / 9);
    const rim = Math.max(0, Math.max(Math.abs(x), Math.abs(z)) - cells / 2 + 15) * 5;
    return hills + rim + random.float(0, 0.25);
  });
}

function heldBytes(): number {
  // A buffer is freed one collection after its array.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The time is the processor's, on all threads, which other programs disturb less than they do the clock. */
async function load(ground: BufferGeometry) {
  const files = await openFiles([{ "maps/hills.glb": sceneBytes([{ geometry: ground }]) }]);
  const before = heldBytes();
  const start = process.cpuUsage();
  const world = await loadWorld(files, "hills");
  // A save or a server asks for it at once.
  const { hash } = world.level;
  const { user, system } = process.cpuUsage(start);
  return { world, hash, seconds: (user + system) / 1e6, megabytes: (heldBytes() - before) / 2 ** 20 };
}

/** Our rays and the peer's a second: lines of sight between places near the ground, and probes straight down. */
function compareRays(level: Level, ground: BufferGeometry) {
  const random = new Random(2);
  const peer = new MeshBVH(ground.clone(), { strategy: SAH });
  const result = new TraceResult();
  const place = (): Vector3 => {
    const sky = new Vector3(random.float(-0.45, 0.45) * CELLS, 200, random.float(-0.45, 0.45) * CELLS);
    const { point } = level.traceRay(sky, sky.clone().setY(-200));
    return point.setY(point.y + random.float(0.5, 4));
  };
  const ends = { sight: place, down: (from: Vector3) => from.clone().setY(from.y - 10) };
  return Object.entries(ends).map(([name, endFor]) => {
    const moves = Array.from({ length: RAYS }, place).map((from) => {
      const to = endFor(from);
      return { from, to, ray: new Ray(from, to.clone().sub(from).normalize()), far: from.distanceTo(to) };
    });
    type Move = (typeof moves)[number];
    const ours = ({ from, to }: Move) => level.traceRay(from, to, Contents.solid, result).fraction < 1;
    const theirs = ({ ray, far }: Move) => peer.raycastFirst(ray, DoubleSide, 0, far) !== null;
    const differences = moves.filter((move) => ours(move) !== theirs(move)).length;
    const [rate, peerRate] = measureRates([ours, theirs].map((cast) => () => (moves.forEach(cast), RAYS)));
    return { name, rate: Math.round(rate), peerRate: Math.round(peerRate), ratio: rate / peerRate, differences };
  });
}

/** Counts the ticks that end in or under the ground. The peer says where that is, so no fault of ours hides itself. */
function walkAtRandom(world: World, ground: BufferGeometry) {
  const random = new Random(3);
  const peer = new MeshBVH(ground.clone());
  const down = new Ray(new Vector3(), new Vector3(0, -1, 0));
  const [player] = world.players;
  const input = { moveX: 0, moveY: 1, turnYaw: 0, down: [] as string[], pressed: [] as string[] };
  const report = { faults: 0, metres: 0 };
  const last = player.position.clone();
  for (let tick = 0; tick < TICKS; tick++) {
    const turns = random.chance(1 / 40);
    input.turnYaw = turns ? random.float(-2, 2) : 0;
    if (turns) Object.assign(input, { moveX: random.float(-1, 1), down: random.chance(0.1) ? ["crouch"] : [] });
    input.pressed = random.chance(0.02) ? ["jump"] : [];
    world.tick(input);
    const { position } = player;
    down.origin.copy(position).setY(500);
    const height = peer.raycastFirst(down, DoubleSide)?.point.y ?? Infinity;
    const isInside = world.level.traceBox(position, position, player.box!).startSolid;
    if (isInside || player.bounds().min.y < height || player.state === "dead") report.faults++;
    report.metres += Math.hypot(position.x - last.x, position.z - last.z);
    last.copy(position);
  }
  return report;
}

const ground = makeGround(CELLS);
const usual = await load(ground);
console.log(
  `${CELLS * CELLS * 2} triangles load in ${usual.seconds.toFixed(2)} s, and hold ${usual.megabytes.toFixed(0)} MB.`,
);
const rays = compareRays(usual.world.level, ground);
console.table(rays);
const walk = walkAtRandom(usual.world, ground);
console.log(`${TICKS} ticks of random input cover ${walk.metres.toFixed(0)} m, and ${walk.faults} leave the surface.`);

// The first load also pays for importing and compiling the code, which would flatter the ratio.
const again = await load(ground);
const large = await load(makeGround(Math.round(CELLS * Math.sqrt(10))));
const [slower, larger] = [large.seconds / again.seconds, large.megabytes / again.megabytes];
console.log(`Ten times as many take ${slower.toFixed(1)} times as long, and ${larger.toFixed(1)} times the memory.`);

const misses = Object.entries({
  load: usual.seconds >= TARGET_LOAD_SECONDS,
  rays: rays.some(({ ratio, differences }) => ratio < 1 || differences > 0),
  walk: walk.faults > 0,
  growth: Math.max(slower, larger) > MOST_GROWTH,
}).flatMap(([name, isMissed]) => (isMissed ? name : []));
if (misses.length > 0) console.log(`Missed: ${misses.join(", ")}.`);
if (misses.length > 0 && process.argv.includes("--check")) process.exitCode = 1;
