import { type Component, type Entity, Vector3 } from "guff";

/** In radians a second. */
const TURN_RATE = 5;
/** The cosine of half its field of view. */
const FIELD_OF_VIEW = 0.3;
/** In metres: nearer than this, it hears what is behind it. */
const EARSHOT = 2;
/** In metres below its middle: it walks down steps, but not off ledges. */
const DEEPEST_FOOTING = 1.8;

export function canSee(robot: Entity, other: Entity): boolean {
  return robot.world.traceRay(robot.eye(), other.eye(), { ignore: robot }).entity === other;
}

/** A living player in front of it and in sight. */
export function spot(robot: Entity, sight: number): Entity | undefined {
  return robot.world.players.find((player) => {
    const offset = player.position.clone().sub(robot.position);
    const distance = offset.length();
    const noticed = distance < EARSHOT || offset.dot(robot.forward()) > FIELD_OF_VIEW * distance;
    return !player.is("dead") && distance < sight && noticed && canSee(robot, player);
  });
}

/** Turns to a point and walks at it, where there is ground. Gives the distance left, on the level. */
export function walkTo(robot: Entity, goal: Vector3, pace: number, step: number): number {
  const { world, position } = robot;
  robot.face(goal, TURN_RATE * step);
  const heading = new Vector3(goal.x - position.x, 0, goal.z - position.z);
  const distance = heading.length();
  heading.normalize();

  const ahead = position.clone().addScaledVector(heading, 0.5);
  const footing = world.traceRay(ahead, ahead.clone().setY(ahead.y - DEEPEST_FOOTING), { ignore: robot });
  world.walk(robot, { move: heading.multiplyScalar(footing.fraction < 1 ? pace : 0) }, step);
  return distance;
}

export function nextCorner(corner: Entity): Component | null {
  return corner.config.target as Component | null;
}

/** Where to take up its round again after a chase. */
export function nearestCorner(robot: Entity): Entity | undefined {
  const { world, position } = robot;
  const distanceOf = (corner: Entity): number => corner.position.distanceToSquared(position);
  return world
    .all("path_corner")
    .filter((corner) => world.traceRay(position, corner.position, { ignore: robot }).fraction === 1)
    .sort((a, b) => distanceOf(a) - distanceOf(b))[0];
}
