import { Contents, FLUIDS, Surface } from "../../../level/flags.js";
import type { Material, SourceBrush, SourceSide } from "../source.js";

const CLIPS = Contents.playerClip | Contents.monsterClip | Contents.botClip;

/** Whether a brush keeps out the void and blocks sight. One see-through side makes it a window. */
export function seals(brush: SourceBrush, materials: Material[]): boolean {
  if (brush.detail || !(brush.contents & Contents.solid)) return false;
  return brush.sides.every((side) => materials[side.material].opaque);
}

export function isAreaPortal(brush: SourceBrush): boolean {
  return (brush.contents & Contents.areaPortal) !== 0;
}

export function isHint(side: SourceSide, materials: Material[]): boolean {
  return (materials[side.material].surfaceFlags & (Surface.hint | Surface.skip)) === Surface.hint;
}

/** Whether a brush goes into the BSP. Those that only speak to the compiler do not. */
export function isKept(brush: SourceBrush, materials: Material[]): boolean {
  if (brush.contents & Contents.origin) return false;
  if (brush.contents & (Contents.solid | Contents.areaPortal | FLUIDS | CLIPS)) return true;
  return !brush.sides.every((side) => materials[side.material].surfaceFlags & (Surface.hint | Surface.skip));
}
