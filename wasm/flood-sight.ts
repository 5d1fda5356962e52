// Finds what a cluster may see, in AssemblyScript. `npm run wasm` compiles it into src/quake3/compiler/vis, where
// `openings.ts` lays out its input.
//
// Sight floods outwards from each of the cluster's openings in turn, the source. Every other opening has one convex
// window, which holds all of it that lines from the source have reached by any route. Sight is passed on from windows
// and not along routes, whose number would grow exponentially.
import { aimBeam, beamMayReach, prepareBeam, trimToBeam } from "./sight/beam";
import { Directions, directionsOf, HAIR, Opening, openingAt, prepareOpenings } from "./sight/opening";
import { Outline } from "./sight/outline";
import { enqueue, lookFrom, prepareQueue, takeNearest } from "./sight/near-first-queue";

/** A window that has been passed on this often becomes its whole opening, so every flood ends soon. */
const MOST_PASSES = 12;
/** The pass count of an opening that can gain nothing more: it is wholly seen, or it faces the wrong way. */
const SETTLED = 255;
/** Map units that a window which grows again is given to spare, for each pass, to save it from growing by crumbs. */
const SLACK: f64 = 1;

let firstOfCluster: usize = 0;
let clusterCount = 0;
let outline = changetype<Outline>(0);
let source = changetype<Opening>(0);
/** Counts the floods. */
let stamp = 0;
let steps: f64 = 0;

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function prepare(
  openings: usize,
  corners: usize,
  directions: usize,
  firsts: usize,
  nodePlanes: usize,
  nodeChildren: usize,
  clusters: i32,
  nodes: i32,
  mostCorners: i32,
  mostPairs: i32,
): void {
  // Each cut adds one corner at most. The rest is for polygons that rounding has left not quite convex.
  const capacity = 2 * (mostCorners + 2 * mostPairs + 1);
  firstOfCluster = firsts;
  clusterCount = clusters;
  outline = new Outline(capacity);
  prepareOpenings(openings, corners, directions);
  prepareBeam(capacity, mostPairs);
  prepareQueue(nodePlanes, nodeChildren, nodes, clusters);
}

/** Sets a bit in `row` for each cluster that this one may see. False if none is hidden, or the steps ran out. */
export function flood(cluster: i32, row: usize, mostSteps: f64): bool {
  let unseen = clusterCount - mark(row, cluster);
  steps = 0;
  for (let index = firstOf(cluster); index < firstOf(cluster + 1); index++) {
    source = openingAt(index);
    stamp++;
    lookFrom(source.centreX, source.centreY, source.centreZ);
    for (let window: Opening | null = source; window; window = takeNearest()) {
      unseen -= mark(row, window.target);
      if (unseen > 0 && steps <= mostSteps) passOn(window);
    }
    if (unseen === 0 || steps > mostSteps) return false;
  }
  return true;
}

function firstOf(cluster: i32): i32 {
  return load<i32>(firstOfCluster + <usize>cluster * 4);
}

/** Gives 1 if the bit is new. */
function mark(row: usize, cluster: i32): i32 {
  const at = row + <usize>(cluster >> 3);
  const before = <i32>load<u8>(at);
  store<u8>(at, before | (1 << (cluster & 7)));
  return ~(before >> (cluster & 7)) & 1;
}

/** Takes the sight that enters a cluster by a window to each of that cluster's ways out. */
function passOn(window: Opening): void {
  const first = firstOf(window.target);
  const end = firstOf(window.target + 1);
  steps += end - first;
  if (window.passes < MOST_PASSES) window.passes++;

  let aimed = false;
  for (let index = first; index < end; index++) {
    const exit = openingAt(index);
    if (exit.stamp !== stamp) meet(exit);
    if (exit.passes === SETTLED || turnsBack(window, exit)) continue;
    // A cluster is convex, so the source sees all of the first one's ways out.
    let whole = window === source || exit.passes === MOST_PASSES;
    if (!whole) {
      if (!aimed) aimBeam(source, window);
      aimed = true;
      if (!beamMayReach(exit)) continue;
    }
    outline.load(exit);
    if (source.heightOf(exit) <= exit.radius) {
      outline.keepBehind(-source.normalX, -source.normalY, -source.normalZ, -source.distance);
    }
    if (outline.count === 0) {
      exit.passes = SETTLED;
      continue;
    }
    if (!whole) whole = !trimToBeam(outline);
    if (outline.count > 0 && widen(exit)) enqueue(exit);
    if (whole) exit.passes = SETTLED;
  }
}

/** Gives an opening an empty window, or settles it if none of the source is behind it. */
function meet(opening: Opening): void {
  opening.stamp = stamp;
  opening.passes = SETTLED;
  const height = opening.heightOf(source);
  if (height > source.radius) return;
  if (height > -source.radius) {
    outline.load(source);
    outline.keepBehind(opening.normalX, opening.normalY, opening.normalZ, opening.distance);
    if (outline.count === 0) return;
  }
  opening.passes = 0;
  for (let pair = 0; pair < opening.pairCount; pair++) directionsOf(opening, pair).reach = f64x2.splat(-Infinity);
}

/** No line enters a cluster and leaves it by the same side. */
function turnsBack(entry: Opening, exit: Opening): bool {
  return entry.normalX === -exit.normalX && entry.normalY === -exit.normalY && entry.normalZ === -exit.normalZ;
}

/** Makes an opening's window hold the outline. Says whether it grew. */
function widen(opening: Opening): bool {
  const slack = f64x2.splat(<f64>opening.passes * SLACK);
  let grew = f64x2.splat(0);
  for (let pair = 0; pair < opening.pairCount; pair++) {
    const directions: Directions = directionsOf(opening, pair);
    const reach = outline.reachAlong(directions.x, directions.y);
    const grows = f64x2.gt(reach, f64x2.add(directions.reach, f64x2.splat(HAIR)));
    const wider = f64x2.pmin(f64x2.add(reach, slack), directions.fullReach);
    directions.reach = v128.bitselect(wider, directions.reach, grows);
    grew = v128.or(grew, grows);
  }
  return v128.any_true(grew);
}
