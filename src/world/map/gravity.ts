import type { Warning } from "../../core/errors.js";
import { doubtAboutCommas, withDecimalPoint } from "../../core/decimal-comma.js";
import type { Level } from "../../level/level.js";
import { UNIT } from "../../level/map-units.js";
import { GRAVITY } from "../../level/walker/rules.js";

/** The worldspawn's `gravity`, in metres a second squared. Without any, no pad could aim and no pendulum swing. */
export function readGravity({ path, entities, unit = UNIT }: Level, warnings: Warning[]): number {
  const text = entities[0]?.gravity?.trim();
  if (!text) return GRAVITY;
  const doubt = doubtAboutCommas(text);
  const units = doubt ? NaN : Number.parseFloat(withDecimalPoint(text));
  if (units > 0 && units < Infinity) return units * unit;
  const message = `${path}: worldspawn has "gravity" "${text}", which is ignored. ${doubt ?? "It must be a number above 0."}`;
  warnings.push({ code: "bad-map-key", message });
  return GRAVITY;
}
