import { countOf, type Entity, Vector3 } from "guff";
import type { BotOrders } from "guff/navigation";
import { Enemy } from "../src/enemies.js";

/** In metres. A blast this near hurts the shooter too. */
const TOO_NEAR = 6;

/** What a player who knows the game would do now: collect, fight, press the switch, and leave. */
export function decide(player: Entity): BotOrders {
  const { world } = player;
  const middleOf = (entity: Entity) => entity.bounds().getCenter(new Vector3());
  const gapTo = (entity: Entity) => entity.position.distanceTo(player.position);
  const nearestFirst = (entities: readonly Entity[]) => entities.toSorted((a, b) => gapTo(a) - gapTo(b));
  const isInSight = (entity: Entity) =>
    world.traceRay(player.eye(), middleOf(entity), { ignore: player }).entity === entity;

  const enemies = nearestFirst(world.all(Enemy).filter((enemy) => !enemy.is("asleep")));
  const [goal] = [
    ...nearestFirst(Number(player.data.health) < 50 ? world.all("flask") : []),
    ...(countOf(player, "launcher") === 0 ? world.all("launcher") : []),
    ...enemies,
    ...world.all("func_button").filter((button) => button.state === "out"),
    ...world.all("trigger_changelevel"),
  ];
  if (!goal) return {};

  const target = enemies.find((enemy) => gapTo(enemy) < 16 && isInSight(enemy));
  if (!target) {
    const isAtSwitch = goal.type === "func_button" && middleOf(goal).distanceTo(player.position) < 2.2;
    if (isAtSwitch) return { lookAt: middleOf(goal), hold: world.usable(player) ? ["use"] : [] };
    // The switch is on a pedestal, and is reached from the south.
    return { goTo: middleOf(goal).add(new Vector3(0, 0, goal.type === "func_button" ? 1.8 : 0)) };
  }

  const lookAt = middleOf(target);
  const isAiming = player.forward().angleTo(lookAt.clone().sub(player.eye())) < 0.05;
  const hasOrbs = countOf(player, "launcher") > 0 && countOf(player, "orbs") > 0;
  const weapon = hasOrbs && gapTo(target) > TOO_NEAR ? "launcher" : "blaster";
  // A press takes a release, so it swaps in every other tick.
  const swap = world.ticks % 2 === 0 ? ["nextWeapon"] : [];
  const fire = isAiming ? ["fire"] : [];
  return {
    goTo: goal.isA(Enemy) ? undefined : goal.position,
    lookAt,
    hold: player.data.weapon === weapon ? fire : swap,
  };
}
