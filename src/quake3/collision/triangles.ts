import { PARALLEL, SKIN } from "../../level/skin.js";
import type { Bsp, BspModel } from "../formats/bsp.js";
import type { PatchMesh } from "../formats/patches.js";
import type { Sweep } from "./sweep.js";

/** Numbers a triangle: three corners, counter-clockwise from the front, then the unit normal. */
const STRIDE = 12;
const NORMAL = 9;

/** A shape touches a triangle this near. It is less than the skin, so a shape at rest glides over the seams. */
const TOUCH = SKIN / 4;

/** A cross product shorter than this has no direction that can be trusted. */
const DEGENERATE = 1e-6;

/** How far outside an edge (times its length) a ray still hits, so that rounding opens no crack between neighbours. */
const SEAM = 1e-6;

/** The triangles of a model's patches. Rays meet their fronts, which is what is drawn; other shapes meet both sides. */
export class Triangles {
  count = 0;
  readonly contents: Int32Array;
  /** Six numbers each: the low corner, then the high one. */
  readonly bounds: Float32Array;
  private readonly surfaceFlags: Int32Array;
  private readonly textures: string[] = [];
  private readonly data: Float64Array;
  /** The directions in which a shape may be apart from the triangle in hand. */
  private readonly axes = new Float64Array(16 * 3);

  constructor(bsp: Bsp, model: BspModel, patches: ReadonlyMap<number, PatchMesh>) {
    const meshes = [];
    for (let face = model.firstFace; face < model.firstFace + model.faceCount; face++) {
      const mesh = patches.get(face);
      const shader = bsp.shaders[bsp.faces[face].shader];
      if (mesh && shader.contents !== 0) meshes.push({ mesh, shader });
    }
    const most = meshes.reduce((sum, { mesh }) => sum + mesh.indices.length / 3, 0);
    this.contents = new Int32Array(most);
    this.surfaceFlags = new Int32Array(most);
    this.bounds = new Float32Array(most * 6);
    this.data = new Float64Array(most * STRIDE);

    for (const { mesh, shader } of meshes) {
      const first = this.count;
      for (let index = 0; index < mesh.indices.length; index += 3) this.add(mesh, index);
      this.contents.fill(shader.contents, first, this.count);
      this.surfaceFlags.fill(shader.surfaceFlags, first, this.count);
      while (this.textures.length < this.count) this.textures.push(shader.name);
    }
  }

  /** Shortens a ray if it passes through the triangle's front. */
  clipRay(triangle: number, sweep: Sweep): void {
    const { data } = this;
    const at = triangle * STRIDE;
    const normalX = data[at + NORMAL];
    const normalY = data[at + NORMAL + 1];
    const normalZ = data[at + NORMAL + 2];
    const approach = -(normalX * sweep.moveX + normalY * sweep.moveY + normalZ * sweep.moveZ);
    const gap =
      normalX * (sweep.x - data[at]) + normalY * (sweep.y - data[at + 1]) + normalZ * (sweep.z - data[at + 2]);
    if (gap < 0 || gap > approach || approach <= 0) return;
    const stop = gap > SKIN ? (gap - SKIN) / approach : 0;
    if (stop >= sweep.fraction) return;

    const time = gap / approach;
    const x = sweep.x + sweep.moveX * time;
    const y = sweep.y + sweep.moveY * time;
    const z = sweep.z + sweep.moveZ * time;
    for (let to = at, from = at + 6; to < at + NORMAL; from = to, to += 3) {
      const edgeX = data[to] - data[from];
      const edgeY = data[to + 1] - data[from + 1];
      const edgeZ = data[to + 2] - data[from + 2];
      const inward =
        (normalY * edgeZ - normalZ * edgeY) * (x - data[from]) +
        (normalZ * edgeX - normalX * edgeZ) * (y - data[from + 1]) +
        (normalX * edgeY - normalY * edgeX) * (z - data[from + 2]);
      if (inward < -SEAM) return;
    }
    sweep.fraction = stop;
    sweep.normalX = normalX;
    sweep.normalY = normalY;
    sweep.normalZ = normalZ;
    sweep.contents = this.contents[triangle];
    sweep.surfaceFlags = this.surfaceFlags[triangle];
    sweep.texture = this.textures[triangle];
  }

  /** Shortens a box or sphere's sweep if it meets the triangle: they meet when no axis separates them. */
  clipShape(triangle: number, sweep: Sweep): void {
    const { data, axes } = this;
    const { x, y, z, moveX, moveY, moveZ, halfX, halfY, halfZ, radius } = sweep;
    const at = triangle * STRIDE;
    let entry = -Infinity;
    let exit = Infinity;
    let stop = 0;
    let struck = -1;
    let struckSide = 0;

    for (let axis = 0, end = this.listAxes(at, radius > 0); axis < end; axis += 3) {
      const length = Math.sqrt(
        axes[axis] * axes[axis] + axes[axis + 1] * axes[axis + 1] + axes[axis + 2] * axes[axis + 2],
      );
      if (length < DEGENERATE) continue;
      const axisX = (axes[axis] /= length);
      const axisY = (axes[axis + 1] /= length);
      const axisZ = (axes[axis + 2] /= length);
      const first = axisX * (x - data[at]) + axisY * (y - data[at + 1]) + axisZ * (z - data[at + 2]);
      const second = axisX * (x - data[at + 3]) + axisY * (y - data[at + 4]) + axisZ * (z - data[at + 5]);
      const third = axisX * (x - data[at + 6]) + axisY * (y - data[at + 7]) + axisZ * (z - data[at + 8]);
      const reach = Math.abs(axisX) * halfX + Math.abs(axisY) * halfY + Math.abs(axisZ) * halfZ + radius;
      const travel = axisX * moveX + axisY * moveY + axisZ * moveZ;

      for (let side = 1; side >= -1; side -= 2) {
        const gap = Math.min(first * side, second * side, third * side) - reach;
        const approach = -travel * side;
        const finalGap = gap - approach;
        if (gap > 0) {
          if (finalGap >= TOUCH || (approach <= PARALLEL && finalGap > 0)) return;
          const time = (gap - TOUCH) / approach;
          if (time <= entry) continue;
          entry = time;
          stop = gap > SKIN ? (gap - SKIN) / approach : 0;
          struck = axis;
          struckSide = side;
        } else if (finalGap > 0) {
          exit = Math.min(exit, gap / approach);
        }
      }
      if (entry > exit) return;
    }

    if (struck < 0) {
      sweep.startSolid = true;
      if (exit === Infinity) sweep.bury(this.contents[triangle]);
    } else if (stop < sweep.fraction) {
      sweep.fraction = stop;
      sweep.normalX = axes[struck] * struckSide;
      sweep.normalY = axes[struck + 1] * struckSide;
      sweep.normalZ = axes[struck + 2] * struckSide;
      sweep.contents = this.contents[triangle];
      sweep.surfaceFlags = this.surfaceFlags[triangle];
      sweep.texture = this.textures[triangle];
    }
  }

  /** Fills `axes` with the normal, the box's own axes, and each of those crossed with each edge. Returns their end. */
  private listAxes(at: number, round: boolean): number {
    const { data, axes } = this;
    const normalX = (axes[0] = data[at + NORMAL]);
    const normalY = (axes[1] = data[at + NORMAL + 1]);
    const normalZ = (axes[2] = data[at + NORMAL + 2]);
    // Each of these axes keeps its zeros in the same places from one triangle to the next.
    axes[3] = axes[7] = axes[11] = 1;
    for (let edge = 0; edge < 3; edge++) {
      const from = at + edge * 3;
      const to = at + ((edge + 1) % 3) * 3;
      const edgeX = data[to] - data[from];
      const edgeY = data[to + 1] - data[from + 1];
      const edgeZ = data[to + 2] - data[from + 2];
      const crossed = 12 + edge * 9;
      axes[crossed + 1] = edgeZ;
      axes[crossed + 2] = -edgeY;
      axes[crossed + 3] = -edgeZ;
      axes[crossed + 5] = edgeX;
      axes[crossed + 6] = edgeY;
      axes[crossed + 7] = -edgeX;
      if (!round) continue;
      const outward = 39 + edge * 3;
      axes[outward] = edgeY * normalZ - edgeZ * normalY;
      axes[outward + 1] = edgeZ * normalX - edgeX * normalZ;
      axes[outward + 2] = edgeX * normalY - edgeY * normalX;
    }
    return round ? 48 : 39;
  }

  /** Appends a triangle of a mesh, unless it has no area, as at the tip of a cone. */
  private add({ vertices, indices }: PatchMesh, index: number): void {
    const { data, bounds } = this;
    const at = this.count * STRIDE;
    for (let axis = 0; axis < 3; axis++) {
      const first = (data[at + axis] = vertices.positions[indices[index + 2] * 3 + axis]);
      const second = (data[at + 3 + axis] = vertices.positions[indices[index + 1] * 3 + axis]);
      const third = (data[at + 6 + axis] = vertices.positions[indices[index] * 3 + axis]);
      bounds[this.count * 6 + axis] = Math.min(first, second, third);
      bounds[this.count * 6 + 3 + axis] = Math.max(first, second, third);
    }
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const u = at + ((axis + 1) % 3);
      const v = at + ((axis + 2) % 3);
      const part =
        (data[u + 3] - data[u]) * (data[v + 6] - data[v]) - (data[v + 3] - data[v]) * (data[u + 6] - data[u]);
      data[at + NORMAL + axis] = part;
      squared += part * part;
    }
    const length = Math.sqrt(squared);
    if (length < DEGENERATE) return;
    for (let axis = 0; axis < 3; axis++) data[at + NORMAL + axis] /= length;
    this.count++;
  }
}
