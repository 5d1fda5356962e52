/** What a system's `debug` draws with. A drawing is plain numbers, so it can be made in Node and shown in a page. */
import type { Vec3 } from "../../components/types/property-type.js";

/** Colours are numbers such as `0xff8800`. */
export interface DebugPen {
  line(from: Vec3, to: Vec3, color: number): void;
  /** Tints a flat, convex polygon. */
  fill(corners: readonly Vec3[], color: number): void;
}

/** Four numbers a vertex: its place and its colour. */
export interface DebugShapes {
  readonly lines: readonly number[];
  readonly triangles: readonly number[];
}

export class DebugDrawing implements DebugPen, DebugShapes {
  readonly lines: number[] = [];
  readonly triangles: number[] = [];

  line(from: Vec3, to: Vec3, color: number): void {
    this.lines.push(from.x, from.y, from.z, color, to.x, to.y, to.z, color);
  }

  fill(corners: readonly Vec3[], color: number): void {
    for (let at = 2; at < corners.length; at++) {
      for (const { x, y, z } of [corners[0], corners[at - 1], corners[at]]) this.triangles.push(x, y, z, color);
    }
  }
}
