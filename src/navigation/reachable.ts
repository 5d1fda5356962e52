/** Tells what a player could get to, if every door opened and every lift worked. `guff check` asks it. */
import { type Box3, Vector3 } from "three";
import { Contents, type Definition, type Files, type Vec3, type World } from "../world/public.js";
import { bodyOf } from "./body.js";
import { Gates } from "./gates.js";
import { loadMesh } from "./load-mesh.js";
import { between, closestPoint, type Link, type Polygon } from "./mesh.js";
import { Navigator } from "./navigator.js";

export interface Reachable {
  /** Whether a player can get to the floor under a point. */
  hasPoint(point: Vec3): boolean;
  /** Whether a player can touch a box: standing, in a jump, swimming, or on the way along a link. */
  touches(box: Box3): boolean;
}

const MASK = Contents.solid | Contents.playerClip;
const ANYWHERE = { crouches: true };
/** In metres: how far from the mesh a jump or a swim still gets to something, and how far a flight may be steered. */
const LEAP = 4;
const SWIM = 64;
const STEERING = 2;
const POINTS_OF_A_FLIGHT = 24;

/** Undefined if no player can stand under `start`. */
export async function reachableFrom(
  world: World,
  files: Files,
  player: Definition,
  start: Vec3,
): Promise<Reachable | undefined> {
  const { level, gravity } = world;
  const prepared = await loadMesh(level, files, bodyOf(level, player), () => {});
  const navigator = new Navigator(world, new Gates(world), prepared);
  const { mesh, search, box: body } = navigator;
  const locate = (point: Vec3) => navigator.locate(point, ANYWHERE) ?? navigator.locate(point, ANYWHERE, LEAP);
  const from = locate(start);
  if (!from) return undefined;
  search.flood(from, () => 0);
  const reached = new Set(search.reached);
  const flights = mesh.links
    .filter((link) => reached.has(mesh.polygons[link.from]))
    .flatMap((link) => flightOf(link, gravity));
  const jumpHeight = prepared.body.movement.jumpHeight!;
  const crouching = body.clone();
  crouching.max.y = body.min.y + prepared.body.movement.crouchHeight!;

  /** Whether a body that heads from a place for the nearest of `goals` gets there. */
  const getsTo = (place: Vector3, goals: Box3): boolean => {
    const hit = level.traceBox(place, goals.clampPoint(place, new Vector3()), crouching, MASK);
    return !hit.allSolid && goals.distanceToPoint(hit.point) < 0.01;
  };
  const getsFrom = (polygon: Polygon, goals: Box3): boolean => {
    const standing = navigator.standAt({ polygon, point: closestPoint(polygon, goals.getCenter(new Vector3())) });
    const rise = Math.max(0, goals.min.y - standing.y);
    if (rise > (polygon.isWet ? SWIM : jumpHeight)) return false;
    const top = level.traceBox(standing, standing.clone().setY(standing.y + rise), crouching, MASK).point;
    return (
      (rise <= jumpHeight || (level.contentsAt(top.clone().setY(top.y + body.min.y)) & Contents.water) !== 0) &&
      getsTo(top, goals)
    );
  };

  return {
    hasPoint(point) {
      const spot = locate(point);
      return spot !== undefined && reached.has(spot.polygon);
    },
    touches(box) {
      // The positions at which the body meets the box.
      const goals = box.clone();
      goals.min.sub(body.max);
      goals.max.sub(body.min);
      const size = goals.getSize(new Vector3());
      const reach = { across: Math.max(size.x, size.z) / 2 + LEAP, above: size.y / 2 + LEAP, below: size.y / 2 + SWIM };
      const near = mesh.around(goals.getCenter(new Vector3()), reach);
      if (near.some((polygon) => reached.has(polygon) && getsFrom(polygon, goals))) return true;
      return flights.some((point) => goals.distanceToPoint(point) < STEERING && getsTo(point, goals));
    },
  };
}

/** Points along the arc that joins a link's ends in its time. */
function flightOf({ kind, start, end, seconds }: Link, gravity: number): Vector3[] {
  if (kind === "teleporter") return [];
  const lift = kind === "pad" ? (gravity * seconds * seconds) / 2 : 0;
  return Array.from({ length: POINTS_OF_A_FLIGHT }, (_, index) => {
    const part = index / POINTS_OF_A_FLIGHT;
    const point = new Vector3().copy(between(start, end, part));
    return point.setY(point.y + lift * part * (1 - part));
  });
}
