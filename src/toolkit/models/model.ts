import { Color, Group, type Material, type Object3D, SkinnedMesh } from "three";
import { clone as cloneWithSkeletons } from "three/addons/utils/SkeletonUtils.js";
import { GuffError } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import { describeChoices } from "../../core/suggest.js";
import { Animator, type ClipOptions, type Poser } from "./animator.js";
import { ClipPoser } from "./clip-poser.js";
import type { Outfit } from "./dress.js";
import type { ModelFormat } from "./formats/identify.js";
import { mixOnlyFramesInUse } from "./frame-mixer.js";
import { type FrameClips, FramePoser } from "./frame-poser.js";
import { materialsOf, meshesOf } from "./parts.js";
import type { Shape } from "./shape.js";

/** A shape in one skin. */
export interface Look {
  readonly shape: Shape;
  /** What stands in for each of the shape's `slots`. */
  readonly outfits: ReadonlyMap<Material, Outfit>;
}

/** For `assets.model`. */
export interface ModelOptions {
  /** The path of an MD3's .skin file. Default: NAME_default.skin beside it, if there is one. */
  readonly skin?: string;
  /** Names for runs of an MD3's frames. Default: one clip, "all". */
  readonly clips?: FrameClips;
}

/** What a model and its clones are made of. */
export interface ModelSource {
  readonly path: string;
  readonly look: Look;
  readonly clips?: FrameClips;
  /** Takes charge of a new instance, and gives the scope that ends with it. */
  readonly enrol: (model: Model) => Scope;
}

/** One use of a model file, Y up. Its pose and materials are its own; its geometry and textures are shared. */
export class Model extends Group {
  readonly format: ModelFormat;
  /** The names that `play` takes. */
  readonly clips: readonly string[];
  /** The names that `tag` takes. */
  readonly tags: readonly string[];
  /** An MD3's frames. The other formats have one. */
  readonly frameCount: number;
  /** Scales the time that passes for its clips; 0 pauses them. */
  timeScale = 1;
  /** The clock of its shader scripts, in seconds. `advance` moves it on. */
  time = 0;
  /** What its shader scripts get from `rgbGen entity`. */
  readonly tint = new Color(1, 1, 1);
  /** What its shader scripts get from `alphaGen entity`. */
  tintAlpha = 1;

  readonly #source: ModelSource;
  readonly #scope: Scope;
  readonly #poser: Poser;
  readonly #animator: Animator;
  readonly #tags = new Map<string, Object3D>();

  /** @internal */
  constructor(source: ModelSource) {
    super();
    const { shape } = source.look;
    const root = cloneWithSkeletons(shape.root);
    const isMd3 = shape.format === "md3";
    this.#source = source;
    this.#poser = isMd3 ? new FramePoser(root, shape, source.clips) : new ClipPoser(root, shape.clips);
    this.#animator = new Animator(this.#poser, source.path);
    root.traverse((part) => {
      // three.js strips dots and spaces from a glTF's names, and keeps the true one aside.
      const name = typeof part.userData.name === "string" ? part.userData.name : part.name;
      if (name && part !== root && !(isMd3 && "geometry" in part)) this.#tags.set(name, part);
    });

    this.name = source.path;
    this.format = shape.format;
    this.frameCount = shape.frameCount;
    this.clips = this.#poser.clips;
    this.tags = [...this.#tags.keys()];
    this.animations = [...shape.clips];
    this.add(root);
    this.updateMatrixWorld(true);
    this.#scope = source.enrol(this);
    this.#scope.own(this);
    this.#takeMaterials(root);
  }

  /** The clip last asked for, until `stop`. */
  get clip(): string | undefined {
    return this.#animator.clip;
  }

  /** Whether a clip that does not loop has reached its end. */
  get finished(): boolean {
    return this.#animator.finished;
  }

  /** Plays a clip. Asking for the one that is playing lets it go on, so this may be called on every tick. */
  play(clip: string, options: ClipOptions = {}): this {
    this.#animator.play(clip, options);
    return this;
  }

  /** Goes back to the pose that the file stores. */
  stop(): this {
    this.#animator.stop();
    return this;
  }

  /** Moves its clips and its `time` on. The game does so while the state that loaded it is active. */
  advance(seconds: number): void {
    if (!Number.isFinite(seconds) || seconds < 0) {
      throw new GuffError("bad-argument", `advance takes 0 or more seconds, not ${seconds}.`);
    }
    this.time += seconds;
    this.#animator.advance(seconds);
  }

  /** Stops any clip, and holds an MD3 at one frame, or a fraction of the way from it to another. */
  setFrame(frame: number, next = frame, fraction = 0): this {
    const stray = [frame, next].filter((index) => !Number.isInteger(index) || index < 0 || index >= this.frameCount);
    if (stray.length > 0) {
      throw new GuffError(
        "bad-argument",
        `${this.#source.path} has frames 0 to ${this.frameCount - 1}, not ${stray[0]}.`,
      );
    }
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new GuffError("bad-argument", `fraction must be from 0 to 1, not ${fraction}.`);
    }
    this.stop();
    if (this.#poser instanceof FramePoser) this.#poser.blend(frame, next, fraction);
    return this;
  }

  /** An MD3's tag, or a bone or node of the other formats. What you add to it moves with it. */
  tag(name: string): Object3D {
    const tag = this.#tags.get(name);
    if (tag) return tag;
    throw new GuffError(
      "unknown-tag",
      `${this.#source.path} has no tag "${name}". ${describeChoices(name, this.tags)}`,
    );
  }

  /** A fresh instance in the same place, with the same owner. Clips, attachments and changed materials are not copied. */
  override clone(): this {
    if (this.#scope.disposed) throw new GuffError("disposed", `Cannot clone ${this.#source.path}: it is disposed.`);
    return new Model(this.#source).copy(this, false) as this;
  }

  /** Leaves the scene, and gives up its share of the geometry and textures. */
  override dispose(): void {
    this.removeFromParent();
    // The scope owns the model, so it calls this again.
    if (!this.#scope.disposed) return this.#scope.dispose();
    // Older releases of three.js have no such method.
    super.dispose?.();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #takeMaterials(root: Object3D): void {
    const { outfits } = this.#source.look;
    const copies = new Map<Material, Material>();
    const copyOf = (stored: Material): Material => {
      const copy = copies.get(stored) ?? this.#scope.own((outfits.get(stored)?.material ?? stored).clone());
      copies.set(stored, copy);
      return copy;
    };
    for (const mesh of meshesOf(root)) {
      const stored = mesh.material;
      const coat = Array.isArray(stored) ? undefined : outfits.get(stored)?.coat;
      if (coat) coat.putOn(mesh, this, this.#scope);
      else mesh.material = Array.isArray(stored) ? stored.map(copyOf) : copyOf(stored);
      if (!(mesh instanceof SkinnedMesh)) continue;
      this.#scope.own(mesh.skeleton);
      // Its bounds are those of one pose, and a clip may take it far from them.
      mesh.frustumCulled = false;
    }
    if (this.frameCount > 1) for (const material of materialsOf(root)) mixOnlyFramesInUse(material);
  }
}
