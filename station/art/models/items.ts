import type { Scene } from "three";
import { AMBER_LIGHT, BLUE_LIGHT, BRASS, COPPER, IRON, RED, RUBBER, STEEL, TEAL, WHITE } from "./finishes.js";
import { Rig } from "./rig.js";
import { block, box, ring, rod } from "./shapes.js";

export function key(): Scene {
  const rig = new Rig();
  rig.add("root", RED, block([0.35, 0.23, 0.025], [0, 0, 0]));
  rig.add("root", AMBER_LIGHT, box([0.352, 0.035, 0.028], [0, 0.06, 0]));
  rig.add("root", BRASS, block([0.07, 0.07, 0.034], [-0.1, -0.035, 0]));
  rig.add("root", WHITE, box([0.16, 0.016, 0.028], [0.05, -0.015, 0]), box([0.1, 0.016, 0.028], [0.02, -0.055, 0]));
  return spinning(rig);
}

export function medkit(): Scene {
  const rig = new Rig();
  const greenLight = { color: 0x20d868, glows: true };
  rig.add("root", WHITE, block([0.5, 0.34, 0.18], [0, 0, 0]));
  rig.add("root", greenLight, box([0.2, 0.065, 0.186], [0, 0, 0]), box([0.065, 0.2, 0.186], [0, 0, 0]));
  rig.add("root", RUBBER, rod("x", 0.016, 0.2, [0, 0.225, 0]));
  for (const side of [-1, 1]) {
    rig.add("root", TEAL, block([0.045, 0.35, 0.19], [side * 0.18, 0, 0]));
    rig.add("root", STEEL, rod("y", 0.011, 0.06, [side * 0.085, 0.195, 0]));
  }
  return spinning(rig);
}

function spinning(rig: Rig): Scene {
  rig.clip("Spin", 3, (phase) => {
    const angle = 2 * Math.PI * phase;
    return { root: { turn: [0, angle, 0], move: [0, 0.04 * Math.sin(2 * angle), 0] } };
  });
  return rig.rigid();
}

/** It points along -Z, as a camera does, with its origin in the grip. */
export function weapon(): Scene {
  const rig = new Rig();
  rig.add("root", RUBBER, block([0.04, 0.13, 0.055], [0, -0.01, 0]).rotateX(-0.25));
  rig.add("root", TEAL, block([0.075, 0.085, 0.22], [0, 0.085, -0.04]));
  rig.add("root", IRON, rod("z", 0.021, 0.26, [0, 0.09, -0.27]), rod("z", 0.034, 0.04, [0, 0.09, -0.39]));
  rig.add("root", IRON, block([0.022, 0.014, 0.17], [0, 0.132, -0.05]), box([0.006, 0.022, 0.014], [0, 0.13, -0.39]));
  rig.add("root", STEEL, rod("z", 0.018, 0.2, [0, 0.036, -0.17]), box([0.01, 0.04, 0.01], [0, 0.028, -0.05]));
  for (const z of [-0.18, -0.22, -0.26, -0.3, -0.34]) rig.add("root", COPPER, ring(0.031, 0.009, [0, 0.09, z]));
  rig.add("root", BLUE_LIGHT, rod("z", 0.024, 0.16, [0, 0.09, -0.26]), box([0.077, 0.012, 0.12], [0, 0.092, -0.05]));
  rig.add("root", BRASS, rod("z", 0.026, 0.016, [0, 0.087, 0.074]));
  rig.add("root", BLUE_LIGHT, rod("z", 0.015, 0.02, [0, 0.087, 0.074]));
  rig.joint("muzzle", "root", [0, 0.09, -0.42]);
  return rig.rigid();
}
