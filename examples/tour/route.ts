import type { Level, Spawn } from "guff/quake3";
import { CurvePath, LineCurve3, Vector3 } from "three";

const EYE_HEIGHT = 0.8;
/** How far the route keeps from walls: enough for the near plane, and less than a player's half width. */
const CLEARANCE = 0.4;
/** The search moves in steps of a metre, and gives up after this many. One leg of oa_koth1 takes 77,000. */
const MAX_STEPS = 200_000;
const ROUNDING_PASSES = 3;
/** In metres, so that rounding a corner does not lead the route far from the stop that is there. */
const LONGEST_CUT = 2;
const UP = new Vector3(0, 1, 0);
const AXES = [new Vector3(1, 0, 0), new Vector3(0, 0, 1), UP];
const MOVES = AXES.flatMap((axis) => [axis, axis.clone().negate()]);

interface Step {
  point: Vector3;
  previous?: Step;
}

/** A closed loop through the air, from a level's first spawn point past every other that it can reach. */
export function findRoute(level: Level): CurvePath<Vector3> {
  const [home, ...rest] = level.spawns.flatMap((spawn) => stopsAt(level, spawn));
  const stops = new Set(rest);
  let points = [home];
  while (home && stops.size > 0) {
    const leg = wayToNearest(level, points.at(-1)!, [...stops]);
    if (!leg) break;
    stops.delete(leg.at(-1)!);
    points.push(...leg);
  }
  if (points.length < 2) throw new Error(`${level.path} has no two spawn points with a way between them.`);
  points.push(...(wayToNearest(level, points.at(-1)!, [home]) ?? points.toReversed().slice(1)));
  points.pop();
  for (let pass = 0; pass < ROUNDING_PASSES; pass++) points = cutCorners(level, points);

  const route = new CurvePath<Vector3>();
  points.forEach((point, index) => route.add(new LineCurve3(point, points[(index + 1) % points.length])));
  return route;
}

/** The eye above a spawn point. Where spawns are few, a look round to each side makes a tour of a mere line. */
function stopsAt(level: Level, { position, yaw }: Spawn): Vector3[] {
  const eye = position.clone().addScaledVector(UP, EYE_HEIGHT);
  if (!isClear(level, eye, eye)) return [];
  const sides = level.spawns.length < 4 ? [-0.7, 0.7] : [];
  const lookouts = sides.map((turn) => {
    const far = new Vector3(0, 4, -20).applyAxisAngle(UP, yaw + turn).add(eye);
    return eye.clone().lerp(level.traceSphere(eye, far, CLEARANCE).point, 0.6);
  });
  return [eye, ...lookouts];
}

/** Searches outwards on a grid. The way leaves out `start`, and ends with the goal that it found. */
function wayToNearest(level: Level, start: Vector3, goals: readonly Vector3[]): Vector3[] | undefined {
  const steps: Step[] = [{ point: start }];
  const keyOf = (point: Vector3) => point.clone().sub(start).round().toArray().join();
  const seen = new Set([keyOf(start)]);
  for (const step of steps) {
    const goal = goals.find((point) => point.distanceTo(step.point) < 2 && isClear(level, step.point, point));
    if (goal) return straighten(level, { point: goal, previous: step });
    if (steps.length > MAX_STEPS) break;
    for (const move of MOVES) {
      const point = step.point.clone().add(move);
      const key = keyOf(point);
      if (seen.has(key) || !isClear(level, step.point, point)) continue;
      seen.add(key);
      steps.push({ point, previous: step });
    }
  }
  return undefined;
}

/** Keeps only the steps that cannot be skipped by a straight line. */
function straighten(level: Level, last: Step): Vector3[] {
  const way = [last.point];
  for (let step = last.previous!; step.previous; step = step.previous) {
    if (!isClear(level, step.previous.point, way[0])) way.unshift(step.point);
  }
  return way;
}

/** Replaces each corner of a loop by a short cut, where there is room for one. */
function cutCorners(level: Level, points: readonly Vector3[]): Vector3[] {
  return points.flatMap((corner, index) => {
    const towards = (point: Vector3) =>
      point.clone().sub(corner).divideScalar(4).clampLength(0, LONGEST_CUT).add(corner);
    const before = towards(points.at(index - 1)!);
    const after = towards(points[(index + 1) % points.length]);
    return isClear(level, before, after) ? [before, after] : [corner];
  });
}

function isClear(level: Level, from: Vector3, to: Vector3): boolean {
  const hit = level.traceSphere(from, to, CLEARANCE);
  return hit.fraction === 1 && !hit.startSolid;
}
