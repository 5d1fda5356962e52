// The lighter's inner loop, in AssemblyScript. `npm run wasm` compiles it into src/quake3/compiler/light.
//
// It walks the tree that `bvh.ts` there lays out, four boxes or triangles at a time. Those tests are in 32-bit floats,
// and err towards a hit. A triangle that passes is tested again in 64 bits, so that no ray slips between two that meet.
//
// What a ray finds depends on the triangles in its way alone, and not on the tree, so a draft can keep it past an edit.

/** Whether the triangle has a hole where its second and third corner have these weights. */
declare function isHole(triangle: i32, u: f64, v: f64): bool;

// Addresses, as in `tracer.ts` and `bvh.ts`.
const START: usize = 0;
const DIRECTION: usize = 24;
const DISTANCE: usize = 48;
const U: usize = 56;
const V: usize = 64;
const SIDE: usize = 72;
const STACK: usize = 128;
const ROOT: usize = 4096;
const CHILDREN: usize = 96;
const TRIANGLE_IDS: usize = 144;
/** Set in the address of a child that is a leaf. */
const LEAF: usize = 1;

const NO_HIT: i32 = -1;
/** Triangles overlap by this share of their size. */
const OVERLAP: f64 = 1e-5;
/** What the rough test allows for its own rounding: a share of a triangle, and of the direction. */
const ROUGH_OVERLAP: f32 = 0.01;
const ROUGH_DISTANCE: f32 = 0.25;
/** Stands for 0, whose inverse would give NaN for a ray that starts on the side of a box. */
const TINY: f32 = 1e-30;

let triangles: usize = 0;
let leaves: usize = 0;
let hasHoles: bool = false;

export function prepare(trianglesAt: usize, leavesAt: usize, holes: bool): void {
  triangles = trianglesAt;
  leaves = leavesAt;
  hasHoles = holes;
}

/** Möller and Trumbore's test. A hit shortens the ray. `rival` is the nearest triangle so far. */
function hits(triangle: i32, rival: i32): bool {
  const at = triangles + <usize>triangle * 36;
  const dx = load<f64>(DIRECTION);
  const dy = load<f64>(DIRECTION + 8);
  const dz = load<f64>(DIRECTION + 16);
  const ax = <f64>load<f32>(at, 12);
  const ay = <f64>load<f32>(at, 16);
  const az = <f64>load<f32>(at, 20);
  const bx = <f64>load<f32>(at, 24);
  const by = <f64>load<f32>(at, 28);
  const bz = <f64>load<f32>(at, 32);
  const px = dy * bz - dz * by;
  const py = dz * bx - dx * bz;
  const pz = dx * by - dy * bx;
  const inverse = 1 / (ax * px + ay * py + az * pz);
  const x = load<f64>(START) - <f64>load<f32>(at, 0);
  const y = load<f64>(START + 8) - <f64>load<f32>(at, 4);
  const z = load<f64>(START + 16) - <f64>load<f32>(at, 8);
  const u = (x * px + y * py + z * pz) * inverse;
  if (!(u >= -OVERLAP && u <= 1 + OVERLAP)) return false;
  const qx = y * az - z * ay;
  const qy = z * ax - x * az;
  const qz = x * ay - y * ax;
  const v = (dx * qx + dy * qy + dz * qz) * inverse;
  if (!(v >= -OVERLAP && u + v <= 1 + OVERLAP)) return false;
  const distance = (bx * qx + by * qy + bz * qz) * inverse;
  if (!(distance > 0 && distance <= load<f64>(DISTANCE))) return false;
  if (distance === load<f64>(DISTANCE) && (rival === NO_HIT || !winsTie(triangle, rival))) return false;
  if (hasHoles && isHole(triangle, u, v)) return false;
  store<f64>(DISTANCE, distance);
  store<f64>(U, u);
  store<f64>(V, v);
  store<f64>(SIDE, inverse);
  return true;
}

/** Of two triangles at one distance, the one with the lesser numbers is hit, and of two that are alike, the earlier. */
function winsTie(triangle: i32, rival: i32): bool {
  for (let at: usize = 0; at < 36; at += 4) {
    const own = load<f32>(triangles + <usize>triangle * 36 + at);
    const other = load<f32>(triangles + <usize>rival * 36 + at);
    if (own !== other) return own < other;
  }
  return triangle < rival;
}

export function nearest(): i32 {
  return cast(false);
}

/** Any triangle on the ray. Those in the leaf of `suspect` are tried first. */
export function blocker(suspect: i32): i32 {
  if (suspect === NO_HIT) return cast(true);
  const leaf = load<usize>(leaves + <usize>suspect * 4);
  const x = f32x4.splat(<f32>load<f64>(START));
  const y = f32x4.splat(<f32>load<f64>(START + 8));
  const z = f32x4.splat(<f32>load<f64>(START + 16));
  for (let lanes = mayHit(leaf, x, y, z, <f32>load<f64>(DISTANCE)); lanes !== 0; lanes &= lanes - 1) {
    const triangle = load<i32>(leaf + <usize>ctz(lanes) * 4, TRIANGLE_IDS);
    if (hits(triangle, NO_HIT)) return triangle;
  }
  return cast(true);
}

/** The nearest triangle on the ray, or the first that is found. */
function cast(stopAtFirst: bool): i32 {
  const x = f32x4.splat(<f32>load<f64>(START));
  const y = f32x4.splat(<f32>load<f64>(START + 8));
  const z = f32x4.splat(<f32>load<f64>(START + 16));
  const perX = inverseOf(load<f64>(DIRECTION));
  const perY = inverseOf(load<f64>(DIRECTION + 8));
  const perZ = inverseOf(load<f64>(DIRECTION + 16));
  // A node has the low sides of its four boxes along X, then the high sides, and so on.
  const nearX = <usize>(f32x4.extract_lane(perX, 0) < 0) * 16;
  const nearY = <usize>(f32x4.extract_lane(perY, 0) < 0) * 16 + 32;
  const nearZ = <usize>(f32x4.extract_lane(perZ, 0) < 0) * 16 + 64;
  const zero = f32x4.splat(0);
  let reach = <f32>load<f64>(DISTANCE);
  let found = NO_HIT;
  // Each entry is a node and where the ray enters it, with the nearest on top.
  let top = STACK;
  let node = ROOT;

  while (true) {
    if (node & LEAF) {
      const leaf = node - LEAF;
      for (let lanes = mayHit(leaf, x, y, z, reach); lanes !== 0; lanes &= lanes - 1) {
        const triangle = load<i32>(leaf + <usize>ctz(lanes) * 4, TRIANGLE_IDS);
        if (!hits(triangle, found)) continue;
        if (stopAtFirst) return triangle;
        found = triangle;
        reach = <f32>load<f64>(DISTANCE);
      }
    } else {
      const entries = f32x4.pmax(
        f32x4.pmax(crossing(node + nearX, x, perX), crossing(node + nearY, y, perY)),
        f32x4.pmax(crossing(node + nearZ, z, perZ), zero),
      );
      const exits = f32x4.pmin(
        f32x4.pmin(crossing(node + (nearX ^ 16), x, perX), crossing(node + (nearY ^ 16), y, perY)),
        f32x4.pmin(crossing(node + (nearZ ^ 16), z, perZ), f32x4.splat(reach)),
      );
      let lanes = i32x4.bitmask(f32x4.le(entries, exits));
      if (lanes !== 0) {
        const children = node + CHILDREN;
        const firstLane = <usize>ctz(lanes) * 4;
        node = load<usize>(children + firstLane);
        lanes &= lanes - 1;
        if (lanes === 0) continue;

        v128.store(STACK - 16, entries);
        let entry = load<f32>(firstLane, STACK - 16);
        do {
          const lane = <usize>ctz(lanes) * 4;
          const other = load<usize>(children + lane);
          const otherEntry = load<f32>(lane, STACK - 16);
          const isNearer = otherEntry < entry;
          store<usize>(top, select(node, other, isNearer));
          store<f32>(top, select(entry, otherEntry, isNearer), 4);
          top += 8;
          node = select(other, node, isNearer);
          entry = select(otherEntry, entry, isNearer);
          lanes &= lanes - 1;
        } while (lanes !== 0);
        continue;
      }
    }
    do {
      if (top === STACK) return found;
      top -= 8;
    } while (load<f32>(top, 4) > reach);
    node = load<usize>(top);
  }
}

function inverseOf(step: f64): v128 {
  return f32x4.splat(1 / (abs(step) < TINY ? TINY : <f32>step));
}

/** How far along the ray it crosses four planes that are square to one axis. */
function crossing(planes: usize, start: v128, per: v128): v128 {
  return f32x4.mul(f32x4.sub(v128.load(planes), start), per);
}

/** A bit for each of a leaf's triangles that the ray may hit. */
function mayHit(leaf: usize, startX: v128, startY: v128, startZ: v128, reach: f32): i32 {
  const dx = f32x4.splat(<f32>load<f64>(DIRECTION));
  const dy = f32x4.splat(<f32>load<f64>(DIRECTION + 8));
  const dz = f32x4.splat(<f32>load<f64>(DIRECTION + 16));
  const x = f32x4.sub(startX, v128.load(leaf, 0));
  const y = f32x4.sub(startY, v128.load(leaf, 16));
  const z = f32x4.sub(startZ, v128.load(leaf, 32));
  const ax = v128.load(leaf, 48);
  const ay = v128.load(leaf, 64);
  const az = v128.load(leaf, 80);
  const bx = v128.load(leaf, 96);
  const by = v128.load(leaf, 112);
  const bz = v128.load(leaf, 128);
  const px = difference(dy, bz, dz, by);
  const py = difference(dz, bx, dx, bz);
  const pz = difference(dx, by, dy, bx);
  const qx = difference(y, az, z, ay);
  const qy = difference(z, ax, x, az);
  const qz = difference(x, ay, y, ax);
  const inverse = f32x4.div(f32x4.splat(1), dot(ax, ay, az, px, py, pz));
  const u = f32x4.mul(dot(x, y, z, px, py, pz), inverse);
  const v = f32x4.mul(dot(dx, dy, dz, qx, qy, qz), inverse);
  const distance = f32x4.mul(dot(bx, by, bz, qx, qy, qz), inverse);
  const isInside = v128.and(
    f32x4.ge(f32x4.pmin(u, v), f32x4.splat(-ROUGH_OVERLAP)),
    f32x4.le(f32x4.add(u, v), f32x4.splat(1 + ROUGH_OVERLAP)),
  );
  const isInReach = v128.and(
    f32x4.ge(distance, f32x4.splat(-ROUGH_DISTANCE)),
    f32x4.le(distance, f32x4.splat(reach + ROUGH_DISTANCE)),
  );
  return i32x4.bitmask(v128.and(isInside, isInReach));
}

function difference(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.sub(f32x4.mul(a, b), f32x4.mul(c, d));
}

function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by)), f32x4.mul(az, bz));
}
