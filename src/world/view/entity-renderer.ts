import { Object3D } from "three";
import { messageOf, type Warning } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { DynamicLight, DynamicLightOptions, LevelRenderer } from "../../level/level.js";
import type { Playback } from "../../toolkit/audio/types.js";
import type { Model } from "../../toolkit/models/index.js";
import { placementOf } from "../entity-handle.js";
import { FRONT_TURNS } from "../entity-model.js";
import type { EntityTraits } from "../entity-traits.js";
import type { Entity } from "../world.js";
import { adoptMeshes } from "./adopt-meshes.js";
import type { BlobShadows } from "./blob-shadows.js";
import type { DeclaredAssets } from "./declared-assets.js";
import type { EntityPrograms } from "./entity-programs.js";
import type { ModelCuller } from "./model-culler.js";
import { poseBetweenTicks } from "./pose.js";
import type { Soundscape } from "./soundscape.js";
import type { ViewAssets } from "./view-assets.js";
import type { EntityView, ViewContext } from "./view-context.js";

/** In seconds. */
const CLIP_FADE = 0.2;
/** In metres. A player holds a torch beside the eye, from where its shadows would all be hidden. */
const TORCH_OFFSET = 0.2;

/** What all the renderers of one view share. */
export interface SharedView {
  readonly root: Object3D;
  /** Stands at the viewer's eye. */
  readonly head: Object3D;
  readonly level: LevelRenderer;
  readonly culler: ModelCuller;
  readonly blobs: BlobShadows;
  readonly programs: EntityPrograms;
  readonly library: ViewAssets;
  readonly sounds: Soundscape;
  readonly warn: (warning: Warning) => void;
}

interface EntityRendererParts {
  readonly entity: Entity;
  readonly traits: EntityTraits;
  readonly assets: DeclaredAssets;
  readonly view: SharedView;
  readonly scope: Scope;
}

export function brushesOf(entity: Entity, level: LevelRenderer): Object3D | undefined {
  const { brushIndex } = placementOf(entity);
  return brushIndex > 0 ? level.models[brushIndex] : undefined;
}

/** All that is seen and heard of one entity. */
export class EntityRenderer {
  readonly object: Object3D;
  readonly #parts: EntityRendererParts;
  readonly #eyes = new Object3D();
  /** Takes its models and materials. */
  readonly #looks: Scope;
  readonly #copies: Model[] = [];
  /** Made when it first makes a sound. */
  #voice: Object3D | undefined;
  /** Looks where the entity does, and holds its torches. */
  #gaze: Object3D | undefined;
  #model: Model | undefined;
  #custom: EntityView | void = undefined;
  /** Its model or brushes: what its object held before a custom view added to that. */
  #stockParts: ReadonlySet<Object3D> | undefined;
  /** What is hidden from its own eyes, with the layers that each had. */
  #hidden: Map<Object3D, number> | undefined;
  #hasLooks = false;
  #wasViewer = false;
  #clipState: string | undefined;
  #loop: { path: string; playback: Playback | undefined } | undefined;

  constructor(parts: EntityRendererParts) {
    const { entity, view, scope } = parts;
    const brushes = brushesOf(entity, view.level);
    this.#parts = parts;
    // A weapon in hand is not where it seems to be.
    this.#eyes.userData.shadow = false;
    // Brushes stay in the level's view, which culls them by what the camera's cluster can see.
    this.object = brushes ?? new Object3D();
    // Its looks may outlast it. This runs once it has been decided whether they do.
    scope.defer(() => this.#copies.forEach((model) => model.removeFromParent()));
    this.#looks = view.programs.looksOf([this.object, this.#eyes], scope);
    this.#eyes.userData.heldBy = this.object.uuid;
    if (!brushes) this.object.name = entity.name || entity.type;
    (brushes ? view.level : view.root).add(this.object);
    poseBetweenTicks(this.object, placementOf(entity), 1);
    this.object.visible = entity.visible;
    scope.defer(() => {
      this.object.visible = false;
      for (const part of [this.object, this.#eyes, this.#gaze]) part?.removeFromParent();
      view.sounds.stopLoop(this.#loop?.playback);
    });
  }

  /** What its sounds follow. */
  get voice(): Object3D {
    if (this.#voice) return this.#voice;
    const { entity, view } = this.#parts;
    const voice = (this.#voice = new Object3D());
    view.root.add(voice);
    view.sounds.middleOf(entity, voice.position);
    // A sound that outlasts the entity stays where it was last.
    this.#parts.scope.defer(() => {
      view.root.localToWorld(voice.position);
      voice.removeFromParent();
    });
    return voice;
  }

  /** Adds the model and the custom view, once their files are there. */
  addLooks(): void {
    const { entity, assets, view, scope } = this.#parts;
    if (scope.disposed) return;
    this.#hasLooks = true;
    const original = assets.model === undefined ? undefined : view.library.get("model", assets.model);
    if (original) {
      this.#model = this.#copyModel(original);
      this.#model.rotation.y = FRONT_TURNS[original.format];
      this.object.add(this.#model);
    }
    this.#addCustomView();
    if (!brushesOf(entity, view.level)) scope.defer(view.blobs.watch(entity, this.object));
  }

  #addCustomView(): void {
    const { entity, traits, view, scope } = this.#parts;
    if (!traits.view) return;
    const before = (this.#stockParts = new Set(this.object.children));
    try {
      this.#custom = traits.view(entity, this.#createContext());
    } catch (error) {
      this.#warn(error);
    }
    const added = [...this.object.children.filter((child) => !before.has(child)), ...this.#eyes.children];
    const { level, programs } = view;
    for (const child of added) adoptMeshes(child, { level, programs, scope, looks: this.#looks });
    if (this.#eyes.children.length > 0) view.head.add(this.#eyes);
  }

  update(delta: number, alpha: number, isViewer: boolean): void {
    const { entity, view } = this.#parts;
    const { object } = this;
    const placement = placementOf(entity);
    poseBetweenTicks(object, placement, alpha);
    // A player's pitch is the head's, not the body's.
    if (this.#model && placement.isPlayer) object.rotation.x = 0;
    object.visible = entity.visible;
    this.#eyes.visible = isViewer;
    if (this.#voice) view.sounds.middleOf(entity, this.#voice.position);
    if (this.#gaze) this.#aimGaze(this.#gaze, alpha, isViewer);
    if (!this.#hasLooks) return;

    this.#showModel(isViewer);
    this.#playLoop(isViewer);
    try {
      this.#custom?.update?.(delta);
    } catch (error) {
      // It would fail again in every frame.
      this.#custom = undefined;
      this.#warn(error);
    }
    if (isViewer) this.#hideCustomParts();
    else if (this.#hidden) this.#showCustomParts(this.#hidden);
  }

  /** By layers, since `visible` is the view's to set, and would put out the lights too. A view may add parts in any frame. */
  #hideCustomParts(): void {
    if (!this.#stockParts) return;
    const hidden = (this.#hidden ??= new Map());
    const hide = (part: Object3D): void => {
      if (!("material" in part) || part.layers.mask === 0) return;
      hidden.set(part, part.layers.mask);
      part.layers.disableAll();
    };
    for (const child of this.object.children) if (!this.#stockParts.has(child)) child.traverse(hide);
  }

  #showCustomParts(hidden: ReadonlyMap<Object3D, number>): void {
    for (const [part, mask] of hidden) part.layers.mask = mask;
    this.#hidden = undefined;
  }

  #showModel(isViewer: boolean): void {
    const { entity, traits } = this.#parts;
    const model = this.#model;
    if (!model) return;
    // Only on a change, so that a custom view may hide the model too.
    if (isViewer !== this.#wasViewer) model.visible = !isViewer;
    this.#wasViewer = isViewer;

    if (entity.state === this.#clipState) return;
    this.#clipState = entity.state;
    const clip = traits.clips?.[entity.state];
    try {
      if (clip !== undefined) model.play(clip, { fade: CLIP_FADE });
    } catch (error) {
      this.#warn(error);
    }
  }

  #playLoop(isViewer: boolean): void {
    const { entity, assets, view } = this.#parts;
    const { sounds } = view;
    if (assets.loops.size === 0) return;
    let path = assets.loops.get(entity.state);
    if (path && !isViewer && !sounds.isInEarshot(entity, this.#loop !== undefined)) path = undefined;
    if (path === this.#loop?.path) return;

    sounds.stopLoop(this.#loop?.playback);
    this.#loop = undefined;
    // A sound that is still on its way starts when it has come.
    if (!path || !view.library.get("sound", path)) return;
    this.#loop = { path, playback: sounds.startLoop(path, isViewer ? undefined : this.voice) };
  }

  #createContext(): ViewContext {
    const { view, scope } = this.#parts;
    return {
      object: this.object,
      eyes: this.#eyes,
      model: this.#model,
      scope,
      createModel: (path) => this.#copyModel(view.library.need("model", path)),
      texture: (path) => view.library.need("texture", path),
      addLight: (light, options) => this.#addLight(light, options),
    };
  }

  #addLight(light: DynamicLight, options: DynamicLightOptions | undefined): void {
    const { entity, view, scope } = this.#parts;
    scope.own(view.level.addLight(light, { holder: this.object, ...options }));
    // The level shines it on what it lights. Were three.js to see it too, it would rebuild every program.
    light.layers.disableAll();
    const isUnaimed = "isSpotLight" in light && !light.target.parent && light.target.position.lengthSq() === 0;
    // three.js starts a spot light one metre up.
    if (isUnaimed && !light.parent && light.position.equals(Object3D.DEFAULT_UP)) {
      view.root.add((this.#gaze ??= new Object3D()).add(light));
      light.position.set(TORCH_OFFSET, -TORCH_OFFSET, 0).multiplyScalar(Number(entity.isPlayer));
    }
    if (!light.parent) this.object.add(light);
    if (isUnaimed) light.add(light.target.translateZ(-1));
    else if ("target" in light && !light.target.parent) light.parent?.add(light.target);
  }

  #aimGaze(gaze: Object3D, alpha: number, isViewer: boolean): void {
    const { entity, view } = this.#parts;
    const placement = placementOf(entity);
    gaze.visible = entity.visible;
    if (isViewer) {
      gaze.position.copy(view.head.position);
      gaze.quaternion.copy(view.head.quaternion);
    } else {
      poseBetweenTicks(gaze, placement, alpha);
      gaze.position.y += placement.eyeHeight;
    }
  }

  #copyModel(original: Model): Model {
    const { view, scope } = this.#parts;
    const model = this.#looks.own(original.clone());
    this.#copies.push(model);
    this.#looks.own(view.level.illuminate(model));
    scope.defer(view.culler.watch(model, original));
    return model;
  }

  #warn(error: unknown): void {
    const { entity, view } = this.#parts;
    view.warn({ code: "bad-view", message: `Cannot show ${entity.type}: ${messageOf(error)}` });
  }
}
