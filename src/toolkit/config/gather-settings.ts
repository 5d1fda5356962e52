import { GuffError, type Warning } from "../../core/errors.js";
import { closestName } from "../../core/suggest.js";
import { isTable, type Locate, type Table } from "./check-config.js";
import { DEFAULT_CONFIG } from "./config.js";
import type { LuaResult } from "./run-lua.js";

const SECTIONS = Object.keys(DEFAULT_CONFIG);

/** Names that a game may want for itself, but that were more likely meant as a setting. */
const LOOKALIKES: ReadonlyMap<string, string> = new Map([
  ...Object.keys(DEFAULT_CONFIG.video).map((key) => [key, `video.${key}`] as const),
  ...Object.keys(DEFAULT_CONFIG.volume).map((key) => [key, `volume.${key}`] as const),
  ...["audio", "sound"].map((key) => [key, "volume"] as const),
  ...["keys", "controls", "input"].map((key) => [key, "bindings"] as const),
  ...["display", "graphics", "screen", "window"].map((key) => [key, "video"] as const),
]);

/** Makes one table of a file's globals and what it returned. Values under other names go into `game`. */
export function gatherSettings(result: LuaResult, locate: Locate, warn: (warning: Warning) => void): Table {
  const given = merge(asTable(result.globals) ?? {}, returnedTable(result.returned, locate));
  const settings = new Map(Object.entries(given).filter(([name]) => SECTIONS.includes(name)));
  const game = asTable(given.game ?? {});
  if (!game) return Object.fromEntries(settings);

  const others = Object.entries(given).filter(([name]) => !settings.has(name));
  for (const [name, value] of others) {
    const meant = misspeltSection(name, value);
    if (meant) {
      const advice = `Did you mean "${meant}"? If it is the game's own, write game.${name}.`;
      throw new GuffError("unknown-setting", `${locate([name])}: ${name} is not a setting. ${advice}`);
    }
    const doubt = doubtAbout(name, game);
    if (doubt) warn({ code: "config-stray-value", message: `${locate([name])}: ${doubt}` });
  }
  return { ...Object.fromEntries(settings), game: { ...Object.fromEntries(others), ...game } };
}

function doubtAbout(name: string, game: Table): string | undefined {
  if (Object.hasOwn(game, name)) return `${name} is left out, since game.${name} is set too. Make it local.`;
  const meant = LOOKALIKES.get(name);
  return meant && `${name} is not a setting, so it became game.${name}. Did you mean "${meant}"?`;
}

/** `vidoe = {}` is a slip. `name = "Ana"` and `names = {}` are near "game" too, but are not. */
function misspeltSection(name: string, value: unknown): string | undefined {
  const meant = closestName(name, SECTIONS);
  if (meant === "game") return isTable(value) && /^g/i.test(name) ? meant : undefined;
  if (meant === "tickRate") return /^t/i.test(name) ? meant : undefined;
  if (meant === "sources") return /^so[ur][^n]/i.test(name) ? meant : undefined;
  return isTable(value) || meant === name.toLowerCase() ? meant : undefined;
}

function returnedTable(returned: unknown, locate: Locate): Table {
  const table = asTable(returned ?? {});
  if (table) return table;
  throw new GuffError("bad-setting", `${locate([])}: it must return a table of named settings, or nothing.`);
}

/** The returned table wins, field by field within each section. */
function merge(globals: Table, returned: Table): Table {
  const merged = Object.entries(returned).map(([name, value]) => {
    const earlier = Object.hasOwn(globals, name) ? globals[name] : undefined;
    const later = asTable(value);
    return [name, isTable(earlier) && later ? { ...earlier, ...later } : value] as const;
  });
  return { ...globals, ...Object.fromEntries(merged) };
}

function asTable(value: unknown): Table | undefined {
  if (Array.isArray(value) && value.length === 0) return {};
  return isTable(value) ? value : undefined;
}
