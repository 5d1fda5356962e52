import { Box3, Plane, Triangle, Vector3 } from "three";
import { checkOptions } from "../../core/checks.js";
import { Contents } from "../flags.js";
import type { ConvexHull, LevelModel, TriangleMesh } from "../level.js";
import { badBox, badEnds, badRadius, TraceResult } from "../trace-result.js";
import type { ModelData, Volume } from "./build-model.js";
import { readTriangle, weld } from "./geometry.js";
import { TriangleTracer } from "./tracer.js";

/** Two planes of a hull whose normals agree this well are one. */
const SAME_PLANE = 1 - 1e-8;

const tracer = new TriangleTracer();
const { sweep } = tracer;

/** The solid shape of a level made of triangles, or of one of its entities. In metres, Y up. */
export class TriangleModel implements LevelModel {
  readonly bounds = new Box3(new Vector3(), new Vector3());
  private readonly shape: ModelData;

  constructor(shape: ModelData) {
    this.shape = shape;
    if (shape.indices.length > 0) this.bounds.setFromArray(shape.tree.floats.subarray(0, 6));
  }

  traceRay(from: Vector3, to: Vector3, mask: number = Contents.solid, result = new TraceResult()): TraceResult {
    return this.traceSphere(from, to, 0, mask, result);
  }

  traceSphere(
    from: Vector3,
    to: Vector3,
    radius: number,
    mask: number = Contents.solid,
    result = new TraceResult(),
  ): TraceResult {
    if (!(radius >= 0 && radius < Infinity)) throw badRadius(radius);
    sweep.start.copy(from);
    sweep.half.set(0, 0, 0);
    sweep.radius = radius;
    return this.trace(from, to, mask, result);
  }

  traceBox(
    from: Vector3,
    to: Vector3,
    { min, max }: Box3,
    mask: number = Contents.solid,
    result = new TraceResult(),
  ): TraceResult {
    const half = sweep.half.subVectors(max, min).multiplyScalar(0.5);
    if (!(half.x >= 0 && half.y >= 0 && half.z >= 0 && half.x + half.y + half.z < Infinity)) throw badBox(min, max);
    sweep.start.addVectors(min, half).add(from);
    sweep.radius = 0;
    return this.trace(from, to, mask, result);
  }

  /** Traces a ray against what is solid, and tells which side of a triangle it meets. */
  findSideMet(from: Vector3, to: Vector3, result: TraceResult): "front" | "back" | undefined {
    const { fraction, startSolid } = this.traceRay(from, to, Contents.solid, result);
    if (fraction === 1 || (startSolid && fraction === 0)) return undefined;
    return sweep.isBehind ? "back" : "front";
  }

  contentsAt(point: Vector3, mask = ~0): number {
    sweep.start.copy(point);
    return tracer.contentsAt(this.shape) & mask;
  }

  hulls(mask: number = Contents.solid): ConvexHull[] {
    const { positions, indices, pieces, pieceOf } = this.shape;
    const corners = new Map<Volume, number[]>();
    for (let index = 0; index < pieceOf.length; index++) {
      const { volume } = pieces[pieceOf[index]];
      if (!volume?.isConvex || !(volume.contents & mask)) continue;
      if (!corners.has(volume)) corners.set(volume, []);
      corners.get(volume)!.push(...indices.subarray(index * 3, index * 3 + 3));
    }
    return Array.from(corners, ([{ contents }, own]) => {
      const hull = weld([{ positions, indices: Uint32Array.from(own) }]);
      const planes: Plane[] = [];
      for (let index = 0, triangle = new Triangle(); index < hull.indices.length / 3; index++) {
        const plane = readTriangle(hull, index, triangle).getPlane(new Plane());
        if (!planes.some(({ normal }) => normal.dot(plane.normal) > SAME_PLANE)) planes.push(plane);
      }
      const vertexAt = (_: unknown, index: number): Vector3 => new Vector3().fromArray(hull.positions, index * 3);
      return { vertices: Array.from({ length: hull.positions.length / 3 }, vertexAt), planes, contents };
    });
  }

  triangles(mask: number = Contents.solid, options: { hulls?: boolean } = {}): TriangleMesh {
    checkOptions(options, ["hulls"], "triangles");
    const { shape } = this;
    const isWanted = shape.pieces.map(
      ({ contents, volume }) => (contents & mask) !== 0 && !(options.hulls === false && volume?.isConvex),
    );
    const count = shape.pieceOf.reduce((sum, piece) => sum + Number(isWanted[piece]), 0);
    const indices = new Uint32Array(count * 3);
    const contents = new Int32Array(count);
    const surfaceFlags = new Int32Array(count);
    // Vertices are numbered as they are met, so that their order in the file changes nothing.
    const numbers = new Int32Array(shape.positions.length / 3).fill(-1);
    const positions = new Float32Array(Math.min(count * 9, shape.positions.length));
    let vertices = 0;
    for (let from = 0, to = 0; to < count; from++) {
      const piece = shape.pieceOf[from];
      if (!isWanted[piece]) continue;
      for (let corner = 0; corner < 3; corner++) {
        const vertex = shape.indices[from * 3 + corner];
        if (numbers[vertex] < 0) numbers[vertex] = vertices++;
        const number = (indices[to * 3 + corner] = numbers[vertex]);
        for (let axis = 0; axis < 3; axis++) positions[number * 3 + axis] = shape.positions[vertex * 3 + axis];
      }
      contents[to] = shape.pieces[piece].contents;
      surfaceFlags[to++] = shape.pieces[piece].surfaceFlags;
    }
    return { positions: positions.slice(0, vertices * 3), indices, contents, surfaceFlags };
  }

  private trace(from: Vector3, to: Vector3, mask: number, result: TraceResult): TraceResult {
    const move = sweep.move.subVectors(to, from);
    if (!Number.isFinite(move.x + move.y + move.z)) throw badEnds(from, to);
    tracer.trace(this.shape, mask, result);
    const { fraction, point } = result;
    point.x = fraction === 1 ? to.x : from.x + move.x * fraction;
    point.y = fraction === 1 ? to.y : from.y + move.y * fraction;
    point.z = fraction === 1 ? to.z : from.z + move.z * fraction;
    return result;
  }
}
