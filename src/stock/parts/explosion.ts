import { Box3, Vector3 } from "three";
import { defineEvent, type Entity, t, type World } from "../../world/public.js";
import { hurt } from "../damage.js";
import { checkPart, POSITIVE, ZERO_OR_MORE } from "./options.js";
import { areTeammates } from "./team.js";

/** Bodies do not shield each other from a blast. It passes at most this many on its way to one. */
const MOST_BODIES_PASSED = 8;

/** A blast, for views to show. Its value is the radius. Weapons and `breakable` list it; list it to call `explode`. */
export const Explosion = defineEvent("guff:explosion", t.float());

/** A blast. Its damage and knock-back fall from their whole at the middle to nothing at the radius. */
export interface Blast {
  /** In metres. */
  readonly radius: number;
  readonly damage?: number;
  /** An impulse away from the middle, in newton-seconds. */
  readonly knockback?: number;
}

export function checkBlast(blast: Blast, owner: string): void {
  checkPart(blast, { radius: POSITIVE, damage: ZERO_OR_MORE, knockback: ZERO_OR_MORE }, owner, ["radius"]);
}

/** Hurts and throws all that is near a point and not behind a wall. `by` is named as the attacker. */
export function explode(world: World, point: Vector3, blast: Blast, by: Entity | null = null): void {
  checkBlast(blast, "explode");
  const { radius, damage = 0, knockback = 0 } = blast;
  world.emit(Explosion, radius, { at: point });
  const bounds = new Box3();
  // All are judged before any is hurt, so that a wall that breaks still shields what is behind it.
  const struck = world.near(point, radius).flatMap((victim) => {
    if (!victim.inputType("damage") && !takesPush(victim)) return [];
    const nearest = victim.bounds(bounds).clampPoint(point, new Vector3());
    const middle = bounds.getCenter(new Vector3());
    if (!reaches(point, middle, victim) && !reaches(point, nearest, victim)) return [];
    const away = middle.equals(point) ? middle.set(0, 1, 0) : middle.sub(point).normalize();
    return { victim, away, strength: 1 - nearest.distanceTo(point) / radius };
  });
  for (const { victim, away, strength } of struck) {
    strike(victim, damage * strength, away.multiplyScalar(knockback * strength), by);
  }
}

/** Pushes before it hurts, so that what breaks is already on its way. */
export function strike(victim: Entity, damage: number, impulse: Vector3, by: Entity | null): void {
  if (areTeammates(victim, by)) return;
  victim.world.activator = by;
  push(victim, impulse);
  if (damage > 0) hurt(victim, damage, by);
}

/** Gives an impulse to anything with a `push` input that takes one. */
export function push(entity: Entity, impulse: Vector3): void {
  if (impulse.lengthSq() > 0 && !entity.removed && takesPush(entity)) entity.send("push", impulse);
}

function takesPush(entity: Entity): boolean {
  return entity.inputType("push")?.kind === "vec3";
}

function reaches(from: Vector3, to: Vector3, victim: Entity): boolean {
  let start = from;
  let ignore: Entity | undefined;
  for (let passed = 0; passed < MOST_BODIES_PASSED; passed++) {
    const { fraction, entity, point } = victim.world.traceRay(start, to, { ignore });
    if (fraction === 1 || entity === victim) return true;
    if (!entity?.box) return false;
    [start, ignore] = [point, entity];
  }
  return true;
}
