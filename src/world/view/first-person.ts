import { MathUtils, type Object3D } from "three";
import { placementOf } from "../entity-handle.js";
import type { Placement } from "../placement.js";
import { STEEPEST_LOOK } from "../steer-player.js";
import type { Entity, PlayerInput } from "../world.js";
import { HeadMotion } from "./head-motion.js";
import { poseBetweenTicks, turnBetween } from "./pose.js";

/** Looking that no tick has seen yet, in radians: left and up. */
export type PendingTurn = Partial<Pick<PlayerInput, "turnYaw" | "turnPitch">>;

/** Looks out of an entity. Its place lags by up to a tick, to be smooth; the player's own turning never does. */
export class FirstPerson {
  readonly entity: Entity;
  readonly #placement: Placement;
  readonly #head: HeadMotion;
  #teleports: number;
  /** The part of the last tick's turn that the player did not ask for, such as a turntable's. */
  #carriedYaw = 0;
  /** A dead player's mouse turns nothing, so showing it early would only shake the picture. */
  #followsInput: boolean;

  constructor(entity: Entity) {
    this.entity = entity;
    this.#placement = placementOf(entity);
    this.#head = new HeadMotion(entity);
    this.#teleports = this.#placement.teleports;
    this.#followsInput = this.#placement.isPlayer;
  }

  afterTick(): void {
    const { yaw, pitch, previous, input, teleports } = this.#placement;
    const hasTeleported = teleports !== this.#teleports;
    this.#teleports = teleports;
    this.#carriedYaw = 0;
    this.#head.afterTick();
    if (hasTeleported) return;

    if (input.turnYaw !== 0) this.#followsInput = yaw !== previous.yaw;
    else if (input.turnPitch !== 0 && pitch !== previous.pitch) this.#followsInput = true;
    this.#carriedYaw = turnBetween(previous.yaw + input.turnYaw, yaw);
  }

  aim(object: Object3D, alpha: number, { turnYaw = 0, turnPitch = 0 }: PendingTurn): void {
    const placement = this.#placement;
    poseBetweenTicks(object, placement, alpha);
    object.position.y += MathUtils.lerp(placement.previous.eyeHeight, placement.eyeHeight, alpha);
    object.position.y += this.#head.offset(alpha);
    if (!this.#followsInput) return;
    object.rotation.y = placement.yaw - this.#carriedYaw * (1 - alpha) + turnYaw;
    object.rotation.x = MathUtils.clamp(placement.pitch + turnPitch, -STEEPEST_LOOK, STEEPEST_LOOK);
  }
}
