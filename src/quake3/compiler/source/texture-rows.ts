import type { ImageSize } from "../../../toolkit/graphics/decoded-image.js";
import type { Triple } from "../../formats/bsp.js";
import type { TextureProjection } from "../../formats/map/map-file.js";
import { add, cross, normalize, scale } from "../../formats/triples.js";
import type { SourceSide } from "../source.js";

type Rows = SourceSide["textureRows"];

/** A slope of 45 degrees takes the same axis whichever way rounding tips it. */
const TIE = 1e-4;
/** A face tilted less than this is level, and has no direction of its own. */
const LEVEL = 1e-6;

/** What turns a position on a face into its texture coordinates. */
export function textureRows(projection: TextureProjection, normal: Triple, size: ImageSize): Rows {
  if (projection.kind === "primitive") return primitiveRows(projection.rows, normal);
  const [s, t] = projection.kind === "valve" ? projection.axes : standardAxes(normal, projection.rotation);
  return [
    texelRow(s, projection.scale[0], projection.shift[0], size.width),
    texelRow(t, projection.scale[1], projection.shift[1], size.height),
  ];
}

function texelRow(axis: Triple, stretch: number, shift: number, texels: number): Rows[0] {
  // A scale of 0 means 1.
  const units = (stretch || 1) * texels;
  return [axis[0] / units + 0, axis[1] / units + 0, axis[2] / units + 0, shift / texels];
}

/** The texture lies in the axial plane nearest to the face's, and turns in that plane. */
function standardAxes(normal: Triple, degrees: number): [Triple, Triple] {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  const x = Math.abs(normal[0]);
  const y = Math.abs(normal[1]);
  const isFloor = Math.abs(normal[2]) + TIE >= Math.max(x, y);
  const across = isFloor || y > x + TIE ? 0 : 1;
  const up = isFloor ? 1 : 2;
  const s: Triple = [0, 0, 0];
  const t: Triple = [0, 0, 0];
  s[across] = cos;
  s[up] = sin;
  t[across] = sin;
  t[up] = -cos;
  return [s, t];
}

/** The matrix works on coordinates in the face's own plane: level to the right, and straight down its slope. */
function primitiveRows([s, t]: [Triple, Triple], normal: Triple): Rows {
  const isLevel = Math.hypot(normal[0], normal[1]) < LEVEL;
  const right: Triple = isLevel ? [0, 1, 0] : normalize([-normal[1], normal[0], 0]);
  const down = cross(right, normal);
  const row = (terms: Triple): Rows[0] => [...add(scale(right, terms[0]), scale(down, terms[1])), terms[2]];
  return [row(s), row(t)];
}
