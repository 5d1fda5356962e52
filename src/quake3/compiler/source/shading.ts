import { parseNumber, parseTriple } from "../../../level/entity-keys.js";
import type { Triple } from "../../formats/bsp.js";
import type { MapEntity } from "../../formats/map/map-file.js";
import type { Dialect } from "./dialect.js";
import { classOf, joinsWorld } from "./groups.js";

/** How the keys of a brush entity, a group or the world ask for its own faces to be lit. */
export interface Shading {
  /** Faces that meet at up to this many degrees are lit as one curve. */
  smoothAngle?: number;
  /** Whether they cast shadows, where that is not as usual. */
  shadow?: boolean;
  /** The least light that they get, and its colour, as the keys have them. */
  least?: { light: number; color: Triple | undefined };
  /** A factor on the size of their texels. */
  texelScale?: number;
}

const DEFAULT_SMOOTH_ANGLE = 89;

/** Undefined if the entity asks for nothing. */
export function shadingOf(entity: MapEntity, dialect: Dialect): Shading | undefined {
  const { keys } = entity;
  const shading: Shading = {};
  const angle = parseNumber(keys._phong_angle ?? keys._shadeangle ?? keys._smoothnormals ?? keys._sn);
  const isSmooth = keys._phong === undefined ? angle > 0 : parseNumber(keys._phong) > 0;
  if (isSmooth) shading.smoothAngle = angle > 0 ? angle : DEFAULT_SMOOTH_ANGLE;

  if (classOf(entity) !== "worldspawn") {
    const shadow = shadowOf(entity, dialect);
    if (shadow !== undefined) shading.shadow = shadow;
    const light = parseNumber(keys._minlight);
    const color = keys._minlight_color ?? keys._mincolor;
    if (light > 0) shading.least = { light, color: color === undefined ? undefined : parseTriple(color) };
    const texelScale = parseNumber(keys._lightmapscale);
    if (texelScale > 0 && joinsWorld(entity)) shading.texelScale = texelScale;
  }
  return Object.keys(shading).length > 0 ? shading : undefined;
}

function shadowOf(entity: MapEntity, dialect: Dialect): boolean | undefined {
  const { keys } = entity;
  const casts = keys._castshadows ?? keys._cs;
  if (casts !== undefined) return parseNumber(casts) > 0;
  const shadow = parseNumber(keys._shadow) || parseNumber(keys._shadowworldonly);
  if (shadow !== 0) return shadow > 0;
  return dialect === "quake" && classOf(entity) === "func_detail_illusionary" ? true : undefined;
}
