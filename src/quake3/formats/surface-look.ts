import type { BspShader } from "./bsp.js";
import { Contents, Surface } from "../../level/flags.js";
import { findDirective, type ShaderDirective, type ShaderScript } from "./shader-script.js";

/** A texture without a script is drawn no larger than this, which WebGL 2 promises on every device. */
export const MAX_LAYER_SIDE = 2048;

/** A surface reduced to one image and one way of drawing it. */
export interface SurfaceLook {
  drawn: boolean;
  sky: boolean;
  /** Images to try, best first. */
  images: string[];
  /** For a sky, liquid or bare wall with no script: the RGBA colour to draw if it has no image either. */
  standIn?: readonly number[];
  /** Whether to multiply by the lightmap, or by the vertex colours on a face that has none. */
  lit: boolean;
  blend: "opaque" | "cutout" | "alpha" | "add" | "multiply";
  /** The side that is left out. */
  cull: "back" | "front" | "none";
  /** It lies on another surface, and needs a polygon offset. */
  decal: boolean;
}

type Stage = readonly ShaderDirective[];
type Blend = SurfaceLook["blend"];

const NAMED_BLENDS: ReadonlyMap<string, Blend> = new Map([
  ["add", "add"],
  ["filter", "multiply"],
  ["blend", "alpha"],
]);

/** A script's `cull` names the side to keep. */
const CULL_MODES: ReadonlyMap<string, SurfaceLook["cull"]> = new Map([
  ["none", "none"],
  ["disable", "none"],
  ["twosided", "none"],
  ["back", "front"],
  ["backside", "front"],
  ["backsided", "front"],
]);

/** The names that Quake gives its skies. */
export const QUAKE_SKY = /^textures\/sky[^/]*$/i;

/** TrenchBroom's name for a face that has been given no texture. */
export const NO_TEXTURE = /^textures\/__tb_empty$/i;
const PLAIN_WALL = [160, 160, 160, 255];
const PLAIN_SKY = [112, 160, 224, 255];
const PLAIN_LIQUIDS: readonly [contents: number, color: number[]][] = [
  [Contents.water, [40, 110, 160, 150]],
  [Contents.slime, [70, 140, 40, 200]],
  [Contents.lava, [255, 100, 20, 255]],
];

/** The six images of a sky box are its name with these endings. */
const SKY_BOX_SIDES = ["_up", "_ft", "_bk", "_lf", "_rt", "_dn"];

/** Chooses the one image and blend that come nearest to what a shader's script would draw. */
export function surfaceLook(shader: BspShader, script?: ShaderScript): SurfaceLook {
  const flaggedDrawn = (shader.surfaceFlags & Surface.noDraw) === 0;
  if (!script) {
    const sky = (shader.surfaceFlags & Surface.sky) !== 0;
    const drawn = flaggedDrawn && (shader.contents & Contents.fog) === 0;
    const standIn = sky ? PLAIN_SKY : PLAIN_LIQUIDS.find(([contents]) => shader.contents & contents)?.[1];
    const glows = standIn !== undefined && (shader.surfaceFlags & Surface.noLightmap) !== 0;
    const look = { drawn, sky, lit: !sky && !glows, cull: "back", decal: false } as const;
    if (!standIn && NO_TEXTURE.test(shader.name))
      return { ...look, images: [shader.name], standIn: PLAIN_WALL, blend: "opaque" };
    if (!standIn) return { ...look, images: [shader.name], blend: flaggedBlend(shader) };
    return { ...look, images: [shader.name], standIn, blend: sky ? "opaque" : "alpha", cull: sky ? "back" : "none" };
  }

  const { directives } = script;
  const stages = script.stages.filter((stage) => sourceOf(stage) !== undefined);
  const sky = hasSurfaceParm(script, "sky") || findDirective(directives, "skyparms") !== undefined;
  const pictures = stages.filter((stage) => stageImages(stage).length > 0);
  const ranked = pictures.toSorted((a, b) => penalty(a, stages) - penalty(b, stages));
  const images = [
    ...(sky ? skyBoxImages(script) : []),
    ...ranked.map((stage) => stageImages(stage)[0]),
    ...(findDirective(directives, "qer_editorimage")?.args.slice(0, 1) ?? []),
    shader.name,
  ];
  const blend = sky ? "opaque" : surfaceBlend(stages, ranked[0]);
  return {
    drawn: flaggedDrawn && (sky || stages.length > 0),
    sky,
    images: [...new Set(images)],
    lit: !sky && blend !== "add" && blend !== "multiply" && stages.some(isLit),
    blend,
    cull: CULL_MODES.get(optionOf(directives, "cull") ?? "") ?? "back",
    decal: findDirective(directives, "polygonoffset") !== undefined,
  };
}

/** The compiler sets these flags on a texture with no script whose image has holes, or is see-through. */
function flaggedBlend({ surfaceFlags }: BspShader): Blend {
  if (surfaceFlags & Surface.alphaShadow) return "cutout";
  return surfaceFlags & Surface.lightFilter ? "alpha" : "opaque";
}

/** The image files that a stage names: one, an animation's frames, or none for `$lightmap` and its like. */
export function stageImages(stage: Stage): string[] {
  const source = sourceOf(stage);
  if (!source) return [];
  const names = source.keyword.endsWith("animmap") ? source.args.slice(1) : source.args.slice(0, 1);
  return names.filter((name) => !/^[$*]/.test(name));
}

function sourceOf(stage: Stage): ShaderDirective | undefined {
  return stage.find(({ keyword }) => /^(clamp)?(anim)?map$/.test(keyword));
}

function optionOf(directives: Stage, keyword: string): string | undefined {
  return findDirective(directives, keyword)?.args[0]?.toLowerCase();
}

function hasSurfaceParm(script: ShaderScript, name: string): boolean {
  return script.directives.some(({ keyword, args }) => keyword === "surfaceparm" && args[0]?.toLowerCase() === name);
}

function skyBoxImages(script: ShaderScript): string[] {
  const box = findDirective(script.directives, "skyparms")?.args[0];
  return box === undefined || box === "-" ? [] : SKY_BOX_SIDES.map((side) => box + side);
}

function isLit(stage: Stage): boolean {
  const colors = optionOf(stage, "rgbgen") ?? "";
  return optionOf(stage, "map") === "$lightmap" || ["vertex", "exactvertex", "lightingdiffuse"].includes(colors);
}

/** How poorly a stage's image would stand for the whole surface. */
function penalty(stage: Stage, stages: readonly Stage[]): number {
  if (findDirective(stage, "detail")) return 5;
  if ((optionOf(stage, "tcgen") ?? optionOf(stage, "texgen")) === "environment") return 4;
  const blend = stageBlend(stage);
  if (blend === "add" && stage !== stages[0]) return 3;
  // Fire or water that moves is mostly seen through the holes of a still picture on top of it.
  const moves = findDirective(stage, "tcmod") !== undefined && stages.slice(stages.indexOf(stage) + 1).some(isCover);
  return moves ? 2 : 0;
}

function isCover(stage: Stage): boolean {
  const blend = stageBlend(stage);
  return (blend === "alpha" || blend === "cutout") && !findDirective(stage, "tcmod") && stageImages(stage).length > 0;
}

/** One stage that hides what is behind it makes the surface solid. Otherwise the chosen image blends as its stage. */
function surfaceBlend(stages: readonly Stage[], chosen: Stage | undefined): Blend {
  if (stages.length === 0) return "opaque";
  if (stageBlend(stages[0]) === "cutout") return "cutout";
  if (stages.some((stage) => stageBlend(stage) === "opaque")) return "opaque";
  return stageBlend(chosen ?? stages[0]);
}

function stageBlend(stage: Stage): Blend {
  const [source = "gl_one", target = "gl_zero"] = (findDirective(stage, "blendfunc")?.args ?? []).map((factor) =>
    factor.toLowerCase(),
  );
  const blend = NAMED_BLENDS.get(source) ?? factorBlend(source, target);
  const tested = findDirective(stage, "alphafunc") !== undefined;
  return tested && (blend === "opaque" || blend === "alpha") ? "cutout" : blend;
}

function factorBlend(source: string, target: string): Blend {
  // This one can only brighten what is behind it, as water often does. Multiplying would darken it.
  if (source === "gl_dst_color" && target === "gl_one") return "add";
  if (source === "gl_dst_color" || source === "gl_zero") return "multiply";
  if (target === "gl_zero") return "opaque";
  return target.endsWith("src_alpha") ? "alpha" : "add";
}
