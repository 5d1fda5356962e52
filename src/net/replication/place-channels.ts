import type { Placement } from "../../world/placement.js";
import type { SentPlace } from "./snapshot.js";

/** A place as a row of numbers. What changes most comes first, so that the mask of changes is short. */
export type Channels = Float64Array;

const [X, Z, YAW, SPEED_X, SPEED_Z, PITCH] = [0, 1, 2, 3, 4, 5];
const [Y, SPEED_Y, FLAGS, EYE_LAG, ROLL, TELEPORTS] = [6, 7, 8, 9, 10, 11];
const [NORMAL_X, NORMAL_Y, NORMAL_Z, GROUND_FLAGS, BRUSH] = [12, 13, 14, 15, 16];
export const CHANNEL_COUNT = 17;

const Flag = { onGround: 1, crouching: 2, solid: 4, visible: 8, player: 16, swimming: 32, noclip: 64, jumpHeld: 128 };

/** For each channel, the steps to a unit in a quantized place: 4 mm, 12.5 cm a second, and 0.06 degrees. */
export const SCALES = new Float64Array(CHANNEL_COUNT).fill(1);
for (const channel of [X, Y, Z, EYE_LAG]) SCALES[channel] = 256;
for (const channel of [SPEED_X, SPEED_Y, SPEED_Z]) SCALES[channel] = 8;
for (const channel of [YAW, PITCH, ROLL]) SCALES[channel] = 1024;

export function measurePlace(placement: Placement, into: Channels): void {
  const { position, velocity, groundNormal, groundFlags } = placement.motion;
  into[X] = position.x;
  into[Y] = position.y;
  into[Z] = position.z;
  into[SPEED_X] = velocity.x;
  into[SPEED_Y] = velocity.y;
  into[SPEED_Z] = velocity.z;
  into[YAW] = placement.yaw;
  into[PITCH] = placement.pitch;
  into[ROLL] = placement.roll;
  into[NORMAL_X] = groundNormal.x;
  into[NORMAL_Y] = groundNormal.y;
  into[NORMAL_Z] = groundNormal.z;
  into[GROUND_FLAGS] = groundFlags;
  into[EYE_LAG] = placement.eyeLag;
  into[TELEPORTS] = placement.teleports;
  into[BRUSH] = placement.brushIndex;
  into[FLAGS] = flagsOf(placement);
}

/** Rounds a place to what is enough to draw it, and leaves out what only its own walk needs. */
export function quantize(channels: Channels): void {
  for (let channel = 0; channel < NORMAL_X; channel++) {
    // Adding zero turns -0, which is long to send, into 0.
    channels[channel] = Math.round(channels[channel] * SCALES[channel]) / SCALES[channel] + 0;
  }
  channels.fill(0, NORMAL_X, GROUND_FLAGS + 1);
  channels[FLAGS] &= ~Flag.jumpHeld;
}

/** A bit for each channel that differs. */
export function changesBetween(before: Channels, after: Channels): number {
  let mask = 0;
  for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
    if (!Object.is(before[channel], after[channel])) mask |= 1 << channel;
  }
  return mask;
}

export function placeFrom(channels: Channels): SentPlace {
  const has = (flag: number): boolean => (channels[FLAGS] & flag) !== 0;
  return {
    position: [channels[X], channels[Y], channels[Z]],
    velocity: [channels[SPEED_X], channels[SPEED_Y], channels[SPEED_Z]],
    angles: [channels[YAW], channels[PITCH], channels[ROLL]],
    groundNormal: [channels[NORMAL_X], channels[NORMAL_Y], channels[NORMAL_Z]],
    groundFlags: channels[GROUND_FLAGS],
    eyeLag: channels[EYE_LAG],
    brush: channels[BRUSH],
    teleports: channels[TELEPORTS],
    solid: has(Flag.solid),
    visible: has(Flag.visible),
    onGround: has(Flag.onGround),
    swimming: has(Flag.swimming),
    crouching: has(Flag.crouching),
    jumpHeld: has(Flag.jumpHeld),
    noclip: has(Flag.noclip),
    isPlayer: has(Flag.player),
  };
}

function flagsOf({ motion, solid, visible, isPlayer }: Placement): number {
  return (
    (motion.onGround ? Flag.onGround : 0) |
    (motion.crouching ? Flag.crouching : 0) |
    (motion.swimming ? Flag.swimming : 0) |
    (motion.noclip ? Flag.noclip : 0) |
    (motion.jumpHeld ? Flag.jumpHeld : 0) |
    (solid ? Flag.solid : 0) |
    (visible ? Flag.visible : 0) |
    (isPlayer ? Flag.player : 0)
  );
}
