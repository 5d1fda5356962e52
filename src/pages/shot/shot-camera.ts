import { MathUtils, PerspectiveCamera, type Vector3 } from "three";
import type { Level } from "../../level/level.js";
import { BLOCKING } from "../../level/flags.js";
import { toWorld, UNIT } from "../../level/map-units.js";
import { findStandingPlace } from "../../level/standing-place.js";
import { boxWithTop } from "../../level/walker/rules.js";
import type { ShotRequest } from "../../node/shot-request.js";

const DEFAULT_FOV = 90;
/** A standing player's eye, above a spawn point. */
const EYE_HEIGHT = 26 * UNIT;
/** Just inside the nearest that a player's eye comes to a wall. */
const NEAR = 4 * UNIT;

export function shotCamera(level: Level, request: ShotRequest): PerspectiveCamera {
  const { eye, yaw, pitch = 0, fov = DEFAULT_FOV, width, height } = request;
  const spawn = level.spawns.at(0);
  const camera = new PerspectiveCamera();
  if (eye) toWorld(...eye, camera.position).multiplyScalar((level.unit ?? UNIT) / UNIT);
  else camera.position.copy(spawn?.position ?? standingPlaceIn(level)).y += EYE_HEIGHT;

  // A map's yaw of 0 looks along +X, a quarter turn to the right of three.js's.
  const turn = yaw === undefined && spawn ? spawn.yaw : MathUtils.degToRad((yaw ?? 0) - 90);
  camera.rotation.set(MathUtils.degToRad(-pitch), turn, 0, "YXZ");

  camera.aspect = width / height;
  camera.fov = MathUtils.radToDeg(2 * Math.atan(Math.tan(MathUtils.degToRad(fov) / 2) / camera.aspect));
  camera.near = NEAR;
  camera.far = level.bounds.distanceToPoint(camera.position) + level.bounds.min.distanceTo(level.bounds.max) + 1;
  camera.updateProjectionMatrix();
  return camera;
}

function standingPlaceIn(level: Level): Vector3 {
  const box = boxWithTop(32);
  return findStandingPlace(level.bounds, (from, to) => level.traceBox(from, to, box, BLOCKING));
}
