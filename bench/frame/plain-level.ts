import * as THREE from "three";
import { Scope } from "../../src/core/scope.js";
import type { SurfaceLook } from "../../src/quake3/formats/surface-look.js";
import type { BspLevel } from "../../src/quake3/level/level.js";
import { toWorld } from "../../src/level/map-units.js";
import { faceShape, type FaceShape } from "../../src/quake3/view/face-shape.js";
import { loadLevelArt } from "../../src/quake3/view/level-art.js";
import { planModels } from "../../src/quake3/view/model-plans.js";
import type { Files } from "../../src/toolkit/files/types.js";
import { checkerboard, type DecodedImage } from "../../src/toolkit/graphics/images.js";

/** Four times as bright in gamma space. */
const OVERBRIGHT = 4 ** 2.2;
const SIDES = { back: THREE.FrontSide, front: THREE.BackSide, none: THREE.DoubleSide };
const BLENDED = { transparent: true, depthWrite: false, forceSinglePass: true };
const BLENDS: Record<SurfaceLook["blend"], THREE.MeshBasicMaterialParameters> = {
  opaque: {},
  cutout: { alphaTest: 0.5 },
  alpha: BLENDED,
  add: { ...BLENDED, blending: THREE.AdditiveBlending },
  multiply: { ...BLENDED, blending: THREE.MultiplyBlending, premultipliedAlpha: true },
};

/**
 * The peer: a level as one would first draw it in three.js, with a mesh for each texture and lightmap, culled by
 * three.js's frustum test. It has the same faces and images as LevelView without effects.
 * Materials and textures are shared, and still meshes do not update their matrices.
 */
export async function loadPlainLevel(level: BspLevel, files: Files): Promise<{ object: THREE.Object3D; scope: Scope }> {
  const { bsp } = level;
  const plans = planModels(bsp, false);
  const faces = plans.flatMap((plan) => plan.faces.map((index) => bsp.faces[index]));
  const art = await loadLevelArt(level, files, { faces, effects: false });
  const fallback = checkerboard();
  const scope = new Scope();
  const object = new THREE.Group();
  const textures = new Map<DecodedImage, THREE.Texture>();
  const materials = new Map<string, THREE.Material>();
  const textureOf = (image: DecodedImage, isLightmap: boolean) =>
    remember(textures, image, () => scope.own(createTexture(image, isLightmap)));

  for (const plan of plans) {
    const shapes = new Map<THREE.Material, FaceShape[]>();
    for (const index of plan.faces) {
      const face = bsp.faces[index];
      const surface = art.surfaces.get(face.shader);
      if (!surface || surface.spec) continue;
      const { look, image = fallback } = surface;
      const lightmap = look.lit ? art.lightmaps.get(face.lightmap) : undefined;
      const material = remember(materials, `${bsp.shaders[face.shader].name} ${lightmap && face.lightmap}`, () => {
        const light = lightmap
          ? { lightMap: textureOf(lightmap, true), lightMapIntensity: OVERBRIGHT * Math.PI }
          : { vertexColors: look.lit };
        const settings = { map: textureOf(image, false), side: SIDES[look.cull], ...light, ...BLENDS[look.blend] };
        return scope.own(new THREE.MeshBasicMaterial(settings));
      });
      remember(shapes, material, () => []).push(faceShape(level, index));
    }
    for (const [material, list] of shapes) {
      const mesh = new THREE.Mesh(scope.own(mergeShapes(list, material.vertexColors)), material);
      mesh.position.copy(plan.position);
      mesh.updateMatrix();
      mesh.matrixAutoUpdate = false;
      object.add(mesh);
    }
  }
  return { object, scope };
}

function remember<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

function createTexture({ pixels, width, height }: DecodedImage, isLightmap: boolean): THREE.Texture {
  const texture = new THREE.DataTexture(pixels, width, height);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.magFilter = THREE.LinearFilter;
  texture.minFilter = isLightmap ? THREE.LinearFilter : THREE.LinearMipmapLinearFilter;
  texture.generateMipmaps = !isLightmap;
  texture.channel = isLightmap ? 1 : 0;
  if (!isLightmap) texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}

function mergeShapes(shapes: readonly FaceShape[], withColors: boolean): THREE.BufferGeometry {
  const [positions, uvs, lightmapUvs, colors, indices]: number[][] = [[], [], [], [], []];
  for (const { vertices, firstVertex, vertexCount, indices: corners } of shapes) {
    for (let corner = corners.length - 1; corner >= 0; corner--) indices.push(positions.length / 3 + corners[corner]);
    for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
      const [x, y, z] = vertices.positions.subarray(vertex * 3);
      positions.push(...toWorld(x, y, z));
      uvs.push(...vertices.textureCoords.subarray(vertex * 2, vertex * 2 + 2));
      lightmapUvs.push(...vertices.lightmapCoords.subarray(vertex * 2, vertex * 2 + 2));
      if (!withColors) continue;
      for (const byte of vertices.colors.subarray(vertex * 4, vertex * 4 + 3)) {
        colors.push(Math.min((byte / 255) ** 2.2 * OVERBRIGHT, 1));
      }
    }
  }
  const geometry = new THREE.BufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new THREE.Float32BufferAttribute(positions, 3));
  geometry.setAttribute("uv", new THREE.Float32BufferAttribute(uvs, 2));
  if (withColors) geometry.setAttribute("color", new THREE.Float32BufferAttribute(colors, 3));
  else geometry.setAttribute("uv1", new THREE.Float32BufferAttribute(lightmapUvs, 2));
  return geometry;
}
