import { checkOptions } from "../core/checks.js";
import { exact } from "../core/exact.js";
import type { Entity, Place } from "./world.js";

const STEER_OPTIONS = ["speed"] as const;

/** Just short of straight up, where a camera's yaw would lose its meaning. */
export const STEEPEST_LOOK = (89 * Math.PI) / 180;

/** Turns and walks an entity as its `input` asks. `speed` is the part of full speed, from 0 to 1. */
export function steerPlayer(player: Place, step: number, options: { speed?: number } = {}): void {
  checkOptions(options, STEER_OPTIONS, "steerPlayer");
  const { speed = 1 } = options;
  const { moveX, moveY, turnYaw, turnPitch, down, pressed } = player.input;
  player.yaw = exact.wrapAngle(player.yaw + turnYaw);
  player.pitch = Math.max(-STEEPEST_LOOK, Math.min(STEEPEST_LOOK, player.pitch + turnPitch));

  // Swimmers, climbers and fliers go where they look.
  const pitch = player.swimming || player.climbing || player.noclip ? player.pitch : 0;
  const scale = speed / Math.max(1, exact.hypot(moveX, moveY));
  const sideways = moveX * scale;
  const ahead = moveY * scale * exact.cos(pitch);
  const sin = exact.sin(player.yaw);
  const cos = exact.cos(player.yaw);
  const move = {
    x: sideways * cos - ahead * sin,
    y: moveY * scale * exact.sin(pitch),
    z: 0 - sideways * sin - ahead * cos,
  };
  const jump = down.includes("jump") || pressed.includes("jump");
  player.world.walk(
    player as Entity,
    { move, jump, crouch: down.includes("crouch"), sprint: down.includes("sprint") },
    step,
  );
}
