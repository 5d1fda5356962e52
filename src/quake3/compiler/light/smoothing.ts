// Phong shading: flat faces that meet at a shallow angle are lit as the one curve that they stand for.
import { DEGREE } from "../../../level/entity-keys.js";
import type { Triple } from "../../formats/bsp.js";
import { add, dot, normalize, scale, tripleAt } from "../../formats/triples.js";
import type { Material } from "../source.js";
import type { Surface } from "./surfaces.js";

/** Corners this near, in map units, are one. */
const WELD = 1 / 8;
const SAME_NORMAL = 0.9999;
/** Faces at exactly the stated angle are smoothed, whichever way rounding tips. */
const SLACK = 1e-4;

/** Sets the `smoothNormals` of each polygon whose entity asks for them. Neighbours share corners, as no T-junction is left. */
export function smoothNormals(surfaces: readonly Surface[], materials: readonly Material[]): void {
  const angleOf = ({ face }: Surface) => materials[face.shader].shading?.smoothAngle;
  const smooth = surfaces.filter((surface) => surface.face.type === "polygon" && angleOf(surface) !== undefined);
  const meeting = new Map<string, Triple[]>();
  for (const surface of smooth) {
    const { normal } = surface.face;
    for (const corner of cornersOf(surface)) {
      const normals = meeting.get(corner) ?? [];
      // A plane counts once, however many faces it was cut into.
      if (!normals.some((other) => dot(other, normal) > SAME_NORMAL)) normals.push(normal);
      meeting.set(corner, normals);
    }
  }
  for (const surface of smooth) {
    const { normal } = surface.face;
    const least = Math.cos(Math.min(angleOf(surface)!, 179) * DEGREE) - SLACK;
    surface.smoothNormals = cornersOf(surface).map((corner) => {
      const near = meeting.get(corner)!.filter((other) => dot(other, normal) >= least);
      return normalize(near.reduce(add, [0, 0, 0]));
    });
  }
}

/** The normal at a place in a smooth polygon's chart. It blends the corners by mean value coordinates, so no seam shows. */
export function smoothNormalAt(normals: readonly Triple[], coords: readonly number[], u: number, v: number): Triple {
  let sum: Triple = [0, 0, 0];
  for (let from = 0; from < normals.length; from++) {
    const to = (from + 1) % normals.length;
    const [fromU, fromV] = [coords[from * 2] - u, coords[from * 2 + 1] - v];
    const [toU, toV] = [coords[to * 2] - u, coords[to * 2 + 1] - v];
    const fromFar = Math.max(1e-6, Math.hypot(fromU, fromV));
    const toFar = Math.max(1e-6, Math.hypot(toU, toV));
    const halfTurn = Math.tan(Math.abs(Math.atan2(fromU * toV - fromV * toU, fromU * toU + fromV * toV)) / 2);
    sum = add(sum, add(scale(normals[from], halfTurn / fromFar), scale(normals[to], halfTurn / toFar)));
  }
  return normalize(sum);
}

function cornersOf({ face, vertices, firstVertex, inWorld }: Surface): string[] {
  return Array.from({ length: face.vertexCount }, (_, at) => {
    const place = tripleAt(vertices.positions, firstVertex + at).map((value) => Math.round(value / WELD));
    return `${inWorld} ${place.join()}`;
  });
}
