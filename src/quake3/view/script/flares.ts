// A flare is drawn as a script of one stage, so that it shares the program of the level's other glows.
import { type ShaderSpec, SORT, type StageSpec } from "../../formats/shader-spec.js";
import type { SurfaceLook } from "../../formats/surface-look.js";

/** In metres. The file gives a billboard no size. */
export const FLARE_RADIUS = 0.5;

/** A billboard's normal holds its corner. It steps towards the eye, so that its lamp does not cut it. */
export const FLARE_DEFORM = /* glsl */ `{
    vec3 corner = normalize(viewToObject[0]) * facing.x + normalize(viewToObject[1]) * facing.y;
    point += (corner + unitOrZero(eye - point)) * ${FLARE_RADIUS};
  }`;

/** Adds a look's image, in the vertices' colour. Flares with the same image have the same name, and so share their draws. */
export function flareSpec({ images: [image] }: SurfaceLook): ShaderSpec {
  const stage: StageSpec = {
    source: { type: "images", names: [image], rate: 0, clamp: false },
    blend: { source: "one", target: "one" },
    color: { type: "vertex" },
    alpha: { type: "constant", alpha: 1 },
    coords: { type: "base" },
    coordChanges: [],
    alphaTest: undefined,
    depthTest: "lequal",
    depthWrite: false,
  };
  return {
    name: `flare of ${image}`,
    stages: [stage],
    cull: "back",
    sort: SORT.additive,
    polygonOffset: false,
    mipmaps: true,
    deforms: [{ type: "flare" }],
    portal: false,
    ignoresDynamicLights: true,
  };
}
