/**
 * Anything thinner than this, in map units, lets no sight through. On a grid many sight lines only graze a row of
 * corners, and rounding must not open those up. It is well above that rounding, and well below a 32-bit float's step.
 */
export const HAIR: f64 = 1e-6;

/** One way through a portal. Points in it are pairs of numbers: how far to the right, and how far up. */
@unmanaged
export class Opening {
  /** The normal points into the target. */
  normalX: f64 = 0;
  normalY: f64 = 0;
  normalZ: f64 = 0;
  distance: f64 = 0;
  /** A ball around it. */
  centreX: f64 = 0;
  centreY: f64 = 0;
  centreZ: f64 = 0;
  radius: f64 = 0;
  rightX: f64 = 0;
  rightY: f64 = 0;
  rightZ: f64 = 0;
  upX: f64 = 0;
  upY: f64 = 0;
  upZ: f64 = 0;
  /** The cluster that it leads to. */
  target: i32 = 0;
  firstCorner: i32 = 0;
  cornerCount: i32 = 0;
  firstPair: i32 = 0;
  pairCount: i32 = 0;
  /** The flood that its window and passes belong to, which saves clearing them all. */
  stamp: i32 = 0;
  passes: i32 = 0;
  /** In the queue: whether it is there, and the next opening of its rank. */
  isWaiting: i32 = 0;
  next: Opening | null = null;
  padding: i32 = 0;

  /** How far in front of this opening the centre of another is. */
  heightOf(other: Opening): f64 {
    return this.normalX * other.centreX + this.normalY * other.centreY + this.normalZ * other.centreZ - this.distance;
  }
}

/** Two directions in an opening, side by side. A part of an opening is described by how far it reaches along each. */
@unmanaged
export class Directions {
  x: v128 = f64x2.splat(0);
  y: v128 = f64x2.splat(0);
  /** Of the whole opening, and of its window. */
  fullReach: v128 = f64x2.splat(0);
  reach: v128 = f64x2.splat(0);
}

let openings: usize = 0;
let corners: usize = 0;
let directions: usize = 0;

export function prepareOpenings(openingsAt: usize, cornersAt: usize, directionsAt: usize): void {
  openings = openingsAt;
  corners = cornersAt;
  directions = directionsAt;
}

export function openingAt(index: i32): Opening {
  return changetype<Opening>(openings + <usize>index * offsetof<Opening>());
}

export function cornersOf(opening: Opening): usize {
  return corners + <usize>opening.firstCorner * 16;
}

export function directionsOf(opening: Opening, pair: i32): Directions {
  return changetype<Directions>(directions + <usize>(opening.firstPair + pair) * offsetof<Directions>());
}
