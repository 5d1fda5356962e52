import { Box3, Vector3 } from "three";
import { Random } from "../../src/core/random.js";
import { Contents } from "../../src/level/flags.js";
import type { Level } from "../../src/level/level.js";
import { boxToWorld, UNIT } from "../../src/level/map-units.js";
import { Walker } from "../../src/level/walker/walker.js";

const BLOCKING = Contents.solid | Contents.playerClip;
const STANDING = boxToWorld({ min: [-15, -15, -24], max: [15, 15, 32] });
const CROUCHING = boxToWorld({ min: [-15, -15, -24], max: [15, 15, 16] });
/** Smaller than the walker, because the straight line between two ticks cuts the corners of stairs and walls. */
const CORE = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(2, 2, 2).multiplyScalar(UNIT));
const TICKS_PER_LIFE = 1000;

export interface WalkReport {
  /** Ticks that ended in solid or passed through it, in words. */
  faults: string[];
  /** Metres covered on the level, falls left out. */
  distance: number;
  /** The longest that the walker hung still in the air, in ticks. */
  longestHang: number;
}

export function fits(level: Level, walker: Walker): boolean {
  const box = walker.crouching ? CROUCHING : STANDING;
  return !level.traceBox(walker.position, walker.position, box, BLOCKING).startSolid;
}

/** Runs, jumps and crouches at random, starting again at a spawn now and then, and after falling off the map. */
export function walkAtRandom(level: Level, seed: number | string, ticks: number): WalkReport {
  const random = new Random(seed);
  const walker = new Walker(level, level.spawns[0]);
  const command = { move: new Vector3(), jump: false, crouch: false };
  const before = new Vector3();
  const report: WalkReport = { faults: [], distance: 0, longestHang: 0 };
  let hang = 0;

  for (let tick = 0; tick < ticks; tick++) {
    const respawns = tick % TICKS_PER_LIFE === 0 || walker.position.y < level.bounds.min.y;
    if (respawns) walker.teleport(random.pick(level.spawns).position);
    if (tick === 0 || random.chance(1 / 30)) {
      const heading = random.float(0, 2 * Math.PI);
      command.move.set(Math.cos(heading), random.float(-0.5, 0.5), Math.sin(heading));
      command.crouch = random.chance(0.1);
    }
    command.jump = random.chance(0.02);
    before.copy(walker.position);
    walker.walk(command, 1 / 60);

    const fault = (what: string) => report.faults.push(`tick ${tick} ${what} from ${before.toArray().join(", ")}`);
    if (!fits(level, walker)) fault("ended in solid");
    if (respawns) continue;
    if (level.traceBox(before, walker.position, CORE, BLOCKING).fraction < 1) fault("passed through solid");
    report.distance += Math.hypot(walker.position.x - before.x, walker.position.z - before.z);
    hang = walker.onGround || walker.swimming || !walker.position.equals(before) ? 0 : hang + 1;
    report.longestHang = Math.max(report.longestHang, hang);
  }
  return report;
}
