import { PARALLEL, SKIN } from "../../level/skin.js";
import type { Bsp, BspModel } from "../formats/bsp.js";
import type { Sweep } from "./sweep.js";

/** A model's brushes: convex solids, each the space behind all of its planes. */
export class Brushes {
  readonly count: number;
  readonly contents: Int32Array;
  /** Six numbers each: the low corner, then the high one. */
  readonly bounds: Float32Array;
  /** Where each brush's sides start, and one more entry to end the last. */
  private readonly firstSides: Int32Array;
  /** Four numbers a side: the unit normal, then the distance. */
  private readonly planes: Float64Array;
  private readonly surfaceFlags: Int32Array;
  private readonly textures: string[] = [];

  constructor(bsp: Bsp, model: BspModel) {
    const brushes = bsp.brushes.slice(model.firstBrush, model.firstBrush + model.brushCount);
    const sideCount = brushes.reduce((sum, brush) => sum + brush.sideCount, 0);
    this.count = brushes.length;
    // A brush with no sides would fill all space.
    this.contents = Int32Array.from(brushes, (brush) => (brush.sideCount > 0 ? bsp.shaders[brush.shader].contents : 0));
    this.bounds = new Float32Array(this.count * 6);
    this.firstSides = new Int32Array(this.count + 1);
    this.planes = new Float64Array(sideCount * 4);
    this.surfaceFlags = new Int32Array(sideCount);

    let side = 0;
    for (const [index, brush] of brushes.entries()) {
      for (let source = brush.firstSide; source < brush.firstSide + brush.sideCount; source++, side++) {
        this.copyPlane(bsp.planes, bsp.brushSides[source * 2] * 4, side * 4);
        const shader = bsp.shaders[bsp.brushSides[source * 2 + 1]];
        this.surfaceFlags[side] = shader?.surfaceFlags ?? 0;
        this.textures.push(shader?.name ?? "");
      }
      this.firstSides[index + 1] = side;
      this.measure(index, model);
    }
  }

  /** Shortens the sweep if it meets the brush. Each plane is pushed out by the shape, which leaves a point to follow. */
  clip(brush: number, sweep: Sweep): void {
    const { planes } = this;
    const { x, y, z, moveX, moveY, moveZ, halfX, halfY, halfZ, radius } = sweep;
    // The point is inside from the last plane it goes behind to the first it comes out of. The reference engine's
    // answers put both crossings a skin early, so `stop` and `earlyExit` decide, and the true times are a safeguard.
    let stop = -Infinity;
    let earlyExit = Infinity;
    let entry = 0;
    let exit = Infinity;
    let struck = -1;

    for (let side = this.firstSides[brush], end = this.firstSides[brush + 1]; side < end; side++) {
      const at = side << 2;
      const normalX = planes[at];
      const normalY = planes[at | 1];
      const normalZ = planes[at | 2];
      const reach = Math.abs(normalX) * halfX + Math.abs(normalY) * halfY + Math.abs(normalZ) * halfZ + radius;
      const gap = normalX * x + normalY * y + normalZ * z - planes[at | 3] - reach;
      const approach = -(normalX * moveX + normalY * moveY + normalZ * moveZ);
      const finalGap = gap - approach;
      if (gap > 0) {
        if (finalGap >= SKIN || (approach <= PARALLEL && finalGap > 0)) return;
        const time = (gap - SKIN) / approach;
        if (time > stop) {
          stop = time;
          struck = side;
        }
        if (gap > entry * approach) entry = gap / approach;
      } else if (finalGap > 0) {
        const time = (gap + SKIN) / approach;
        if (time < earlyExit) earlyExit = time;
        if (gap / approach < exit) exit = gap / approach;
      }
    }

    if (struck < 0) {
      sweep.startSolid = true;
      if (exit === Infinity) sweep.bury(this.contents[brush]);
      return;
    }
    if (stop < 0) stop = 0;
    if (stop >= sweep.fraction) return;
    if (stop >= earlyExit) {
      if (entry > exit) return;
      if (sweep.mayShave) {
        if (entry < sweep.shavedFrom) sweep.shavedFrom = entry;
        if (exit > sweep.shavedTo) sweep.shavedTo = exit;
        return;
      }
    }
    sweep.fraction = stop;
    sweep.normalX = planes[struck * 4];
    sweep.normalY = planes[struck * 4 + 1];
    sweep.normalZ = planes[struck * 4 + 2];
    sweep.contents = this.contents[brush];
    sweep.surfaceFlags = this.surfaceFlags[struck];
    sweep.texture = this.textures[struck];
  }

  /** Whether the sweep's start is inside the brush or on its surface. */
  holds(brush: number, { x, y, z }: Sweep): boolean {
    const { planes } = this;
    for (let at = this.firstSides[brush] * 4, end = this.firstSides[brush + 1] * 4; at < end; at += 4) {
      if (!(planes[at] * x + planes[at + 1] * y + planes[at + 2] * z <= planes[at + 3])) return false;
    }
    return true;
  }

  /** A stored normal is of unit length only to 32 bits, which is too rough to slide along. */
  private copyPlane(source: Float32Array, from: number, to: number): void {
    const length = Math.sqrt(
      source[from] * source[from] + source[from + 1] * source[from + 1] + source[from + 2] * source[from + 2],
    );
    for (let part = 0; part < 4; part++) this.planes[to + part] = source[from + part] / (length || 1);
  }

  /** Compilers give every brush six sides that face along the axes. Where one is missing, the model's bound serves. */
  private measure(brush: number, model: BspModel): void {
    const { bounds, planes } = this;
    bounds.set(model.min, brush * 6);
    bounds.set(model.max, brush * 6 + 3);
    for (let side = this.firstSides[brush]; side < this.firstSides[brush + 1]; side++) {
      for (let axis = 0; axis < 3; axis++) {
        if (planes[side * 4 + axis] === -1) bounds[brush * 6 + axis] = -planes[side * 4 + 3];
        if (planes[side * 4 + axis] === 1) bounds[brush * 6 + 3 + axis] = planes[side * 4 + 3];
      }
    }
  }
}
