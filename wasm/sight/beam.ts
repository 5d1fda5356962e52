// Bounds on where lines from one opening can go once they have passed a window in another.
//
// Say the window reaches `r` along a direction in its plane. A line from a point that is at `a` along that direction,
// and `d` behind the plane, gains at most `(r - a) / d` along it for each unit that it goes on past the plane.
// That slope is greatest from one of the source's corners, and so each direction gives one plane that no line crosses.
import { directionsOf, HAIR, Opening } from "./opening";
import { Outline } from "./outline";

/** Two planes side by side, facing outwards: X of both, then Y, Z and the distance. */
const PAIR_BYTES: usize = 64;
/** A corner of the source: how far right and up it is in the window's plane, and 1 over its depth. */
const CORNER_BYTES: usize = 24;
/** Stands for 1/0. A slope that comes of it is no bound. */
const ENDLESS: f64 = 1e100;

let planes: usize = 0;
let planesEnd: usize = 0;
/** The addresses of the planes that cross the ball around the last opening. */
let cutters: usize = 0;
let cuttersEnd: usize = 0;
let corners: usize = 0;
let behind = changetype<Outline>(0);

export function prepareBeam(capacity: i32, mostPairs: i32): void {
  planes = heap.alloc(<usize>mostPairs * PAIR_BYTES);
  cutters = heap.alloc(<usize>(mostPairs + 1) * 8);
  corners = heap.alloc(<usize>capacity * CORNER_BYTES);
  behind = new Outline(capacity);
}

export function aimBeam(source: Opening, window: Opening): void {
  const cornersEnd = placeCorners(source, window);
  const one = f64x2.splat(1);
  let to = planes;
  for (let pair = 0; pair < window.pairCount; pair++) {
    const directions = directionsOf(window, pair);
    const x = directions.x;
    const y = directions.y;
    const reach = directions.reach;
    let slope = f64x2.splat(-Infinity);
    for (let at = corners; at < cornersEnd; at += CORNER_BYTES) {
      const along = f64x2.add(f64x2.mul(x, v128.load64_splat(at)), f64x2.mul(y, v128.load64_splat(at, 8)));
      const nearness = v128.load64_splat(at, 16);
      // A corner on the window's own edge has no slope; the corners beside it speak for its surroundings.
      const spared = v128.and(f64x2.eq(nearness, f64x2.splat(ENDLESS)), f64x2.splat(HAIR));
      slope = f64x2.pmax(slope, f64x2.mul(f64x2.sub(f64x2.sub(reach, along), spared), nearness));
    }
    const isBound = f64x2.lt(f64x2.abs(slope), f64x2.splat(sqrt(ENDLESS)));
    const unit = f64x2.div(one, f64x2.sqrt(f64x2.add(one, f64x2.mul(slope, slope))));
    const right = v128.and(f64x2.mul(x, unit), isBound);
    const up = v128.and(f64x2.mul(y, unit), isBound);
    const ahead = v128.and(f64x2.neg(f64x2.mul(slope, unit)), isBound);
    v128.store(to, sum(right, window.rightX, up, window.upX, ahead, window.normalX));
    v128.store(to, sum(right, window.rightY, up, window.upY, ahead, window.normalY), 16);
    v128.store(to, sum(right, window.rightZ, up, window.upZ, ahead, window.normalZ), 32);
    const distance = f64x2.add(f64x2.mul(reach, unit), f64x2.mul(ahead, f64x2.splat(window.distance)));
    v128.store(to, v128.bitselect(distance, f64x2.splat(ENDLESS), isBound), 48);
    to += PAIR_BYTES;
  }
  planesEnd = to;
}

/** Lists the corners of the part of the source that is behind the window, and gives the list's end. */
function placeCorners(source: Opening, window: Opening): usize {
  behind.load(source);
  if (window.heightOf(source) > -source.radius) {
    behind.keepBehind(window.normalX, window.normalY, window.normalZ, window.distance);
  }
  const end = behind.points + <usize>behind.count * 16;
  let to = corners;
  for (let at = behind.points; at < end; at += 16) {
    const right = load<f64>(at);
    const up = load<f64>(at, 8);
    const x = source.rightX * right + source.upX * up + source.normalX * source.distance;
    const y = source.rightY * right + source.upY * up + source.normalY * source.distance;
    const z = source.rightZ * right + source.upZ * up + source.normalZ * source.distance;
    const depth = window.distance - (window.normalX * x + window.normalY * y + window.normalZ * z);
    store<f64>(to, window.rightX * x + window.rightY * y + window.rightZ * z);
    store<f64>(to, window.upX * x + window.upY * y + window.upZ * z, 8);
    store<f64>(to, depth > HAIR ? 1 / depth : ENDLESS, 16);
    to += CORNER_BYTES;
  }
  return to;
}

function sum(a: v128, timesA: f64, b: v128, timesB: f64, c: v128, timesC: f64): v128 {
  const two = f64x2.add(f64x2.mul(a, f64x2.splat(timesA)), f64x2.mul(b, f64x2.splat(timesB)));
  return f64x2.add(two, f64x2.mul(c, f64x2.splat(timesC)));
}

/** Whether the beam may reach an opening, to judge by the ball around that. Call it before `trimToBeam`. */
export function beamMayReach(opening: Opening): bool {
  const radius = f64x2.splat(opening.radius);
  let highest = f64x2.splat(-Infinity);
  let to = cutters;
  for (let at = planes; at < planesEnd; at += PAIR_BYTES) {
    const x = v128.load(at);
    const along = sum(x, opening.centreX, v128.load(at, 16), opening.centreY, v128.load(at, 32), opening.centreZ);
    const height = f64x2.sub(along, v128.load(at, 48));
    const crosses = <usize>i64x2.bitmask(f64x2.gt(height, f64x2.neg(radius)));
    highest = f64x2.pmax(highest, height);
    store<usize>(to, at);
    to += (crosses & 1) * 4;
    store<usize>(to, at + 8);
    to += (crosses & 2) * 2;
  }
  cuttersEnd = to;
  return !v128.any_true(f64x2.gt(highest, radius));
}

/** Cuts an outline down to what is in the beam. Says whether anything was lost. */
export function trimToBeam(outline: Outline): bool {
  let lost = false;
  for (let at = cutters; at < cuttersEnd && outline.count > 0; at += 4) {
    const plane = load<usize>(at);
    if (outline.keepBehind(load<f64>(plane), load<f64>(plane, 16), load<f64>(plane, 32), load<f64>(plane, 48))) {
      lost = true;
    }
  }
  return lost;
}
