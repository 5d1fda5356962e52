import type { Scene } from "three";
import { AMBER_LIGHT, IRON, RED_LIGHT, RUBBER, STEEL, YELLOW } from "./finishes.js";
import { type Pose, Rig } from "./rig.js";
import { attack, die, idle, stride } from "./robot-poses.js";
import { ball, block, box, rod } from "./shapes.js";

const FLOOR = -0.75;

/** It stands like a player, with its feet 0.75 m below its origin, and faces +Z. */
export function robot(): Scene {
  const rig = new Rig();
  addTorso(rig);
  addHead(rig);
  addLeg(rig, "left", 0.16);
  addLeg(rig, "right", -0.16);
  addArm(rig, "left", 0.38);
  addArm(rig, "right", -0.38);
  addTools(rig);

  clipOnFloor(rig, "Idle", 3, idle);
  clipOnFloor(rig, "Walk", 0.78, (phase) => stride(phase, 0.5));
  clipOnFloor(rig, "Run", 0.5, (phase) => stride(phase, 0.7));
  clipOnFloor(rig, "Attack", 0.8, attack);
  clipOnFloor(rig, "Die", 1.3, die);
  return rig.skinned();
}

function clipOnFloor(rig: Rig, name: string, seconds: number, poseAt: (phase: number) => Pose): void {
  rig.clip(name, seconds, (phase) => {
    const pose = poseAt(phase);
    return { ...pose, root: { move: [0, FLOOR - rig.lowest(pose), 0] } };
  });
}

function addTorso(rig: Rig): void {
  rig.joint("hips", "root", [0, 0.1, 0]);
  rig.add("hips", IRON, block([0.28, 0.18, 0.24], [0, 0.11, 0], 0.7));
  rig.joint("chest", "hips", [0, 0.24, 0]);
  rig.add("chest", RUBBER, rod("y", 0.11, 0.16, [0, 0.26, 0]), rod("y", 0.06, 0.12, [0, 0.75, 0]));
  rig.add("chest", YELLOW, block([0.6, 0.42, 0.42], [0, 0.52, 0], 0.68));
  rig.add("chest", IRON, block([0.28, 0.22, 0.1], [0, 0.54, 0.165], 0.85));
  for (const x of [-0.08, 0, 0.08]) rig.add("chest", AMBER_LIGHT, box([0.03, 0.12, 0.01], [x, 0.545, 0.212]));
  for (const x of [-0.11, 0.11]) {
    rig.add("chest", STEEL, rod("y", 0.085, 0.36, [x, 0.54, -0.23]));
    rig.add("chest", RUBBER, rod("y", 0.09, 0.05, [x, 0.5, -0.23]), rod("y", 0.03, 0.14, [x, 0.78, -0.23]));
  }
}

function addHead(rig: Rig): void {
  rig.joint("head", "chest", [0, 0.78, 0]);
  rig.add("head", YELLOW, block([0.32, 0.21, 0.28], [0, 0.88, 0.02]), block([0.34, 0.04, 0.14], [0, 0.945, 0.14]));
  rig.add("head", RUBBER, block([0.26, 0.11, 0.06], [0, 0.87, 0.145]));
  rig.add("head", RED_LIGHT, ball(0.04, [-0.06, 0.872, 0.16]), ball(0.04, [0.06, 0.872, 0.16]));
  rig.add("head", STEEL, rod("x", 0.055, 0.37, [0, 0.87, 0]), rod("y", 0.007, 0.2, [0.175, 0.98, 0]));
  rig.add("head", RED_LIGHT, ball(0.018, [0.175, 1.08, 0]));
}

function addLeg(rig: Rig, side: string, x: number): void {
  rig.joint(`${side}Thigh`, "hips", [x, 0.08, 0]);
  rig.add(`${side}Thigh`, STEEL, rod("x", 0.075, 0.15, [x, 0.08, 0]));
  rig.add(`${side}Thigh`, IRON, block([0.15, 0.3, 0.17], [x, -0.1, 0], 0.8));
  rig.joint(`${side}Shin`, `${side}Thigh`, [x, -0.28, 0]);
  rig.add(`${side}Shin`, STEEL, rod("x", 0.065, 0.18, [x, -0.28, 0]));
  rig.add(`${side}Shin`, YELLOW, block([0.19, 0.32, 0.21], [x, -0.48, 0.01], 0.72));
  rig.joint(`${side}Foot`, `${side}Shin`, [x, -0.65, 0]);
  rig.add(`${side}Foot`, IRON, block([0.19, 0.11, 0.33], [x, -0.695, 0.05]));
}

function addArm(rig: Rig, side: string, x: number): void {
  rig.joint(`${side}Arm`, "chest", [x, 0.62, 0]);
  rig.add(`${side}Arm`, YELLOW, block([0.19, 0.18, 0.25], [x, 0.65, 0]));
  rig.add(`${side}Arm`, RUBBER, box([0.192, 0.035, 0.252], [x, 0.65, 0]), rod("y", 0.048, 0.24, [x, 0.46, 0]));
  rig.joint(`${side}Forearm`, `${side}Arm`, [x, 0.34, 0]);
  rig.add(`${side}Forearm`, STEEL, rod("x", 0.055, 0.13, [x, 0.34, 0]));
  rig.add(`${side}Forearm`, YELLOW, block([0.15, 0.26, 0.16], [x, 0.17, 0], 0.85));
}

/** A claw on the left arm and a gun on the right. */
function addTools(rig: Rig): void {
  for (const z of [-0.045, 0.045]) rig.add("leftForearm", STEEL, block([0.08, 0.16, 0.04], [0.38, -0.02, z], 0.6));
  rig.add("rightForearm", IRON, rod("y", 0.045, 0.22, [-0.38, -0.04, 0]), rod("y", 0.06, 0.05, [-0.38, -0.13, 0]));
  rig.add("rightForearm", RED_LIGHT, rod("y", 0.035, 0.01, [-0.38, -0.156, 0]));
  rig.joint("muzzle", "rightForearm", [-0.38, -0.17, 0]);
}
