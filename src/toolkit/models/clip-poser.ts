import { type AnimationAction, type AnimationClip, AnimationMixer, type Object3D } from "three";
import type { Layer, Poser } from "./animator.js";

/** Poses a glTF's bones, nodes and morph targets through three.js's mixer. */
export class ClipPoser implements Poser {
  readonly clips: readonly string[];
  readonly #byName: ReadonlyMap<string, AnimationClip>;
  readonly #mixer: AnimationMixer;
  readonly #running = new Map<string, AnimationAction>();

  constructor(root: Object3D, clips: readonly AnimationClip[]) {
    this.#byName = new Map(clips.map((clip) => [clip.name, clip]));
    this.clips = [...this.#byName.keys()];
    this.#mixer = new AnimationMixer(root);
  }

  duration(clip: string): number {
    return this.#byName.get(clip)!.duration;
  }

  pose(layers: readonly Layer[]): void {
    for (const { clip, time, weight } of layers) {
      const action = this.#running.get(clip) ?? this.#mixer.clipAction(this.#byName.get(clip)!)!.play();
      this.#running.set(clip, action);
      action.time = time;
      action.weight = weight;
    }
    for (const [clip, action] of this.#running) {
      if (layers.some((layer) => layer.clip === clip)) continue;
      action.stop();
      this.#running.delete(clip);
    }
    this.#mixer.update(0);
  }
}
