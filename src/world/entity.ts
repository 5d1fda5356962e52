import type { Box3, Vector3 } from "three";
import type { Component, Self, Signature } from "../components/component.js";
import type { World } from "./world.js";

/** What a player asks for in one tick. It is plain data, so that it can be recorded and sent. */
export interface PlayerInput {
  /** Sideways and forward, from -1 to 1. */
  readonly moveX: number;
  readonly moveY: number;
  /** How far to turn in this tick, in radians: left and up. */
  readonly turnYaw: number;
  readonly turnPitch: number;
  /** The actions that are down, such as "jump", "crouch", "use" and "fire". */
  readonly down: readonly string[];
  /** The actions that went down in this tick. */
  readonly pressed: readonly string[];
}

/** What an entity has beyond a component. Saves, hashes and replays keep all of it that can be assigned. */
export interface Place {
  readonly world: World;
  /** Its `targetname`, or "". */
  readonly name: string;
  /** Change it in place to move. A brush entity's starts at its `origin`, which is zero unless it has an origin brush. */
  readonly position: Vector3;
  /** In metres a second. `world.walk` follows it; nothing else moves an entity by itself. */
  readonly velocity: Vector3;
  /** In radians, as the "YXZ" Euler angles of a three.js camera: 0 looks along -Z. */
  yaw: number;
  pitch: number;
  roll: number;
  /** Whether its body stops traces and walkers. */
  solid: boolean;
  visible: boolean;
  /** Whether `world.walk` flies it through walls. It then touches nothing. */
  noclip: boolean;
  /** As its last `world.walk` left it. */
  readonly onGround: boolean;
  readonly swimming: boolean;
  /** This tick's input, if a player controls it. Otherwise nothing is pressed. */
  readonly input: PlayerInput;
  /** The direction of `yaw` and `pitch`. */
  forward(target?: Vector3): Vector3;
  /** The box around its body, in the world. */
  bounds(target?: Box3): Box3;
  /** Where it looks from, with stairs and crouching smoothed. */
  eye(target?: Vector3): Vector3;
  /** Goes somewhere at once, and stops. It is not drawn on the way. */
  teleport(position: Vector3, yaw?: number): void;
  /** Turns its yaw to a point, by at most `limit` radians. */
  face(point: Vector3, limit?: number): void;
}

/** A component with a place. */
export type Entity<S extends Signature = Signature> = Component<S> & Place;

/** An entity, as its own handlers see it. */
export type EntitySelf<S extends Signature = Signature, Timer extends string = string> = Self<S, Timer> & Place;
