// How much light each of many lamps would give a point if nothing stood between, and which rays must find that out, in
// AssemblyScript. `npm run wasm` compiles it into src/quake3/compiler/light, where `lamp-shine.ts` lays out its input.
//
// It takes four lamps at a time. A lamp's result does not depend on the other three, so a draft can keep it past an edit.

// Addresses, as in `lamp-shine.ts`.
const POINT: usize = 0;
const NORMAL: usize = 12;

// A ray: a lamp's place among them all, that lamp's own light, and what arrives if the ray is clear.
const RAY_LIGHT: usize = 4;
const RAY_COLOR: usize = 16;
const RAY_TOWARDS: usize = 32;
const RAY_BYTES: usize = 48;

// A group has each number of its four lamps side by side, in the order of `LAMP_LAYOUT`.
const POSITION: usize = 0;
const REACH_SQUARED: usize = 48;
const DIRECTION: usize = 64;
const FALLOFF: usize = 112;
const POWER: usize = 128;
const SOFTNESS: usize = 144;
const CUTOFF: usize = 160;
const SETBACK: usize = 176;
const SLANT: usize = 192;
const FADE: usize = 208;
const INNER_CONE: usize = 224;
const OUTER_CONE: usize = 240;
/** And then four numbers for each lamp in turn: its colour, and 1 if it is a "least" lamp. */
const COLORS: usize = 256;
const GROUP_BYTES: usize = 320;

// As in `FALLOFFS`. From `LINEAR` on, light fades in a straight line.
const GLOW: f32 = 1;
const INVERSE: f32 = 2;
const LINEAR: f32 = 3;

/**
 * Lists the lamps that give any light: each one's place among them all, and then its light. Gives the end of the list.
 * Without a normal, every lamp counts as if faced.
 */
export function shine(groups: usize, count: i32, list: usize, hasNormal: bool, ceiling: f32): usize {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  let end = list;
  for (let group = 0; group < count; group++) {
    const at = groups + <usize>group * GROUP_BYTES;
    const x = f32x4.sub(v128.load(at, POSITION), v128.load32_splat(POINT));
    const y = f32x4.sub(v128.load(at, POSITION + 16), v128.load32_splat(POINT + 4));
    const z = f32x4.sub(v128.load(at, POSITION + 32), v128.load32_splat(POINT + 8));
    const squared = dot(x, y, z, x, y, z);
    const height = hasNormal
      ? dot(x, y, z, v128.load32_splat(NORMAL), v128.load32_splat(NORMAL + 4), v128.load32_splat(NORMAL + 8))
      : one;
    const isInReach = v128.and(f32x4.gt(squared, zero), f32x4.lt(squared, v128.load(at, REACH_SQUARED)));
    const counts = v128.and(isInReach, f32x4.gt(height, zero));
    if (!v128.any_true(counts)) continue;

    const distance = f32x4.sqrt(squared);
    const perDistance = f32x4.div(one, distance);
    const behind = dot(x, y, z, v128.load(at, DIRECTION), v128.load(at, DIRECTION + 16), v128.load(at, DIRECTION + 32));
    const strength = f32x4.pmin(strengthAt(at, distance), f32x4.splat(ceiling));
    let light = f32x4.mul(strength, beamShare(at, f32x4.neg(f32x4.mul(behind, perDistance))));
    if (hasNormal) {
      const slant = v128.load(at, SLANT);
      light = f32x4.mul(light, f32x4.add(f32x4.sub(one, slant), f32x4.mul(slant, f32x4.mul(height, perDistance))));
    }

    // Each lane is written, and kept only if it is lit: the processor would guess wrong at a branch.
    const lit = i32x4.bitmask(v128.and(counts, f32x4.gt(light, zero)));
    end = append(end, group * 4, f32x4.extract_lane(light, 0), lit);
    end = append(end, group * 4 + 1, f32x4.extract_lane(light, 1), lit >> 1);
    end = append(end, group * 4 + 2, f32x4.extract_lane(light, 2), lit >> 2);
    end = append(end, group * 4 + 3, f32x4.extract_lane(light, 3), lit >> 3);
  }
  return end;
}

/**
 * Turns a list from `shine` into the rays to cast, which start at its end, and gives their number. A lamp with a `quantum`
 * of light has a ray to itself. Fainter ones take turns: one ray answers for each quantum of their light, half before it
 * and half after. `phase`, from 0 to 1, shifts the turns.
 */
export function planRays(groups: usize, list: usize, end: usize, hasNormal: bool, quantum: f64, phase: f64): i32 {
  const zero = f32x4.splat(0);
  let owed = phase * quantum;
  let next = end;
  let lastShared: usize = 0;
  let waitingColor = zero;
  let waitingTowards = zero;
  for (let item = list; item < end; item += 8) {
    const place = load<usize>(item);
    const light = load<f32>(item, 4);
    const group = groups + (place >> 2) * GROUP_BYTES;
    let color = f32x4.mul(v128.load(group + (place & 3) * 16, COLORS), f32x4.splat(light));
    let towards = hasNormal ? zero : wayTo(group + (place & 3) * 4, light);
    if (light < quantum && f32x4.extract_lane(color, 3) === 0) {
      owed += light;
      if (lastShared !== 0 && owed < quantum / 2) {
        addToRay(lastShared, color, towards);
        continue;
      }
      color = waitingColor = f32x4.add(waitingColor, color);
      towards = waitingTowards = f32x4.add(waitingTowards, towards);
      if (lastShared !== 0 && owed < quantum) continue;
      if (owed >= quantum) owed -= quantum;
      waitingColor = waitingTowards = zero;
      lastShared = next;
    }
    store<usize>(next, place);
    store<f32>(next, light, RAY_LIGHT);
    v128.store(next, color, RAY_COLOR);
    v128.store(next, towards, RAY_TOWARDS);
    next += RAY_BYTES;
  }
  if (lastShared !== 0) addToRay(lastShared, waitingColor, waitingTowards);
  return <i32>((next - end) / RAY_BYTES);
}

function addToRay(ray: usize, color: v128, towards: v128): void {
  v128.store(ray, f32x4.add(v128.load(ray, RAY_COLOR), color), RAY_COLOR);
  v128.store(ray, f32x4.add(v128.load(ray, RAY_TOWARDS), towards), RAY_TOWARDS);
}

/** The direction from the point to the lamp whose numbers start at `lane`, of this length. */
function wayTo(lane: usize, length: f32): v128 {
  const x = load<f32>(lane, POSITION) - load<f32>(POINT);
  const y = load<f32>(lane, POSITION + 16) - load<f32>(POINT + 4);
  const z = load<f32>(lane, POSITION + 32) - load<f32>(POINT + 8);
  return f32x4.mul(f32x4(x, y, z, 0), f32x4.splat(length / sqrt(x * x + y * y + z * z)));
}

function append(end: usize, lamp: i32, light: f32, lit: i32): usize {
  store<i32>(end, lamp);
  store<f32>(end, light, 4);
  return end + <usize>(lit & 1) * 8;
}

function strengthAt(at: usize, distance: v128): v128 {
  const falloff = v128.load(at, FALLOFF);
  const power = v128.load(at, POWER);
  const far = f32x4.add(distance, v128.load(at, SETBACK));
  const squared = f32x4.add(f32x4.mul(far, far), v128.load(at, SOFTNESS));
  const curved = f32x4.div(power, v128.bitselect(far, squared, f32x4.eq(falloff, f32x4.splat(INVERSE))));
  const straight = f32x4.sub(power, f32x4.mul(distance, v128.load(at, FADE)));
  const whole = v128.bitselect(straight, curved, f32x4.ge(falloff, f32x4.splat(LINEAR)));
  return f32x4.pmax(f32x4.sub(whole, v128.load(at, CUTOFF)), f32x4.splat(0));
}

/** How much of its strength a lamp sends at an angle of this cosine off its direction. It may be negative. */
function beamShare(at: usize, cosine: v128): v128 {
  const one = f32x4.splat(1);
  const outer = v128.load(at, OUTER_CONE);
  const spot = f32x4.pmin(f32x4.div(f32x4.sub(cosine, outer), f32x4.sub(v128.load(at, INNER_CONE), outer)), one);
  const share = v128.bitselect(one, spot, f32x4.eq(outer, f32x4.splat(-1)));
  return v128.bitselect(cosine, share, f32x4.eq(v128.load(at, FALLOFF), f32x4.splat(GLOW)));
}

function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by)), f32x4.mul(az, bz));
}
