import type { ShaderMaterial } from "three";
import type { Scope } from "../../core/scope.js";
import { checkerboard } from "../../toolkit/graphics/images.js";
import type { BspFace } from "../formats/bsp.js";
import { SORT } from "../formats/shader-spec.js";
import type { SurfaceLook } from "../formats/surface-look.js";
import type { BspLevel } from "../level/level.js";
import { textureSource } from "./keeper.js";
import type { LevelArt } from "./level-art.js";
import { type AtlasTile, buildLightmapAtlas, type LightmapAtlas } from "./lightmap-atlas.js";
import { LightDirections } from "./lights/light-directions.js";
import { fogAttributesOf } from "./script/fog-volumes.js";
import { planPasses } from "./script/plan-passes.js";
import type { SharedUniforms } from "./script/script-host.js";
import { createScriptMaterials, type ScriptMaterialOptions } from "./script/script-material.js";
import { ScriptTextures } from "./script/script-textures.js";
import { SharedPrograms } from "./script/shared-programs.js";
import { type SpriteKind, spriteKindOf } from "./script/sprites.js";
import { swayOf } from "./script/stage-code.js";
import { wallHost } from "./script/wall-host.js";
import { createSkyBox, type SkyBox, type SkyBoxImages } from "./sky/sky-box.js";
import { createSkyMaterials, skyBoxUniforms } from "./sky/sky-material.js";
import { type PlainArt, type ScriptArt, surfaceKey } from "./surface-art.js";
import { surfaceMapUniforms } from "./surface-maps.js";
import { createSurfaceMaterial, isBlended, type Pass } from "./surface-material.js";
import { packTextureArrays, type TextureLayer } from "./texture-arrays.js";

/** How one face is drawn. Faces of one batch share their materials, and so their draw calls. */
export interface Paint {
  /** The index of its first material. */
  batch: number;
  /** How many materials, from that one on, draw it. */
  passes: number;
  /** The side that its triangles leave out. */
  cull: SurfaceLook["cull"];
  lightmap: AtlasTile;
  /** Whether the vertex colours stand in for a lightmap. */
  vertexLit: boolean;
  /** As `fogAttributesOf` gives. Undefined in clear air. */
  fog: readonly number[] | undefined;
  /** Absent for a face with a script's materials. */
  plain?: { look: SurfaceLook; texture: TextureLayer; takesLight: boolean };
  sprite?: SpriteKind;
  /** How far its deforms may move a vertex, in metres. */
  sway: number;
  /** Whether it casts the shadows of dynamic lights. */
  isOpaque: boolean;
}

/** Decides each face's material. Geometry and culling know batches only by number, whatever their materials do. */
export interface Palette {
  /** In the order drawn. */
  materials: ShaderMaterial[];
  paints: Map<BspFace, Paint>;
  atlas: LightmapAtlas;
  /** Whether any face lies in a volume of fog. */
  hasFog: boolean;
  /** Undefined unless a texture has maps beside it. */
  directions: LightDirections | undefined;
}

export interface PaletteOptions {
  art: LevelArt;
  faces: readonly BspFace[];
  level: BspLevel;
  shared: SharedUniforms;
  /** Takes the textures and materials. */
  scope: Scope;
}

interface Batch {
  sort: number;
  /** How many of a script's stages have an image. */
  images: number;
  paints: Paint[];
  create: (paints: readonly Paint[]) => ShaderMaterial[];
}

/** A sky is drawn after the walls, so that only what shows of it is shaded. */
const SKY_SORT = SORT.opaque + 0.5;
const PLAIN_SORTS: Record<Pass, number> = {
  opaque: SORT.opaque,
  cutout: SORT.opaque + 0.25,
  sky: SKY_SORT,
  multiply: SORT.decal,
  alpha: SORT.underwater,
  add: SORT.additive,
};

export function buildPalette(options: PaletteOptions): Palette {
  const { faces, scope } = options;
  const painter = new Painter(options);
  const paints = new Map<BspFace, Paint>();
  for (const face of faces) {
    const paint = painter.paint(face);
    if (paint) paints.set(face, paint);
  }

  const materials: ShaderMaterial[] = [];
  // three.js draws solid materials in the order they were made, and blended ones in the order listed.
  for (const batch of painter.batches()) {
    const passes = batch.create(batch.paints);
    for (const paint of batch.paints) Object.assign(paint, { batch: materials.length, passes: passes.length });
    materials.push(...passes.map((material) => scope.own(material)));
  }
  painter.writePrograms();
  const hasFog = [...paints.values()].some(({ fog }) => fog);
  return { materials, paints, atlas: painter.atlas, hasFog, directions: painter.directions };
}

/** Gathers faces into batches. */
class Painter {
  readonly atlas: LightmapAtlas;
  directions: LightDirections | undefined;
  readonly #options: PaletteOptions;
  readonly #programs = new SharedPrograms();
  readonly #missing = checkerboard();
  readonly #layers: ReturnType<typeof packTextureArrays>;
  readonly #textures: ScriptTextures;
  readonly #fogs = new Map<number, readonly number[]>();
  /** The passes that have a face in fog. All of their batches get its code, and so share a program. */
  readonly #foggedPasses = new Set<Pass>();
  readonly #batches = new Map<string, Batch>();

  constructor(options: PaletteOptions) {
    const { art, level, scope } = options;
    const surfaces = [...art.surfaces.values()];
    this.#options = options;
    this.atlas = buildLightmapAtlas(art.lightmaps, level.path);
    scope.own(this.atlas.texture);
    for (const [index, look] of art.fogs) this.#fogs.set(index, fogAttributesOf(level.bsp, index, look));
    const source = textureSource(art.keeper, scope);
    const plainImages = surfaces.flatMap((plain) => (plain.spec ? [] : (plain.image ?? this.#missing)));
    this.#layers = packTextureArrays(plainImages, art.pixelArt, source);
    const images = surfaces.flatMap((script) => (script.spec ? [...script.images] : []));
    this.#textures = new ScriptTextures(new Map(images), art.pixelArt, source);
  }

  paint(face: BspFace): Paint | undefined {
    const surface = this.#options.art.surfaces.get(surfaceKey(face));
    if (!surface) return undefined;
    return surface.spec ? this.#paintScript(face, surface) : this.#paintPlain(face, surface);
  }

  /**
   * Solid batches with as many images go together, since those share a program, and the commonest first, to hide the
   * most. Blended ones keep the map's order, as in the game.
   */
  batches(): Batch[] {
    const amongSolids = (a: Batch, b: Batch): number => a.images - b.images || b.paints.length - a.paints.length;
    return [...this.#batches.values()].sort(
      (a, b) => a.sort - b.sort || (a.sort === SORT.opaque ? amongSolids(a, b) : 0),
    );
  }

  /** Call it once every batch has its materials. */
  writePrograms(): void {
    this.#programs.write(() => this.#textures.get("$clear", { clamp: false, mipmaps: true }));
  }

  #paintPlain(face: BspFace, { look, image, light, maps }: PlainArt): Paint | undefined {
    const texture = this.#layers.get(image ?? this.#missing);
    if (!texture) return undefined;
    const tile = look.lit && light !== "vertex" ? this.atlas.tiles.get(face.lightmap) : undefined;
    const vertexLit = look.lit && !tile && (light !== "lightmap" || face.lightmap >= 0);
    const pass: Pass = look.sky ? "sky" : look.blend;
    // A blended face writes no depth, so the offset is harmless, and blended decals need no batch of their own.
    const decal = look.decal || isBlended(pass);
    const { shared, art, level, scope } = this.#options;
    const textures = { layers: texture.texture, lightmaps: this.atlas.texture };
    const settings = { pass, decal, shared, ...textures };
    const plain = { look, texture, takesLight: look.lit };
    const paint = { ...this.#blankPaint(face, tile), cull: look.cull, vertexLit, plain };
    paint.isOpaque = pass === "opaque" && !decal;
    if (paint.fog) this.#foggedPasses.add(pass);
    const create: Batch["create"] = (paints) => {
      const fogged = this.#foggedPasses.has(pass);
      const dynamicLights = art.effects && paints.some(({ plain }) => plain?.takesLight);
      if (!maps) return [createSurfaceMaterial({ ...settings, fogged, dynamicLights })];
      const directions = (this.directions ??= scope.own(new LightDirections(level.bsp)));
      const uniforms = surfaceMapUniforms(maps, { layer: texture, directions, pixelArt: art.pixelArt, scope });
      return [createSurfaceMaterial({ ...settings, fogged, dynamicLights: true, maps: uniforms })];
    };
    // A texture with maps has a batch to itself.
    const key = `${pass} ${decal} ${texture.texture.id} ${maps ? texture.layer : ""}`;
    return this.#join(key, paint, { sort: PLAIN_SORTS[pass], images: 0, create });
  }

  #paintScript(face: BspFace, script: ScriptArt): Paint | undefined {
    const { spec } = script;
    const tile = this.atlas.tiles.get(face.lightmap);
    const paint = { ...this.#blankPaint(face, tile), vertexLit: !tile && face.lightmap >= 0, sway: swayOf(spec) };
    const isFogSurface = spec.fog !== undefined && paint.fog !== undefined;
    if (spec.stages.length === 0 && !spec.sky && !isFogSurface) return undefined;
    if (!spec.sky) paint.sprite = spriteKindOf(spec);
    if (!spec.sky && !paint.sprite) paint.cull = spec.cull;
    const first = planPasses(spec.stages, false).at(0);
    paint.isOpaque = first?.kind === "solid" && !first.cutout && !spec.sky && !paint.sprite && !spec.polygonOffset;
    const create: Batch["create"] = (paints) => {
      const late = script.isBlank ? script.arrival : undefined;
      const arrival = late?.then(({ images }) => this.#textures.add(images));
      const kit = { textures: this.#textures, shared: this.#options.shared, arrival };
      if (spec.sky) return this.#skyMaterials(script, kit);
      const fogged = paints.some(({ fog }) => fog);
      const host = wallHost(this.atlas.texture, fogged);
      return createScriptMaterials(spec, { ...kit, host, programs: this.#programs });
    };
    // A fog's bare surface veils the solid things beyond it, before anything is blended over them.
    const sort = spec.stages.length === 0 ? SORT.banner + 1 : spec.sort;
    const images = spec.stages.filter(({ source }) => source.type === "images").length;
    return this.#join(`script ${spec.name}`, paint, { sort: spec.sky ? SKY_SORT : sort, images, create });
  }

  #skyMaterials({ spec, skyBox, arrival }: ScriptArt, kit: ScriptMaterialOptions): ShaderMaterial[] {
    const ownBox = (images: SkyBoxImages): SkyBox => {
      const box = createSkyBox(images);
      this.#options.scope.own(box.skyBox);
      return box;
    };
    const first = skyBox && ownBox(skyBox);
    const materials = createSkyMaterials(spec, first, kit);
    void arrival?.then((art) => {
      if (!first || !art.skyBox) return;
      Object.assign(materials[0].uniforms, skyBoxUniforms(ownBox(art.skyBox)));
      first.skyBox.dispose();
    });
    return materials;
  }

  #blankPaint(face: BspFace, tile: AtlasTile | undefined): Paint {
    const fog = this.#fogs.get(face.fog);
    const lightmap = tile ?? this.atlas.white;
    return { batch: 0, passes: 1, cull: "back", lightmap, vertexLit: false, fog, sway: 0, isOpaque: false };
  }

  #join(key: string, paint: Paint, recipe: Omit<Batch, "paints">): Paint {
    if (!this.#batches.has(key)) this.#batches.set(key, { ...recipe, paints: [] });
    this.#batches.get(key)?.paints.push(paint);
    return paint;
  }
}
