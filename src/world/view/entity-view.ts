import type { Object3D, PointLight, Texture } from "three";
import type { Scope } from "../../core/scope.js";
import type { Model } from "../../toolkit/models/index.js";

/** What a definition's `view` is handed. */
export interface ViewContext {
  /** Follows the entity, smoothly between ticks. It holds the entity's model or brushes; add your own objects. */
  readonly object: Object3D;
  /** Stands at the camera, and is shown only while the camera looks through this entity's eyes: for a weapon in hand. */
  readonly eyes: Object3D;
  /** The entity's `model`, if it has one. */
  readonly model: Model | undefined;
  /** Disposed when the entity goes. */
  readonly scope: Scope;
  /** A fresh copy of a model among the definition's `assets`. */
  readonly createModel: (path: string) => Model;
  /** A texture among the definition's `assets`. */
  readonly texture: (path: string) => Texture;
  /** Lets a light shine on the level until the entity goes. */
  readonly addLight: (light: PointLight) => void;
}

/** What an entity's `view` may return, to be called on each frame. */
export interface EntityView {
  /** Runs once a frame, with the seconds since the last. */
  update?(delta: number): void;
}
