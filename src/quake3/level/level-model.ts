import type { Box3, Vector3 } from "three";
import { checkOptions } from "../../core/checks.js";
import { Contents } from "../../level/flags.js";
import type { ConvexHull, LevelModel, TriangleMesh } from "../../level/level.js";
import { boxToWorld, UNITS_PER_METRE } from "../../level/map-units.js";
import { badBox, badEnds, badRadius, TraceResult } from "../../level/trace-result.js";
import { CollisionModel } from "../collision/collision-model.js";
import { Sweep } from "../collision/sweep.js";
import type { Bsp } from "../formats/bsp.js";
import type { PatchMesh } from "../formats/patches.js";
import { hullsOf, type ModelSource, trianglesOf } from "./solids.js";

/** The solid shape of a level's world, or of one of its brush entities where the file has it. In metres, Y up. */
export class BspModelShape implements LevelModel {
  /** The box around it. */
  readonly bounds: Box3;
  /** @internal */
  protected readonly collision: CollisionModel;
  /** @internal */
  protected readonly sweep = new Sweep();
  readonly #source: ModelSource;

  /** @internal */
  constructor(bsp: Bsp, index: number, patches: ReadonlyMap<number, PatchMesh>) {
    this.bounds = boxToWorld(bsp.models[index]);
    this.collision = new CollisionModel(bsp, bsp.models[index], patches);
    this.#source = { bsp, model: bsp.models[index], patches };
  }

  /** Moves a point until it meets any of the `Contents` in `mask`. */
  traceRay(from: Vector3, to: Vector3, mask: number = Contents.solid, result = new TraceResult()): TraceResult {
    const { sweep } = this;
    this.startAt(from);
    sweep.halfX = sweep.halfY = sweep.halfZ = sweep.radius = 0;
    return this.trace(from, to, mask, result);
  }

  /** Moves a sphere. As in Quake, it meets edges and corners as if they were mitred, a little early. */
  traceSphere(
    from: Vector3,
    to: Vector3,
    radius: number,
    mask: number = Contents.solid,
    result = new TraceResult(),
  ): TraceResult {
    if (!(radius >= 0 && radius < Infinity)) throw badRadius(radius);
    const { sweep } = this;
    this.startAt(from);
    sweep.halfX = sweep.halfY = sweep.halfZ = 0;
    sweep.radius = radius * UNITS_PER_METRE;
    return this.trace(from, to, mask, result);
  }

  /** Moves a box, given relative to the moving point. */
  traceBox(
    from: Vector3,
    to: Vector3,
    { min, max }: Box3,
    mask: number = Contents.solid,
    result = new TraceResult(),
  ): TraceResult {
    const { sweep } = this;
    const half = UNITS_PER_METRE / 2;
    this.startAt(from);
    sweep.x += (min.x + max.x) * half;
    sweep.y -= (min.z + max.z) * half;
    sweep.z += (min.y + max.y) * half;
    sweep.halfX = (max.x - min.x) * half;
    sweep.halfY = (max.z - min.z) * half;
    sweep.halfZ = (max.y - min.y) * half;
    sweep.radius = 0;
    if (!(
      sweep.halfX >= 0 &&
      sweep.halfY >= 0 &&
      sweep.halfZ >= 0 &&
      sweep.halfX + sweep.halfY + sweep.halfZ < Infinity
    )) {
      throw badBox(min, max);
    }
    return this.trace(from, to, mask, result);
  }

  /** The `Contents` bits of all the brushes at a point; 0 in the open. A `mask` keeps only its own bits. */
  contentsAt(point: Vector3, mask = ~0): number {
    this.startAt(point);
    return this.collision.contentsAt(this.sweep, mask);
  }

  /** Its brushes with any of the `Contents` in `mask`. */
  hulls(mask: number = Contents.solid): ConvexHull[] {
    return hullsOf(this.#source, mask);
  }

  /** The sides of those brushes, and its patches. With `hulls: false`, the patches alone. */
  triangles(mask: number = Contents.solid, options: { hulls?: boolean } = {}): TriangleMesh {
    checkOptions(options, ["hulls"], "triangles");
    return trianglesOf(this.#source, mask, options.hulls !== false);
  }

  /** @internal */
  protected startAt(point: Vector3): void {
    const { sweep } = this;
    sweep.x = point.x * UNITS_PER_METRE;
    sweep.y = -point.z * UNITS_PER_METRE;
    sweep.z = point.y * UNITS_PER_METRE;
  }

  private trace(from: Vector3, to: Vector3, mask: number, result: TraceResult): TraceResult {
    const { sweep } = this;
    const moveX = to.x - from.x;
    const moveY = to.y - from.y;
    const moveZ = to.z - from.z;
    if (!Number.isFinite(moveX + moveY + moveZ)) throw badEnds(from, to);
    sweep.moveX = moveX * UNITS_PER_METRE;
    sweep.moveY = -moveZ * UNITS_PER_METRE;
    sweep.moveZ = moveY * UNITS_PER_METRE;
    sweep.mask = mask;
    this.collision.trace(sweep);

    const { fraction } = sweep;
    const { point, normal } = result;
    point.x = fraction === 1 ? to.x : from.x + moveX * fraction;
    point.y = fraction === 1 ? to.y : from.y + moveY * fraction;
    point.z = fraction === 1 ? to.z : from.z + moveZ * fraction;
    // Adding to zero turns -0 into 0.
    normal.x = 0 + sweep.normalX;
    normal.y = 0 + sweep.normalZ;
    normal.z = 0 - sweep.normalY;
    result.fraction = fraction;
    result.startSolid = sweep.startSolid;
    result.allSolid = sweep.allSolid;
    result.contents = sweep.contents;
    result.surfaceFlags = sweep.surfaceFlags;
    result.texture = sweep.texture;
    return result;
  }
}
