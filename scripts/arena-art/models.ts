import { type BufferGeometry, ConeGeometry, CylinderGeometry, OctahedronGeometry, type Scene, Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import type { Finish } from "../../station/art/models/finishes.js";
import { toGlb } from "../../station/art/models/index.js";
import { type Pose, Rig } from "../../station/art/models/rig.js";
import { attack, die, idle, stride } from "../../station/art/models/robot-poses.js";
import { around, ball, block, box, ring, rod, type Triple } from "../../station/art/models/shapes.js";

const GOLD: Finish = { color: 0xf0b030 };
const IVORY: Finish = { color: 0xf4ead4 };
const ONYX: Finish = { color: 0x2c2c40 };
const LAPIS: Finish = { color: 0x2448a8 };
const TEAL: Finish = { color: 0x18a8a0 };
const RED: Finish = { color: 0xd03020 };
const EMBER: Finish = { color: 0xff5018, glows: true };
const AMBER: Finish = { color: 0xffc040, glows: true };
const CYAN: Finish = { color: 0x50f0ff, glows: true };
const GREEN: Finish = { color: 0x40ff90, glows: true };

/** A model with no normals is drawn with flat faces, and is a third of the size. */
class FacetedRig extends Rig {
  override add(joint: string, finish: Finish, ...shapes: BufferGeometry[]): void {
    super.add(joint, finish, ...shapes.map((shape) => shape.deleteAttribute("normal")));
  }
}

const hull = (...points: Triple[]) => new ConvexGeometry(points.map((point) => new Vector3(...point)));
const spike = (radius: number, height: number, at: Triple) => new ConeGeometry(radius, height, 4).translate(...at);
const gem = (radius: number, at: Triple) => new OctahedronGeometry(radius).translate(...at);

interface Livery {
  body: Finish;
  armor: Finish;
  trim: Finish;
  light: Finish;
}

/** It stands as a player does, with its feet 0.75 m below its origin, and faces +Z. Its joints are the robot's. */
function figure({ body, armor, trim, light }: Livery, addHead: (rig: Rig) => void, scale = 1): Scene {
  const rig = new FacetedRig();
  rig.joint("hips", "root", [0, 0.1, 0]);
  rig.add("hips", trim, block([0.36, 0.09, 0.26], [0, 0.2, 0]));
  rig.add("hips", armor, block([0.2, 0.42, 0.05], [0, -0.03, 0.13], 0.55), block([0.34, 0.2, 0.24], [0, 0.08, 0]));
  rig.joint("chest", "hips", [0, 0.24, 0]);
  rig.add("chest", body, block([0.58, 0.48, 0.34], [0, 0.48, 0], 0.48));
  rig.add("chest", trim, new CylinderGeometry(0.13, 0.3, 0.12, 8).scale(1, 1, 0.75).translate(0, 0.73, 0));
  rig.add("chest", trim, ring(0.085, 0.022, [0, 0.52, 0.15]));
  rig.add("chest", light, gem(0.08, [0, 0.52, 0.14]));
  rig.joint("head", "chest", [0, 0.78, 0]);
  addHead(rig);
  for (const [side, sign] of Object.entries({ left: 1, right: -1 })) {
    const [leg, arm] = [0.15 * sign, 0.37 * sign];
    rig.joint(`${side}Thigh`, "hips", [leg, 0.08, 0]);
    rig.add(`${side}Thigh`, body, block([0.17, 0.38, 0.19], [leg, -0.1, 0], 0.7));
    rig.joint(`${side}Shin`, `${side}Thigh`, [leg, -0.28, 0]);
    rig.add(`${side}Shin`, armor, block([0.17, 0.36, 0.2], [leg, -0.48, 0], 0.6));
    rig.add(`${side}Shin`, trim, gem(0.09, [leg, -0.29, 0.06]));
    rig.joint(`${side}Foot`, `${side}Shin`, [leg, -0.65, 0]);
    rig.add(`${side}Foot`, trim, block([0.15, 0.1, 0.3], [leg, -0.7, 0.05]));
    rig.joint(`${side}Arm`, "chest", [arm, 0.62, 0]);
    rig.add(`${side}Arm`, armor, block([0.24, 0.18, 0.28], [arm, 0.67, 0], 0.75));
    rig.add(`${side}Arm`, body, block([0.12, 0.3, 0.13], [arm, 0.46, 0], 0.8));
    rig.joint(`${side}Forearm`, `${side}Arm`, [arm, 0.34, 0]);
    rig.add(`${side}Forearm`, trim, block([0.16, 0.3, 0.17], [arm, 0.18, 0], 0.7));
    rig.add(`${side}Forearm`, light, gem(0.075, [arm, -0.02, 0]));
  }

  const clip = (name: string, seconds: number, poseAt: (phase: number) => Pose) =>
    rig.clip(name, seconds, (phase) => {
      const pose = poseAt(phase);
      return { ...pose, root: { move: [0, -0.75 - rig.lowest(pose), 0] } };
    });
  clip("Idle", 2, idle);
  clip("Walk", 0.78 * scale, (phase) => stride(phase, 0.5));
  clip("Run", 0.5 * scale, (phase) => stride(phase, 0.7));
  clip("Attack", 0.8, attack);
  clip("Down", 0.1, () => die(1));
  const scene = rig.skinned();
  scene.children[0].scale.setScalar(scale);
  return scene;
}

function jackalHead({ body, trim, light }: Livery) {
  return (rig: Rig): void => {
    rig.add("head", body, block([0.22, 0.22, 0.24], [0, 0.9, 0.01], 0.8));
    rig.add("head", body, block([0.12, 0.22, 0.11], [0, 0, 0], 0.6).rotateX(-1.4).translate(0, 0.86, 0.2));
    for (const side of [-1, 1]) {
      rig.add("head", body, spike(0.06, 0.26, [0.075 * side, 1.12, -0.02]));
      rig.add("head", trim, block([0.07, 0.3, 0.16], [0.14 * side, 0.82, -0.02], 1.2));
      rig.add("head", light, box([0.06, 0.03, 0.03], [0.062 * side, 0.94, 0.125]));
    }
  };
}

function sentinel(): Scene {
  const livery = { body: ONYX, armor: LAPIS, trim: GOLD, light: EMBER };
  return figure(livery, jackalHead(livery));
}

function warden(): Scene {
  const livery = { body: ONYX, armor: IVORY, trim: GOLD, light: EMBER };
  const addHead = (rig: Rig): void => {
    jackalHead(livery)(rig);
    const rays = around(12, spike(0.05, 0.2, [0, 0.44, 0]));
    rig.add("chest", AMBER, ...[ring(0.33, 0.025, [0, 0, 0]), ...rays].map((shape) => shape.translate(0, 0.92, -0.22)));
  };
  return figure(livery, addHead, 2);
}

function hero(): Scene {
  return figure({ body: TEAL, armor: IVORY, trim: RED, light: CYAN }, (rig) => {
    rig.add("head", IVORY, ball(0.15, [0, 0.89, 0]));
    rig.add("head", CYAN, block([0.21, 0.07, 0.1], [0, 0.9, 0.11]));
    rig.add("head", RED, block([0.04, 0.12, 0.3], [0, 1.04, -0.03]));
  });
}

/** A beetle, with its feet 0.35 m below its origin. */
function scarab(): Scene {
  const rig = new FacetedRig();
  rig.joint("body", "root", [0, 0, 0]);
  rig.add("body", ONYX, block([0.5, 0.18, 0.7], [0, -0.1, 0]), block([0.3, 0.2, 0.22], [0, -0.03, 0.4]));
  rig.add("body", GOLD, block([0.5, 0.24, 0.2], [0, 0.04, 0.22]), box([0.04, 0.05, 0.5], [0, 0.2, -0.1]));
  for (const side of [-1, 1]) {
    rig.add(
      "body",
      TEAL,
      ball(0.2, [0, 0, 0])
        .scale(0.9, 1.1, 1.7)
        .translate(0.13 * side, 0.02, -0.1),
    );
    rig.add("body", EMBER, gem(0.055, [0.09 * side, 0.02, 0.51]));
    rig.add(
      "body",
      GOLD,
      spike(0.05, 0.32, [0, 0, 0])
        .rotateX(1.3)
        .rotateY(-0.3 * side)
        .translate(0.14 * side, -0.05, 0.62),
    );
  }
  const legs = [-1, 1].flatMap((side) => [-1, 0, 1].map((row) => ({ side, row, name: `leg${side + 1}${row + 1}` })));
  for (const { side, row, name } of legs) {
    rig.joint(name, "body", [0.22 * side, -0.08, 0.22 * row]);
    const [x, z] = [0.42 * side, 0.32 * row];
    const knee: Triple[] = [
      [x, 0.06, z],
      [x, -0.04, z - 0.04],
      [x, -0.04, z + 0.04],
    ];
    rig.add(name, GOLD, hull([0.2 * side, -0.1, 0.22 * row], ...knee), hull([1.25 * x, -0.35, 1.25 * z], ...knee));
  }
  rig.clip("Run", 0.33, (phase) => {
    const turns = legs.map(({ side, row, name }) => {
      const angle = 2 * Math.PI * phase + (row === 0 ? Math.PI : 0);
      return [name, { turn: [0, 0.45 * Math.sin(angle), 0.2 * side * Math.max(0, Math.cos(angle))] }];
    });
    return Object.fromEntries(turns) as Pose;
  });
  return rig.skinned();
}

/** A thing of one piece, from its shapes by finish. */
function prop(...parts: [Finish, ...BufferGeometry[]][]): Scene {
  const rig = new FacetedRig();
  for (const [finish, ...shapes] of parts) rig.add("root", finish, ...shapes);
  return rig.rigid();
}

function blaster(): Scene {
  const fins = [0.12, 0.18, 0.24].map((z) => ring(0.036, 0.009, [0, 0.09, z]));
  const prongs = [-1, 1].map((side) => block([0.016, 0.04, 0.3], [0.045 * side, 0.09, 0.22]));
  return prop(
    [ONYX, block([0.04, 0.14, 0.06], [0, -0.01, -0.04]).rotateX(0.2), box([0.02, 0.012, 0.16], [0, 0.138, -0.02])],
    [IVORY, block([0.085, 0.09, 0.24], [0, 0.088, -0.02]), ...prongs],
    [GOLD, ...fins, block([0.095, 0.1, 0.03], [0, 0.088, 0.06]), block([0.06, 0.06, 0.04], [0, 0.088, -0.15])],
    [CYAN, rod("z", 0.018, 0.24, [0, 0.09, 0.2]), box([0.087, 0.012, 0.11], [0, 0.1, -0.04])],
  );
}

function launcher(): Scene {
  const rays = around(8, spike(0.03, 0.08, [0, 0.125, 0])).map((ray) => ray.translate(0, 0, 0.3));
  return prop(
    [ONYX, rod("z", 0.06, 0.75, [0, 0, 0]), block([0.05, 0.18, 0.07], [0, -0.13, -0.12])],
    [RED, rod("z", 0.082, 0.36, [0, 0, -0.12])],
    [GOLD, ...rays, ...[-0.3, 0.06, 0.3].map((z) => ring(0.084, 0.018, [0, 0, z]))],
    [AMBER, ...[0.13, 0.21].map((z) => ring(0.064, 0.012, [0, 0, z])), box([0.02, 0.02, 0.22], [0, 0.08, -0.12])],
  );
}

function barrel(): Scene {
  const half = (top: number, bottom: number, y: number) =>
    new CylinderGeometry(top, bottom, 0.55, 12).translate(0, y, 0);
  return prop(
    [RED, half(0.34, 0.42, 0.275), half(0.42, 0.34, -0.275)],
    [ONYX, rod("y", 0.37, 0.07, [0, 0.515, 0]), rod("y", 0.37, 0.07, [0, -0.515, 0])],
    [GOLD, rod("y", 0.41, 0.05, [0, 0.2, 0]), rod("y", 0.41, 0.05, [0, -0.2, 0])],
    [AMBER, ...around(6, gem(0.1, [0, 0.37, 0])).map((shape) => shape.rotateX(Math.PI / 2))],
  );
}

function flask(): Scene {
  return prop(
    [GREEN, gem(0.22, [0, 0, 0]).scale(1, 1.3, 1)],
    [GOLD, ring(0.23, 0.025, [0, 0, 0]).rotateX(Math.PI / 2), rod("y", 0.05, 0.12, [0, 0.3, 0])],
  );
}

function orbs(): Scene {
  return prop(
    [AMBER, ...[-0.19, 0, 0.19].map((x) => ball(0.09, [x, 0.08, 0]))],
    [RED, block([0.62, 0.16, 0.26], [0, -0.04, 0], 0.8)],
  );
}

function palm(): Scene {
  const trunkAt = (rise: number): Triple => [0.03 * rise * rise, rise, 0];
  const trunk = Array.from({ length: 10 }, (_, part) => {
    return new CylinderGeometry(0.23 - 0.008 * part, 0.16 - 0.006 * part, 0.62, 6).translate(
      ...trunkAt(0.3 + 0.58 * part),
    );
  });
  const frond = (index: number, lift: number): BufferGeometry[] => {
    const rib = (part: number): Triple[] => {
      const [out, width] = [0.65 * part, [0.05, 0.3, 0.36, 0.26, 0.01][part]];
      const height = lift * out - 0.3 * out * out;
      return [-1, 0, 1].map((side) => [out, height - Math.abs(side) * 0.4 * width, side * width]);
    };
    const parts = [0, 1, 2, 3].map((part) => hull(...rib(part), ...rib(part + 1)));
    return parts.map((part) => part.rotateY(index * 1.05 + lift).translate(...trunkAt(5.8)));
  };
  const crown = (lift: number) => [0, 1, 2, 3, 4, 5].flatMap((index) => frond(index, lift));
  const rig = new Rig();
  rig.add("root", { color: 0x9c6c40 }, ...trunk);
  rig.add("root", { color: 0x3c9040 }, ...crown(0.4));
  rig.add("root", { color: 0x78c040 }, ...crown(0.95));
  return rig.rigid();
}

const shard = (): Scene => prop([GOLD, gem(0.12, [0, 0, 0]).scale(1, 0.6, 1.5)], [ONYX, gem(0.1, [0, 0.03, 0.04])]);

export async function models(): Promise<Record<string, Uint8Array>> {
  const files: Record<string, Uint8Array> = {};
  const all = { hero, sentinel, warden, scarab, blaster, launcher, barrel, flask, orbs, palm, shard };
  for (const [name, build] of Object.entries(all)) files[`models/${name}.glb`] = await toGlb(build());
  return files;
}
