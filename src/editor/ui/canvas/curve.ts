import type { Point } from "../../session.js";

const LANE_WIDTH = 28;
const TURN = 64;
/** A wire that runs back between slots about level would pass behind both nodes, so it loops over them. */
const LOOP_HEIGHT = 130;

/** A wire's SVG path and its middle. Each further `lane` between the same slots hangs a little lower. */
export function curveOf(from: Point, to: Point, lane = 0): { path: string; middle: Point } {
  const x = (from.x + to.x) / 2;
  const y = (from.y + to.y) / 2;
  const sag = lane * LANE_WIDTH;
  if (to.x > from.x - TURN) {
    const reach = Math.max((to.x - from.x) / 2, TURN / 2);
    const bend = sag / 0.75;
    return {
      path: `M${from.x},${from.y} C${from.x + reach},${from.y + bend} ${to.x - reach},${to.y + bend} ${to.x},${to.y}`,
      middle: { x, y: y + sag },
    };
  }
  const level = sag + (Math.abs(to.y - from.y) < LOOP_HEIGHT ? Math.min(from.y, to.y) - LOOP_HEIGHT : y);
  const out = `C${from.x + TURN},${from.y} ${from.x + TURN},${level} ${from.x - TURN / 2},${level}`;
  const back = `C${to.x - TURN},${level} ${to.x - TURN},${to.y} ${to.x},${to.y}`;
  return { path: `M${from.x},${from.y} ${out} H${to.x + TURN / 2} ${back}`, middle: { x, y: level } };
}
