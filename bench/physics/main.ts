// 500 boxes dropped in oa_koth1: a whole tick of Guff's, beside a step of Jolt alone with the same level, boxes and settings.
import { Box3, Quaternion, Vector3 } from "three";
import { defineEntity, loadWorld, Random } from "../../src/entry/guff.js";
import { openFiles } from "../../src/entry/node.js";
import { physics, rigidBody } from "../../src/entry/physics.js";
import { heaps } from "../../src/physics/jolt/heaps.js";
import { idOf, Layer, Scene } from "../../src/physics/jolt/scene.js";
import { boxGeometry, fixedGeometry } from "../../src/physics/shapes/geometry.js";
import { openArenaFolder } from "../../test/support/real-data.js";

const COUNT = 500;
const TARGETS = { awake: 8, asleep: 0.5, ratio: 1.5 };
/** Nearly all boxes are awake for this long. */
const AWAKE_TICKS = 90;
const MOST_TICKS = 3600;
const ROUNDS = 3;
const WORLDS = 1000;
const STEP = 1 / 60;

const box = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(0.6, 0.6, 0.6));
const Crate = defineEntity({ name: "crate", body: { box, solid: true }, with: [rigidBody({ mass: 20 })] });
const files = await openFiles([openArenaFolder()]);

/** Milliseconds of this process's own CPU time, garbage collection included. */
function time(work: () => void, times: number): number {
  const start = process.cpuUsage();
  for (let count = 0; count < times; count++) work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

async function drop() {
  const world = await loadWorld(files, "oa_koth1", { entities: [Crate] });
  const { level } = world;
  const random = new Random(1);
  const room = box.clone().expandByScalar(0.25);
  // In the open above the spawns, so that they land on each other.
  while (world.all(Crate).length < COUNT) {
    const { position: spawn } = random.pick(level.spawns);
    const position = new Vector3(random.float(-3, 3), random.float(0, 6), random.float(-3, 3)).add(spawn);
    if (level.traceRay(spawn, position).fraction < 1 || world.traceBox(position, position, room).startSolid) continue;
    world.spawn(Crate, { position }).quaternion.set(random.next(), random.next(), random.next(), random.next());
  }
  const crates = world.all(Crate);

  const bare = new Scene(heaps[0], fixedGeometry(level), world.gravity);
  for (const [index, { config, position, quaternion }] of crates.entries()) {
    const plan = { ...config, geometry: boxGeometry(box), layer: Layer.body };
    bare.add(idOf(index + 1, 0), plan, position, new Quaternion().copy(quaternion));
  }
  world.tick();
  bare.step(STEP);

  // They take turns, so that both meet the same noise.
  let [guff, jolt] = [0, 0];
  for (let tick = 0; tick < AWAKE_TICKS; tick += 10) {
    guff += time(() => world.tick(), 10) / AWAKE_TICKS;
    jolt += time(() => bare.step(STEP), 10) / AWAKE_TICKS;
  }
  bare.dispose();
  return { world, crates, guff, jolt };
}

const rounds = [];
// The first round warms the compiler.
for (let round = 0; round <= ROUNDS; round++) {
  rounds.at(-1)?.world.dispose();
  rounds.push(await drop());
}
const { guff, jolt } = rounds.slice(1).sort((a, b) => a.guff / a.jolt - b.guff / b.jolt)[ROUNDS >> 1];
const { world, crates } = rounds.at(-1)!;
const countAwake = () => crates.filter((crate) => !crate.removed && !world.system(physics).isAsleep(crate)).length;
while (world.ticks < MOST_TICKS && countAwake() > 0) world.tick();
const [seconds, awake] = [world.time, countAwake()];
time(() => world.tick(), 300);
const asleep = time(() => world.tick(), 1000) / 1000;
const lost = crates.filter(({ removed, position }) => removed || world.level.clusterAt(position) < 0).length;

world.dispose();

async function playBriefly(): Promise<void> {
  using brief = await loadWorld(files, "oa_koth1", { entities: [Crate] });
  brief.spawn(Crate, { position: brief.player.position.clone().setY(brief.player.position.y + 2) });
  brief.tick();
}
await playBriefly();
const free = heaps[0].freeBytes;
for (let count = 0; count < WORLDS; count++) await playBriefly();
const leaked = free - heaps[0].freeBytes;

console.log(`Awake: ${guff.toFixed(2)} ms a tick (target: ${TARGETS.awake}). Jolt alone: ${jolt.toFixed(2)} ms.`);
console.log(`That is ${(guff / jolt).toFixed(2)} times Jolt's time (target: ${TARGETS.ratio}).`);
console.log(
  `After ${seconds.toFixed(1)} s, with ${awake} awake: ${asleep.toFixed(3)} ms a tick (target: ${TARGETS.asleep}).`,
);
console.log(`${lost} of ${COUNT} left the map.`);
console.log(`${WORLDS} worlds made and disposed left ${leaked} bytes in Jolt's heap.`);
const met = guff < TARGETS.awake && asleep < TARGETS.asleep && guff <= TARGETS.ratio * jolt && lost + leaked === 0;
console.log(met ? "Targets met." : "A target was missed.");
if (!met && process.argv.includes("--check")) process.exitCode = 1;
