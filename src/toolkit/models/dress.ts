import { DoubleSide, type Material, type MeshPhongMaterial, RepeatWrapping, type Texture } from "three";
import type { Scope } from "../../core/scope.js";
import { baseName, fromRoot, tidyPath } from "../files/paths.js";
import type { Files } from "../files/types.js";
import { findImage } from "../graphics/images.js";
import type { Textures } from "../graphics/textures.js";
import type { Coat, Scripts } from "./coat.js";
import { readSkin, skinKey } from "./formats/md3.js";
import type { ImageUse, Shape, Slot } from "./shape.js";

export interface Wardrobe {
  readonly files: Files;
  readonly textures: Textures;
  readonly scripts?: Scripts;
}

export interface Dressing extends Wardrobe {
  readonly path: string;
  readonly skin: string | undefined;
  /** Takes the textures. */
  readonly scope: Scope;
}

/** How one of a shape's `slots` is drawn. */
export interface Outfit {
  readonly material: Material;
  /** Takes the material's place. */
  readonly coat?: Coat;
}

/** For each material of any format but glTF, a copy that has its images. */
export async function dress(shape: Shape, dressing: Dressing): Promise<Map<Material, Outfit>> {
  const skin = shape.format === "md3" ? await loadSkin(dressing) : undefined;
  const dressed = [...shape.slots].map(async ([stored, slot]): Promise<[Material, Outfit]> => {
    const material = stored.clone() as MeshPhongMaterial;
    if (!skin) {
      await dressMaterial(material, slot, dressing);
      return [stored, { material }];
    }
    const shader = skin.get(skinKey(slot.surface)) ?? slot.map?.file;
    return [stored, shader === undefined ? { material } : await dressSurface(material, shader, dressing)];
  });
  return new Map(await Promise.all(dressed));
}

async function loadSkin({ files, path, skin }: Dressing): Promise<Map<string, string>> {
  if (skin !== undefined) return readSkin(await files.text(skin));
  const usual = `${path.replace(/(_\d)?\.md3$/i, "")}_default.skin`;
  return readSkin((await files.exists(usual)) ? await files.text(usual) : "");
}

async function dressSurface(material: MeshPhongMaterial, shader: string, dressing: Dressing): Promise<Outfit> {
  material.name = shader;
  if (/(^|\/)nodraw(\.\w+)?$/i.test(shader)) {
    material.visible = false;
    return { material };
  }
  const script = await dressing.scripts?.find(shader, dressing.scope);
  if (script?.coat) return { material, coat: script.coat };
  if (script?.twoSided) material.side = DoubleSide;
  if (script?.cutOut) material.alphaTest = 0.5;
  const file = script ? script.image : shader;
  if (file !== undefined) material.map = await loadMap({ file }, [file, ...besideModel(file, dressing)], dressing);
  return { material };
}

async function dressMaterial(material: MeshPhongMaterial, { map, specularMap }: Slot, dressing: Dressing) {
  const load = (use: ImageUse) => loadMap(use, [...besideModel(use.file, dressing), ...fromRoot(use.file)], dressing);
  if (specularMap) material.specularMap = await load(specularMap);
  if (!map) return;
  material.map = await load(map);
  // In these formats an image replaces the colour.
  material.color.set("white");
}

/** A file may name a folder of its author's disk, and DOS's capitals, which a server without a listing minds. */
function besideModel(image: string, { path }: Dressing): string[] {
  const names = [image, baseName(image), baseName(image).toLowerCase()];
  return names.map((name) => tidyPath(`${path}/../${name}`));
}

async function loadMap(use: ImageUse, places: string[], { files, textures, scope }: Dressing): Promise<Texture> {
  let path = places[0];
  for (const place of new Set(places)) {
    if ((await findImage(files, place)) === undefined) continue;
    path = place;
    break;
  }
  const handle = await scope.adopt(textures.load(path));
  const texture = scope.own(handle.value.clone());
  texture.wrapS = texture.wrapT = RepeatWrapping;
  if (use.scale) texture.repeat.fromArray(use.scale);
  if (use.offset) texture.offset.fromArray(use.offset);
  return texture;
}
