import type { MapEntity } from "../../formats/map/map-file.js";
import { hasQuakeFalloff, isLightClass } from "../light/light-keys.js";
import { classOf } from "./groups.js";

/** The game whose tools a map was made for. The same keys mean different things in each. */
export type Dialect = "quake" | "quake3" | "other";

/** As TrenchBroom names them in a map's first line. */
const QUAKE_GAMES = /^(quake( ?(1|2|ii))?|hexen ?(2|ii)|half-life)$/i;
/** Keys of the world that only Quake and its light tools read. */
const QUAKE_KEYS = /^(_?wad|worldtype|_sunlight[23]|_sun(light)?_mangle|_bounce|_dirt)$/;

/** The world's `_dialect` key decides, or else the map's first line, or else what only one game has. */
export function dialectOf(game: string | undefined, entities: readonly MapEntity[]): Dialect {
  const world = entities.find((entity) => classOf(entity) === "worldspawn")?.keys ?? {};
  if (world._dialect === "quake" || world._dialect === "quake3") return world._dialect;
  if (QUAKE_GAMES.test(game ?? "")) return "quake";
  if (isQuake3Map(entities)) return "quake3";
  const hasWorldKeys = Object.entries(world).some(([key, value]) => value && QUAKE_KEYS.test(key));
  return hasWorldKeys || entities.some(({ keys }) => isLightClass(keys) && hasQuakeFalloff(keys)) ? "quake" : "other";
}

/** Whether a map's entities are Quake's too. Its light keys alone do not say so: maps for other engines use those. */
export function hasQuakeEntities(game: string | undefined, world: MapEntity["keys"]): boolean {
  if (world._dialect !== undefined) return world._dialect === "quake";
  return /^quake( ?1)?$/i.test(game ?? "") || (game === undefined && world.worldtype !== undefined);
}

/** Only Quake III has patches, brush primitives and textures in `common/`. */
export function isQuake3Map(entities: readonly MapEntity[]): boolean {
  return entities.some(
    ({ brushes, patches }) =>
      patches.length > 0 ||
      brushes.some(({ faces }) =>
        faces.some(({ projection, texture }) => projection.kind === "primitive" || texture.startsWith("common/")),
      ),
  );
}
