import type { Material, Texture } from "three";
import type { Scope } from "../../core/scope.js";
import type { BspFace } from "../formats/bsp.js";
import type { SurfaceLook } from "../formats/surface-look.js";
import type { LevelArt } from "./level-art.js";
import { buildLightmapAtlas, type AtlasTile } from "./lightmap-atlas.js";
import { createSurfaceMaterial, isBlended, PASSES, type Pass } from "./surface-material.js";
import { packTextureArrays, type TextureLayer } from "./texture-arrays.js";

/** How one face is drawn. Faces of one batch share a material, and so a draw call. */
export interface Paint {
  batch: number;
  look: SurfaceLook;
  texture: TextureLayer;
  lightmap: AtlasTile;
  vertexLit: boolean;
}

/** Decides each face's material. Geometry and culling know batches only by number, whatever their materials do. */
export interface Palette {
  /** By batch, in the order drawn. */
  materials: Material[];
  paints: Map<BspFace, Paint>;
}

export interface PaletteOptions {
  art: LevelArt;
  faces: readonly BspFace[];
  mapPath: string;
  /** Takes the textures and materials. */
  scope: Scope;
}

export function buildPalette({ art, faces, mapPath, scope }: PaletteOptions): Palette {
  const atlas = buildLightmapAtlas(art.lightmaps, mapPath);
  const lightmaps = scope.own(atlas.texture);
  const layers = packTextureArrays([...art.surfaces.values()].map((surface) => surface.image));
  for (const texture of new Set([...layers.values()].map((layer) => layer.texture))) scope.own(texture);

  const paints = new Map<BspFace, Paint>();
  const batches = new Map<string, { pass: Pass; decal: boolean; layers: Texture; paints: Paint[] }>();
  for (const face of faces) {
    const surface = art.surfaces.get(face.shader);
    const texture = surface && layers.get(surface.image);
    if (!surface || !texture) continue;
    const { look } = surface;
    const tile = look.lit ? atlas.tiles.get(face.lightmap) : undefined;
    const paint = { batch: 0, look, texture, lightmap: tile ?? atlas.white, vertexLit: look.lit && !tile };
    paints.set(face, paint);

    const pass = passOf(face, look);
    // A blended face writes no depth, so the offset is harmless, and blended decals need no batch of their own.
    const decal = look.decal || isBlended(pass);
    const key = `${pass} ${decal} ${texture.texture.id}`;
    if (!batches.has(key)) batches.set(key, { pass, decal, layers: texture.texture, paints: [] });
    batches.get(key)?.paints.push(paint);
  }

  // three.js draws solid materials in the order they were made. The commonest goes first, to hide the most.
  const ordered = [...batches.values()].sort(
    (a, b) => PASSES.indexOf(a.pass) - PASSES.indexOf(b.pass) || b.paints.length - a.paints.length,
  );
  const materials = ordered.map((batch, index) => {
    for (const paint of batch.paints) paint.batch = index;
    return scope.own(createSurfaceMaterial({ ...batch, lightmaps }));
  });
  return { materials, paints };
}

function passOf(face: BspFace, look: SurfaceLook): Pass {
  if (face.type === "billboard") return "add";
  return look.sky ? "sky" : look.blend;
}
