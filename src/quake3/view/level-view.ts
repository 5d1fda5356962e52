import {
  type Camera,
  LOD,
  Object3D,
  type Scene,
  Sphere,
  type Vector3,
  type Vector3Like,
  type WebGLRenderer,
} from "three";
import { checkOptions, quote } from "../../core/checks.js";
import { GuffError, type Warning } from "../../core/errors.js";
import { Scope } from "../../core/scope.js";
import type {
  DynamicLight,
  DynamicLightOptions,
  Level,
  LevelRenderer,
  LevelRendererOptions,
  LightSample,
} from "../../level/level.js";
import type { Files } from "../../toolkit/files/types.js";
import { BspLevel } from "../level/level.js";
import { FaceSorter } from "./face-sorter.js";
import { type Sight, sightOf } from "./first-sight.js";
import type { LateArt } from "./late-art.js";
import { type LevelArt, loadLevelArt } from "./level-art.js";
import { LevelFog } from "./level-fog.js";
import { buildLevelGeometry } from "./level-geometry.js";
import { LevelPrograms } from "./level-programs.js";
import { sketchLevel, sketchPlainWall } from "./level-sketch.js";
import { BakedLight } from "./lights/baked-light.js";
import { DynamicLights } from "./lights/dynamic-lights.js";
import { Illuminator } from "./lights/illuminator.js";
import { listFogVolumes } from "./lights/model-fog.js";
import { ReflectionProbes } from "./lights/reflection-probes.js";
import { ShaderLight } from "./lights/shader-light.js";
import { ShadowCasters } from "./lights/shadow-casters.js";
import { ShadowPass } from "./lights/shadow-pass.js";
import type { Undo } from "./lights/undo.js";
import { type ModelPlan, planModels } from "./model-plans.js";
import { buildPalette } from "./palette.js";
import { PortalCamera } from "./portals/portal-camera.js";
import { Portals, portalScripts } from "./portals/portals.js";
import { createSharedUniforms } from "./script/script-host.js";
import { SubModelMesh } from "./sub-model.js";
import { ViewClock } from "./view-clock.js";
import { Viewpoint } from "./viewpoint.js";
import { type AreaSight, VisibleFaces } from "./visible-faces.js";
import { releaseShaders } from "../../toolkit/graphics/compile-programs.js";
import { drawUnseen } from "../../toolkit/graphics/draw-unseen.js";
import { WorldMesh } from "./world-mesh.js";

const LEVEL_VIEW_OPTIONS = [
  "worldOnly",
  "flares",
  "effects",
  "fog",
  "pixelArt",
  "headless",
  "onProgress",
  "onPrograms",
  "firstCamera",
  "signal",
] as const;

/** The share of a load that reading images takes. Building the buffers is the rest. */
const READING_SHARE = 0.9;

/** What `LevelView.load` takes. */
export interface LevelViewOptions extends LevelRendererOptions {
  /** Leaves out doors, lifts and other sub-models. */
  worldOnly?: boolean;
  /** Draws textures with crisp square pixels. By default, as the world's `_pixelart` key says. */
  pixelArt?: boolean;
  /** False ignores the world's `fog` key, which otherwise sets the fog of a scene that has none. */
  fog?: boolean;
  /** Gives a view with nothing in it and reads no image, for a game without a screen. */
  headless?: boolean;
}

/** A level's picture, for any three.js scene. It is a `LOD` because only those are told of the camera in time to cull. */
export class LevelView extends LOD implements LevelRenderer {
  /** What went wrong without stopping the load, such as missing textures. */
  readonly warnings: readonly Warning[];
  /** By the number in an entity's `model` key: `"*3"` is `models[3]`. The first is the world, which must not move. */
  readonly models: readonly Object3D[];
  readonly #clock = new ViewClock();
  readonly #lights = new DynamicLights();
  readonly #shared = createSharedUniforms(this.#lights.uniforms);
  readonly #baked: BakedLight;
  readonly #illuminator: Illuminator;
  readonly #shadows: ShadowPass | undefined;
  readonly #probes: ReflectionProbes;
  readonly #programs: LevelPrograms;
  readonly #casters: ShadowCasters;
  readonly #shaders: ShaderLight;
  readonly #bounds = new Sphere();
  readonly #scope: Scope;
  readonly #viewpoint: Viewpoint;
  readonly #visible: VisibleFaces;
  readonly #world: WorldMesh;
  readonly #portals: Portals | undefined;
  readonly #subModels: SubModelMesh[] = [];
  readonly #late: LateArt | undefined;
  #fog: LevelFog | undefined;

  /** Reads a level's images and builds its buffers. They reach the GPU in `prepare`, or the first frame. */
  static async load(level: Level, files: Files, options: LevelViewOptions = {}): Promise<LevelView> {
    checkOptions(options, LEVEL_VIEW_OPTIONS, "LevelView.load");
    if (!(level instanceof BspLevel)) {
      throw new GuffError("bad-argument", "A LevelView draws Quake III maps: give it what loadLevel gives.");
    }
    const { signal, onProgress, onPrograms, firstCamera, worldOnly = false, flares = false } = options;
    if (firstCamera !== undefined && !firstCamera?.isCamera) {
      throw new GuffError("bad-argument", `A view's firstCamera must be a three.js camera, not ${quote(firstCamera)}.`);
    }
    signal?.throwIfAborted();
    const plans = planModels(level.bsp, worldOnly, flares);
    if (options.headless) for (const plan of plans) plan.faces = [];
    const faces = facesOf(level, plans);
    const fog = (options.fog ?? options.effects ?? true) ? LevelFog.of(level.bsp.entities[0]) : undefined;
    const scope = new Scope();
    const loading = scope.child();
    const startEarly = (blank: LevelArt): void => {
      const sketch = sketchPlainWall({ level, faces, blank, fog, loading });
      if (sketch) onPrograms?.(...sketch);
    };
    const lookAhead = (blank: LevelArt): Sight | undefined => {
      const hasPortals = portalScripts(level, plans[0].faces, blank).size > 0;
      const sight = firstCamera && sightOf(level, firstCamera, blank.surfaces);
      onPrograms?.(...sketchLevel({ level, faces, blank, fog, hasPortals, sight, scope, loading }));
      return sight;
    };
    try {
      const art = await loadLevelArt(level, files, {
        faces,
        effects: options.effects,
        pixelArt: options.pixelArt,
        scope,
        signal,
        onProgress: (fraction) => onProgress?.(fraction * READING_SHARE),
        onStart: onPrograms && startEarly,
        onBlank: (onPrograms ?? firstCamera) && lookAhead,
      });
      loading.dispose();
      const view = new LevelView(level, plans, art, scope);
      view.#fog = fog && scope.own(fog);
      onProgress?.(1);
      signal?.throwIfAborted();
      return view;
    } catch (error) {
      scope.dispose();
      throw error;
    }
  }

  private constructor(level: BspLevel, plans: readonly ModelPlan[], art: LevelArt, scope: Scope) {
    super();
    const palette = buildPalette({ art, faces: facesOf(level, plans), level, shared: this.#shared, scope });
    const { materials } = palette;
    const modelFaces = plans.map((plan) => plan.faces);
    const { faces, vertices, models } = buildLevelGeometry(level, modelFaces, palette);
    for (const geometry of models) scope.own(geometry);
    this.#visible = new VisibleFaces(level, faces, modelFaces[0]);
    const sorter = new FaceSorter(faces, this.#visible, materials);

    this.name = level.path;
    this.warnings = art.warnings;
    this.#scope = scope;
    this.#late = art.late;
    scope.own(this.#lights);
    this.#baked = new BakedLight(level, palette, vertices);
    this.#viewpoint = new Viewpoint(level);
    this.#shared.worldToLevel.value = this.#viewpoint.toLocal;
    this.#world = new WorldMesh({ whole: models[0], materials, sorter, scope });
    this.add(this.#world);
    this.models = models.map((geometry, index) => {
      if (index === 0) return this.#world;
      const model = new Object3D();
      model.name = `*${index}`;
      model.position.copy(plans[index].position);
      // Models with nothing to draw stay out of the scene, where each would cost a matrix every frame.
      if (geometry.groups.length === 0) return model;
      const mesh = new SubModelMesh(level, geometry, materials);
      this.#subModels.push(mesh);
      this.add(model.add(mesh));
      return model;
    });

    const lights = this.#lights;
    const isOpaque = (face: number) => palette.paints.get(level.bsp.faces[face])?.isOpaque;
    const solids = this.models.map((object, index) => ({ object, faces: modelFaces[index].filter(isOpaque) }));
    const programScope = art.keeper?.outlasting(scope) ?? scope;
    const levelCasters = { table: faces, geometry: models[0], models: solids, takesLight: art.effects };
    const casters = (this.#casters = new ShadowCasters(levelCasters, programScope));
    const sources = { view: this, baked: this.#baked, lights };
    const probes = (this.#probes = scope.own(new ReflectionProbes({ ...sources, level, world: models[0], materials })));
    const fogs = listFogVolumes(level.bsp, art.fogs);
    const shaders = (this.#shaders = new ShaderLight(this.#shared, fogs));
    this.#illuminator = scope.own(new Illuminator({ ...sources, casters, probes, fogs, shaders }));
    level.bounds.getBoundingSphere(this.#bounds);
    this.#programs = new LevelPrograms(models[0], materials, programScope);
    if (art.late) art.late.onArrivals = () => this.#showLateImages();
    if (materials.length > 0) {
      this.#shadows = new ShadowPass({ like: models[0], material: this.#programs.spare, lights, casters, scope });
      this.add(this.#shadows, ...this.#programs.meshes);
    }

    const portals = new Portals(level, portalScripts(level, plans[0].faces, art), scope);
    const { sample } = portals;
    if (!sample) return;
    this.#portals = portals;
    this.add(portals, ...this.#programs.include(sample));
  }

  /** The clock of animated surfaces, in seconds. It runs by itself until it is first set. */
  get time(): number {
    return this.#clock.time;
  }

  set time(seconds: number) {
    if (!Number.isFinite(seconds)) throw new GuffError("bad-argument", `A view's time cannot be ${seconds}.`);
    this.#clock.time = seconds;
  }

  /** Waits for the images that `firstCamera` put off. It rejects if a download fails, and may then be called again. */
  async loadRest(): Promise<void> {
    await this.#late?.read();
  }

  /**
   * Compiles every program and uploads everything, which otherwise the first frames do. Programs depend on the
   * scene's fog and lights, so name the `scene` if the view is not yet in it.
   */
  async prepare(renderer: WebGLRenderer, camera: Camera, scene?: Scene): Promise<void> {
    if (this.#scope.disposed) throw new GuffError("disposed", "Cannot prepare: the level's view is disposed.");
    const root = scene ?? (rootOf(this) as Scene);
    this.#fog?.fill(root);
    const linking = renderer.compileAsync(this, camera, root);
    releaseShaders(renderer);
    await Promise.all([linking, this.loadRest()]);
    if (this.#scope.disposed) return;
    for (const mesh of this.#programs.meshes) mesh.visible = true;
    this.#casters.finishPrograms();
    this.#programs.finish(() => drawUnseen(renderer, this, root, camera));
  }

  /** Runs `work` while a scene that has no fog has the level's, as it will once the view is drawn in it. */
  withSettings(_renderer: WebGLRenderer, scene: Scene, work: () => void): void {
    if (this.#fog) this.#fog.lend(scene, work);
    else work();
  }

  /** Lets a light shine on the level, and on what it illuminates, until the result is disposed. */
  addLight(light: DynamicLight, options?: DynamicLightOptions): Undo {
    return this.#lights.add(light, options);
  }

  /** Sets the factor on the baked light of the lights with a name, or of the one among them that was baked `at` a point. */
  setLight(name: string, strength: number, at?: Vector3Like): void {
    this.#baked.set(name, strength, at);
  }

  /** As `level.lightAt`, but with the lights as they were last drawn: switched, dimmed or flickering. */
  lightAt(point: Vector3, result?: LightSample): LightSample {
    return this.#baked.lightAt(point, result);
  }

  /** Rises whenever what `lightAt` gives may have changed. */
  get lightVersion(): number {
    return this.#baked.version;
  }

  /** Lights an object's meshes from the map's light grid, wherever it goes, until the result is disposed. */
  illuminate(object: Object3D): Undo {
    return this.#illuminator.add(object);
  }

  /** Leaves out the areas that the camera's own cannot see, as behind a shut door. Call it again when that changes. */
  limitAreas(sees: AreaSight | undefined): void {
    this.#visible.areaSight = sees;
    this.#world.forgetClusters();
  }

  /** The cluster that a camera looks from; -1 where it may see everything. */
  clusterOf(camera: Camera): number {
    this.#viewpoint.set(camera, this.matrixWorld);
    return this.#viewpoint.cluster;
  }

  /** Chooses what to draw for a camera. The renderer calls this itself. */
  override update(camera: Camera): void {
    if (this.#scope.disposed) return;
    const viewpoint = this.#viewpoint;
    viewpoint.set(camera, this.matrixWorld);
    // A portal's picture is part of another camera's frame.
    if (!(camera instanceof PortalCamera)) {
      this.#late?.keepReading();
      this.#fog?.fill(rootOf(this));
      this.#shared.time.value = this.#clock.time;
      this.#baked.update(this.#shared.time.value);
      this.#lights.update(camera, this.matrixWorld, this.#bounds);
      this.#programs.update(this.#lights.shining.length > 0);
      this.#shaders.update(camera, viewpoint.toLocal);
      this.#shadows?.update();
      this.#probes.nextFrame();
    }
    this.#world.cull(viewpoint, camera);
    this.#portals?.cull(viewpoint, camera);
    const subModels = this.#subModels;
    for (let index = 0; index < subModels.length; index++) subModels[index].cull(viewpoint, this);
  }

  /** Leaves the scene, and frees every buffer, texture and program. */
  override dispose(): void {
    this.removeFromParent();
    // Were any of these drawn again, three.js would upload them again.
    for (const mesh of this.#subModels) mesh.removeFromParent();
    for (const model of this.models) model.removeFromParent();
    for (const part of [this.#portals, this.#shadows, ...this.#programs.meshes]) {
      part?.removeFromParent();
    }
    this.#scope.dispose();
    // Older releases of three.js have no such method.
    super.dispose?.();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #showLateImages(): void {
    this.#programs.drawAgain();
    this.#probes.redraw();
  }
}

function rootOf(object: Object3D): Object3D {
  return object.parent ? rootOf(object.parent) : object;
}

function facesOf(level: BspLevel, plans: readonly ModelPlan[]) {
  return plans.flatMap((plan) => plan.faces.map((face) => level.bsp.faces[face]));
}
