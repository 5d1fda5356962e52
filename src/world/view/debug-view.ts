import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
} from "three";
import { MeshBasicMaterial } from "three";
import type { DebugShapes } from "../systems/debug-drawing.js";

const TINT = 0.3;
const UNLIT = { vertexColors: true, transparent: true, depthWrite: false, fog: false, toneMapped: false };

/** Shows a system's debug drawing. Walls hide it, as they do what it describes. */
export class DebugView extends Group {
  readonly #lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial(UNLIT));
  readonly #fills = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({ ...UNLIT, opacity: TINT, side: DoubleSide }),
  );

  constructor() {
    super();
    this.name = "debug drawing";
    this.add(this.#fills, this.#lines);
    for (const part of this.children)
      Object.assign(part, { frustumCulled: false, renderOrder: Number.MAX_SAFE_INTEGER - 1 });
  }

  /** Replaces what it shows. */
  show({ lines, triangles }: DebugShapes): void {
    for (const [part, vertices] of [
      [this.#lines, lines],
      [this.#fills, triangles],
    ] as const) {
      part.geometry.dispose();
      part.geometry = geometryOf(vertices);
    }
  }

  override dispose(): void {
    this.removeFromParent();
    for (const { geometry, material } of [this.#lines, this.#fills]) {
      geometry.dispose();
      material.dispose();
    }
  }
}

function geometryOf(vertices: readonly number[]): BufferGeometry {
  const count = vertices.length / 4;
  const [positions, colors] = [0, 1].map(() => new BufferAttribute(new Float32Array(count * 3), 3));
  const color = new Color();
  for (let index = 0; index < count; index++) {
    positions.setXYZ(index, vertices[index * 4], vertices[index * 4 + 1], vertices[index * 4 + 2]);
    color.setHex(vertices[index * 4 + 3]).toArray(colors.array, index * 3);
  }
  return new BufferGeometry().setAttribute("position", positions).setAttribute("color", colors);
}
