import { buildArena } from "./arena.js";
import { type Crowd, guffCrowd, peerCrowd } from "./crowds.js";

const COUNTS = [100, 1000, 10_000];
const TICK_MILLISECONDS = 1000 / 60;
const TARGET_SPREAD = 2;
/** One second, in which the crowd leaves its rows and starts to jostle. */
const SETTLING_TICKS = 60;
const ROUNDS = 11;
const STEPS_A_ROUND = 20_000;

/** Milliseconds of this process's own CPU time for a tick, garbage collection included. */
function timeRound({ tick, walkers }: Crowd): number {
  const ticks = STEPS_A_ROUND / walkers.length;
  const start = process.cpuUsage();
  for (let count = 0; count < ticks; count++) tick();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / ticks;
}

/** A crowd that is stuck, or has fallen through the floor, would be cheap. */
function checkWalking({ tick, walkers }: Crowd): void {
  const before = walkers.map(({ position }) => position.clone());
  tick();
  const walking = walkers.filter(({ position }, index) => position.y > 0 && position.distanceTo(before[index]) > 0.01);
  if (walking.length < walkers.length * 0.7) throw new Error(`Only ${walking.length} of ${walkers.length} walk.`);
}

const crowds: Crowd[] = [];
for (const arena of COUNTS.map(buildArena)) crowds.push(await guffCrowd(arena), peerCrowd(arena));
for (const crowd of crowds) for (let tick = 0; tick < SETTLING_TICKS; tick++) crowd.tick();
// The crowds take turns, so that all meet the same noise.
const rounds = Array.from({ length: ROUNDS }, () => crowds.map(timeRound));
const medians = crowds.map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a - b)[ROUNDS >> 1]);
crowds.forEach(checkWalking);

const rows = COUNTS.map((count, index) => ({ count, guff: medians[2 * index], peer: medians[2 * index + 1] }));
const costs = rows.map(({ count, guff }) => guff / count);
const spread = Math.max(...costs) / Math.min(...costs);
const thousand = rows[COUNTS.indexOf(1000)].guff;
const met = thousand <= TICK_MILLISECONDS && spread <= TARGET_SPREAD;

console.table(
  rows.map(({ count, guff, peer }) => ({
    walkers: count,
    "ms/tick": Number(guff.toFixed(2)),
    "µs/walker": Number(((guff * 1000) / count).toFixed(2)),
    "three-mesh-bvh µs/walker": Number(((peer * 1000) / count).toFixed(2)),
  })),
);
console.log(`1,000 walkers take ${thousand.toFixed(2)} ms a tick (target: ${TICK_MILLISECONDS.toFixed(2)}).`);
console.log(`The cost of one varies ${spread.toFixed(2)} times (target: ${TARGET_SPREAD}).`);
console.log(met ? "Targets met." : "A target was missed.");
if (!met && process.argv.includes("--check")) process.exitCode = 1;
