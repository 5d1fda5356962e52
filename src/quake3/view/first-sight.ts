// What a level's first picture may show, worked out before there is any geometry to cull.
import { Box3, Camera, Matrix4, type Vector3 } from "three";
import { boxToWorld } from "../../level/map-units.js";
import type { BspFace } from "../formats/bsp.js";
import { type ShaderSpec, SORT } from "../formats/shader-spec.js";
import type { BspLevel } from "../level/level.js";
import { findPortals, rangeOf } from "./portals/find-portals.js";
import { spriteKindOf } from "./script/sprites.js";
import { swayOf } from "./script/stage-code.js";
import { SIDE_DIRECTIONS } from "./sky/sky-box.js";
import { type SurfaceArt, surfaceKey } from "./surface-art.js";
import { Viewpoint } from "./viewpoint.js";

/** In metres above a spawn. */
const EYE_HEIGHT = 0.8;

/** The world's faces, by index. */
export interface Sight {
  /** In the frustum and the PVS. */
  ahead: number[];
  /** What the mirrors and portals among those may show. */
  pictured: number[];
  /** In the PVS, and so at most a turn of the head away. */
  around: number[];
  /** The sides of a sky box that lie ahead or may be pictured, by their place in `SkyBoxImages`. */
  skySides: number[];
}

/** `camera` stands in the level's own space. `surfaces` may have blank images. */
export function sightOf(level: BspLevel, camera: Camera, surfaces: ReadonlyMap<number, SurfaceArt>): Sight {
  const { faces } = level.bsp;
  const specOf = (face: number) => surfaces.get(surfaceKey(faces[face]))?.spec;
  const viewpoint = new Viewpoint(level);
  camera.updateWorldMatrix(true, false);
  viewpoint.set(camera, new Matrix4());
  const { cluster, eye } = viewpoint;
  const around = facesAround(level, cluster);
  const ahead = around.filter((face) => viewpoint.sees(boxOf(level, faces[face], specOf(face)), 0));
  const portalFaces = ahead.filter((face) => specOf(face)?.sort === SORT.portal);
  const pictured = findPortals(level, portalFaces).flatMap(({ faces: [first], plane, bounds, farCluster }) => {
    const isInRange = bounds.distanceToPoint(eye) < rangeOf(specOf(first));
    return isInRange && plane.distanceToPoint(eye) > 0 ? facesAround(level, farCluster) : [];
  });
  const skySides = [...SIDE_DIRECTIONS.keys()].filter(
    (side) => pictured.length > 0 || viewpoint.sees(skySide(eye, side), 0),
  );
  return { ahead, pictured, around, skySides };
}

/** A camera with another's lens, at the level's first spawn. Undefined if there is none. */
export function cameraAtSpawn(level: BspLevel, { projectionMatrix }: Camera): Camera | undefined {
  const spawn = level.spawns.at(0);
  if (!spawn) return undefined;
  const camera = new Camera();
  camera.projectionMatrix.copy(projectionMatrix);
  camera.position.set(0, EYE_HEIGHT, 0).add(spawn.position);
  camera.rotation.y = spawn.yaw;
  return camera;
}

function facesAround(level: BspLevel, from: number): number[] {
  const { leaves, leafFaces, faces, visibility } = level.bsp;
  if (from < 0 || !visibility) return [...faces.keys()];
  const around = new Set<number>();
  for (const { cluster, firstLeafFace, leafFaceCount } of leaves) {
    if (!level.canSee(from, cluster)) continue;
    for (let at = 0; at < leafFaceCount; at++) around.add(leafFaces[firstLeafFace + at]);
  }
  return [...around];
}

/** One side of a cube around the eye, as a box. */
function skySide({ x, y, z }: Vector3, side: number): Float32Array {
  const [axis, sign] = SIDE_DIRECTIONS[side];
  const box = Float32Array.of(x - 1, y - 1, z - 1, x + 1, y + 1, z + 1);
  box[sign > 0 ? axis : axis + 3] += 2 * sign;
  return box;
}

/** Around all that a face may cover as it waves or turns. */
function boxOf({ bsp }: BspLevel, face: BspFace, spec: ShaderSpec | undefined): Float32Array {
  const { lightmapOrigin, firstVertex, vertexCount } = face;
  const corners = bsp.vertices.positions.subarray(firstVertex * 3, (firstVertex + vertexCount) * 3);
  const inMap = new Box3().setFromArray(face.type === "billboard" ? lightmapOrigin : corners);
  const box = boxToWorld({ min: inMap.min.toArray(), max: inMap.max.toArray() });
  if (spec && spriteKindOf(spec)) box.expandByScalar(box.min.distanceTo(box.max) / 2);
  if (spec) box.expandByScalar(swayOf(spec));
  return Float32Array.of(...box.min, ...box.max);
}
