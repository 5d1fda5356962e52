import libtess from "libtess";
import type { Contour, Point } from "./contours.js";

/** The corners of triangles that cover what the non-zero rule fills. */
export function triangulate(contours: readonly Contour[]): Point[] {
  return tessellate(contours, false).flat();
}

/** The ends of lines around what the non-zero rule fills. Where contours overlap, no line crosses the inside. */
export function silhouette(contours: readonly Contour[]): Point[] {
  return tessellate(contours, true).flatMap((loop) =>
    loop.flatMap((point, index) => [point, loop[(index + 1) % loop.length]]),
  );
}

function tessellate(contours: readonly Contour[], boundaryOnly: boolean): Point[][] {
  const { GluTesselator, gluEnum, windingRule } = libtess;
  const runs: Point[][] = [];
  const tessellator = new GluTesselator();
  tessellator.gluTessNormal(0, 0, 1);
  tessellator.gluTessProperty(gluEnum.GLU_TESS_WINDING_RULE, windingRule.GLU_TESS_WINDING_NONZERO);
  tessellator.gluTessProperty(gluEnum.GLU_TESS_BOUNDARY_ONLY, boundaryOnly);
  tessellator.gluTessCallback(gluEnum.GLU_TESS_BEGIN, () => runs.push([]));
  tessellator.gluTessCallback(gluEnum.GLU_TESS_VERTEX, ([x, y]) => runs[runs.length - 1].push([x, y]));
  tessellator.gluTessCallback(gluEnum.GLU_TESS_COMBINE, ([x, y]) => [x, y]);

  tessellator.gluTessBeginPolygon(null);
  for (const contour of contours) {
    tessellator.gluTessBeginContour();
    for (const point of contour) tessellator.gluTessVertex([...point, 0], point);
    tessellator.gluTessEndContour();
  }
  tessellator.gluTessEndPolygon();
  return runs;
}
