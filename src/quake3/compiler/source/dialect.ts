import type { MapEntity } from "../../formats/map/map-file.js";
import { hasQuakeFalloff } from "../light/light-keys.js";
import { classOf } from "./groups.js";

/** The game whose tools a map was made for. The same keys mean different things in each. */
export type Dialect = "quake" | "quake3" | "other";

/** As TrenchBroom names them in a map's first line. */
const QUAKE_GAMES = /^(quake( ?(1|2|ii))?|hexen ?(2|ii)|half-life)$/i;
const QUAKE_ITSELF = /^quake( ?1)?$/i;
const QUAKE3_GAMES = /^quake ?(3|iii)/i;
/** Keys of the world that only Quake and its light tools read. */
const QUAKE_KEYS = /^(_?wad|worldtype|_sunlight[23]|_sun(light)?_mangle|_bounce|_dirt)$/;
/** Keys of the world that they do not read. A map that is lit with these must not change when it gains one of the above. */
const OWN_KEYS = /^_(ambient|skylight|sun_direction|sun_spread|minvertexlight|mingridlight)$/;
const COMMON_FOLDER = /^(textures[\\/])?common[\\/]/i;

/** The world's `_dialect` key decides, or else the map's first line, or else what only one game has. */
export function dialectOf(game: string | undefined, entities: readonly MapEntity[]): Dialect {
  const world = entities.find((entity) => classOf(entity) === "worldspawn")?.keys ?? {};
  const declared = declaredDialect(world);
  if (declared) return declared;
  if (QUAKE_GAMES.test(game ?? "")) return "quake";
  const saysQuake3 = QUAKE3_GAMES.test(game ?? "");
  // Other games borrow Quake III's patches and folder names.
  if (isQuake3Map(entities)) return saysQuake3 || game === undefined ? "quake3" : "other";
  const hasKey = (pattern: RegExp) => Object.entries(world).some(([key, value]) => value && pattern.test(key));
  if (saysQuake3 || hasKey(OWN_KEYS)) return "other";
  // A game's own `light_switch` may well have a `wait`.
  const hasFalloff = entities.some((entity) => classOf(entity) === "light" && hasQuakeFalloff(entity.keys));
  return hasKey(QUAKE_KEYS) || hasFalloff ? "quake" : "other";
}

/** What the world's `_dialect` key says, if that can be understood. */
export function declaredDialect({ _dialect = "" }: MapEntity["keys"]): Dialect | undefined {
  if (QUAKE3_GAMES.test(_dialect.trim())) return "quake3";
  return QUAKE_ITSELF.test(_dialect.trim()) ? "quake" : undefined;
}

/** Whether a map's entities are Quake's too. Its light keys alone do not say so: maps for other engines use those. */
export function hasQuakeEntities(game: string | undefined, world: MapEntity["keys"]): boolean {
  const declared = declaredDialect(world);
  if (declared) return declared === "quake";
  return game === undefined ? world.worldtype !== undefined : QUAKE_ITSELF.test(game);
}

/** Only Quake III has patches, brush primitives and textures in `common/`. */
export function isQuake3Map(entities: readonly MapEntity[]): boolean {
  return entities.some(
    ({ brushes, patches }) =>
      patches.length > 0 ||
      brushes.some(({ faces }) =>
        faces.some(({ projection, texture }) => projection.kind === "primitive" || COMMON_FOLDER.test(texture)),
      ),
  );
}
