import { cornersOf, HAIR, Opening } from "./opening";

/** A convex part of an opening, which is cut down without allocating. */
@unmanaged
export class Outline {
  /** Sixteen bytes a corner. Until the first cut, these are the opening's own. */
  points: usize = 0;
  count: i32 = 0;
  opening: Opening = changetype<Opening>(0);
  private capacity: i32;
  private heights: usize;
  /** A cut writes to the first, and the two then change places. */
  private free: usize;
  private used: usize;

  constructor(capacity: i32) {
    this.capacity = capacity;
    this.heights = heap.alloc(<usize>capacity * 8);
    this.free = heap.alloc(<usize>capacity * 16);
    this.used = heap.alloc(<usize>capacity * 16);
  }

  /** Becomes the whole of an opening. */
  load(opening: Opening): void {
    this.opening = opening;
    this.points = cornersOf(opening);
    this.count = opening.cornerCount;
  }

  /** Keeps what is behind a plane. Says whether anything was lost. */
  keepBehind(x: f64, y: f64, z: f64, distance: f64): bool {
    const opening = this.opening;
    const perRight = x * opening.rightX + y * opening.rightY + z * opening.rightZ;
    const perUp = x * opening.upX + y * opening.upY + z * opening.upZ;
    const base = distance - (x * opening.normalX + y * opening.normalY + z * opening.normalZ) * opening.distance;
    const points = this.points;
    const heights = this.heights;
    const end = <usize>this.count * 8;
    let inside = 0;
    let outside = 0;
    for (let at: usize = 0; at < end; at += 8) {
      const height = base - perRight * load<f64>(points + at * 2) - perUp * load<f64>(points + at * 2, 8);
      store<f64>(heights + at, height);
      inside |= <i32>(height > HAIR);
      outside |= <i32>(height < -HAIR);
    }
    if (!inside) this.count = 0;
    else if (outside && this.count * 2 <= this.capacity) this.cut();
    else return false;
    return true;
  }

  /** How far it reaches along two directions. */
  reachAlong(x: v128, y: v128): v128 {
    const end = this.points + <usize>this.count * 16;
    let reach = f64x2.splat(-Infinity);
    for (let at = this.points; at < end; at += 16) {
      const along = f64x2.add(f64x2.mul(x, v128.load64_splat(at)), f64x2.mul(y, v128.load64_splat(at, 8)));
      reach = f64x2.pmax(reach, along);
    }
    return reach;
  }

  private cut(): void {
    const points = this.points;
    const heights = this.heights;
    const kept = this.free;
    const end = <usize>this.count * 8;
    let to = kept;
    let last = v128.load(points + end * 2 - 16);
    let lastHeight = load<f64>(heights + end - 8);
    // Both points are always written, and kept by moving on: a branch here would mostly be guessed wrong.
    for (let at: usize = 0; at < end; at += 8) {
      const point = v128.load(points + at * 2);
      const height = load<f64>(heights + at);
      const enters = <i32>(height > HAIR) & <i32>(lastHeight < -HAIR);
      const leaves = <i32>(height < -HAIR) & <i32>(lastHeight > HAIR);
      const fraction = f64x2.splat(height / (height - lastHeight));
      v128.store(to, f64x2.add(point, f64x2.mul(f64x2.sub(last, point), fraction)));
      to += <usize>(enters | leaves) * 16;
      v128.store(to, point);
      to += <usize>(height >= -HAIR) * 16;
      last = point;
      lastHeight = height;
    }
    this.free = this.used;
    this.used = kept;
    this.points = kept;
    this.count = <i32>((to - kept) / 16);
  }
}
