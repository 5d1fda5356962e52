// The images that may lie beside a texture, and say more of its surface.
import { withoutImageExtension } from "../../toolkit/graphics/images.js";

const SUFFIXES = { normal: ["normal"], roughness: ["roughness"], emissive: ["emissive", "emission"] };

export type SurfaceMapKind = keyof typeof SUFFIXES;
export const SURFACE_MAP_KINDS = Object.keys(SUFFIXES) as SurfaceMapKind[];

/** What one may be called, without an extension: `wall_normal` beside `wall`, or in a folder `wall`, as Qodot has it. */
export function surfaceMapNames(texture: string, kind: SurfaceMapKind): string[] {
  const stem = withoutImageExtension(texture);
  const name = stem.slice(stem.lastIndexOf("/") + 1);
  return SUFFIXES[kind].flatMap((suffix) => [`${stem}_${suffix}`, `${stem}/${name}_${suffix}`]);
}

/** The kind of map that an image's path names it as, if any. */
export function surfaceMapKindOf(path: string): SurfaceMapKind | undefined {
  const stem = withoutImageExtension(path);
  return SURFACE_MAP_KINDS.find((kind) => SUFFIXES[kind].some((suffix) => stem.endsWith(`_${suffix}`)));
}
