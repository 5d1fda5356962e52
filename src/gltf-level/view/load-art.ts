// Has three.js load a scene's meshes, materials and clips. Only the objects that move become objects of its own.
import {
  type AnimationClip,
  ClampToEdgeWrapping,
  LinearFilter,
  type Mesh,
  type Object3D,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from "three";
import { isDownloadFailure, messageOf, type Warning } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { Files } from "../../toolkit/files/types.js";
import { checkerboard } from "../../toolkit/graphics/images.js";
import { type GltfImage, loadGltfImage, textureOf } from "../../toolkit/models/gltf-image.js";
import { loadGltf } from "../../toolkit/models/gltf-shape.js";
import { pathBeside } from "../accessors.js";
import type { GltfLevel } from "../level.js";
import type { SceneJson } from "../scene-json.js";
import type { GltfScene, Part, SceneNode } from "../scene.js";

export interface Art {
  /** The objects that move, the cameras, and all above them. */
  readonly root: Object3D;
  readonly objects: ReadonlyMap<SceneNode, Object3D>;
  readonly clips: readonly AnimationClip[];
  /** The mesh that each still and visible part shows. Copies share one. */
  readonly meshes: ReadonlyMap<Part, Mesh>;
  /** By the index of a material with `MOZ_lightmap`, or by the text of a `lightmap` mark. */
  readonly lightmaps: ReadonlyMap<number | string, Texture>;
  readonly sky: Texture | undefined;
}

export interface ArtOptions {
  readonly files: Files;
  readonly scope: Scope;
  readonly warnings: Warning[];
  /** Hears how many of the images have loaded. */
  readonly onProgress: (fraction: number) => void;
}

export function loadArt(level: GltfLevel, options: ArtOptions): Promise<Art> {
  const { scene, path, sideFiles, lighting } = level;
  const { files, scope, warnings, onProgress } = options;
  const { json, kept } = prune(scene);
  let loaded = 0;
  const loadImage = async (image: GltfImage): Promise<Texture> => {
    const texture = (await tryImage(image, level, options)) ?? textureOf(checkerboard());
    onProgress(++loaded / json.images!.length);
    return scope.own(texture);
  };
  const loadBeside = async (file: string): Promise<Texture | undefined> => {
    const texture = await tryImage({ path: file, label: file, read: () => files.read(file) }, level, options);
    return texture && scope.own(asColors(texture));
  };
  // The buffers must be those that the level was read from, whatever has been exported since.
  const read = async (file: string) => (sideFiles.get(file) as Uint8Array<ArrayBuffer> | undefined) ?? files.read(file);

  return loadGltf({ json, binary: scene.binary }, { path, files: { read }, loadImage }, async ({ parser, ...gltf }) => {
    const meshes = new Map<Part, Mesh>();
    const lightmaps = new Map<number | string, Texture>();
    const objects = new Map<SceneNode, Object3D>();
    const still = scene.parts.filter(({ marks, isAnimated }) => marks.visible && !isAnimated);
    const loadMesh = async (part: Part): Promise<void> => {
      const whole = (await parser.getDependency("mesh", part.mesh)) as Object3D;
      meshes.set(part, ("geometry" in whole ? whole : whole.children[part.primitive]) as Mesh);
    };
    const loadLightmap = async (key: number | string | undefined): Promise<void> => {
      const packed = typeof key === "number" ? json.materials?.[key].extensions?.MOZ_lightmap : undefined;
      let texture: Texture | undefined;
      if (packed)
        texture = scope.own(asColors(((await parser.getDependency("texture", packed.index)) as Texture).clone()));
      else if (typeof key === "string" && !isEmission(key)) texture = await loadBeside(pathBeside(path, key));
      if (texture) lightmaps.set(key!, Object.assign(texture, { channel: packed?.texCoord ?? 1 }));
    };
    const loadObject = async (node: SceneNode): Promise<void> => {
      objects.set(node, (await parser.getDependency("node", node.index)) as Object3D);
    };
    const keys = new Set(still.flatMap((part) => [materialOf(scene, part), part.marks.lightmap]));
    const [sky] = await Promise.all([
      lighting.skyImage ? loadBeside(lighting.skyImage) : undefined,
      ...still.map(loadMesh),
      ...Array.from(keys, loadLightmap),
      ...Array.from(kept, loadObject),
    ]);
    if (sky) sky.wrapS = RepeatWrapping;
    // The order of the warnings must not depend on that of the downloads.
    warnings.sort((a, b) => a.message.localeCompare(b.message));
    const ordered = new Map(still.map((part) => [part, meshes.get(part)!]));
    return { root: gltf.scene, objects, clips: gltf.animations, meshes: ordered, lightmaps, sky };
  });
}

/** The index of a part's material in the file. */
export function materialOf({ json }: GltfScene, { mesh, primitive }: Part): number | undefined {
  return json.meshes![mesh].primitives[primitive].material;
}

export function isEmission(lightmap: string | undefined): boolean {
  return lightmap?.toLowerCase() === "emission";
}

/** One bad image must not keep a whole level from being seen. */
async function tryImage(image: GltfImage, level: GltfLevel, { files, scope, warnings }: ArtOptions) {
  if (image.path !== undefined && !(await files.exists(image.path))) {
    warnings.push({
      code: "missing-texture",
      message: `${level.path} uses the image ${image.path}, which is missing.`,
    });
    return undefined;
  }
  try {
    return await loadGltfImage(image, scope);
  } catch (error) {
    if (isDownloadFailure(error)) throw error;
    warnings.push({
      code: "broken-texture",
      message: `${level.path} has an image that cannot be shown. ${messageOf(error)}`,
    });
    return undefined;
  }
}

/** Without mipmaps, which would mix a lightmap's islands and draw a seam down the sky. */
function asColors(texture: Texture): Texture {
  texture.flipY = texture.generateMipmaps = false;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.wrapS = texture.wrapT = ClampToEdgeWrapping;
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** The file's JSON with only the objects that need to be objects, and the channels that move those. */
function prune({ json, nodes, parts }: GltfScene): { json: SceneJson; kept: Set<SceneNode> } {
  const drawn = new Set(parts.filter(({ marks, isAnimated }) => marks.visible && isAnimated).map(({ node }) => node));
  const joints = new Set([...drawn].flatMap((node) => json.skins?.[node.json.skin ?? -1]?.joints ?? []));
  const kept = new Set<SceneNode>();
  for (const node of nodes) {
    const isCarriedLamp = node.json.extensions?.KHR_lights_punctual !== undefined && Boolean(node.owner?.model);
    const isNeeded = node.isAnimated || drawn.has(node) || joints.has(node.index) || node.json.camera !== undefined;
    if (!isNeeded && !isCarriedLamp) continue;
    for (let each: SceneNode | undefined = node; each && !kept.has(each); each = each.parent) kept.add(each);
  }

  const byIndex = new Map(Array.from(kept, (node) => [node.index, node]));
  const pruned = (json.nodes ?? []).map((own, index) => {
    const node = byIndex.get(index);
    if (!node) return {};
    const { mesh, skin, weights, extensions, children, ...rest } = own;
    const { EXT_mesh_gpu_instancing } = extensions ?? {};
    const looks = drawn.has(node) && { mesh, skin, weights, extensions: { EXT_mesh_gpu_instancing } };
    return { ...rest, ...looks, name: node.name, children: children?.filter((child) => byIndex.has(child)) };
  });
  const animations = json.animations?.map((clip) => ({
    ...clip,
    channels: clip.channels.filter(({ target }) => byIndex.get(target.node ?? -1)?.isAnimated),
  }));
  const scenes = [{ nodes: [...kept].filter(({ parent }) => !parent).map(({ index }) => index) }];
  return { json: { ...json, nodes: pruned, animations, scenes, scene: 0 }, kept };
}
