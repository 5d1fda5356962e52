/**
 * The picture of a glTF level.
 *
 * `loadArt` has three.js read the file's meshes and materials. `buildBatches` merges or instances those that stand still,
 * and the rest play their clips. `Materials` makes copies that take the level's light, by the code in `shading.ts`; before
 * each frame, `Sky` and `Lamps` fill in the uniforms that all those copies share.
 */
import {
  AnimationMixer,
  type Camera,
  Group,
  InstancedMesh,
  LOD,
  type Material,
  Matrix4,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type Scene,
  SkinnedMesh,
  type Vector3,
  type Vector3Like,
  type WebGLRenderer,
} from "three";
import { GuffError, type Warning } from "../../core/errors.js";
import { Scope } from "../../core/scope.js";
import { Contents, LIQUIDS } from "../../level/flags.js";
import type { DynamicLight, LevelRenderer, LevelRendererOptions, LightSample } from "../../level/level.js";
import type { Files } from "../../toolkit/files/types.js";
import { drawUnseen } from "../../toolkit/graphics/draw-unseen.js";
import { explainFaults } from "../../toolkit/models/formats/refusals.js";
import type { GltfLevel } from "../level.js";
import { originOf } from "../scene.js";
import { buildBatches, type Placement } from "./batches.js";
import { Lamps } from "./lamps.js";
import { type Art, isEmission, loadArt } from "./load-art.js";
import { dressBare, Materials } from "./materials.js";
import { createUniforms } from "./shading.js";
import { beforeShadow } from "./shadow-programs.js";
import { Sky } from "./sky.js";

/** The share of a load that the images take. */
const IMAGE_SHARE = 0.8;

/** Tells of each camera before it draws. It is a `LOD` because only those are told. */
class CameraWatcher extends LOD {
  constructor(watch: (camera: Camera) => void) {
    super();
    this.update = watch;
    this.layers.enableAll();
  }
}

export class GltfLevelView extends Group implements LevelRenderer {
  readonly level: GltfLevel;
  readonly warnings: readonly Warning[];
  readonly models: readonly Object3D[];
  readonly #scope: Scope;
  readonly #materials: Materials;
  readonly #lamps: Lamps;
  readonly #sky: Sky;
  readonly #mixer: AnimationMixer;

  static async load(level: GltfLevel, files: Files, options: LevelRendererOptions = {}): Promise<GltfLevelView> {
    const { signal, onProgress, effects = true } = options;
    const scope = new Scope();
    try {
      signal?.throwIfAborted();
      const warnings: Warning[] = [];
      const report = (fraction: number): void => onProgress?.(fraction * IMAGE_SHARE);
      const view = await explainFaults(level.path, async () => {
        const art = await loadArt(level, { files, scope, warnings, onProgress: report });
        return new GltfLevelView(level, art, scope, warnings, effects);
      });
      signal?.throwIfAborted();
      onProgress?.(1);
      return view;
    } catch (error) {
      scope.dispose();
      throw error;
    }
  }

  private constructor(level: GltfLevel, art: Art, scope: Scope, warnings: Warning[], effects: boolean) {
    super();
    this.name = level.path;
    this.level = level;
    this.warnings = warnings;
    this.#scope = scope;
    const uniforms = createUniforms(level.lighting);
    this.#materials = new Materials(uniforms, scope);
    this.#lamps = new Lamps(level.lighting, uniforms, art.objects);
    this.#sky = new Sky(level, uniforms, art.sky, scope);
    const watcher = new CameraWatcher((camera) => {
      this.#lamps.update(camera, this);
      this.#sky.update(camera, this.#lamps.strengthOf(level.lighting.sun.lamp));
    });

    const { owners } = level.scene;
    this.models = [new Group(), ...owners.map(({ name }) => Object.assign(new Group(), { name }))];
    for (const [index, owner] of owners.entries()) this.models[index + 1].position.copy(originOf(owner));
    this.add(watcher, this.#sky);
    for (const model of this.models) this.add(model);
    this.#mixer = new AnimationMixer(art.root);
    if (effects) this.#playClips(art);
    else this.#sky.sun.castShadow = false;
    this.#addMovingParts(art);
    this.#addStillParts(art, warnings);
  }

  get time(): number {
    return this.#mixer.time;
  }

  set time(seconds: number) {
    this.#mixer.setTime(seconds);
  }

  get lightVersion(): number {
    return this.#lamps.version;
  }

  async prepare(renderer: WebGLRenderer, camera: Camera, scene?: Scene): Promise<void> {
    this.#sky.prepareShadows(renderer);
    drawUnseen(renderer, this, scene ?? this, camera);
  }

  withSettings(renderer: WebGLRenderer, _scene: Scene, work: () => void): void {
    this.#sky.prepareShadows(renderer);
    work();
  }

  addLight(light: DynamicLight): Scope {
    if (!light?.isLight)
      throw new GuffError("bad-argument", "addLight takes a three.js point, spot or directional light.");
    const scope = this.#scope.child();
    scope.defer(this.#lamps.add(light));
    return scope;
  }

  setLight(name: string, strength: number, at?: Vector3Like): void {
    this.#lamps.setStrength(name, strength, at);
  }

  lightAt(point: Vector3, result?: LightSample): LightSample {
    return this.level.lightAt(point, result, this.#lamps.strengthOf);
  }

  illuminate(object: Object3D): Scope {
    if (!object?.isObject3D) throw new GuffError("bad-argument", "illuminate takes a three.js Object3D.");
    return this.#materials.illuminate(object);
  }

  /** A scene has no areas. */
  limitAreas(): void {}

  clusterOf(): number {
    return -1;
  }

  override dispose(): void {
    this.removeFromParent();
    this.#mixer.stopAllAction();
    this.#scope.dispose();
    // Older releases of three.js have no such method.
    super.dispose?.();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** All loop. Of those that move the same thing, the one that an `animation` property names plays, or else an idle one. */
  #playClips({ clips }: Art): void {
    const { keys, nodes } = this.level.scene;
    const names = [keys, ...nodes.map((node) => node.keys)].flatMap(({ animation }) => animation?.split(",") ?? []);
    const wanted = new Set(names.map((name) => name.trim().toLowerCase()));
    const rankOf = (name: string): number =>
      [wanted.has(name), name === "idle", /idle|loop/.test(name), true].indexOf(true);
    const taken = new Set<string>();
    for (const clip of clips.toSorted((a, b) => rankOf(a.name.toLowerCase()) - rankOf(b.name.toLowerCase()))) {
      if (clip.tracks.some(({ name }) => taken.has(name))) continue;
      for (const { name } of clip.tracks) taken.add(name);
      this.#mixer.clipAction(clip).play();
    }
  }

  /** A clip has found its objects by now, so those of an entity can go to its model. */
  #addMovingParts({ root, objects }: Art): void {
    root.traverse((object) => {
      const { geometry, material } = object as Partial<Mesh>;
      if (!geometry) return;
      this.#own(object as Mesh);
      // three.js gives glTF's default material no name, and no place in the file.
      const only = this.#materials.own(material as MeshStandardMaterial);
      if (only.name === "" && only.metalness === 1 && only.roughness === 1 && !only.map)
        dressBare(only, Contents.solid);
      // Its bounds are those of one pose.
      if ("isSkinnedMesh" in object) object.frustumCulled = false;
    });
    // three.js has taken the dots and spaces out of the names.
    for (const [node, object] of objects) object.name = node.name;
    this.#materials.illuminate(root);
    this.models[0].add(root);
    for (const owner of this.level.scene.owners) {
      const object = objects.get(owner);
      if (!object) continue;
      object.matrix.makeTranslation(originOf(owner).negate()).multiply(owner.matrix);
      object.matrixAutoUpdate = false;
      this.models[owner.model].add(object);
    }
  }

  #addStillParts(art: Art, warnings: Warning[]): void {
    const placements = this.models.map(() => new Map<string, Placement>());
    const liquids = new Set<Material>();
    const unused = new Set(Array.from(art.meshes.keys(), ({ marks }) => marks.lightmap ?? []).flat());
    for (const [part, mesh] of art.meshes) {
      const material = this.#materials.ofPart(this.level.scene, part, art, warnings);
      if (part.marks.contents & LIQUIDS) liquids.add(material);
      if (material.lightMap) unused.delete(part.marks.lightmap!);
      const key = `${mesh.id} ${material.uuid}`;
      const own = placements[part.model];
      if (!own.has(key)) own.set(key, { mesh, material, matrices: [] });
      const toModel = new Matrix4().makeTranslation(this.models[part.model].position.clone().negate());
      for (const matrix of part.matrices) own.get(key)!.matrices.push(toModel.clone().multiply(matrix));
    }
    for (const name of unused) {
      if (!art.lightmaps.has(name) && !isEmission(name)) continue;
      const lack = isEmission(name) ? "an emission image" : "a second UV map";
      const message = `${this.level.path} has the lightmap "${name}", but no mesh that it is for has ${lack}.`;
      warnings.push({ code: "missing-lightmap", message });
    }
    for (const [index, model] of this.models.entries()) {
      for (const batch of buildBatches([...placements[index].values()]) as Mesh<Mesh["geometry"], Material>[]) {
        batch.matrixAutoUpdate = false;
        batch.matrixWorldNeedsUpdate = batch.receiveShadow = true;
        batch.castShadow = !batch.material.transparent && !liquids.has(batch.material);
        batch.onBeforeShadow = beforeShadow;
        this.#own(batch);
        model.add(batch);
      }
    }
  }

  #own(mesh: Mesh): void {
    this.#scope.own(mesh.geometry);
    if (mesh instanceof InstancedMesh) this.#scope.own(mesh);
    if (mesh instanceof SkinnedMesh) this.#scope.own(mesh.skeleton);
  }
}
