// What a level's first picture may show, worked out before there is any geometry to cull.
import { Box3, Camera, Matrix4, type Vector3 } from "three";
import { boxToWorld } from "../../level/map-units.js";
import type { BspFace } from "../formats/bsp.js";
import type { ShaderSpec } from "../formats/shader-spec.js";
import type { BspLevel } from "../level/level.js";
import { findPortals, rangeOf } from "./portals/find-portals.js";
import { FLARE_RADIUS } from "./script/flares.js";
import { SIDE_DIRECTIONS } from "./sky/sky-box.js";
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

/** `camera` stands in the level's own space. `portals` is as `portalScripts` gives. */
export function sightOf(level: BspLevel, camera: Camera, portals: ReadonlyMap<number, ShaderSpec>): Sight {
  const viewpoint = new Viewpoint(level);
  camera.updateWorldMatrix(true, false);
  viewpoint.set(camera, new Matrix4());
  const { cluster, eye } = viewpoint;
  const around = facesAround(level, cluster);
  const ahead = around.filter((face) => viewpoint.sees(boxOf(level, level.bsp.faces[face]), 0));
  const portalFaces = ahead.filter((face) => portals.has(face));
  const pictured = findPortals(level, portalFaces).flatMap(({ faces, plane, bounds, farCluster }) => {
    const isInRange = bounds.distanceToPoint(eye) < rangeOf(portals.get(faces[0]));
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

function boxOf({ bsp }: BspLevel, { type, lightmapOrigin, firstVertex, vertexCount }: BspFace): Float32Array {
  const isFlare = type === "billboard";
  const points = isFlare
    ? lightmapOrigin
    : bsp.vertices.positions.subarray(firstVertex * 3, (firstVertex + vertexCount) * 3);
  const inMap = new Box3().setFromArray(points);
  const { min, max } = boxToWorld({ min: inMap.min.toArray(), max: inMap.max.toArray() }).expandByScalar(
    isFlare ? 2 * FLARE_RADIUS : 0,
  );
  return Float32Array.of(min.x, min.y, min.z, max.x, max.y, max.z);
}
