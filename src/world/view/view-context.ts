import type { Camera, Object3D, Texture } from "three";
import type { Warning } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { DynamicLight, DynamicLightOptions, LevelRenderer } from "../../level/level.js";
import type { Playback, Sound, SoundOptions, SoundPath } from "../../toolkit/audio/types.js";
import type { Files } from "../../toolkit/files/types.js";
import type { Model } from "../../toolkit/models/model.js";
import type { Entity, World } from "../world.js";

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
  /** Lets a light shine on the level until the entity goes. A spot light that is neither placed nor aimed is its torch. */
  readonly addLight: (light: DynamicLight, options?: DynamicLightOptions) => void;
}

/** What an entity's or a system's `view` may return, to be called on each frame. */
export interface EntityView {
  /** Runs once a frame, with the seconds since the last. */
  update?(delta: number): void;
}

/** What a system's view is handed. */
export interface SystemViewContext {
  readonly world: World;
  /** Stands at the level's origin. Add your own objects to it. */
  readonly object: Object3D;
  /** The level's picture, for `addLight` and `illuminate`. */
  readonly levelView: LevelRenderer;
  /** Disposed with the view. Let it own the geometries and materials that you make. */
  readonly scope: Scope;
  readonly files: Files;
  /** The camera of the present frame. */
  readonly camera: () => Camera | undefined;
  /** Whose eyes the camera looks through. */
  readonly viewer: () => Entity | undefined;
  /** What follows an entity. Undefined if it has nothing to show. */
  readonly objectOf: (entity: Entity) => Object3D | undefined;
  /** Puts the camera on an object, in place of the viewer's eyes, until it is called with undefined. */
  readonly lookThrough: (object: Object3D | undefined) => void;
  /** The element over the canvas. Remove what you add to it when the `scope` ends. */
  readonly overlay: () => HTMLElement;
  /** These load a file, which is freed with the view. */
  readonly loadModel: (path: string) => Promise<Model>;
  readonly loadTexture: (path: string) => Promise<Texture>;
  readonly loadSound: (path: string) => Promise<Sound>;
  /** @internal Whether the view's sounds should be fetched only from its first frame on. */
  readonly defersAudio?: boolean;
  /** Plays a sound as the world's own are played. */
  readonly playSound: (sound: Sound, options?: SoundOptions) => Playback;
  /** Gives the world's sounds a `route`, from now until the result is disposed. The last one given counts. */
  readonly routeSounds: (route: (path: SoundPath) => void) => { dispose(): void };
  /** Tells the game of what is wrong but not fatal, once for each message. */
  readonly warn: (warning: Warning) => void;
}

/** The default export of a system's `view` module. It runs once for each view of a world, and must not change the world. */
export type SystemView = (context: SystemViewContext) => EntityView | void | Promise<EntityView | void>;
