import { Box3, Vector3 } from "three";
import { Contents } from "../../level/flags.js";
import { UNIT } from "../../level/map-units.js";
import { PARALLEL, SKIN } from "../../level/skin.js";
import { TraceResult } from "../../level/trace-result.js";
import type { Placement } from "../placement.js";
import type { TraceSource } from "../world.js";
import { turnBox } from "./rotation.js";

/** How far short of a body a move stops, in metres: as short as of a wall. */
export const GAP = SKIN * UNIT;
const ALONG = PARALLEL * UNIT;

/** Traces against one entity's body, wherever that stands and however it is turned. An answer lasts until the next. */
export class BodyTracer {
  readonly #result = new TraceResult();
  readonly #from = new Vector3();
  readonly #to = new Vector3();
  readonly #box = new Box3();

  // The span of the move that lies within a box, narrowed one face at a time.
  #entry = 0;
  #exit = 0;
  #stop = 0;
  #face = -1;

  /** The result's `point` is not filled. A box body ignores the mask. */
  trace(body: Placement, from: Vector3, to: Vector3, box: Box3, mask: number, by?: TraceSource): TraceResult {
    const { brush, shape, position } = body;
    if (shape) {
      const result = this.#miss();
      result.normal.set(0, 0, 0);
      shape.trace(from, to, box, result, by);
      if (result.fraction < 1) result.contents = Contents.body;
      return result;
    }
    if (!brush) return this.#traceBox(body.box!, position, from, to, box);

    const { rotation } = body;
    const start = this.#from.subVectors(from, position);
    const end = this.#to.subVectors(to, position);
    if (rotation.isIdentity) return brush.traceBox(start, end, box, mask, this.#result);
    // The box around the turned box is exact against faces along the model's own axes, and a little early elsewhere.
    const { toLocal, toWorld } = rotation;
    const turned = turnBox(box, toLocal, this.#box);
    const result = brush.traceBox(start.applyMatrix3(toLocal), end.applyMatrix3(toLocal), turned, mask, this.#result);
    result.normal.applyMatrix3(toWorld);
    return result;
  }

  contentsAt(body: Placement, point: Vector3): number {
    const local = this.#from.subVectors(point, body.position).applyMatrix3(body.rotation.toLocal);
    return body.brush!.contentsAt(local);
  }

  #miss(): TraceResult {
    const result = this.#result;
    result.fraction = 1;
    result.startSolid = result.allSolid = false;
    result.contents = result.surfaceFlags = 0;
    result.texture = "";
    return result;
  }

  #traceBox(body: Box3, at: Vector3, from: Vector3, to: Vector3, box: Box3): TraceResult {
    const result = this.#miss();
    this.#entry = 0;
    this.#exit = Infinity;
    this.#stop = this.#face = -Infinity;

    const meets =
      this.#clip(0, from.x + box.min.x - at.x - body.max.x, from.x - to.x) &&
      this.#clip(1, at.x + body.min.x - from.x - box.max.x, to.x - from.x) &&
      this.#clip(2, from.y + box.min.y - at.y - body.max.y, from.y - to.y) &&
      this.#clip(3, at.y + body.min.y - from.y - box.max.y, to.y - from.y) &&
      this.#clip(4, from.z + box.min.z - at.z - body.max.z, from.z - to.z) &&
      this.#clip(5, at.z + body.min.z - from.z - box.max.z, to.z - from.z);
    if (!meets) return result;

    result.normal.set(0, 0, 0);
    if (this.#face < 0) {
      result.startSolid = true;
      result.allSolid = this.#exit === Infinity;
      if (result.allSolid) result.fraction = 0;
    } else if (this.#entry <= this.#exit) {
      result.fraction = Math.max(0, this.#stop);
      result.normal.setComponent(this.#face >> 1, this.#face & 1 ? -1 : 1);
    }
    if (result.fraction < 1) result.contents = Contents.body;
    return result;
  }

  /** The move starts `gap` outside a face, and nears it by `approach`. False if it stays outside. */
  #clip(face: number, gap: number, approach: number): boolean {
    const finalGap = gap - approach;
    if (gap <= 0) {
      if (finalGap > 0) this.#exit = Math.min(this.#exit, gap / approach);
      return true;
    }
    if (finalGap >= GAP || (approach <= ALONG && finalGap > 0)) return false;
    this.#entry = Math.max(this.#entry, gap / approach);
    const stop = (gap - GAP) / approach;
    if (stop > this.#stop) {
      this.#stop = stop;
      this.#face = face;
    }
    return true;
  }
}

/** Makes `target` the room that a box needs on its way, and a margin. */
export function sweptBounds(from: Vector3, to: Vector3, box: Box3, margin: number, target: Box3): Box3 {
  const { min, max } = target;
  min.x = Math.min(from.x, to.x) + box.min.x - margin;
  min.y = Math.min(from.y, to.y) + box.min.y - margin;
  min.z = Math.min(from.z, to.z) + box.min.z - margin;
  max.x = Math.max(from.x, to.x) + box.max.x + margin;
  max.y = Math.max(from.y, to.y) + box.max.y + margin;
  max.z = Math.max(from.z, to.z) + box.max.z + margin;
  return target;
}
