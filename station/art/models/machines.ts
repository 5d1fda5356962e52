import { type Scene, MathUtils } from "three";
import { BLUE_LIGHT, BRASS, COPPER, IRON, RED, RUBBER, STEEL, TEAL, WHITE } from "./finishes.js";
import { type Pose, Rig } from "./rig.js";
import { around, ball, block, box, ring, rod } from "./shapes.js";

/** A hand wheel that turns about Z. */
export function valve(): Scene {
  const rig = new Rig();
  rig.joint("wheel", "root", [0, 0, 0]);
  rig.add("wheel", RED, ring(0.27, 0.03, [0, 0, 0]), ...around(5, rod("y", 0.019, 0.24, [0, 0.15, 0])));
  rig.add("wheel", RED, rod("z", 0.065, 0.06, [0, 0, 0]));
  rig.add("wheel", BRASS, rod("z", 0.035, 0.1, [0, 0, 0]), rod("z", 0.022, 0.11, [0, 0.27, 0.06]));
  rig.add("root", STEEL, rod("z", 0.025, 0.3, [0, 0, -0.15]));
  rig.add("root", IRON, rod("z", 0.07, 0.16, [0, 0, -0.24]));

  // One whole turn, so that the wheel does not jump as one clip gives way to the next.
  const openedBy = (amount: number): Pose => ({
    wheel: { turn: [0, 0, 2 * Math.PI * MathUtils.smoothstep(amount, 0, 1)] },
  });
  rig.clip("Closed", 0.1, () => openedBy(0));
  rig.clip("Opening", 1, openedBy);
  rig.clip("Open", 0.1, () => openedBy(1));
  rig.clip("Closing", 1, (phase) => openedBy(1 - phase));
  return rig.rigid();
}

/** A piston pump on its bed, with the flywheel in front. */
export function pump(): Scene {
  const rig = new Rig();
  rig.add("root", IRON, block([1.45, 0.16, 1.2], [0, 0.08, 0]), block([0.5, 0.4, 0.7], [-0.25, 0.3, -0.1], 1.3));
  rig.add("root", TEAL, rod("z", 0.36, 0.8, [-0.25, 0.68, -0.1]));
  for (const z of [-0.45, -0.27, -0.09, 0.09, 0.27]) rig.add("root", IRON, rod("z", 0.385, 0.04, [-0.25, 0.68, z]));
  rig.add("root", BLUE_LIGHT, rod("z", 0.365, 0.04, [-0.25, 0.68, -0.18]));

  rig.add("root", COPPER, rod("y", 0.21, 0.85, [0.47, 0.58, 0.25]), rod("z", 0.1, 0.6, [0.47, 0.4, -0.15]));
  for (const y of [0.2, 1]) rig.add("root", IRON, rod("y", 0.25, 0.07, [0.47, y, 0.25]));
  rig.add("root", TEAL, rod("y", 0.17, 1, [0.47, 0.66, -0.36]), ball(0.17, [0.47, 1.16, -0.36]));
  rig.add("root", BRASS, rod("z", 0.11, 0.08, [0.47, 0.74, 0.46]));
  rig.add("root", WHITE, rod("z", 0.09, 0.01, [0.47, 0.74, 0.5]));

  rig.joint("needle", "root", [0.47, 0.74, 0.51]);
  rig.add("needle", RUBBER, box([0.012, 0.09, 0.005], [0.47, 0.77, 0.51]));
  rig.joint("piston", "root", [0.47, 1.3, 0.25]);
  rig.add("piston", STEEL, rod("y", 0.05, 0.45, [0.47, 1.08, 0.25]), rod("y", 0.13, 0.08, [0.47, 1.3, 0.25]));
  rig.joint("flywheel", "root", [-0.25, 0.68, 0.45]);
  const spokes = around(6, box([0.06, 0.4, 0.04], [0, 0.22, 0])).map((spoke) => spoke.translate(-0.25, 0.68, 0.45));
  rig.add("flywheel", RED, ring(0.43, 0.055, [-0.25, 0.68, 0.45]), ...spokes);
  rig.add("flywheel", BRASS, rod("z", 0.09, 0.24, [-0.25, 0.68, 0.41]));

  rig.clip("Run", 1, (phase) => {
    const angle = 2 * Math.PI * phase;
    return {
      flywheel: { turn: [0, 0, -angle] },
      piston: { move: [0, 0.13 * Math.cos(2 * angle), 0] },
      needle: { turn: [0, 0, -0.6 + 0.2 * Math.sin(2 * angle)] },
    };
  });
  return rig.rigid();
}
