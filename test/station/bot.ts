import { type Entity, type PlayerInput, Vector3, type World } from "guff";
import { toMap, toWorld } from "guff/quake3";

/** Places are in map units; the others are targetnames. */
export type Step =
  | { go: [number, number, number] }
  | { take: string }
  | { use: string }
  | { until: [name: string, state: string] };

const PATIENCE_TICKS = 1800;
const ARRIVED = 0.45;
const FASTEST_TURN = 0.2;
const FIGHTING_RANGE = 16;

/** Follows a route with a player's inputs alone, and shoots the robots that it meets. It never changes the world. */
export class Bot {
  readonly #route: readonly Step[];
  #index = 0;
  #spent = 0;

  constructor(route: readonly Step[]) {
    this.#route = route;
  }

  input(world: World): Partial<PlayerInput> {
    const step = this.#route[this.#index];
    if (!step || ++this.#spent > PATIENCE_TICKS || world.player.is("dead")) {
      const place = toMap(world.player.position).round().toArray().join(" ");
      throw new Error(
        `The bot is ${world.player.state} at ${place} in ${world.level.path}, on ${JSON.stringify(step)}.`,
      );
    }
    const input = fight(world) ?? follow(world, step);
    if (input) return input;
    this.#index++;
    this.#spent = 0;
    return {};
  }
}

/** Gives nothing once the step is done. */
function follow(world: World, step: Step): Partial<PlayerInput> | undefined {
  const { player } = world;
  if ("go" in step) return walk(player, toWorld(...step.go));
  if ("until" in step) return world.find(step.until[0])!.is(step.until[1]) ? undefined : {};
  if ("take" in step) {
    const item = world.find(step.take);
    return item && (walk(player, item.position) ?? {});
  }
  const valve = world.find(step.use)!;
  if (valve.is("opening", "closing")) return undefined;
  const { aimed, ...turn } = aim(player, valve.position);
  return aimed ? { down: ["use"], pressed: ["use"] } : turn;
}

function fight(world: World): Partial<PlayerInput> | undefined {
  const { player } = world;
  const target = world.all("station_robot").find((robot) => {
    if (robot.is("dead") || robot.position.distanceTo(player.position) > FIGHTING_RANGE) return false;
    return world.traceRay(player.eye(), robot.position, { ignore: player }).entity === robot;
  });
  if (!target) return undefined;
  const { aimed, ...turn } = aim(player, target.position);
  return { ...turn, down: aimed ? ["fire"] : [] };
}

function walk(player: Entity, goal: Vector3): Partial<PlayerInput> | undefined {
  const level = goal.clone().setY(player.eye().y);
  const distance = level.distanceTo(player.eye());
  if (distance < ARRIVED) return undefined;
  const { aimed, ...turn } = aim(player, level);
  const rising = player.swimming && goal.y > player.position.y;
  return { ...turn, moveY: aimed ? Math.min(1, 0.3 + distance / 3) : 0, down: rising ? ["jump"] : [] };
}

function aim(player: Entity, point: Vector3) {
  const { x, y, z } = new Vector3().subVectors(point, player.eye());
  const offYaw = Math.atan2(-x, -z) - player.yaw;
  const yaw = Math.atan2(Math.sin(offYaw), Math.cos(offYaw));
  const pitch = Math.atan2(y, Math.hypot(x, z)) - player.pitch;
  const limit = (angle: number) => Math.max(-FASTEST_TURN, Math.min(FASTEST_TURN, angle));
  return { turnYaw: limit(yaw), turnPitch: limit(pitch), aimed: Math.hypot(yaw, pitch) < 0.08 };
}
