import { Box3, MathUtils, Matrix4, Plane, Vector3 } from "three";
import { ANGLE_DOWN, ANGLE_UP, parseTriple } from "../../../level/entity-keys.js";
import { toWorld, UNIT } from "../../../level/map-units.js";
import type { BspEntity } from "../../formats/bsp.js";
import type { ShaderSpec } from "../../formats/shader-spec.js";
import type { BspLevel } from "../../level/level.js";
import { faceShape } from "../face-shape.js";

/** How far from a face's plane the `misc_portal_surface` that owns it may stand. */
const REACH = 64 * UNIT;
/** Room for rounding, and for the waves of a rippling mirror. */
const MARGIN = 4 * UNIT;

/** Faces in one plane that show one picture. All is in the level's own space. */
export interface Portal {
  faces: number[];
  bounds: Box3;
  /** Faces those who look into it. */
  plane: Plane;
  /** Carries an eye before the portal to where its picture is taken from. */
  carry: Matrix4;
  mirror: boolean;
  /** The cluster whose PVS holds what the picture shows, or -1 for everything. */
  farCluster: number;
}

/** Pairs portal faces with their entities. A face that has none shows no picture. */
export function findPortals(level: BspLevel, faces: readonly number[]): Portal[] {
  const markers = level.entities.filter((entity) => entity.classname?.toLowerCase() === "misc_portal_surface");
  const portals: (Portal & { marker: BspEntity })[] = [];
  for (const face of markers.length > 0 ? faces : []) {
    const shape = measureFace(level, face);
    const marker = shape && nearestMarker(markers, shape);
    if (!marker) continue;
    const { plane, bounds } = shape;
    const camera = targetOf(level, marker);
    const mirror = !camera;
    const farCluster = level.clusterAt(originOf(camera ?? marker));
    // All mirrors in a plane reflect alike, so one picture serves a whole floor.
    const same = portals.find(
      (other) => isSamePlane(other.plane, plane) && (other.marker === marker || (mirror && other.mirror)),
    );
    if (same) {
      same.faces.push(face);
      same.bounds.union(bounds);
      if (same.farCluster !== farCluster) same.farCluster = -1;
      continue;
    }
    const carry = camera ? passage(plane, originOf(marker), cameraFrame(level, camera)) : reflection(plane);
    portals.push({ faces: [face], bounds, plane, carry, mirror, farCluster, marker });
  }
  return portals;
}

/** A face's triangles, anticlockwise from the front. */
export function cornersOf(level: BspLevel, face: number): Vector3[] {
  const { vertices, firstVertex, indices } = faceShape(level, face);
  const corners = Array.from(indices, (index) => {
    const at = (firstVertex + index) * 3;
    return toWorld(vertices.positions[at], vertices.positions[at + 1], vertices.positions[at + 2]);
  });
  return corners.reverse();
}

/** In metres: from farther away, a portal's own stages hide its picture. */
export function rangeOf(spec: ShaderSpec | undefined): number {
  for (const { alpha } of spec?.stages ?? []) if (alpha.type === "portal") return alpha.range * UNIT;
  return Infinity;
}

function measureFace(level: BspLevel, face: number): { plane: Plane; bounds: Box3 } | undefined {
  const corners = cornersOf(level, face);
  const plane = new Plane();
  for (let at = 0; at < corners.length; at += 3) {
    plane.setFromCoplanarPoints(corners[at], corners[at + 1], corners[at + 2]);
    if (plane.normal.lengthSq() > 0) return { plane, bounds: new Box3().setFromPoints(corners).expandByScalar(MARGIN) };
  }
  return undefined;
}

function nearestMarker(markers: BspEntity[], { plane, bounds }: { plane: Plane; bounds: Box3 }): BspEntity | undefined {
  const distance = (marker: BspEntity): number => bounds.distanceToPoint(originOf(marker));
  const inReach = markers.filter((marker) => Math.abs(plane.distanceToPoint(originOf(marker))) <= REACH);
  return inReach.sort((a, b) => distance(a) - distance(b)).at(0);
}

function isSamePlane(a: Plane, b: Plane): boolean {
  return a.normal.dot(b.normal) > 0.9999 && Math.abs(a.constant - b.constant) < UNIT;
}

function originOf(entity: BspEntity): Vector3 {
  return toWorld(...parseTriple(entity.origin));
}

function targetOf(level: BspLevel, { target }: BspEntity): BspEntity | undefined {
  if (!target) return undefined;
  return level.entities.find((entity) => entity.targetname?.toLowerCase() === target.toLowerCase());
}

function reflection({ normal, constant }: Plane): Matrix4 {
  const [x, y, z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)].map((axis) =>
    axis.reflect(normal),
  );
  return new Matrix4().makeBasis(x, y, z).setPosition(normal.clone().multiplyScalar(-2 * constant));
}

/** Looking straight into the portal at its marker is looking out of the camera. */
function passage(plane: Plane, marker: Vector3, camera: Matrix4): Matrix4 {
  const entrance = frameAt(plane.projectPoint(marker, new Vector3()), plane.normal.clone().negate());
  return camera.multiply(entrance.invert());
}

function cameraFrame(level: BspLevel, camera: BspEntity): Matrix4 {
  const aim = targetOf(level, camera);
  const origin = originOf(camera);
  return frameAt(origin, aim ? originOf(aim).sub(origin) : facingOf(camera));
}

function facingOf({ angle, angles }: BspEntity): Vector3 {
  const [pitch, yaw] = angles ? parseTriple(angles) : [0, Number(angle) || 0];
  if (yaw === ANGLE_UP || yaw === ANGLE_DOWN) return new Vector3(0, yaw === ANGLE_UP ? 1 : -1, 0);
  return new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 + pitch), MathUtils.degToRad(90 + yaw));
}

function frameAt(origin: Vector3, forward: Vector3): Matrix4 {
  return new Matrix4().lookAt(new Vector3(), forward, new Vector3(0, 1, 0)).setPosition(origin);
}
