/**
 * A level's materials with blank images, so that the GPU can work on its programs while the real images load. All are
 * linked. Those that the first picture shows are drawn too, since drivers put off some work until then, and the first
 * picture would wait for it.
 */
import {
  BufferGeometry,
  Float32BufferAttribute,
  type Material,
  Object3D,
  type ShaderMaterial,
  Sphere,
  type WebGLRenderer,
} from "three";
import type { Scope } from "../../core/scope.js";
import type { FinishPrograms } from "../../level/level.js";
import { compilePrograms } from "../../toolkit/graphics/compile-programs.js";
import { drawUnseen } from "../../toolkit/graphics/draw-unseen.js";
import type { BspFace } from "../formats/bsp.js";
import { surfaceLook } from "../formats/surface-look.js";
import type { BspLevel } from "../level/level.js";
import { cameraAtSpawn, type Sight, sightOf } from "./first-sight.js";
import type { LevelArt } from "./level-art.js";
import type { LevelFog } from "./level-fog.js";
import { standInsFor } from "./level-programs.js";
import { buildPalette, type Palette } from "./palette.js";
import { createPortalMaterials } from "./portals/portal-opening.js";
import { createSharedUniforms } from "./script/script-host.js";
import { VertexBuffer } from "./vertex-buffer.js";
import { linkOnly, WarmUp } from "./warm-up.js";

const POLL_MILLISECONDS = 5;

/** What `onPrograms` is called with. */
export type Sketch = [object: Object3D, finish: FinishPrograms];

export interface SketchOptions {
  level: BspLevel;
  faces: readonly BspFace[];
  blank: LevelArt;
  fog: LevelFog | undefined;
  hasPortals: boolean;
  /** By default, what the level's first spawn sees. */
  sight: Pick<Sight, "ahead" | "pictured"> | undefined;
  /** Keeps the programs. */
  scope: Scope;
  /** Takes all else, and ends when the images have come. */
  loading: Scope;
}

/**
 * Sketches one plain wall. Nearly every level needs that program, and the GPU can start on it before the shader scripts
 * have told what else there is. Undefined for a level without faces.
 */
export function sketchPlainWall(
  options: Pick<SketchOptions, "level" | "faces" | "blank" | "fog" | "loading">,
): Sketch | undefined {
  const { level, faces, blank, loading } = options;
  const walls = faces.filter(({ type }) => type !== "billboard");
  const inFog = blank.effects ? walls.find(({ fog }) => level.bsp.fogs[fog]) : undefined;
  const wall = inFog ?? walls.at(0);
  if (!wall) return undefined;
  const look = surfaceLook({ name: "", surfaceFlags: 0, contents: 0 });
  return sketchLevel({
    ...options,
    faces: [wall],
    blank: {
      ...blank,
      surfaces: new Map([[wall.shader, { look, image: undefined }]]),
      fogs: new Map(inFog && [[inFog.fog, { color: [0, 0, 0], opaqueAt: 1 }]]),
    },
    hasPortals: false,
    sight: { ahead: [level.bsp.faces.indexOf(wall)], pictured: [] },
    // The whole level's sketch keeps the programs that turn out to be needed.
    scope: loading,
  });
}

export function sketchLevel(options: SketchOptions): Sketch {
  const { level, faces, blank, fog, scope, loading } = options;
  const palette = buildPalette({ art: blank, faces, level, shared: createSharedUniforms(), scope: loading });
  // A program depends on which attributes there are.
  const like = geometryWith(new VertexBuffer(1, palette).attributes);
  const portalMaterials = options.hasPortals ? Object.values(createPortalMaterials(scope)) : [];
  const pane = geometryWith({ position: new Float32BufferAttribute([0, 0, 0], 3) });
  const triangles = (materials: Material[], withPortals: boolean): WarmUp[] => {
    const meshes = [new WarmUp(like, materials), new WarmUp(pane, withPortals ? portalMaterials : [])];
    for (const { geometry } of meshes) loading.own(geometry);
    return meshes;
  };
  const linkers = triangles(standInsFor(palette.materials, scope), true);
  for (const { geometry } of linkers) linkOnly(geometry);
  const linker = new Object3D().add(...linkers);

  const finish: FinishPrograms = async (renderer, camera, scene, within = (draw) => draw()) => {
    const asInPlay = (work: () => void): void => within(() => (fog ? fog.lend(scene, work) : work()));
    asInPlay(() => compilePrograms(renderer, linker, camera, scene));
    // A draw would hold the page, and so the load, until the links are done.
    do await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    while (!loading.disposed && !areLinked(renderer));
    if (loading.disposed) return;
    const atSpawn = cameraAtSpawn(level, camera);
    const { ahead = [], pictured = [] } = options.sight ?? (atSpawn && sightOf(level, atSpawn, blank.surfaces)) ?? {};
    const finisher = new Object3D().add(...triangles(materialsOf(level, palette, ahead), pictured.length > 0));
    asInPlay(() => {
      // three.js asks about each program at its first use. After a draw, the answer would wait for the driver's work.
      drawUnseen(renderer, linker, scene, camera);
      drawUnseen(renderer, finisher, scene, camera);
    });
    renderer.getContext().flush();
  };
  // Programs depend on the scene's fog, so with a fog of the level's own only `finish` can compile the right ones.
  return [fog ? new Object3D() : linker, finish];
}

function geometryWith(attributes: BufferGeometry["attributes"]): BufferGeometry {
  return Object.assign(new BufferGeometry(), { attributes, boundingSphere: new Sphere() });
}

function areLinked(renderer: WebGLRenderer): boolean {
  const gl = renderer.getContext();
  const status = gl.getExtension("KHR_parallel_shader_compile")?.COMPLETION_STATUS_KHR;
  if (status === undefined) return true;
  return (renderer.info.programs ?? []).every(({ program }) => gl.getProgramParameter(program as WebGLProgram, status));
}

function materialsOf({ bsp }: BspLevel, { materials, paints }: Palette, faces: readonly number[]): ShaderMaterial[] {
  const seen = new Set<ShaderMaterial>();
  for (const face of faces) {
    const { batch = 0, passes = 0 } = paints.get(bsp.faces[face]) ?? {};
    for (let pass = 0; pass < passes; pass++) seen.add(materials[batch + pass]);
  }
  return [...seen];
}
