import {
  AnimationClip,
  Bone,
  type BufferGeometry,
  Euler,
  Float32BufferAttribute,
  Scene,
  type KeyframeTrack,
  Mesh,
  MeshStandardMaterial,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Uint8BufferAttribute,
  Vector3,
  VectorKeyframeTrack,
} from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import type { Finish } from "./finishes.js";
import type { Triple } from "./shapes.js";

/** By joint: its turn in radians, and its move from where it rests. */
export type Pose = Record<string, { readonly turn?: Triple; readonly move?: Triple }>;

const FRAMES_PER_SECOND = 24;

/** Builds a model from shapes that hang on joints. All places are in the model's space, at rest. */
export class Rig {
  readonly #joints = new Map<string, Bone>([["root", Object.assign(new Bone(), { name: "root" })]]);
  readonly #parts: { joint: Bone; finish: Finish; shape: BufferGeometry }[] = [];
  readonly #clips: AnimationClip[] = [];

  joint(name: string, parent: string, at: Triple): void {
    const joint = new Bone();
    joint.name = name;
    joint.position.set(...at);
    this.#find(parent).attach(joint);
    this.#joints.set(name, joint);
  }

  add(joint: string, finish: Finish, ...shapes: BufferGeometry[]): void {
    for (const shape of shapes) {
      shape.deleteAttribute("uv");
      this.#parts.push({ joint: this.#find(joint), finish, shape: mergeVertices(shape) });
    }
  }

  /** Samples `poseAt` as its phase goes from 0 to 1. */
  clip(name: string, seconds: number, poseAt: (phase: number) => Pose): void {
    const frames = Math.round(seconds * FRAMES_PER_SECOND);
    const times = Array.from({ length: frames + 1 }, (_, frame) => (seconds * frame) / frames);
    const poses = times.map((time) => poseAt(time / seconds));
    const tracks: KeyframeTrack[] = [];
    for (const [joint, { turn, move }] of Object.entries(poses[0])) {
      if (turn) {
        const turns = poses.map((pose) => new Quaternion().setFromEuler(new Euler(...pose[joint].turn!)));
        const values = turns.flatMap((each) => each.toArray());
        tracks.push(new QuaternionKeyframeTrack(`${joint}.quaternion`, times, values));
      }
      if (move) {
        const rest = this.#find(joint).position;
        const values = poses.flatMap((pose) => new Vector3(...pose[joint].move!).add(rest).toArray());
        tracks.push(new VectorKeyframeTrack(`${joint}.position`, times, values));
      }
    }
    this.#clips.push(new AnimationClip(name, seconds, tracks));
  }

  /** The height of the model's lowest point in a pose. */
  lowest(pose: Pose): number {
    const posed = this.#find("root").clone();
    for (const [name, { turn = [0, 0, 0], move = [0, 0, 0] }] of Object.entries(pose)) {
      const joint = posed.getObjectByName(name)!;
      joint.rotation.set(turn[0], turn[1], turn[2]);
      joint.position.add(new Vector3(move[0], move[1], move[2]));
    }
    posed.updateMatrixWorld(true);

    let lowest = Infinity;
    const point = new Vector3();
    for (const { joint, shape } of this.#parts) {
      const rest = joint.getWorldPosition(new Vector3());
      const { matrixWorld } = posed.getObjectByName(joint.name)!;
      const { position } = shape.attributes;
      for (let index = 0; index < position.count; index++) {
        lowest = Math.min(lowest, point.fromBufferAttribute(position, index).sub(rest).applyMatrix4(matrixWorld).y);
      }
    }
    return lowest;
  }

  /** A model with a mesh for each finish on each joint. */
  rigid(): Scene {
    for (const joint of this.#joints.values()) {
      const { x, y, z } = joint.getWorldPosition(new Vector3());
      for (const [finish, shape] of mergeByFinish(this.#parts.filter((part) => part.joint === joint))) {
        joint.add(new Mesh(shape.translate(-x, -y, -z), materialOf(finish)));
      }
    }
    return this.#scene();
  }

  /** A model with one skinned mesh for each finish, however many joints it has. */
  skinned(): Scene {
    const joints = [...this.#joints.values()];
    for (const { joint, shape } of this.#parts) {
      const perVertex = (first: number) =>
        Array.from({ length: shape.attributes.position.count }, () => [first, 0, 0, 0]).flat();
      shape.setAttribute("skinIndex", new Uint8BufferAttribute(perVertex(joints.indexOf(joint)), 4));
      shape.setAttribute("skinWeight", new Float32BufferAttribute(perVertex(1), 4));
    }
    const scene = this.#scene();
    scene.updateMatrixWorld(true);
    const skeleton = new Skeleton(joints);
    for (const [finish, shape] of mergeByFinish(this.#parts)) {
      const mesh = new SkinnedMesh(shape, materialOf(finish));
      mesh.bind(skeleton);
      scene.add(mesh);
    }
    return scene;
  }

  #scene(): Scene {
    const scene = new Scene().add(this.#find("root"));
    scene.animations = this.#clips;
    return scene;
  }

  #find(name: string): Bone {
    const joint = this.#joints.get(name);
    if (!joint) throw new Error(`The rig has no joint "${name}".`);
    return joint;
  }
}

function mergeByFinish(parts: { finish: Finish; shape: BufferGeometry }[]): [Finish, BufferGeometry][] {
  return [...new Set(parts.map((part) => part.finish))].map((finish) => {
    const shapes = parts.filter((part) => part.finish === finish).map((part) => part.shape);
    return [finish, mergeGeometries(shapes)];
  });
}

/** Nothing is metallic: metal needs an environment to reflect, and would be black under a level's light. */
function materialOf({ color, glows }: Finish): MeshStandardMaterial {
  return new MeshStandardMaterial(glows ? { color: 0, emissive: color } : { color, roughness: 0.55 });
}
