import { Group, type Mesh, type Object3D, Quaternion, Vector3 } from "three";
import { GuffError } from "../../core/errors.js";
import type { Layer, Poser } from "./animator.js";
import { meshesOf } from "./parts.js";
import type { Shape } from "./shape.js";

const DEFAULT_FPS = 15;

/** A run of an MD3's frames. */
export interface FrameClip {
  readonly first: number;
  readonly count: number;
  /** Default: 15. */
  readonly fps?: number;
}

/** A model's runs of frames, by name. */
export type FrameClips = Readonly<Record<string, FrameClip>>;

/** Poses an MD3's surfaces and tags as a blend of its frames. */
export class FramePoser implements Poser {
  readonly clips: readonly string[];
  readonly #byName: FrameClips;
  readonly #shape: Shape;
  readonly #meshes: readonly Mesh[];
  readonly #tags: readonly Object3D[];
  /** The weight of each frame that has any. */
  readonly #weights = new Map<number, number>();
  readonly #spare = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };

  /** Adds an object to `root` for each tag. */
  constructor(root: Object3D, shape: Shape, clips?: FrameClips) {
    this.#byName = clips ?? (shape.frameCount > 1 ? { all: { first: 0, count: shape.frameCount } } : {});
    this.clips = Object.keys(this.#byName);
    this.#shape = shape;
    this.#meshes = meshesOf(root);
    this.#tags = [...shape.tags.keys()].map((name) => Object.assign(new Group(), { name }));
    for (const tag of this.#tags) root.add(tag);
    this.pose([]);
  }

  duration(clip: string, loop: boolean): number {
    const { count, fps = DEFAULT_FPS } = this.#byName[clip];
    // A loop has one step more: from its last frame back to its first.
    return (loop ? count : count - 1) / fps;
  }

  pose(layers: readonly Layer[]): void {
    if (layers.length === 0) return this.blend(0, 0, 0);
    this.#weights.clear();
    for (const { clip, time, weight, loop } of layers) {
      const { first, count, fps = DEFAULT_FPS } = this.#byName[clip];
      const step = Math.floor(time * fps);
      const next = loop ? (step + 1) % count : Math.min(step + 1, count - 1);
      this.#weigh(first + (step % count), first + next, time * fps - step, weight);
    }
    this.#apply();
  }

  blend(from: number, to: number, fraction: number): void {
    this.#weights.clear();
    this.#weigh(from, to, fraction, 1);
    this.#apply();
  }

  #weigh(from: number, to: number, fraction: number, weight: number): void {
    this.#weights.set(from, (this.#weights.get(from) ?? 0) + weight * (1 - fraction));
    this.#weights.set(to, (this.#weights.get(to) ?? 0) + weight * fraction);
  }

  #apply(): void {
    for (const { morphTargetInfluences: influences } of this.#meshes) {
      if (!influences) continue;
      influences.fill(0);
      for (const [frame, weight] of this.#weights) influences[frame] = weight;
    }
    for (const tag of this.#tags) this.#placeTag(tag);
  }

  #placeTag(tag: Object3D): void {
    const { position, rotation, scale } = this.#spare;
    let total = 0;
    for (const [frame, weight] of this.#weights) {
      if (weight <= 0) continue;
      total += weight;
      this.#shape.tags.get(tag.name)?.[frame].decompose(position, rotation, scale);
      tag.position.lerp(position, weight / total);
      tag.quaternion.slerp(rotation.normalize(), weight / total);
    }
  }
}

export function checkFrameClips(clips: FrameClips, frameCount: number, file: string): void {
  for (const [name, clip] of Object.entries(clips)) {
    const { first, count, fps = DEFAULT_FPS } = { ...clip };
    const isRun = Number.isInteger(first) && Number.isInteger(count) && first >= 0 && count > 0;
    if (isRun && first + count <= frameCount && Number.isFinite(fps) && fps > 0) continue;
    const rule = `a "first" and a "count" within the ${frameCount} frames of ${file}, and an "fps" above 0`;
    throw new GuffError("bad-argument", `clips.${name} needs ${rule}.`);
  }
}
