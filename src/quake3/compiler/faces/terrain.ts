// What the terrain directives of q3map2's shader manual do to vertices. A script blends two images by vertex alpha, which
// `q3map_alphaMod` sets from the slope or inside a volume brush; `q3map_tcGen` lays one image across many faces.
import { DEGREE } from "../../../level/entity-keys.js";
import type { Triple } from "../../formats/bsp.js";
import { findDirective, type ShaderDirective } from "../../formats/shader-script.js";
import { add, dot, normalize, scale, tripleFrom } from "../../formats/triples.js";
import type { SourceBrush } from "../source.js";
import type { Surface, Vertex } from "./surface.js";
import type { Traits } from "./traits.js";

/** Mappers draw a volume's side through the vertices that it should hold. */
const VOLUME_MARGIN = 0.1;

type AlphaChange = (alpha: number, normal: Triple) => number;

/** A brush whose script changes the alpha of the vertices inside it. */
export interface AlphaVolume {
  holds(point: Triple): boolean;
  changes: AlphaChange[];
}

/** The volumes among an entity's brushes, which are relative to `origin`. */
export function alphaVolumes(
  brushes: readonly SourceBrush[],
  origin: Triple,
  materials: readonly Traits[],
): AlphaVolume[] {
  const changesOf = materials.map((material) => (isVolume(material) ? alphaChanges(material) : undefined));
  return brushes.flatMap(({ sides }) => {
    const changes = sides.map(({ material }) => changesOf[material]).find((each) => each !== undefined);
    if (!changes) return [];
    const holds = (point: Triple) =>
      sides.every(
        ({ plane }) => dot(plane.normal, point) - dot(plane.normal, origin) - plane.distance <= VOLUME_MARGIN,
      );
    return [{ holds, changes }];
  });
}

/** Sets the alpha and the texture coordinates of one model's vertices, which are relative to `origin`. */
export function applyTerrain(
  surfaces: Surface[],
  origin: Triple,
  materials: readonly Traits[],
  volumes: readonly AlphaVolume[],
): void {
  const rules = materials.map((material) => ({
    changes: alphaChanges(material),
    coordsAt: generatedCoords(material),
    smoothCosine: smoothCosine(material),
  }));
  const normalsAt = new Map<string, Map<string, Triple>>();
  for (const { vertices } of surfaces.filter(({ material }) => rules[material].smoothCosine < 1)) {
    for (const { position, normal } of vertices) {
      const normals = normalsAt.get(placeOf(position)) ?? new Map<string, Triple>();
      normalsAt.set(placeOf(position), normals.set(placeOf(scale(normal, 100)), normal));
    }
  }

  for (const surface of surfaces) {
    const rule = rules[surface.material];
    if (rule.changes.length + volumes.length === 0 && !rule.coordsAt) continue;
    surface.vertices = surface.vertices.map((vertex): Vertex => {
      const point = add(vertex.position, origin);
      const around = [...(normalsAt.get(placeOf(vertex.position))?.values() ?? [])];
      const smoothed = around.filter((other) => dot(other, vertex.normal) >= rule.smoothCosine);
      const normal = smoothed.length > 0 ? normalize(smoothed.reduce(add)) : vertex.normal;
      const changes = [...rule.changes, ...volumes.flatMap((volume) => (volume.holds(point) ? volume.changes : []))];
      const [red, green, blue, start] = vertex.color ?? [1, 1, 1, 1];
      const alpha = changes.reduce((value, change) => Math.min(1, Math.max(0, change(value, normal))), start);
      return {
        ...vertex,
        color: [red, green, blue, alpha],
        textureCoords: rule.coordsAt?.(point) ?? vertex.textureCoords,
      };
    });
  }
}

function placeOf(position: Triple): string {
  return position.map((value) => Math.round(value * 8)).join();
}

function directivesOf({ script }: Traits, ...keywords: string[]): ShaderDirective[] {
  return script?.directives.filter(({ keyword }) => keywords.includes(keyword)) ?? [];
}

function isVolume(material: Traits): boolean {
  return directivesOf(material, "q3map_alphamod").some(({ args }) => args[0]?.toLowerCase() === "volume");
}

function alphaChanges(material: Traits): AlphaChange[] {
  return directivesOf(material, "q3map_alphamod", "q3map_alphagen").flatMap(({ args }): AlphaChange[] => {
    const numbers = args.slice(1).map(Number);
    if (numbers.length === 0 || !numbers.every(Number.isFinite)) return [];
    const [first, , , low = 0, high = 1] = numbers;
    const facing = (normal: Triple) => Math.max(0, dot(normal, tripleFrom(numbers, 0)) || 0);
    const stretch = (value: number) => Math.min(1, Math.max(0, (value - low) / (high - low) || 0));
    switch (args[0].toLowerCase()) {
      case "set":
      case "const":
        return [() => first];
      case "scale":
        return [(alpha) => alpha * first];
      case "dotproduct":
        return [(alpha, normal) => alpha * facing(normal)];
      case "dotproduct2":
        return [(alpha, normal) => alpha * facing(normal) ** 2];
      case "dotproductscale":
        return [(alpha, normal) => alpha * stretch(facing(normal))];
      case "dotproduct2scale":
        return [(alpha, normal) => alpha * stretch(facing(normal)) ** 2];
      default:
        return [];
    }
  });
}

/** Faces that meet within `q3map_shadeAngle` share a slope at their corners, so that the blend has no seams. */
function smoothCosine({ script }: Traits): number {
  const degrees = Number(findDirective(script?.directives ?? [], "q3map_shadeangle")?.args[0]);
  return degrees > 0 ? Math.cos(Math.min(degrees, 179) * DEGREE) : 1;
}

/** `vector` gives repeats for each unit, and `ivector` units for each repeat. */
function generatedCoords(material: Traits): ((point: Triple) => Vertex["textureCoords"]) | undefined {
  const [kind = "", ...words] = directivesOf(material, "q3map_tcgen")[0]?.args ?? [];
  const written = words.map(Number);
  if (!/^i?vector$/i.test(kind) || written.length < 6 || !written.every(Number.isFinite)) return undefined;
  const numbers = kind.toLowerCase() === "ivector" ? written.map((units) => (units === 0 ? 0 : 1 / units)) : written;
  return (point) => [dot(point, tripleFrom(numbers, 0)), dot(point, tripleFrom(numbers, 3))];
}
