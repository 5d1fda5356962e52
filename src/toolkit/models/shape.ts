import type { AnimationClip, Material, Matrix4, Object3D } from "three";
import type { ModelFormat } from "./formats/identify.js";
import type { SceneMap } from "./formats/scene.js";

/** A file's content as three.js objects, Y up. Instances copy `root`, and share all that it points to. */
export interface Shape {
  readonly format: ModelFormat;
  readonly root: Object3D;
  /** The materials whose images are files of their own, and are not loaded yet. */
  readonly slots: ReadonlyMap<Material, Slot>;
  readonly clips: readonly AnimationClip[];
  /** An MD3's frames. The other formats have one. */
  readonly frameCount: number;
  /** Where each of an MD3's tags is in each frame. */
  readonly tags: ReadonlyMap<string, readonly Matrix4[]>;
}

/** The images that a material asks for, as the file spells them. */
export interface Slot {
  /** The name that a skin knows it by. */
  readonly surface: string;
  readonly map?: ImageUse;
  readonly specularMap?: ImageUse;
}

export type ImageUse = Pick<SceneMap, "file"> & Partial<SceneMap>;

export const MD3_UNITS_PER_METRE = 32;

/** Turns Z-up triples Y up, in place, as `toWorld` does. */
export function turnYUp(triples: Float32Array, scale = 1): Float32Array {
  for (let at = 0; at < triples.length; at += 3) {
    const y = triples[at + 1];
    triples[at] *= scale;
    triples[at + 1] = triples[at + 2] * scale;
    triples[at + 2] = -y * scale;
  }
  return triples;
}
