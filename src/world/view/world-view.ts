import { type Camera, Group, Object3D, type Scene, Vector3, type WebGLRenderer } from "three";
import { checkOptions } from "../../core/checks.js";
import { GuffError, type Warning } from "../../core/errors.js";
import { Scope } from "../../core/scope.js";
import { LEVEL_FOG, type LevelRenderer, type LevelRendererOptions } from "../../level/level.js";
import type { Mixer } from "../../toolkit/audio/types.js";
import type { Files } from "../../toolkit/files/types.js";
import { compilePrograms } from "../../toolkit/graphics/compile-programs.js";
import { liveWorld } from "../live-world.js";
import type { SystemDefinition } from "../systems/define-system.js";
import { music } from "../systems/music.js";
import type { Entity, World, WorldEvents } from "../world.js";
import { followAreaPortals } from "./area-portals.js";
import { BlobShadows } from "./blob-shadows.js";
import { EntityPrograms } from "./entity-programs.js";
import { EntityRenderers } from "./entity-renderers.js";
import { FirstPerson, type PendingTurn } from "./first-person.js";
import type { Media } from "./media.js";
import { ModelCuller } from "./model-culler.js";
import { Soundscape } from "./soundscape.js";
import { SystemViews } from "./system-views.js";
import { ViewAssets } from "./view-assets.js";
import type { SystemViewContext } from "./view-context.js";

const FRAME_KEYS = ["delta", "alpha", "camera", "turnYaw", "turnPitch"] as const;

/** The share of a load that the level takes. Entities' files are the rest. */
const LEVEL_SHARE = 0.8;
const NO_WAITS: readonly never[] = [];

/** What `WorldView.load` takes. */
export interface WorldViewOptions extends LevelRendererOptions {
  /** Hears of missing files and failing views, each once. Default: the console. */
  onWarning?: (warning: Warning) => void;
  /** The element over the canvas, where subtitles and the like go. Default: the page's body. */
  overlay?: HTMLElement;
  /** @internal A game lends its own libraries. */
  media?: Media;
}

/** One frame. */
export interface WorldFrame extends PendingTurn {
  /** The seconds since the last frame. */
  delta: number;
  /** The fraction of a tick that has passed since the last. Default: 1. */
  alpha?: number;
  /** It hears the sounds, and is put at the viewer's eye, if there is a viewer. */
  camera?: Camera;
}

/** A world's picture and sounds, for any three.js scene. It never changes the world. */
export class WorldView extends Group {
  readonly world: World;
  readonly levelView: LevelRenderer;
  /** Whose eyes the camera looks through. Default: the first player. With null, the camera is yours to move. */
  viewer: Entity | null | undefined;

  readonly #scope: Scope;
  readonly #head = new Object3D();
  readonly #library: ViewAssets;
  readonly #sounds: Soundscape;
  readonly #entities: EntityRenderers;
  readonly #programs: EntityPrograms;
  readonly #blobs: BlobShadows;
  readonly #systems: SystemViews;
  readonly #media: Media;
  /** A world has a manager for each level, and a view shows one level. */
  readonly #manager: World["manager"];
  readonly #warn: (warning: Warning) => void;
  #context!: SystemViewContext;
  #eyes: FirstPerson | undefined;
  #portals: { dispose(): void } | undefined;
  #camera: Camera | undefined;
  /** What a system has put the camera on, in place of the viewer's eyes. */
  #rig: Object3D | undefined;
  #musicKey: string | undefined;
  #levelWarningsTold = 0;

  /** Loads the level's picture, and all that the world's entities declare. */
  static async load(world: World, files: Files, options: WorldViewOptions = {}): Promise<WorldView> {
    checkOptions(
      options,
      ["flares", "effects", "onProgress", "onPrograms", "firstCamera", "onWarning", "signal", "overlay", "media"],
      "WorldView.load",
    );
    const { signal, onProgress, onPrograms, firstCamera, flares, effects } = options;
    const warn = onceEach(options.onWarning ?? (({ message }) => console.warn(message)));
    const { kind, parts } = liveWorld(world).prepared;
    const scope = new Scope();
    let view: WorldView | undefined;
    try {
      const onLevelProgress = (fraction: number): void => onProgress?.(fraction * LEVEL_SHARE);
      const levelOptions = { flares, effects, signal, onProgress: onLevelProgress, onPrograms, firstCamera };
      const levelView = await scope.adopt(kind.loadRenderer(world.level, files, levelOptions));
      levelView.warnings.forEach(warn);

      const camera = (): Camera | undefined => view && view.#camera;
      const ownMedia = async () =>
        (await import("./own-media.js")).openOwnMedia({ files, scope, kind, camera, onWarning: warn });
      const media = options.media ?? (await ownMedia());
      view = new WorldView({ world, levelView, media, scope, warn });
      await view.#loadAssets((fraction) => onProgress?.(LEVEL_SHARE + fraction * (1 - LEVEL_SHARE)));
      view.#context = view.#systemContext(files, options.overlay);
      await view.showSystems(parts.systems.keys());
      signal?.throwIfAborted();
      view.update({ delta: 0 });
      onProgress?.(1);
      return view;
    } catch (error) {
      scope.dispose();
      throw error;
    }
  }

  private constructor({ world, levelView, media, scope, warn }: WorldViewParts) {
    super();
    this.name = world.level.path;
    this.world = world;
    this.levelView = levelView;
    const blobs = (this.#blobs = new BlobShadows(world, scope));
    const culler = new ModelCuller(world.level, levelView);
    // It must hear of a camera before the renderer reaches any model.
    this.add(culler, levelView, this.#head, blobs);
    this.#scope = scope;
    this.#media = media;
    this.#manager = world.manager;
    this.#warn = warn;
    this.#systems = new SystemViews(warn);
    const library = (this.#library = new ViewAssets({ media, scope: scope.child(), warn }));
    if (media.defersAudio) library.holdAudio();
    const sounds = (this.#sounds = new Soundscape(library, this));
    const programs = (this.#programs = new EntityPrograms(scope.child()));
    const view = { root: this, head: this.#head, level: levelView, culler, blobs, programs, library, sounds, warn };
    this.#entities = new EntityRenderers(world, view, scope.child());

    this.catchUp();
    scope.defer(() => this.#portals?.dispose());
    scope.own(world.on("tick", () => this.#eyes?.afterTick()));
    scope.own(world.on("sound", (event) => this.#playSound(event)));
    scope.own(world.on("announce", () => void this.#followMusic()));
  }

  /** The volumes of its sounds. In a game, they are the game's. */
  get audio(): Mixer {
    return this.#media.audio;
  }

  /** What follows an entity. Undefined if it has nothing to show, or no frame has passed since it spawned. */
  objectOf(entity: Entity): Object3D | undefined {
    return this.#entities.rendererOf(entity)?.object;
  }

  /** Starts the GPU on the programs of all that it shows and of every declared model, so that none waits until it is first seen. */
  compile(renderer: WebGLRenderer, camera: Camera, scene: Scene): void {
    const { levelView } = this;
    this.#programs.beforeCompile(renderer, this);
    // three.js would count the view's lights twice.
    const object = scene.getObjectById(this.id) ? scene : this;
    const work = (): void => compilePrograms(renderer, object, camera, scene);
    if (levelView.withSettings) levelView.withSettings(renderer, scene, work);
    else work();
  }

  /** @internal Loads the views of these systems afresh. */
  showSystems(systems: Iterable<SystemDefinition>): Promise<void> {
    return this.#systems.load(systems, this.#context);
  }

  /** @internal Draws an entity anew, after the editor has changed the config that its looks were made from. */
  redraw(entity: Entity): void {
    this.#entities.redraw(entity);
  }

  /** @internal Starts afresh what follows the world from tick to tick, as after a rewind. */
  catchUp(): void {
    this.#eyes = undefined;
    this.#portals?.dispose();
    this.#portals = followAreaPortals(this.world, (sees) => this.levelView.limitAreas(sees));
  }

  /** Moves and animates everything, and the camera. Call it once a frame, before drawing. */
  update(frame: WorldFrame): void {
    checkOptions(frame, FRAME_KEYS, "A view's update");
    const { delta, alpha = 1, camera } = frame;
    if (!(Number.isFinite(delta) && delta >= 0 && alpha >= 0 && alpha <= 1)) {
      const advice = "update takes a delta of 0 or more seconds and an alpha from 0 to 1";
      throw new GuffError("bad-argument", `${advice}, not ${delta} and ${alpha}.`);
    }
    if (this.#scope.disposed) return;
    if (this.world.manager !== this.#manager) {
      const advice = 'Dispose this view and load another, in a listener of the world\'s "level".';
      return this.#warn({ code: "level-changed", message: `The world has left ${this.name}. ${advice}` });
    }
    this.#camera = camera;
    this.levelView.time += delta;
    // Images that come late bring theirs late.
    const { warnings } = this.levelView;
    while (this.#levelWarningsTold < warnings.length) this.#warn(warnings[this.#levelWarningsTold++]);

    const viewer = this.#currentViewer();
    if (viewer !== this.#eyes?.entity) this.#eyes = viewer && new FirstPerson(viewer);
    this.#eyes?.aim(this.#head, alpha, frame);
    if (camera && viewer) placeLike(camera, this.#rig ?? this.#head);
    if (camera) this.worldToLocal(camera.getWorldPosition(this.#sounds.ear));
    else this.#sounds.ear.copy(this.#head.position);

    const { meter } = liveWorld(this.world);
    this.#entities.update(delta, alpha, this.#rig ? undefined : viewer, meter);
    this.#programs.nextFrame();
    this.#blobs.update(this.#sounds.ear);
    this.#systems.update(delta, meter);
    // A system may have moved its rig since.
    if (camera && this.#rig) placeLike(camera, this.#rig);
    if (delta > 0) this.#library.releaseAudio();
    void this.#followMusic();
    this.#media.update?.(delta);
  }

  /** Leaves the scene, stops its sounds and frees all that it loaded. The world goes on. */
  override dispose(): void {
    this.removeFromParent();
    this.#scope.dispose();
    // Older releases of three.js have no such method.
    super.dispose?.();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  async #loadAssets(onProgress: (fraction: number) => void): Promise<void> {
    const requests = this.#entities.assets();
    const waits = [...this.#library.fetch(requests), ...this.#followMusic()];
    let done = 0;
    // The last step is the caller's.
    await Promise.all(waits.map((loading) => loading.then(() => onProgress(++done / (waits.length + 1)))));
    const models = requests.filter(({ kind }) => kind === "model").map(({ path }) => this.#library.get("model", path));
    for (const model of new Set(models)) if (model) this.#programs.addSpare(model, this.levelView);
  }

  #systemContext(files: Files, overlay: HTMLElement | undefined): SystemViewContext {
    const [media, scope] = [this.#media, this.#scope];
    return {
      world: this.world,
      object: this,
      levelView: this.levelView,
      scope,
      files,
      camera: () => this.#camera,
      viewer: () => this.#currentViewer(),
      lookThrough: (rig) => void (this.#rig = rig),
      overlay: () => overlay ?? document.body,
      objectOf: (entity) => this.objectOf(entity),
      loadModel: (path) => media.model(path),
      loadTexture: (path) => media.texture(path),
      loadSound: (path) => media.sound(path),
      defersAudio: media.defersAudio,
      playSound: (sound, options) => this.#sounds.start(sound, options),
      routeSounds: (route) => this.#sounds.routeThrough(route),
      warn: this.#warn,
    };
  }

  #currentViewer(): Entity | undefined {
    const viewer = this.viewer === undefined ? this.world.players[0] : this.viewer;
    return viewer && !viewer.removed ? viewer : undefined;
  }

  #playSound({ path, at, volume }: WorldEvents["sound"]): void {
    const sounds = this.#sounds;
    if (!at || at === this.#eyes?.entity) sounds.play(path, volume);
    else if ("isVector3" in at) sounds.play(path, volume, at);
    else sounds.play(path, volume, sounds.middleOf(at, new Vector3()), this.#entities.rendererOf(at)?.voice);
  }

  /** It does nothing if the music is the same. */
  #followMusic(): readonly Promise<void>[] {
    const { world } = this;
    const key = world.system(music).key ?? world.level.entities[0]?.music ?? "";
    if (key === this.#musicKey || this.#library.isAudioHeld) return NO_WAITS;
    this.#musicKey = key;
    return this.#sounds.setMusic(key);
  }
}

interface WorldViewParts {
  world: World;
  levelView: LevelRenderer;
  media: Media;
  scope: Scope;
  warn: (warning: Warning) => void;
}

/** Gives an object another's place in the scene, whatever their parents. */
function placeLike(object: Object3D, model: Object3D): void {
  model.updateWorldMatrix(true, false);
  const { matrix, parent } = object;
  parent?.updateWorldMatrix(true, false);
  if (parent) matrix.copy(parent.matrixWorld).invert().multiply(model.matrixWorld);
  else matrix.copy(model.matrixWorld);
  object.rotation.order = "YXZ";
  matrix.decompose(object.position, object.quaternion, object.scale);
}

function onceEach(onWarning: (warning: Warning) => void): (warning: Warning) => void {
  const told = new Set<string>();
  return (warning) => {
    if (!told.has(warning.message)) onWarning(warning);
    told.add(warning.message);
  };
}

/** Runs `work` while a scene lacks the views in it, with their lights and fog, as it will when the next level has loaded. */
export function withoutLevels(scene: Scene, work: () => void): void {
  const views = scene.children.filter((child) => child instanceof WorldView && child.visible);
  const { fog } = scene;
  for (const view of views) view.visible = false;
  if (fog?.name === LEVEL_FOG) scene.fog = null;
  try {
    work();
  } finally {
    for (const view of views) view.visible = true;
    scene.fog = fog;
  }
}
