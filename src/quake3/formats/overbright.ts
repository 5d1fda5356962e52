/** Maps store light at a quarter of its brightness, so that it can exceed white. */
export const OVERBRIGHT = 4;

/** What to multiply a stored colour (0 to 255) by: 4, or less where a channel would pass 255, which keeps the hue. */
export function overbrightScale(red: number, green: number, blue: number): number {
  return Math.min(OVERBRIGHT, 255 / Math.max(red, green, blue));
}

/** A copy of stored RGB (`stride` 3) or RGBA (`stride` 4) colours at the brightness to draw. Alpha is kept. */
export function scaleOverbright(stored: Uint8Array, stride: 3 | 4): Uint8Array<ArrayBuffer> {
  const scaled = new Uint8Array(stored);
  for (let at = 0; at < stored.length; at += stride) {
    const scale = overbrightScale(stored[at], stored[at + 1], stored[at + 2]);
    scaled[at] = Math.round(stored[at] * scale);
    scaled[at + 1] = Math.round(stored[at + 1] * scale);
    scaled[at + 2] = Math.round(stored[at + 2] * scale);
  }
  return scaled;
}
