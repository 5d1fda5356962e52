import { DEGREE, parseNumber, parseTriple } from "../../../level/entity-keys.js";
import type { BspEntity, Triple } from "../../formats/bsp.js";
import { findDirective } from "../../formats/shader-script.js";
import { surfaceLook } from "../../formats/surface-look.js";
import { scale } from "../../formats/triples.js";
import type { Job } from "../job.js";
import type { LevelSource, Material } from "../source.js";
import { glowLamps } from "./glow.js";
import type { ImageColors } from "./image-colors.js";
import { entityLamps, hueOf, type Lamp } from "./lamps.js";
import { isSky } from "./occluders.js";
import type { Surface } from "./surfaces.js";

export interface Sun {
  /** Towards it. */
  direction: Triple;
  light: Triple;
  /** The angle from its middle to its rim, in radians. */
  spread: number;
}

/** Every source of light in a level. */
export interface Lighting {
  lamps: Lamp[];
  suns: Sun[];
  /** What falls on a surface that sees nothing but sky. */
  sky: Triple;
  ambient: Triple;
  /** No lightmap, vertex or point of the grid is darker than these. */
  least: { lightmap: Triple; vertex: Triple; grid: Triple };
}

/** The stored light that shows a texture as it is. */
const WHITE = 64;
/** What a sun, a `q3map_skylight` and a sky's `q3map_surfacelight` of 1 give. The last two are fitted to shipped maps. */
const SUN_POWER = 1;
const SKY_LIGHT_POWER = 0.46;
const SKY_GLOW_POWER = 0.75;
const GLOW_CELL = 32;
const DRAFT_GLOW_CELL = 128;

export async function findLighting(
  source: LevelSource,
  surfaces: readonly Surface[],
  colors: ImageColors,
  job: Job,
): Promise<Lighting> {
  const byMaterial = source.materials.map((): Surface[] => []);
  for (const surface of surfaces) byMaterial[surface.face.shader].push(surface);
  const entities = source.entities.map(({ keys }) => keys);
  const lamps = entityLamps(entities, (index) => {
    const { line, keys } = source.entities[index];
    const message = `${job.fileName}:${line}: The light's target "${keys.target}" has no place, so it shines all around.`;
    job.warn({ code: "missing-light-target", message });
  });

  const skies: { material: Material; faces: number }[] = [];
  for (const [index, material] of source.materials.entries()) {
    const strength = numberOf(material, "q3map_surfacelight");
    if (isSky(material)) skies.push({ material, faces: byMaterial[index].length });
    if (isSky(material) || strength <= 0 || byMaterial[index].length === 0) continue;
    const color = hueOf(await colors.emitted(material));
    const twoSided = surfaceLook(material, material.script).cull === "none";
    const glow = { surfaces: byMaterial[index], strength, color, twoSided };
    for (const lamp of glowLamps(glow, job.draft ? DRAFT_GLOW_CELL : GLOW_CELL)) lamps.push(lamp);
  }

  // A level has one sky: of several, the most used that gives light.
  const ranked = skies.toSorted((a, b) => b.faces - a.faces).map(({ material }) => material);
  const world = entities[0];
  const suns = worldSuns(world) ?? ranked.map(scriptSuns).find((found) => found.length > 0) ?? [];
  const sky = await skyLight(world, ranked, colors);
  return addFill({ lamps, suns, sky }, world);
}

function addFill(sources: Pick<Lighting, "lamps" | "suns" | "sky">, world: BspEntity): Lighting {
  const color = hueOf(parseTriple(world._color));
  const ambient = scale(color, parseNumber(world._ambient ?? world.ambient));
  const leastOf = (key: string | undefined) => scale(color, parseNumber(key ?? world._minlight));
  const least = {
    lightmap: leastOf(undefined),
    vertex: leastOf(world._minvertexlight),
    grid: leastOf(world._mingridlight),
  };
  const { lamps, suns, sky } = sources;
  if (lamps.length + suns.length > 0 || Math.max(...sky, ...ambient, ...least.lightmap) > 0) {
    return { ...sources, ambient, least };
  }
  // A level that has no light yet is still to be walked through.
  const even: Triple = [WHITE, WHITE, WHITE];
  return { ...sources, ambient, least: { lightmap: even, vertex: even, grid: even } };
}

function numberOf({ script }: Material, keyword: string): number {
  return parseNumber(findDirective(script?.directives ?? [], keyword)?.args[0]);
}

async function skyLight(world: BspEntity, skies: readonly Material[], colors: ImageColors): Promise<Triple> {
  if (world._skylight !== undefined) {
    return scale(hueOf(parseTriple(world._skylight_color)), Math.max(0, parseNumber(world._skylight)));
  }
  for (const sky of skies) {
    const strength =
      numberOf(sky, "q3map_skylight") * SKY_LIGHT_POWER + numberOf(sky, "q3map_surfacelight") * SKY_GLOW_POWER;
    if (strength > 0) return scale(hueOf(await colors.emitted(sky)), strength);
  }
  return [0, 0, 0];
}

/** `_sun_direction` is a bearing and a height in degrees, as in a script. */
function worldSuns(world: BspEntity): Sun[] | undefined {
  if (world._sunlight === undefined) return undefined;
  const [bearing, height] = parseTriple(world._sun_direction ?? "45 60");
  const color = parseTriple(world._sunlight_color);
  return sunsOf([...color, parseNumber(world._sunlight), bearing, height, parseNumber(world._sun_spread)]);
}

function scriptSuns({ script }: Material): Sun[] {
  const directives = script?.directives.filter(({ keyword }) => /^(q3map_)?sun(ext)?$/.test(keyword)) ?? [];
  return directives.flatMap(({ args }) => sunsOf(args.map(parseNumber)));
}

function sunsOf([red, green, blue, strength = 0, bearing = 0, height = 90, spread = 0]: number[]): Sun[] {
  if (strength <= 0) return [];
  const level = Math.cos(height * DEGREE);
  const direction: Triple = [
    Math.cos(bearing * DEGREE) * level,
    Math.sin(bearing * DEGREE) * level,
    Math.sin(height * DEGREE),
  ];
  return [{ direction, light: scale(hueOf([red, green, blue]), strength * SUN_POWER), spread: spread * DEGREE }];
}
