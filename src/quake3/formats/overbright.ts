/** Maps store light at a quarter of its brightness, so that it can exceed white. */
const OVERBRIGHT = 4;

/** What to multiply a stored colour (0 to 255) by: 4, or less where a channel would pass 255, which keeps the hue. */
export function overbrightScale(red: number, green: number, blue: number): number {
  return Math.min(OVERBRIGHT, 255 / Math.max(red, green, blue));
}
