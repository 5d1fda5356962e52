// Which keys about light the compiler reads, so that it can name the others.
import type { BspEntity } from "../../formats/bsp.js";
import type { MapEntity } from "../../formats/map/map-file.js";
import type { Job } from "../job.js";

const QUAKE_FALLOFF_KEYS = ["delay", "wait", "_falloff"];

const words = (text: string) => new Set(text.trim().split(/\s+/));

const OF_LIGHTS = words(`
  classname origin targetname target spawnflags light _light scale color _color fade ${QUAKE_FALLOFF_KEYS.join(" ")}
  _anglescale _anglesense radius mangle angle angles pitch _softangle _cone _cone2 _deviance deviance _samples
  _sun _sunlight2 _sunlight3 _surface _surface_offset _surface_spotlight _nostaticlight
  style pattern startoff strength`);

const OF_ANY_BRUSHES = `
  _phong _phong_angle _shadeangle _smoothnormals _sn _minlight _minlight_color _mincolor _lightmapscale lightmapscale`;

const OF_BRUSH_ENTITIES = words(`${OF_ANY_BRUSHES} _shadow _shadowworldonly _castshadows _cs`);

const OF_THE_WORLD = words(`${OF_ANY_BRUSHES}
  _ambient _minvertexlight _mingridlight _dist _range _anglescale _anglesense _bounce _bouncescale _bouncecolorscale _dirt
  _sunlight _sun_light _sunlight_color _sun_color _sunlight_mangle _sun_mangle _sun_angle _sun_direction _sun_spread
  _sunlight_penumbra _sun2 _sun2_color _sun2_mangle _skylight _skylight_color
  _sunlight2 _sunlight2_color _sunlight_color2 _sunlight3 _sunlight3_color _sunlight_color3`);

/** Any key of a light is about light. Of other entities' keys, those that look like this are. */
const ABOUT_LIGHT = /^_(rs$|gamma|.*(light|sun|shadow|dirt|bounce|phong|channel))/;

export function isLightClass({ classname }: BspEntity): boolean {
  return /^light/i.test(classname ?? "");
}

export function hasQuakeFalloff(light: BspEntity): boolean {
  return QUAKE_FALLOFF_KEYS.some((key) => light[key]);
}

/** Names each key that has no effect, once. One that is empty or 0 asks for nothing. */
export function warnOfIgnoredKeys(entities: readonly MapEntity[], job: Job): void {
  const named = new Set<string>();
  for (const entity of entities) {
    for (const [key, value = ""] of Object.entries(entity.keys)) {
      if (named.has(key) || Number(value) === 0 || !isIgnored(key, entity)) continue;
      named.add(key);
      const message = `${job.fileName}:${entity.line}: The light key ${JSON.stringify(key.slice(0, 64))} is ignored.`;
      job.warn({ code: "ignored-light-key", message });
    }
  }
}

function isIgnored(key: string, { keys, brushes, patches }: MapEntity): boolean {
  if (key.startsWith("_tb_")) return false;
  if (keys.classname?.toLowerCase() === "worldspawn") return ABOUT_LIGHT.test(key) && !OF_THE_WORLD.has(key);
  if (brushes.length + patches.length > 0) return ABOUT_LIGHT.test(key) && !OF_BRUSH_ENTITIES.has(key);
  return isLightClass(keys) && !Number(keys._nostaticlight) && !OF_LIGHTS.has(key);
}
