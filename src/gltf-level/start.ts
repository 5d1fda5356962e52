// Where a player can stand in a scene that nobody has made for one.
import { Triangle, Vector3 } from "three";
import { exact } from "../core/exact.js";
import { BLOCKING, LIQUIDS } from "../level/flags.js";
import { TraceResult } from "../level/trace-result.js";
import { readTriangle } from "../level/triangles/geometry.js";
import type { TriangleModel } from "../level/triangles/triangle-model.js";
import { QUAKE_RULES } from "../level/walker/rules.js";

const { standing: BODY, walkable: WALKABLE } = QUAKE_RULES;
/** Shares of the level's size, from its middle outwards. */
const ACROSS = [0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3, 0.4, -0.4];
const MOST_STOREYS = 32;
/** In metres: the most that a body is lifted, and by how much at a time. */
const HIGHEST_LIFT = 2;
const LIFT_STEP = 1 / 8;
const ELBOW_ROOM = [new Vector3(2, 0, 0), new Vector3(-2, 0, 0), new Vector3(0, 0, 2), new Vector3(0, 0, -2)];
/** How much each speaks against a place. */
const FLAWS = { wet: 16, underside: 8, enclosed: 4, raised: 2, cramped: 1, roofed: 0.5 };

interface Place {
  readonly position: Vector3;
  readonly flaws: number;
  readonly isRoofed: boolean;
  /** It is level, or has more beneath it: the top of something, rather than a hill. */
  isTop: boolean;
}

/** Raises a point that marks the feet to where the body's middle is. False if a body fits nowhere above it. */
export function liftOutOfGround(ground: TriangleModel, position: Vector3): boolean {
  for (let lift = 0; lift <= HIGHEST_LIFT; lift += LIFT_STEP) {
    const raised = position.clone().setY(position.y + lift);
    const { startSolid, point } = ground.traceBox(raised, position, BODY, BLOCKING);
    if (startSolid) continue;
    position.copy(point);
    return true;
  }
  return false;
}

/** Dry, open ground as near as may be to the level's middle, which it looks towards. */
export function chooseStart(ground: TriangleModel): { position: Vector3; yaw: number } {
  const { bounds } = ground;
  const middle = bounds.getCenter(new Vector3());
  const size = bounds.getSize(new Vector3());
  const columns = ACROSS.flatMap((x) => ACROSS.map((z) => new Vector3(x, 0, z)))
    .sort((a, b) => a.lengthSq() - b.lengthSq())
    .map((share) => share.multiply(size).add(middle));
  let places = columns.flatMap((column) => bestPlaceIn(ground, column) ?? []);
  // Small islands may all lie between the columns.
  if (places.length === 0) places = [bestPlaceIn(ground, middleOfLargestFloor(ground)) ?? []].flat();

  const usual = places.map(({ position }) => position.y).sort((a, b) => a - b)[places.length >> 1];
  const costOf = ({ position, flaws, isRoofed, isTop }: Place): number =>
    flaws + (isRoofed ? FLAWS.roofed : 0) + (isTop && position.y > usual + 1 ? FLAWS.raised : 0);
  const [best] = places.toSorted((a, b) => costOf(a) - costOf(b));
  const position = best?.position ?? middle.clone().setY(bounds.max.y + 1);
  return { position, yaw: exact.atan2(position.x - middle.x, position.z - middle.z) };
}

/** The lowest of the best floors under a point, so that a house's floor beats its roof. */
function bestPlaceIn(ground: TriangleModel, column: Vector3): Place | undefined {
  const top = column.clone().setY(ground.bounds.max.y + 1);
  const bottom = column.clone().setY(ground.bounds.min.y - 1);
  const [from, hit] = [top.clone(), new TraceResult()];
  let best: Place | undefined;
  for (let storey = 0; storey < MOST_STOREYS; storey++) {
    const floor = ground.findSideMet(from, bottom, hit);
    if (!floor) break;
    if (best) best.isTop = true;
    const position = hit.point.clone();
    const isTop = hit.normal.y > 0.999;
    from.setY(position.y - 0.05);
    if (hit.normal.y < WALKABLE || !liftOutOfGround(ground, position)) continue;
    const roof = ground.findSideMet(position, top, hit);
    const isCramped = ELBOW_ROOM.some((way) => ground.traceRay(position, way.clone().add(position)).fraction < 1);
    const flaws =
      (ground.contentsAt(position.clone().setY(position.y + BODY.min.y)) & LIQUIDS ? FLAWS.wet : 0) +
      (floor === "back" ? FLAWS.underside : 0) +
      (roof === "back" ? FLAWS.enclosed : 0) +
      (isCramped ? FLAWS.cramped : 0);
    // A narrow corridor is still better than the roof over it.
    if (!best || flaws <= best.flaws + FLAWS.cramped) best = { position, flaws, isRoofed: roof !== undefined, isTop };
  }
  return best;
}

function middleOfLargestFloor(ground: TriangleModel): Vector3 {
  const mesh = ground.triangles();
  const [triangle, normal, middle] = [new Triangle(), new Vector3(), new Vector3()];
  for (let index = 0, largest = 0; index < mesh.contents.length; index++) {
    const area = readTriangle(mesh, index, triangle).getArea();
    if (area <= largest || Math.abs(triangle.getNormal(normal).y) < WALKABLE) continue;
    largest = area;
    triangle.getMidpoint(middle);
  }
  return middle;
}
