declare module "libtess" {
  type Vertex = readonly number[];

  class GluTesselator {
    gluTessNormal(x: number, y: number, z: number): void;
    gluTessProperty(property: number, value: number | boolean): void;
    gluTessCallback(event: number, callback: (vertex: Vertex) => unknown): void;
    gluTessBeginPolygon(data: null): void;
    gluTessBeginContour(): void;
    gluTessVertex(position: Vertex, data: Vertex): void;
    gluTessEndContour(): void;
    gluTessEndPolygon(): void;
  }

  const libtess: {
    GluTesselator: typeof GluTesselator;
    windingRule: Record<"GLU_TESS_WINDING_NONZERO", number>;
    gluEnum: Record<`GLU_TESS_${"WINDING_RULE" | "BOUNDARY_ONLY" | "BEGIN" | "VERTEX" | "COMBINE"}`, number>;
  };
  export default libtess;
}
