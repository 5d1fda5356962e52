import { Triangle, Vector3 } from "three";
import { UNIT } from "../map-units.js";
import { PARALLEL, SKIN } from "../skin.js";

/** In metres: how far short of a surface a move stops. */
export const GAP = SKIN * UNIT;
const ALONG = PARALLEL * UNIT;
/** A shape touches a triangle this near. It is less than the gap, so a shape at rest glides over the seams. */
const TOUCH = GAP / 4;
/** How far outside an edge, as a part of the triangle, a ray still hits, so that rounding opens no crack. */
const SEAM = 1e-9;
/** Two fractions of a move that differ by less are one moment. */
const TIE = 1e-9;
/** An axis whose squared length is less has no direction that can be trusted. */
const DEGENERATE = 1e-24;
const MOST_SPHERE_STEPS = 32;

/** What a sweep found of one triangle. */
export const Contact = { none: 0, hit: 1, startsInside: 2, staysInside: 3 } as const;
export type Contact = (typeof Contact)[keyof typeof Contact];

/**
 * A ray, sphere or box that moves in a straight line, and the first triangle that it touches, from either side. The
 * first touch gives the normal, so the edge between two triangles of one floor is never what stops a move. The move then
 * backs off to a gap from the surface. Numbers travel in this object because V8 allocates to pass them as arguments.
 */
export class Sweep {
  /** Where the shape's centre starts. */
  readonly start = new Vector3();
  readonly move = new Vector3();
  /** Half a box's size. */
  readonly half = new Vector3();
  radius = 0;
  /** The triangle in hand. */
  readonly triangle = new Triangle();

  /** The fraction of the move at which it meets its first triangle. That may be past 1 for a box that only comes near. */
  time = Infinity;
  /** The fraction at which it stops. */
  stop = 1;
  readonly normal = new Vector3();
  /** Whether a ray met its triangle from behind. */
  isBehind = false;
  /** Whether it met a triangle's face, and not an edge or a corner. */
  private isFace = false;

  /** The directions in which a box may be apart from the triangle. */
  private readonly axes = new Float64Array(13 * 3);
  private readonly centre = new Vector3();
  private readonly away = new Vector3();
  private readonly edge = new Vector3();
  private readonly offset = new Vector3();
  private readonly face = new Vector3();
  /** The squared length of `away`, where an edge gave it. */
  private nearestEdge = Infinity;

  /** Forgets the answer and keeps the question. */
  clear(): void {
    this.time = Infinity;
    this.stop = 1;
    this.normal.set(0, 0, 0);
  }

  get isRay(): boolean {
    return this.half.x + this.half.y + this.half.z + this.radius === 0;
  }

  clipRay(): Contact {
    const { start, move } = this;
    const { a, b, c } = this.triangle;
    const firstX = b.x - a.x;
    const firstY = b.y - a.y;
    const firstZ = b.z - a.z;
    const secondX = c.x - a.x;
    const secondY = c.y - a.y;
    const secondZ = c.z - a.z;
    const normalX = firstY * secondZ - firstZ * secondY;
    const normalY = firstZ * secondX - firstX * secondZ;
    const normalZ = firstX * secondY - firstY * secondX;
    const x = start.x - a.x;
    const y = start.y - a.y;
    const z = start.z - a.z;
    // Both are still scaled by the normal's length.
    const approach = 0 - normalX * move.x - normalY * move.y - normalZ * move.z;
    const gap = normalX * x + normalY * y + normalZ * z;
    const time = gap / approach;
    // A ray that starts on a triangle is in front of it.
    if (!(time >= 0 && time <= 1 && time < this.time) || (gap === 0 && approach < 0)) return Contact.none;

    const acrossX = move.y * z - move.z * y;
    const acrossY = move.z * x - move.x * z;
    const acrossZ = move.x * y - move.y * x;
    const u = (0 - acrossX * secondX - acrossY * secondY - acrossZ * secondZ) / approach;
    const v = (acrossX * firstX + acrossY * firstY + acrossZ * firstZ) / approach;
    if (u < -SEAM || v < -SEAM || u + v > 1 + SEAM) return Contact.none;

    const length = Math.sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ) * (approach < 0 ? -1 : 1);
    this.time = time;
    this.isBehind = approach < 0;
    this.stop = Math.max(0, (gap - GAP * length) / approach);
    this.normal.x = normalX / length;
    this.normal.y = normalY / length;
    this.normal.z = normalZ / length;
    return Contact.hit;
  }

  clipShape(): Contact {
    return this.radius > 0 ? this.clipSphere() : this.clipBox();
  }

  /** The distance to a triangle is a convex function of time, so Newton's steps never pass the touch. */
  private clipSphere(): Contact {
    const { start, move, centre, away, radius } = this;
    for (let time = 0, step = 0; time <= 1 && time < this.time; step++) {
      centre.x = start.x + move.x * time;
      centre.y = start.y + move.y * time;
      centre.z = start.z + move.z * time;
      this.findAway();
      const distance = Math.sqrt(away.x * away.x + away.y * away.y + away.z * away.z);
      const gap = distance - radius;
      if (step === 0 && gap <= 0) {
        centre.add(move);
        this.findAway();
        const stays = away.x * away.x + away.y * away.y + away.z * away.z <= radius * radius;
        return stays ? Contact.staysInside : Contact.startsInside;
      }
      const approach = (0 - away.x * move.x - away.y * move.y - away.z * move.z) / distance;
      if (!(approach > ALONG)) break;
      if (gap <= TOUCH * 1.001 || step === MOST_SPHERE_STEPS) {
        this.time = time;
        this.stop = Math.max(0, time - (GAP - gap) / approach);
        this.normal.x = away.x / distance;
        this.normal.y = away.y / distance;
        this.normal.z = away.z / distance;
        return Contact.hit;
      }
      time += (gap - TOUCH) / approach;
    }
    return Contact.none;
  }

  /** Makes `away` the offset to `centre` from the triangle's nearest point. three.js's own search allocates. */
  private findAway(): void {
    const { centre, away, edge, offset, face } = this;
    const { a, b, c } = this.triangle;
    face.subVectors(b, a).cross(edge.subVectors(c, a));
    this.nearestEdge = Infinity;
    this.tryEdge(a, b);
    this.tryEdge(b, c);
    this.tryEdge(c, a);
    if (this.nearestEdge < Infinity) return;
    offset.subVectors(centre, a);
    const { x, y, z } = face;
    const height = (offset.x * x + offset.y * y + offset.z * z) / (x * x + y * y + z * z);
    away.x = x * height;
    away.y = y * height;
    away.z = z * height;
  }

  /** Only an edge that the centre lies outside of can hold the nearest point. */
  private tryEdge(from: Vector3, to: Vector3): void {
    const { face, away } = this;
    const edge = this.edge.subVectors(to, from);
    const { x, y, z } = this.offset.subVectors(this.centre, from);
    const inward =
      face.x * (edge.y * z - edge.z * y) + face.y * (edge.z * x - edge.x * z) + face.z * (edge.x * y - edge.y * x);
    if (inward >= 0) return;
    const along = (x * edge.x + y * edge.y + z * edge.z) / (edge.x * edge.x + edge.y * edge.y + edge.z * edge.z);
    const share = Math.max(0, Math.min(1, along));
    const awayX = x - edge.x * share;
    const awayY = y - edge.y * share;
    const awayZ = z - edge.z * share;
    const squared = awayX * awayX + awayY * awayY + awayZ * awayZ;
    if (squared >= this.nearestEdge) return;
    this.nearestEdge = squared;
    away.x = awayX;
    away.y = awayY;
    away.z = awayZ;
  }

  /** A box and a triangle meet when no axis separates them. */
  private clipBox(): Contact {
    const { axes, start, move, half } = this;
    const { a, b, c } = this.triangle;
    let entry = -Infinity;
    let exit = Infinity;
    let lastClosing = -Infinity;
    let stop = 0;
    let struck = -1;
    let struckSide = 0;

    this.listAxes();
    for (let axis = 0; axis < axes.length; axis += 3) {
      const squared = axes[axis] * axes[axis] + axes[axis + 1] * axes[axis + 1] + axes[axis + 2] * axes[axis + 2];
      if (squared < DEGENERATE) continue;
      const length = Math.sqrt(squared);
      const x = (axes[axis] /= length);
      const y = (axes[axis + 1] /= length);
      const z = (axes[axis + 2] /= length);
      const first = x * (start.x - a.x) + y * (start.y - a.y) + z * (start.z - a.z);
      const second = x * (start.x - b.x) + y * (start.y - b.y) + z * (start.z - b.z);
      const third = x * (start.x - c.x) + y * (start.y - c.y) + z * (start.z - c.z);
      const reach = Math.abs(x) * half.x + Math.abs(y) * half.y + Math.abs(z) * half.z;
      const travel = x * move.x + y * move.y + z * move.z;

      for (let side = 1; side >= -1; side -= 2) {
        const gap = Math.min(first * side, second * side, third * side) - reach;
        const approach = 0 - travel * side;
        const finalGap = gap - approach;
        if (gap <= 0) {
          if (finalGap > 0) exit = Math.min(exit, gap / approach);
          continue;
        }
        if (finalGap >= TOUCH || (approach <= ALONG && finalGap > 0)) return Contact.none;
        entry = Math.max(entry, (gap - TOUCH) / approach);
        // The gap that would close last gives the normal. Beside a seam, that is the face's and not the edge's.
        if (gap / approach <= lastClosing + TIE) continue;
        lastClosing = gap / approach;
        stop = (gap - GAP) / approach;
        struck = axis;
        struckSide = side;
      }
      if (entry > exit || entry > this.time + TIE) return Contact.none;
    }

    if (struck < 0) return exit === Infinity ? Contact.staysInside : Contact.startsInside;
    const isFace = struck === 0;
    // An edge that the box only passes near, as at a joint between two tiles, does not stop it.
    if (!isFace && lastClosing > exit + TIE) return Contact.none;
    // Of triangles that are touched together, the one whose face is met tells what the surface is.
    if (lastClosing > this.time - TIE && (this.isFace || !isFace)) return Contact.none;
    this.time = lastClosing;
    this.stop = Math.max(0, stop);
    this.isFace = isFace;
    this.normal.x = axes[struck] * struckSide;
    this.normal.y = axes[struck + 1] * struckSide;
    this.normal.z = axes[struck + 2] * struckSide;
    return Contact.hit;
  }

  /** The triangle's normal, the box's own axes, and each of those crossed with each edge. The zeros never change. */
  private listAxes(): void {
    const { axes, face, edge } = this;
    const { a, b, c } = this.triangle;
    this.crossAxes(12, face.subVectors(b, a));
    this.crossAxes(21, edge.subVectors(c, a));
    face.cross(edge);
    axes[0] = face.x;
    axes[1] = face.y;
    axes[2] = face.z;
    this.crossAxes(30, edge.subVectors(c, b));
    axes[3] = axes[7] = axes[11] = 1;
  }

  private crossAxes(at: number, edge: Vector3): void {
    const { axes } = this;
    axes[at + 1] = edge.z;
    axes[at + 2] = -edge.y;
    axes[at + 3] = -edge.z;
    axes[at + 5] = edge.x;
    axes[at + 6] = edge.y;
    axes[at + 7] = -edge.x;
  }
}
