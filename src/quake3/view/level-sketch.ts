/**
 * A level's materials with blank images, so that the GPU can work on its programs while the real images load. All are
 * linked. Those that the first spawn sees are drawn too, since drivers put off some work until then, and the first
 * picture would wait for it.
 */
import {
  Box3,
  BufferGeometry,
  type Camera,
  Float32BufferAttribute,
  Frustum,
  type Material,
  Matrix4,
  Object3D,
  type ShaderMaterial,
  Sphere,
  Vector3,
  type WebGLRenderer,
} from "three";
import type { Scope } from "../../core/scope.js";
import type { FinishPrograms } from "../../level/level.js";
import { boxToWorld } from "../../level/map-units.js";
import { compilePrograms } from "../../toolkit/graphics/compile-programs.js";
import { drawUnseen } from "../../toolkit/graphics/draw-unseen.js";
import type { BspFace } from "../formats/bsp.js";
import type { BspLevel } from "../level/level.js";
import type { LevelArt } from "./level-art.js";
import type { LevelFog } from "./level-fog.js";
import { standInsFor } from "./level-programs.js";
import { buildPalette, type Palette } from "./palette.js";
import { createPortalMaterials } from "./portals/portal-opening.js";
import { createSharedUniforms } from "./script/script-host.js";
import { VertexBuffer } from "./vertex-buffer.js";
import { linkOnly, WarmUp } from "./warm-up.js";

/** In metres above a spawn. */
const EYE_HEIGHT = 0.8;
const POLL_MILLISECONDS = 5;

export interface SketchOptions {
  level: BspLevel;
  faces: readonly BspFace[];
  blank: LevelArt;
  fog: LevelFog | undefined;
  hasPortals: boolean;
  /** Keeps the programs. */
  scope: Scope;
  /** Takes all else, and ends when the images have come. */
  loading: Scope;
}

/** Gives what `onPrograms` is called with. */
export function sketchLevel(options: SketchOptions): [Object3D, FinishPrograms] {
  const { level, faces, blank, fog, scope, loading } = options;
  const palette = buildPalette({ art: blank, faces, level, shared: createSharedUniforms(), scope: loading });
  // A program depends on which attributes there are.
  const like = geometryWith(new VertexBuffer(1, palette).attributes);
  // The first frame draws with all of a portal's materials, wherever it looks.
  const portalMaterials = options.hasPortals ? Object.values(createPortalMaterials(scope)) : [];
  const pane = geometryWith({ position: new Float32BufferAttribute([0, 0, 0], 3) });
  const triangles = (materials: Material[]): WarmUp[] => {
    const meshes = [new WarmUp(like, materials), new WarmUp(pane, portalMaterials)];
    for (const { geometry } of meshes) loading.own(geometry);
    return meshes;
  };
  const linkers = triangles(standInsFor(palette.materials, scope));
  for (const { geometry } of linkers) linkOnly(geometry);
  const linker = new Object3D().add(...linkers);

  const finish: FinishPrograms = async (renderer, camera, scene, within = (draw) => draw()) => {
    const asInPlay = (work: () => void): void => within(() => (fog ? fog.lend(scene, work) : work()));
    asInPlay(() => compilePrograms(renderer, linker, camera, scene));
    // A draw would hold the page, and so the load, until the links are done.
    do await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    while (!loading.disposed && !areLinked(renderer));
    if (loading.disposed) return;
    const finisher = new Object3D().add(...triangles(seenFromSpawn(level, palette, camera)));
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

/** The materials that a camera would draw with, if it stood at the level's first spawn. */
function seenFromSpawn(level: BspLevel, { materials, paints }: Palette, camera: Camera): ShaderMaterial[] {
  const spawn = level.spawns.at(0);
  if (!spawn) return [];
  const eye = new Vector3(0, EYE_HEIGHT, 0).add(spawn.position);
  const toView = new Matrix4().makeRotationY(spawn.yaw).setPosition(eye).invert();
  const frustum = new Frustum().setFromProjectionMatrix(toView.premultiply(camera.projectionMatrix));
  const from = level.clusterAt(eye);
  const { leaves, leafFaces, faces } = level.bsp;
  const inPvs = new Set<number>();
  for (const { cluster, firstLeafFace, leafFaceCount } of leaves) {
    if (!level.canSee(from, cluster)) continue;
    for (const face of leafFaces.subarray(firstLeafFace, firstLeafFace + leafFaceCount)) inPvs.add(face);
  }
  const seen = new Set<ShaderMaterial>();
  for (const index of inPvs) {
    const paint = paints.get(faces[index]);
    if (!paint || seen.has(materials[paint.batch]) || !frustum.intersectsBox(boundsOf(level, faces[index]))) continue;
    for (let pass = 0; pass < paint.passes; pass++) seen.add(materials[paint.batch + pass]);
  }
  return [...seen];
}

function boundsOf({ bsp }: BspLevel, { type, lightmapOrigin, firstVertex, vertexCount }: BspFace): Box3 {
  const points = bsp.vertices.positions.subarray(firstVertex * 3, (firstVertex + vertexCount) * 3);
  const { min, max } = new Box3().setFromArray(type === "billboard" ? lightmapOrigin : points);
  return boxToWorld({ min: min.toArray(), max: max.toArray() });
}
