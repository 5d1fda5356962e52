import { MathUtils } from "three";
import type { Pose } from "./rig.js";

const { smoothstep } = MathUtils;
const TURN = 2 * Math.PI;

/** Angles go forwards from hanging straight down. The foot stays level with the hips. */
function leg(side: string, swing: number, knee: number): Pose {
  return {
    [`${side}Thigh`]: { turn: [-swing, 0, 0] },
    [`${side}Shin`]: { turn: [knee, 0, 0] },
    [`${side}Foot`]: { turn: [swing - knee, 0, 0] },
  };
}

function arm(side: string, swing: number, elbow: number, spread = 0.08): Pose {
  return {
    [`${side}Arm`]: { turn: [-swing, 0, side === "left" ? spread : -spread] },
    [`${side}Forearm`]: { turn: [-elbow, 0, 0] },
  };
}

export function idle(phase: number): Pose {
  const bend = 0.2 + 0.04 * Math.sin(2 * TURN * phase);
  const glance = Math.tanh(2.5 * Math.sin(TURN * phase));
  return {
    ...leg("left", bend, 2 * bend),
    ...leg("right", bend, 2 * bend),
    ...arm("left", -0.1, 0.3 + bend),
    ...arm("right", -0.1, 0.6 + bend),
    chest: { turn: [0.04, 0.1 * glance, 0] },
    head: { turn: [0, 0.55 * glance, 0] },
  };
}

/** Two steps, with the legs swinging `reach` radians each way. */
export function stride(phase: number, reach: number): Pose {
  const swing = reach * Math.sin(TURN * phase);
  const forwards = reach * Math.cos(TURN * phase);
  const step = (side: string, angle: number, lift: number) => leg(side, 0.12 + angle + 0.5 * lift, 0.24 + 2 * lift);
  return {
    ...step("left", swing, Math.max(0, forwards)),
    ...step("right", -swing, Math.max(0, -forwards)),
    ...arm("left", -swing, 1.8 * reach),
    ...arm("right", swing, 1.8 * reach),
    chest: { turn: [0.45 * reach * reach, 0.3 * swing, 0.06 * forwards] },
    head: { turn: [-0.3 * reach * reach, -0.3 * swing, 0] },
  };
}

/** It takes aim, and its gun kicks after 0.6 of the clip's 0.8 seconds. */
export function attack(phase: number): Pose {
  const recoil = smoothstep(phase, 0.68, 0.76) * (1 - smoothstep(phase, 0.76, 1));
  return {
    ...leg("left", 0.5, 0.55),
    ...leg("right", -0.1, 0.3),
    ...arm("left", -0.3, 1.3, 0.25),
    ...arm("right", 1.35 - 0.3 * recoil, 0.25 + 0.6 * recoil, 0.2),
    chest: { turn: [0.06 - 0.14 * recoil, 0.3 - 0.15 * recoil, 0] },
    head: { turn: [0.1 * recoil, -0.3 + 0.15 * recoil, 0] },
  };
}

/** It jolts, its knees give, and it falls on its back. */
export function die(phase: number): Pose {
  const jolt = Math.sin(Math.PI * smoothstep(phase, 0, 0.7));
  const fall = smoothstep(phase, 0.1, 1.4) / smoothstep(0.75, 0.1, 1.4);
  const down = Math.min(1, fall) - 0.05 * Math.sin(Math.PI * smoothstep(phase, 0.75, 1));
  return {
    hips: { move: [0, 0, -0.15 * down], turn: [-1.4 * down, 0, 0] },
    ...leg("left", 0.5 * jolt + 0.3 * down, 0.9 * jolt + 1.1 * down),
    ...leg("right", 0.3 * jolt - 0.1 * down, 0.6 * jolt + 0.1 * down),
    ...arm("left", 1.2 * jolt - 0.35 * down, 0.3, 0.9 * down),
    ...arm("right", 0.8 * jolt - 0.35 * down, 0.2, 0.5 * down),
    chest: { turn: [-0.3 * jolt + 0.1 * down, 0, 0] },
    head: { turn: [-0.4 * jolt - 0.3 * down, 0.8 * down, 0] },
  };
}
