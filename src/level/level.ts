/**
 * What any level is, whatever file it came from. A world, its saves, its view and the network know a level through
 * these types alone.
 *
 * - A `LevelKind` reads one file format. The file's extension picks it.
 * - A `Level` is the result. It never changes, needs no screen, and is shared by all the worlds that play it.
 * - A `LevelModel` is one solid shape: the level itself, or the brushes of one of its entities.
 * - A `LevelRenderer` is a level's picture, and loads only where there is a screen.
 */
import type {
  Box3,
  Camera,
  Color,
  DirectionalLight,
  Object3D,
  Plane,
  PointLight,
  Scene,
  SpotLight,
  Vector3,
  Vector3Like,
  WebGLRenderer,
} from "three";
import type { Warning } from "../core/errors.js";
import type { Files } from "../toolkit/files/types.js";
import type { Scripts } from "../toolkit/models/coat.js";
import type { EntityKeys } from "./entity-keys.js";
import type { TraceResult } from "./trace-result.js";

/** A convex solid, such as a brush. */
export interface ConvexHull {
  readonly vertices: readonly Vector3[];
  /** Their normals point outwards. */
  readonly planes: readonly Plane[];
  /** Its `Contents` bits. */
  readonly contents: number;
}

/** Triangles, counter-clockwise as seen from outside. */
export interface TriangleMesh {
  /** Three numbers a vertex. */
  readonly positions: Float32Array;
  /** Three vertices a triangle. */
  readonly indices: Uint32Array;
  /** Each triangle's `Contents` bits. */
  readonly contents: Int32Array;
  /** Each triangle's `Surface` bits. */
  readonly surfaceFlags: Int32Array;
}

/** The solid shape of a level, or of one of its brush entities where the file has it. In metres, Y up. */
export interface LevelModel {
  /** The box around it. */
  readonly bounds: Box3;
  /** Moves a point until it meets any of the `Contents` in `mask`. Default: solid. */
  traceRay(from: Vector3, to: Vector3, mask?: number, result?: TraceResult): TraceResult;
  traceSphere(from: Vector3, to: Vector3, radius: number, mask?: number, result?: TraceResult): TraceResult;
  /** Moves a box, given relative to the moving point. */
  traceBox(from: Vector3, to: Vector3, box: Box3, mask?: number, result?: TraceResult): TraceResult;
  /** The `Contents` bits of all that holds a point; 0 in the open. A `mask` keeps only its own bits, and may save time. */
  contentsAt(point: Vector3, mask?: number): number;
  /** Its convex solids with any of the `Contents` in `mask`. Default: solid. Each call builds them afresh. */
  hulls(mask?: number): ConvexHull[];
  /** The surface of all that `mask` meets. With `hulls: false`, only of what `hulls` leaves out, such as curves. */
  triangles(mask?: number, options?: { hulls?: boolean }): TriangleMesh;
}

/** A place where a player may start. */
export interface Spawn {
  /** The entity that marks it, such as `info_player_deathmatch`. */
  readonly classname: string;
  /** The entity's origin, in world space. */
  readonly position: Vector3;
  /** In radians, as three.js's `rotation.y`: 0 looks along -Z. */
  readonly yaw: number;
}

/** The light at a point. The colours are in three.js's working colour space, ready for its lights. */
export interface LightSample {
  /** Light from all around. */
  ambient: Color;
  /** Light from `direction`. */
  directed: Color;
  /** A unit vector towards the light, in world space. */
  direction: Vector3;
}

/** How a level is divided into clusters, which may or may not see each other, and areas, which doors may shut off. */
export interface LevelVisibility {
  /** Those that a box meets. Walls and the outside have none. */
  clustersIn(box: Box3): number[];
  areasIn(box: Box3): number[];
  /** A bit for each cluster that may be visible from one. Undefined where everything may be. */
  seenFrom(cluster: number): Uint8Array | undefined;
}

/** A loaded level of any kind: what is solid, what stands in it, and what is visible from where. It never changes. */
export interface Level extends LevelModel {
  /** The file it came from, such as `maps/one.bsp`. */
  readonly path: string;
  /** Differs whenever its entities or its solid shapes do. Light and textures do not count. */
  readonly hash: string;
  /** Each entity's keys and values, with Z up and lengths in `unit`. The first holds the keys of the level itself. */
  readonly entities: readonly EntityKeys[];
  /** The metres in one unit of its entities' keys. Default: a map unit, 1/32. */
  readonly unit?: number;
  /** What was wrong with the file, without stopping the load. Each world repeats these. */
  readonly warnings?: readonly Warning[];
  /** The other files that it was read from, by path. A change to one makes it a new level. */
  readonly sideFiles?: ReadonlyMap<string, Uint8Array>;
  /** @internal For a level made of triangles, the data from which a worker makes its own copy. */
  readonly portable?: object;
  /** Where players start. */
  readonly spawns: readonly Spawn[];
  /** Undefined where everything may be seen from everywhere. */
  readonly visibility: LevelVisibility | undefined;
  /** How many shapes `model` has, with the level's own at index 0. */
  readonly modelCount: number;
  /** The shape of a door or other brush entity, by its index or by its entity's `model` key, such as `"*3"`. */
  model(name: number | string): LevelModel;
  /** The visibility cluster of a point; -1 inside a wall or outside the level. Without visibility, 0 elsewhere. */
  clusterAt(point: Vector3): number;
  /** The area of a point. Doors with area portals divide a level into areas. */
  areaAt(point: Vector3): number;
  /** Whether anything in one cluster may be visible from another. */
  canSee(fromCluster: number, toCluster: number): boolean;
  /** The light that falls on a moving thing at a point. With a `result` to fill, it allocates nothing. */
  lightAt(point: Vector3, result?: LightSample): LightSample;
}

/**
 * Once the programs are linked, draws unseen with those that the first picture will need. `within` must call `draw` with
 * the renderer set as for a frame, which matters where frames go to a render target.
 */
export type FinishPrograms = (
  renderer: WebGLRenderer,
  camera: Camera,
  scene: Scene,
  within?: (draw: () => void) => void,
) => Promise<void>;

/** The name of a fog that a level has given to a scene, and that goes when the level does. */
export const LEVEL_FOG = "level";

/** What the picture of any kind of level takes. */
export interface LevelRendererOptions {
  /** Called with rising fractions, and last with 1. */
  onProgress?: (fraction: number) => void;
  /** May be called before the images have come, and more than once, so that the two overlap. Compile the object, and then call `finish`. */
  onPrograms?: (object: Object3D, finish: FinishPrograms) => void;
  /** Stands where the first frame will be seen from, in the level's own space. Images that it cannot see may then come later. */
  firstCamera?: Camera;
  /** Stops the load, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Draws the glow that a map asks for around its lamps. Off by default. */
  flares?: boolean;
  /** False draws textures and lightmaps alone: no stages, animation, fog volumes, mirrors or dynamic lights. */
  effects?: boolean;
}

/** A three.js light that can shine on a level. */
export type DynamicLight = PointLight | SpotLight | DirectionalLight;

/** For `addLight`. */
export interface DynamicLightOptions {
  /** Whether the level and illuminated objects block it; with `"level"`, only the first. Default: true for a spot light, else its `castShadow`. */
  shadows?: boolean | "level";
  /** What carries the light, and so does not block it. */
  holder?: Object3D;
}

/** The picture of any kind of level, as a world's view uses it. */
export interface LevelRenderer extends Object3D, Disposable {
  /** What went wrong without stopping the load, such as missing textures. */
  readonly warnings: readonly Warning[];
  /** By the number in an entity's `model` key. The first is the level itself. */
  readonly models: readonly Object3D[];
  /** The clock of animated surfaces, in seconds. */
  time: number;
  /** For a level whose images may come after its first frame. Waits for those. */
  loadRest?(): Promise<void>;
  /** Compiles every program and uploads everything, which otherwise the first frame does. */
  prepare(renderer: WebGLRenderer, camera: Camera, scene?: Scene): Promise<void>;
  /** For a level that changes the renderer or the scene in ways that programs depend on. They are so while `work` runs. */
  withSettings?(renderer: WebGLRenderer, scene: Scene, work: () => void): void;
  /** Lets a light shine on the level, and on what it illuminates, until the result is disposed. */
  addLight(light: DynamicLight, options?: DynamicLightOptions): Disposable & { dispose(): void };
  /** Sets the factor on the baked light of the lights with a name, or of the one among them that was baked `at` a point. */
  setLight(name: string, strength: number, at?: Vector3Like): void;
  /** As `level.lightAt`, but with the lights as they were last drawn: switched, dimmed or flickering. */
  lightAt(point: Vector3, result?: LightSample): LightSample;
  /** Rises whenever what `lightAt` gives may have changed. */
  readonly lightVersion: number;
  /** Lights an object's meshes as the level is lit, wherever it goes, until the result is disposed. */
  illuminate(object: Object3D): Disposable & { dispose(): void };
  /** Leaves out the areas that the camera's own cannot see, as behind a shut door. */
  limitAreas(sees: ((from: number, to: number) => boolean) | undefined): void;
  /** The cluster that a camera looks from; -1 where it may see everything. */
  clusterOf(camera: Camera): number;
  dispose(): void;
}

/** One file format of levels. Import its code inside these functions, so that only a game with such a file downloads it. */
export interface LevelKind {
  /** In lower case, with the dot: `".bsp"`. */
  readonly extensions: readonly string[];
  /** `files` has whatever else the level needs. */
  read(file: { path: string; bytes: Uint8Array; files: Files }): Level | Promise<Level>;
  /** Is given only levels that `read` gave. */
  loadRenderer(level: Level, files: Files, options: LevelRendererOptions): Promise<LevelRenderer>;
  /** @internal Reads a level's file from the compact copy that a build ships beside it. */
  readonly expand?: (compact: Uint8Array<ArrayBuffer>, fileName: string) => Promise<Uint8Array>;
  /** @internal What gives models the looks that this kind's own material scripts describe. */
  loadModelScripts?(options: {
    files: Files;
    headless: boolean;
    onWarning: (warning: Warning) => void;
  }): Promise<Scripts & { dispose(): void }>;
}
