// Where an entity goes when it is added, or placed by a click.
import { Box3, Ray, Vector3 } from "three";
import type { Blueprint } from "../../components/runtime/blueprint.js";
import { DEGREE } from "../../level/entity-keys.js";
import { traitsIn } from "../../world/wiring/entity-changes.js";
import type { Pose } from "../../world/wiring/wiring.js";
import type { Entity, World } from "../../world/world.js";

// In metres.
const REACH = 500;
const AHEAD = 3;
const GAP = 0.02;
/** What has no body stands off a surface as if it had this one. */
const POINT = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(0.5, 0.5, 0.5));
const DOWN = new Vector3(0, -1, 0);

type Position = Required<Pose>["position"];

/** On the floor before the player, where it is seen and not yet touched. */
export function poseAhead(world: World, blueprint: Blueprint): Required<Pose> {
  const player = world.players.at(0);
  const eye = player?.eye() ?? world.level.spawns.at(0)?.position ?? world.level.bounds.getCenter(new Vector3());
  const ahead = new Vector3(0, 0, -AHEAD).applyAxisAngle(DOWN, -(player?.yaw ?? 0)).add(eye);
  const above = world.traceBox(eye, ahead, POINT, { ignore: player }).point;
  const position = positionOn(world, new Ray(above, DOWN), blueprint, player) ?? roundPosition(above);
  return { position, yaw: 0, pitch: 0 };
}

/** Where an entity rests against the first surface along a ray. Undefined if there is none. */
export function positionOn(
  world: World,
  ray: Ray,
  blueprint: Blueprint,
  ignore: Entity | undefined,
): Position | undefined {
  const { fraction, point, normal } = world.traceRay(ray.origin, ray.at(REACH, new Vector3()), { ignore });
  if (fraction === 1) return undefined;
  const [{ min, max } = POINT] = traitsIn(blueprint).flatMap(({ body }) => (body && "box" in body ? body.box : []));
  const nearest = new Vector3(normal.x > 0 ? min.x : max.x, normal.y > 0 ? min.y : max.y, normal.z > 0 ? min.z : max.z);
  return roundPosition(point.addScaledVector(normal, GAP - nearest.dot(normal)));
}

/** To centimetres, which keeps the file short. */
export function roundPosition({ x, y, z }: Vector3): Position {
  const round = (value: number): number => Math.round(value * 100) / 100 + 0;
  return [round(x), round(y), round(z)];
}

export function wholeDegrees(radians: number): number {
  return Math.round(radians / DEGREE) + 0;
}
