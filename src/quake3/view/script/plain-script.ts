import { SORT, type ShaderSpec, type StageSpec } from "../../formats/shader-spec.js";

/** A script that asks for no more than one still image and its light, and so needs no program of its own. */
export interface PlainScript {
  image: string;
  light: "lightmap" | "vertex" | "none";
  cutout: boolean;
}

export function asPlainScript(spec: ShaderSpec): PlainScript | undefined {
  const { stages } = spec;
  const isSolid = spec.sort === SORT.opaque || (spec.sort === SORT.decal && spec.polygonOffset);
  if (!isSolid || spec.deforms.length > 0 || spec.sky || spec.fog || spec.portal || !spec.mipmaps) return undefined;
  const picture = stages.find(isStillImage);
  if (picture?.source.type !== "images" || stages.length > 2 || spec.ignoresDynamicLights) return undefined;

  const [first] = stages;
  const cutout = first === picture && first.alphaTest === "ge128";
  if (first.blend || first.depthTest === "equal") return undefined;
  if (first.alphaTest && !(cutout && first.alpha.type === "constant" && first.alpha.alpha === 1)) return undefined;
  const image = picture.source.names[0];
  if (stages.length === 1) {
    if (first.color.type === "vertex") return { image, light: "vertex", cutout };
    return isWhite(first) ? { image, light: "none", cutout } : undefined;
  }
  const hasLightmap = stages.some((stage) => stage.source.type === "lightmap");
  const coversFirst = !stages[1].alphaTest && (!cutout || stages[1].depthTest === "equal");
  if (!hasLightmap || !coversFirst || !multiplies(stages[1]) || !stages.every(isWhite)) return undefined;
  return { image, light: "lightmap", cutout };
}

function isStillImage({ source, coords, coordChanges }: StageSpec): boolean {
  const isOneImage = source.type === "images" && source.names.length === 1 && !source.clamp;
  return isOneImage && coords.type === "base" && coordChanges.length === 0;
}

function isWhite({ color }: StageSpec): boolean {
  return color.type === "constant" && color.color.every((channel) => channel === 1);
}

function multiplies({ blend }: StageSpec): boolean {
  if (blend?.source === "zero") return blend.target === "src_color";
  return blend?.source === "dst_color" && (blend.target === "zero" || blend.target === "one_minus_dst_alpha");
}
