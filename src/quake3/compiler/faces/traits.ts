import { findDirective } from "../../formats/shader-script.js";
import { surfaceLook } from "../../formats/surface-look.js";
import type { Material } from "../source.js";

/** A material, and what its script asks of the shape of its faces. */
export interface Traits extends Material {
  seenFromBehind: boolean;
  /** It is drawn over what it lies on. */
  decal: boolean;
  /** The engine turns it to the viewer, and needs its four corners as they are. */
  sprite: boolean;
  /** It has waves that need a vertex at least this often. */
  gridSize: number | undefined;
  /** Its script scales the texture, so a shift by whole repeats would show as a seam. */
  keepsTextureCoords: boolean;
}

/** A finer grid than this would turn one pool into a great many faces. */
const FINEST_GRID = 16;

export function traitsOf(material: Material): Traits {
  const { cull, decal } = surfaceLook(material, material.script);
  const directives = material.script?.directives ?? [];
  const grid = findDirective(directives, "tesssize") ?? findDirective(directives, "q3map_tesssize");
  const gridSize = Number(grid?.args[0]);
  return {
    ...material,
    seenFromBehind: cull !== "back",
    decal,
    sprite: directives.some(({ keyword, args }) => keyword === "deformvertexes" && /^autosprite/i.test(args[0] ?? "")),
    gridSize: gridSize > 0 ? Math.max(gridSize, FINEST_GRID) : undefined,
    keepsTextureCoords: findDirective(directives, "q3map_globaltexture") !== undefined,
  };
}
