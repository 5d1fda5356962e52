import { Box3, type Camera, LOD, Matrix4, type Object3D, Sphere, Vector3 } from "three";
import type { Level, LevelRenderer, LevelVisibility } from "../../level/level.js";
import type { Model } from "../../toolkit/models/model.js";

/** A clip may reach this many times as far from a model's origin as its stored pose does. */
const CLIP_REACH = 1.5;
/** In metres. A model that bobs or walks has its clusters looked up only once it has gone this far. */
const SLACK = 0.5;

interface Watched {
  /** What is hidden. The model's own `visible` is its entity's to set. */
  readonly content: Object3D;
  readonly radius: number;
  /** The space in which `clusters` hold. */
  readonly room: Box3;
  clusters: number[];
}

/** Leaves out the models that a camera's cluster cannot see. It is a `LOD` because only those are told of the camera. */
export class ModelCuller extends LOD {
  readonly #level: Level;
  readonly #renderer: LevelRenderer;
  readonly #watched = new Map<Model, Watched>();
  readonly #radii = new WeakMap<Model, number>();
  readonly #toLevel = new Matrix4();
  readonly #sphere = new Sphere();
  readonly #box = new Box3();

  constructor(level: Level, renderer: LevelRenderer) {
    super();
    this.#level = level;
    this.#renderer = renderer;
  }

  /** Culls a copy of `original`, until the result is called. */
  watch(model: Model, original: Model): () => void {
    const radius = this.#radii.get(original) ?? radiusOf(original) * CLIP_REACH;
    this.#radii.set(original, radius);
    this.#watched.set(model, { content: model.children[0], radius, room: new Box3(), clusters: [] });
    return () => void this.#watched.delete(model);
  }

  override update(camera: Camera): void {
    const { visibility } = this.#level;
    if (!visibility || this.#watched.size === 0) return;
    this.#toLevel.copy(this.matrixWorld).invert();
    const from = this.#renderer.clusterOf(camera);
    const isSeen = (cluster: number): boolean => this.#level.canSee(from, cluster);
    for (const [model, watched] of this.#watched) {
      this.#locate(model, watched, visibility);
      // One that is outside the map, as beyond its sky, is in no cluster.
      watched.content.visible = watched.clusters.length === 0 || watched.clusters.some(isSeen);
    }
  }

  #locate(model: Model, watched: Watched, visibility: LevelVisibility): void {
    const sphere = this.#sphere;
    sphere.center.set(0, 0, 0);
    sphere.radius = watched.radius;
    const box = sphere.applyMatrix4(model.matrixWorld).applyMatrix4(this.#toLevel).getBoundingBox(this.#box);
    if (watched.room.containsBox(box)) return;
    watched.clusters = visibility.clustersIn(watched.room.copy(box).expandByScalar(SLACK));
  }
}

function radiusOf(model: Model): number {
  const box = new Box3().setFromObject(model);
  return box.isEmpty() ? 0 : new Vector3().copy(box.min).negate().max(box.max).length();
}
