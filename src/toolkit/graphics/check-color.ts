import { Color } from "three";
import { GuffError } from "../../core/errors.js";

/** Throws `bad-argument` for what three.js cannot read as a colour, which it would pass over. `name` begins the message. */
export function checkColor(value: unknown, name: string): void {
  const isWhole = typeof value !== "number" || Number.isInteger(value);
  const { r, g, b } = new Color(NaN, NaN, NaN).set(value as Color);
  if (isWhole && Number.isFinite(r + g + b)) return;
  throw new GuffError("bad-argument", `${name} must be a colour, such as 0xff8000 or "orange".`);
}
