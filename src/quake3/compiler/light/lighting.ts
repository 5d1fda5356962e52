// Gathers every source of light: entities, glowing surfaces, and the sun and sky of the world's keys or of a script.
import { DEGREE, parseNumber, parseTriple } from "../../../level/entity-keys.js";
import type { BspEntity, Triple } from "../../formats/bsp.js";
import { findDirective } from "../../formats/shader-script.js";
import { surfaceLook } from "../../formats/surface-look.js";
import { add, scale } from "../../formats/triples.js";
import type { Job } from "../job.js";
import type { LevelSource, Material } from "../source.js";
import {
  type Convention,
  conventionOf,
  directionOf,
  hueOf,
  mangleDirection,
  positive,
  tintOf,
  WHITE,
} from "./conventions.js";
import { glowLamps } from "./glow.js";
import type { ImageColors } from "./image-colors.js";
import type { Lamp, Sun } from "./lamps.js";
import { entityLights } from "./light-entities.js";
import { isSky } from "./occluders.js";
import type { Surface } from "./surfaces.js";
import type { Switch } from "./switches.js";

/** Every source of light in a level. */
export interface Lighting {
  lamps: Lamp[];
  /** More lamps, for the light grid alone. */
  gridLamps: Lamp[];
  suns: Sun[];
  /** The lights that change in play, which are baked apart from all the rest. */
  switches: Switch[];
  /** What falls on a surface that sees nothing but sky above the horizon; or below it. */
  sky: Triple;
  lowerSky: Triple;
  ambient: Triple;
  /** No lightmap, vertex or point of the grid is darker than these. A material may raise the first two. */
  least: { lightmap: Triple; vertex: Triple; grid: Triple; byMaterial: (Triple | undefined)[] };
  /** How often the map asks light to bounce, a factor on that light, and how far it takes the colour of textures. */
  bounce: { asked: number; scale: number; tint: number };
  /** Whether corners are darker. */
  occlusion: boolean;
}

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
  const byMaterial = groupByMaterial(surfaces, source.materials.length);
  const { lamps, gridLamps, suns, domes, switches } = entityLights(source, surfaces, job);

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
  const world = source.entities[0].keys;
  const convention = conventionOf(world, source.dialect);
  suns.push(...(worldSuns(world, convention) ?? ranked.map(scriptSuns).find((found) => found.length > 0) ?? []));
  const wholeSky = await skyLight(world, ranked, colors);
  const [sky, lowerSky] = domes.map((dome, index) => add(wholeSky, domeLight(world, index + 2, dome)));
  const lighting = {
    lamps,
    gridLamps,
    suns,
    switches,
    sky,
    lowerSky,
    ...fillOf(source, convention),
    ...finishOf(world, convention),
  };
  if (lamps.length + suns.length + switches.length > 0 || hasSky(lighting)) return lighting;
  if (Math.max(...lighting.ambient, ...lighting.least.lightmap) > 0) return lighting;
  // A level that has no light yet is still to be walked through.
  const even: Triple = [WHITE, WHITE, WHITE];
  return { ...lighting, least: { lightmap: even, vertex: even, grid: even, byMaterial: [] } };
}

function groupByMaterial(surfaces: readonly Surface[], materials: number): Surface[][] {
  const groups = Array.from({ length: materials }, (): Surface[] => []);
  for (const surface of surfaces) groups[surface.face.shader].push(surface);
  return groups;
}

export function hasSky({ sky, lowerSky }: Lighting): boolean {
  return Math.max(...sky, ...lowerSky) > 0;
}

/** One channel of the sky's light, from the share of a view that is sky, and the part of that below the horizon. */
export function skyLightOn({ sky, lowerSky }: Lighting, channel: number, share: number, below: number): number {
  return sky[channel] * share + (lowerSky[channel] - sky[channel]) * below;
}

function fillOf({ entities, materials }: LevelSource, convention: Convention): Pick<Lighting, "ambient" | "least"> {
  const world = entities[0].keys;
  const ambient = scale(hueOf(parseTriple(world._color)), parseNumber(world._ambient ?? world.ambient));
  const worldColor = parseTriple(world._minlight_color ?? world._mincolor ?? world._color);
  const lightOf = (strength: number, color = worldColor) =>
    scale(tintOf(color, convention), strength * convention.unit);
  const usual = world._minlight ?? (convention.isQuake ? world.light : undefined);
  const lightmap = lightOf(parseNumber(usual));
  const vertex = lightOf(parseNumber(world._minvertexlight ?? usual));
  const grid = lightOf(parseNumber(world._mingridlight ?? usual));
  const byMaterial = materials.map(
    ({ shading }) => shading?.least && lightOf(shading.least.light, shading.least.color),
  );
  return { ambient, least: { lightmap, vertex, grid, byMaterial } };
}

/** Quake's tools bounce light and darken corners only when a map asks them to. */
function finishOf(world: BspEntity, { isQuake }: Convention): Pick<Lighting, "bounce" | "occlusion"> {
  const isOn = (key: string | undefined) => (key === undefined ? !isQuake : parseNumber(key) > 0);
  const factor = Math.max(0, parseNumber(world._bouncescale ?? "1"));
  const tint = Math.min(1, Math.max(0, parseNumber(world._bouncecolorscale ?? (isQuake ? "0" : "1"))));
  const asked = Math.ceil(positive(world._bounce) ?? 0);
  return { bounce: { asked, scale: isOn(world._bounce) ? factor : 0, tint }, occlusion: isOn(world._dirt) };
}

/** The light of `_sunlight2` or `_sunlight3`: suns all over half the sky, of which a floor sees the mean one at 60 degrees. */
function domeLight(world: BspEntity, number: number, ofEntities: Triple): Triple {
  const quake = conventionOf(world, "quake");
  const color = tintOf(parseTriple(world[`_sunlight${number}_color`] ?? world[`_sunlight_color${number}`]), quake);
  const own = scale(color, (positive(world[`_sunlight${number}`]) ?? 0) * quake.unit);
  return scale(add(own, ofEntities), 1 - quake.slant / 2);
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

/** A mangle says where light goes. `_sun_direction` says where the sun stands, as a script does. */
function worldSuns(world: BspEntity, convention: Convention): Sun[] | undefined {
  const strength = world._sunlight ?? world._sun_light;
  if ((strength ?? world._sun2) === undefined) return undefined;
  const spread = (positive(world._sun_spread) ?? parseNumber(world._sunlight_penumbra) / 2) * DEGREE;
  const [bearing, height] = parseTriple(world._sun_direction ?? (convention.isQuake ? "0 90" : "45 60"));
  const sunOf = (given: string | undefined, color: string | undefined, mangle: string | undefined): Sun[] => {
    if (!positive(given)) return [];
    const direction = mangle ? scale(mangleDirection(mangle), -1) : directionOf(bearing, height);
    const light = scale(tintOf(parseTriple(color), convention), parseNumber(given) * SUN_POWER * convention.unit);
    return [{ direction, light, spread, slant: convention.slant }];
  };
  const mangle = world._sunlight_mangle ?? world._sun_mangle ?? world._sun_angle;
  return [
    ...sunOf(strength, world._sunlight_color ?? world._sun_color, mangle),
    ...sunOf(world._sun2, world._sun2_color, world._sun2_mangle),
  ];
}

function scriptSuns({ script }: Material): Sun[] {
  const directives = script?.directives.filter(({ keyword }) => /^(q3map_)?sun(ext)?$/.test(keyword)) ?? [];
  return directives.flatMap(({ args }) => {
    const [red, green, blue, strength = 0, bearing = 0, height = 90, spread = 0] = args.map(parseNumber);
    if (strength <= 0) return [];
    const light = scale(hueOf([red, green, blue]), strength * SUN_POWER);
    return [{ direction: directionOf(bearing, height), light, spread: spread * DEGREE, slant: 1 }];
  });
}
