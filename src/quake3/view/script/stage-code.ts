import type { AlphaSource, ColorSource, CoordChange, CoordSource, Deform } from "../../formats/shader-spec.js";
import type { Parameters } from "./parameters.js";

// Each function turns one keyword into GLSL. The variables are those of `ScriptHost` and `pass-shader.ts`.

export function coordsCode(source: CoordSource, parameters: Parameters): string {
  if (source.type === "vector") {
    return `vec2(dot(mapPoint, ${parameters.add(...source.s)}), dot(mapPoint, ${parameters.add(...source.t)}))`;
  }
  if (source.type === "environment") return "environmentCoords(towardsEye, facing)";
  return source.type === "lightmap" ? "lightmapCoords" : "baseCoords";
}

export function changeCode(coords: string, change: CoordChange, parameters: Parameters): string {
  switch (change.type) {
    case "scroll":
      return `(${coords} + fract(time * ${parameters.add(change.s, change.t)}))`;
    case "scale":
      return `(${coords} * ${parameters.add(change.s, change.t)})`;
    case "rotate":
      return `rotateCoords(${coords}, time * ${parameters.add(change.degreesPerSecond / 360)})`;
    case "stretch":
      return `stretchCoords(${coords}, ${parameters.wave(change.wave)})`;
    case "transform":
      return `(mat2(${parameters.add(...change.matrix)}) * ${coords} + ${parameters.add(...change.offset)})`;
    default: {
      const { amplitude, phase, frequency } = change.wave;
      return `churnCoords(${coords}, mapPoint, ${parameters.add(amplitude, phase, frequency)})`;
    }
  }
}

const COLORS = {
  vertex: "vertexColor.rgb",
  oneMinusVertex: "1.0 - vertexColor.rgb",
  entity: "entityColor.rgb",
  oneMinusEntity: "1.0 - entityColor.rgb",
  lightingDiffuse: "diffuseLight",
};

export function colorCode(source: ColorSource, parameters: Parameters): string {
  if (source.type === "constant") return parameters.add(...source.color);
  return source.type === "wave" ? `vec3(${parameters.wave(source.wave)})` : COLORS[source.type];
}

const ALPHAS = {
  vertex: "vertexColor.a",
  oneMinusVertex: "1.0 - vertexColor.a",
  entity: "entityColor.a",
  oneMinusEntity: "1.0 - entityColor.a",
  lightingSpecular: "highlight(towardsEye, towardsLight, facing)",
};

export function alphaCode(source: AlphaSource, parameters: Parameters): string {
  if (source.type === "constant") return parameters.add(source.alpha);
  if (source.type === "wave") return parameters.wave(source.wave);
  if (source.type !== "portal") return ALPHAS[source.type];
  return `distance(eye, point) * UNITS_PER_METRE / ${parameters.add(Math.max(source.range, 1))}`;
}

/** A sprite's vertices are as `foldSprites` left them. */
const AUTOSPRITE = /* glsl */ `{
    vec2 corner = (baseCoords * 2.0 - 1.0) * length(facing) / UNITS_PER_METRE;
    point += normalize(viewToObject[0].xyz) * corner.x - normalize(viewToObject[1].xyz) * corner.y;
    facing = normalize(viewToObject[2].xyz);
  }`;
const AUTOSPRITE2 = /* glsl */ `{
    point += unitOrZero(cross(facing, viewToObject[2].xyz)) * length(facing) / UNITS_PER_METRE;
    facing = normalize(viewToObject[2].xyz);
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
    default:
      return deform.type === "autosprite" ? AUTOSPRITE : AUTOSPRITE2;
  }
}
