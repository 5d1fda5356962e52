// Writes a skinned figure as a glTF file, with the clips Idle, Walk and Wave.
import {
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  Euler,
  MathUtils,
  Matrix4,
  Quaternion,
  SphereGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** Each joint's parent, and its place in the figure. */
const JOINTS: [name: string, parent: string, x: number, y: number][] = [
  ["Hips", "", 0, 0.85],
  ["Chest", "Hips", 0, 1.1],
  ["LeftArm", "Chest", 0.26, 1.36],
  ["LeftElbow", "LeftArm", 0.26, 1.08],
  ["RightArm", "Chest", -0.26, 1.36],
  ["RightElbow", "RightArm", -0.26, 1.08],
  ["RightHand", "RightElbow", -0.26, 0.74],
  ["LeftLeg", "Hips", 0.1, 0.85],
  ["LeftKnee", "LeftLeg", 0.1, 0.45],
  ["RightLeg", "Hips", -0.1, 0.85],
  ["RightKnee", "RightLeg", -0.1, 0.45],
];

const limb = (radius: number, length: number, x: number, y: number) =>
  new CapsuleGeometry(radius, length, 6, 16, 12).translate(x, y, 0);

/** A part follows `from`, but for its end beyond the joint `to`, and bends smoothly between them. */
const PARTS: [shape: BufferGeometry, color: string, from: string, to: string][] = [
  [limb(0.2, 0.3, 0, 1.12), "#f08a3c", "Hips", "Chest"],
  [new SphereGeometry(0.17).translate(0, 1.63, 0), "#f3e9dc", "Hips", "Chest"],
  [new SphereGeometry(0.025).translate(0.06, 1.66, 0.15), "#1b2436", "Hips", "Chest"],
  [new SphereGeometry(0.025).translate(-0.06, 1.66, 0.15), "#1b2436", "Hips", "Chest"],
  [limb(0.06, 0.52, 0.26, 1.1), "#f3e9dc", "LeftArm", "LeftElbow"],
  [limb(0.06, 0.52, -0.26, 1.1), "#f3e9dc", "RightArm", "RightElbow"],
  [limb(0.085, 0.75, 0.1, 0.46), "#4f9fd8", "LeftLeg", "LeftKnee"],
  [limb(0.085, 0.75, -0.1, 0.46), "#4f9fd8", "RightLeg", "RightKnee"],
];

/** Joints' turns around X and Z at an angle of the clip's cycle. */
type Pose = (cycle: number) => Record<string, [x: number, z: number]>;

const CLIPS: [name: string, seconds: number, pose: Pose][] = [
  ["Idle", 3, (cycle) => ({ Chest: [0.05 * Math.sin(cycle), 0], LeftArm: [0, 0.12], RightArm: [0, -0.12] })],
  [
    "Walk",
    1,
    (cycle) => ({
      LeftLeg: [-0.15 + 0.5 * Math.sin(cycle), 0],
      RightLeg: [-0.15 - 0.5 * Math.sin(cycle), 0],
      LeftKnee: [0.5 - 0.45 * Math.cos(cycle), 0],
      RightKnee: [0.5 + 0.45 * Math.cos(cycle), 0],
      LeftArm: [-0.6 * Math.sin(cycle), 0.1],
      RightArm: [0.6 * Math.sin(cycle), -0.1],
      LeftElbow: [-0.6, 0],
      RightElbow: [-0.6, 0],
    }),
  ],
  ["Wave", 0.8, (cycle) => ({ Chest: [0, -0.1], RightArm: [0, -2.1], RightElbow: [0, -0.7 + 0.5 * Math.sin(cycle)] })],
];
const KEYS = Array.from({ length: 17 }, (_, key) => key / 16);
const BEND_REACH = 0.1;
const SIZES = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

const jointIndex = (name: string) => JOINTS.findIndex(([other]) => other === name);

/** Gives each list of numbers a buffer, a view and an accessor. */
class Data {
  readonly json = { buffers: [] as object[], bufferViews: [] as object[], accessors: [] as object[] };

  add(values: Float32Array | Uint16Array, type: keyof typeof SIZES, bounds = {}): number {
    const { byteLength } = values;
    const index = this.json.buffers.length;
    const uri = `data:application/octet-stream;base64,${Buffer.from(values.buffer).toString("base64")}`;
    const componentType = values instanceof Float32Array ? 5126 : 5123;
    this.json.buffers.push({ uri, byteLength });
    this.json.bufferViews.push({ buffer: index, byteLength });
    this.json.accessors.push({ bufferView: index, componentType, type, count: values.length / SIZES[type], ...bounds });
    return index;
  }
}

function writeBody(data: Data): object {
  const vertices = PARTS.flatMap(([{ attributes }, color, from, to]) => {
    const [fromHeight, toHeight] = [from, to].map((name) => JOINTS[jointIndex(name)][3]);
    return Array.from({ length: attributes.position.count }, (_, vertex) => {
      const beyond = (attributes.position.getY(vertex) - toHeight) * Math.sign(toHeight - fromHeight);
      const weight = MathUtils.smoothstep(beyond, -BEND_REACH, BEND_REACH);
      const joints = [jointIndex(from), jointIndex(to), 0, 0];
      return { color: new Color(color).toArray(), joints, weights: [1 - weight, weight, 0, 0] };
    });
  });
  const body = mergeGeometries(PARTS.map(([shape]) => shape));
  body.computeBoundingBox();
  const bounds = { min: body.boundingBox!.min.toArray(), max: body.boundingBox!.max.toArray() };
  const attributes = {
    POSITION: data.add(new Float32Array(body.attributes.position.array), "VEC3", bounds),
    NORMAL: data.add(new Float32Array(body.attributes.normal.array), "VEC3"),
    COLOR_0: data.add(new Float32Array(vertices.flatMap(({ color }) => color)), "VEC3"),
    JOINTS_0: data.add(new Uint16Array(vertices.flatMap(({ joints }) => joints)), "VEC4"),
    WEIGHTS_0: data.add(new Float32Array(vertices.flatMap(({ weights }) => weights)), "VEC4"),
  };
  return { primitives: [{ attributes, indices: data.add(new Uint16Array(body.index!.array), "SCALAR"), material: 0 }] };
}

function writeClip(data: Data, [name, seconds, pose]: (typeof CLIPS)[number]): object {
  const input = data.add(new Float32Array(KEYS.map((key) => key * seconds)), "SCALAR", { min: [0], max: [seconds] });
  const joints = Object.keys(pose(0));
  const samplers = joints.map((joint) => {
    const turns = KEYS.map((key) => pose(key * 2 * Math.PI)[joint]);
    const rotations = turns.flatMap(([x, z]) => new Quaternion().setFromEuler(new Euler(x, 0, z)).toArray());
    return { input, output: data.add(new Float32Array(rotations), "VEC4") };
  });
  const channels = joints.map((joint, sampler) => ({ sampler, target: { node: jointIndex(joint), path: "rotation" } }));
  return { name, samplers, channels };
}

function writeJoint([name, parent, x, y]: (typeof JOINTS)[number]): object {
  const [, , parentX, parentY] = JOINTS[jointIndex(parent)] ?? ["", "", 0, 0];
  const children = JOINTS.flatMap(([, above], index) => (above === name ? [index] : []));
  return { name, translation: [x - parentX, y - parentY, 0], ...(children.length > 0 && { children }) };
}

export default function (): Record<string, string> {
  const data = new Data();
  const inverseBinds = JOINTS.flatMap(([, , x, y]) => new Matrix4().makeTranslation(-x, -y, 0).elements);
  const figure = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, JOINTS.length] }],
    nodes: [...JOINTS.map(writeJoint), { name: "Body", mesh: 0, skin: 0 }],
    skins: [{ joints: [...JOINTS.keys()], inverseBindMatrices: data.add(new Float32Array(inverseBinds), "MAT4") }],
    meshes: [writeBody(data)],
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.6 } }],
    animations: CLIPS.map((clip) => writeClip(data, clip)),
  };
  return { "models/figure.gltf": JSON.stringify({ ...figure, ...data.json }) };
}
