// Each triangle of a decal sweeps out a prism on its way to the target. What the prism cuts out of the surfaces that face
// it becomes new faces, just above them, with the triangle's texture coordinates.
import { Surface as Flags } from "../../../level/flags.js";
import type { Bounds, Triple } from "../../formats/bsp.js";
import { tessellatePatches } from "../../formats/patches.js";
import { add, cross, dot, length, normalize, scale, subtract, tripleAt } from "../../formats/triples.js";
import type { Plane } from "../plane.js";
import { boundsOf, clipPolygon, type Polygon, polygonArea } from "../polygon.js";
import type { SourceDecal } from "../source.js";
import type { ModelContext } from "./brush-pieces.js";
import { packSurfaces } from "./pack-surfaces.js";
import { patchSurfaces } from "./patch-surfaces.js";
import type { Surface, Vertex } from "./surface.js";
import type { Traits } from "./traits.js";
import { triangulate } from "./triangulate.js";

/** Clear of the wall in a depth buffer, and still below the points at which the wall's light is measured. */
const LIFT = 0.25;
/** The cosine below which a surface is edge-on to a decal, and would only show streaks. */
const GRAZING = 0.05;
const LEAST_AREA = 0.01;

type Corner = Pick<Vertex, "position" | "textureCoords">;

/** The faces that decals leave on the world's surfaces. */
export function decalSurfaces(
  decals: readonly SourceDecal[],
  world: readonly Surface[],
  context: ModelContext,
): Surface[] {
  const { materials } = context;
  const takesMarks = ({ drawn, sprite, surfaceFlags }: Traits) =>
    drawn && !sprite && !(surfaceFlags & (Flags.sky | Flags.noMarks));
  const receivers = decals.length > 0 ? world.filter(({ material }) => takesMarks(materials[material])) : [];
  const boxes = receivers.map(({ vertices }) => boundsOf(vertices.map(({ position }) => position)));
  return decals.flatMap(({ patches, reach }) =>
    patchSurfaces(patches, { ...context, leaves: undefined }).flatMap((patch) => {
      const swept = boundsOf(patch.vertices.flatMap(({ position }) => [position, add(position, reach)]));
      const near = receivers.filter((_, index) => overlap(boxes[index], swept));
      const stamps = trianglesOf(patch, materials).flatMap((corners) => stampOf(corners, reach) ?? []);
      return near.flatMap((receiver) =>
        trianglesOf(receiver, materials).flatMap((corners) => {
          const triangle = corners.map(({ position }) => position);
          return stamps.flatMap((stamp) => imprint(stamp, triangle, { ...receiver, material: patch.material }) ?? []);
        }),
      );
    }),
  );
}

function overlap(a: Bounds, b: Bounds): boolean {
  return a.min.every((least, axis) => least <= b.max[axis] && b.min[axis] <= a.max[axis]);
}

/** A surface's triangles, as they are drawn. */
function trianglesOf(surface: Surface, materials: readonly Traits[]): Corner[][] {
  let corners: Corner[] = surface.indices.map((index) => surface.vertices[index]);
  const mesh = surface.type === "patch" ? tessellatePatches(packSurfaces([surface], materials)).get(0) : undefined;
  if (mesh) {
    const { positions, textureCoords } = mesh.vertices;
    corners = Array.from(mesh.indices, (index) => ({
      position: tripleAt(positions, index),
      textureCoords: [textureCoords[index * 2], textureCoords[index * 2 + 1]],
    }));
  }
  return Array.from({ length: corners.length / 3 }, (_, at) => corners.slice(at * 3, at * 3 + 3));
}

/** One triangle of a decal, and the prism that it sweeps. */
interface Stamp {
  direction: Triple;
  /** Facing out of the prism. */
  walls: Plane[];
  coordsAt(point: Triple): Vertex["textureCoords"];
}

function stampOf([a, b, c]: Corner[], reach: Triple): Stamp | undefined {
  const edges = [subtract(b.position, a.position), subtract(c.position, a.position), reach];
  const volume = dot(edges[0], cross(edges[1], edges[2]));
  if (Math.abs(volume) < LEAST_AREA) return undefined;
  // A point's share of each edge is its dot product with one of these.
  const [toB, toC, depth] = [0, 1, 2].map((at) => scale(cross(edges[(at + 1) % 3], edges[(at + 2) % 3]), 1 / volume));
  const atMost = (measure: Triple, share: number): Plane => ({
    normal: normalize(measure),
    distance: (share + dot(measure, a.position)) / length(measure),
  });
  const atLeastZero = [toB, toC, depth].map((measure) => atMost(scale(measure, -1), 0));
  return {
    direction: normalize(reach),
    walls: [...atLeastZero, atMost(add(toB, toC), 1), atMost(depth, 1)],
    coordsAt(point) {
      const offset = subtract(point, a.position);
      const along = (axis: number): number => {
        const [first, second, third] = [a, b, c].map(({ textureCoords }) => textureCoords[axis]);
        return first + (second - first) * dot(toB, offset) + (third - first) * dot(toC, offset);
      };
      return [along(0), along(1)];
    },
  };
}

function imprint(stamp: Stamp, triangle: Polygon, { material, fog, leaves }: Surface): Surface | undefined {
  const normal = normalize(cross(subtract(triangle[2], triangle[0]), subtract(triangle[1], triangle[0])));
  if (dot(normal, stamp.direction) > -GRAZING) return undefined;
  let polygon: Polygon | undefined = triangle;
  for (const wall of stamp.walls) polygon &&= clipPolygon(polygon, wall);
  if (!polygon || polygonArea(polygon) < LEAST_AREA) return undefined;
  const vertices = polygon.map((point) => ({
    position: add(point, scale(normal, LIFT)),
    normal,
    textureCoords: stamp.coordsAt(point),
  }));
  return {
    type: "polygon",
    material,
    fog,
    leaves,
    vertices,
    indices: triangulate(polygon, normal),
    fields: { normal },
  };
}
