export type Point = readonly [x: number, y: number];

/** A closed loop, whose last point joins its first. */
export type Contour = readonly Point[];

/** How far a chord may stray from its curve, in ems: a quarter of a pixel in text 500 pixels high. */
const TOLERANCE = 1 / 2000;
/** Real curves need under 40. The cap is for the coordinates of a damaged font. */
const MOST_CHORDS = 64;

/** Turns a path of lines and Bézier curves, in font units, into loops of points in ems. */
export function flatten(commands: readonly { command: string; args: number[] }[], unitsPerEm: number): Contour[] {
  const contours: Point[][] = [];
  let contour: Point[] = [];
  for (const { command, args } of commands) {
    const points: Point[] = [];
    for (let i = 0; i < args.length; i += 2) points.push([args[i] / unitsPerEm, args[i + 1] / unitsPerEm]);
    if (command === "moveTo") contours.push((contour = []));
    if (points.length > 1) contour.push(...chords([contour[contour.length - 1], ...points]));
    else contour.push(...points);
  }
  return contours.filter((loop) => loop.length > 2);
}

/** Points along a curve, without its first. Wang's formula tells how many keep within the tolerance. */
function chords(controls: Point[]): Point[] {
  const degree = controls.length - 1;
  let bend = 0;
  for (let i = 1; i < degree; i++) {
    const [before, at, after] = controls.slice(i - 1);
    bend = Math.max(bend, Math.hypot(before[0] - 2 * at[0] + after[0], before[1] - 2 * at[1] + after[1]));
  }
  const needed = Math.ceil(Math.sqrt((degree * (degree - 1) * bend) / (8 * TOLERANCE)));
  const count = Math.min(Math.max(needed, 1), MOST_CHORDS);
  return Array.from({ length: count }, (_, index) => pointAt(controls, (index + 1) / count));
}

function pointAt(controls: Point[], t: number): Point {
  if (controls.length === 1) return controls[0];
  const between = controls.slice(1).map(([x, y], index): Point => {
    const [fromX, fromY] = controls[index];
    return [fromX * (1 - t) + x * t, fromY * (1 - t) + y * t];
  });
  return pointAt(between, t);
}
