import { UNITS_PER_METRE } from "../../../level/map-units.js";
import type { Deform, ShaderSpec, StageSpec } from "../../formats/shader-spec.js";
import { FLARE_DEFORM, FLARE_RADIUS } from "./flares.js";
import type { Parameters } from "./parameters.js";
import { coordsWriter, isStill, tintWriter } from "./stage-motion.js";

// Each function turns a part of a script into GLSL. The variables are those of `ScriptHost` and `pass-shader.ts`.

const COORDS = {
  base: "baseCoords",
  lightmap: "lightmapCoords",
  environment: "environmentCoords(towardsEye, facing)",
  vector: "mapPoint",
};

/** A stage's texture coordinates are the sum of these two. */
export function coordsCode(stage: StageSpec, parameters: Parameters): { straight: string; ripples?: string } {
  const { coords, coordChanges } = stage;
  const [s, rippleS, t, rippleT] = parameters.addWritten(4, coordsWriter(stage), !coordChanges.every(isStill));
  const [kind, axes] = coords.type === "vector" ? ["mat2x3", "xyz"] : ["mat2", "xy"];
  const straight = `${COORDS[coords.type]} * ${kind}(${s}.${axes}, ${t}.${axes}) + vec2(${s}.w, ${t}.w)`;
  if (!coordChanges.some(({ type }) => type === "turb")) return { straight };
  return { straight, ripples: `ripplesAt(mapPoint) * mat2x4(${rippleS}, ${rippleT})` };
}

const COLORS = {
  vertex: "vertexColor.rgb",
  oneMinusVertex: "1.0 - vertexColor.rgb",
  entity: "entityColor.rgb",
  oneMinusEntity: "1.0 - entityColor.rgb",
  lightingDiffuse: "diffuseLight",
};

const ALPHAS = {
  vertex: "vertexColor.a",
  oneMinusVertex: "1.0 - vertexColor.a",
  entity: "entityColor.a",
  oneMinusEntity: "1.0 - entityColor.a",
  lightingSpecular: "highlight(towardsEye, towardsLight, facing)",
};

/** A stage's colour and alpha. */
export function tintCode(stage: StageSpec, parameters: Parameters): string {
  const { color, alpha } = stage;
  const [even] = parameters.addWritten(1, tintWriter(stage), color.type === "wave" || alpha.type === "wave");
  const rgb = isEven(color) ? `${even}.rgb` : COLORS[color.type];
  if (alpha.type !== "portal") return `saturate(vec4(${rgb}, ${isEven(alpha) ? `${even}.a` : ALPHAS[alpha.type]}))`;
  return `saturate(vec4(${rgb}, distance(eye, point) * UNITS_PER_METRE / ${parameters.add(Math.max(alpha.range, 1))}))`;
}

/** Whether a colour or an alpha is the same all over a surface. */
export function isEven(source: { type: string }): source is { type: "constant" | "wave" } {
  return source.type === "constant" || source.type === "wave";
}

/** A sprite's vertices are as `foldSprites` left them. */
const AUTOSPRITE = /* glsl */ `{
    vec2 corner = (baseCoords * 2.0 - 1.0) * length(facing) / UNITS_PER_METRE;
    point += normalize(viewToObject[0]) * corner.x - normalize(viewToObject[1]) * corner.y;
    facing = normalize(viewToObject[2]);
  }`;
const AUTOSPRITE2 = /* glsl */ `{
    point += unitOrZero(cross(facing, viewToObject[2])) * length(facing) / UNITS_PER_METRE;
    facing = normalize(viewToObject[2]);
  }`;

export function deformCode(deform: Deform, parameters: Parameters): string {
  switch (deform.type) {
    case "wave": {
      const shift = `dot(toMapAxes(point), vec3(UNITS_PER_METRE)) * ${parameters.add(deform.spread)}`;
      return `point += facing * ${parameters.wave(deform.wave, shift)} / UNITS_PER_METRE;`;
    }
    case "move": {
      const direction = `fromMapAxes(${parameters.add(...deform.direction)})`;
      return `point += ${direction} * ${parameters.wave(deform.wave)} / UNITS_PER_METRE;`;
    }
    case "bulge": {
      const bulge = parameters.add(deform.width, deform.height, deform.speed);
      const swell = `sinWave((baseCoords.x * ${bulge}.x + time * ${bulge}.z) / PI2)`;
      return `point += facing * ${swell} * ${bulge}.y / UNITS_PER_METRE;`;
    }
    case "normal": {
      const wobble = parameters.add(deform.amplitude, deform.frequency);
      const noises = ["17.0, 5.0, 11.0", "7.0, 19.0, 3.0", "13.0, 2.0, 23.0"].map(
        (scatter) => `noiseWave(dot(point, vec3(${scatter})) + time * ${wobble}.y)`,
      );
      return `facing = unitOrZero(facing + ${wobble}.x * vec3(${noises.join(", ")}));`;
    }
    case "flare":
      return FLARE_DEFORM;
    default:
      return deform.type === "autosprite" ? AUTOSPRITE : AUTOSPRITE2;
  }
}

/** How far a script's deforms may move a vertex, in metres. */
export function swayOf({ deforms }: ShaderSpec): number {
  let sway = 0;
  for (const deform of deforms) {
    const swing = "wave" in deform ? Math.abs(deform.wave.base) + Math.abs(deform.wave.amplitude) : 0;
    if (deform.type === "bulge") sway += Math.abs(deform.height);
    else if (deform.type === "flare") sway += 2 * FLARE_RADIUS * UNITS_PER_METRE;
    else sway += deform.type === "move" ? swing * Math.hypot(...deform.direction) : swing;
  }
  return sway / UNITS_PER_METRE;
}
