import type { Bsp, Triple } from "./bsp.js";
import { parseTriple } from "./entities.js";

const DEFAULT_SPACING: Readonly<Triple> = [64, 64, 128];

/** Where a light grid's points are. They are stored with X changing fastest and Z slowest. */
export interface LightGridLayout {
  origin: Triple;
  spacing: Triple;
  counts: Triple;
}

/** The file does not store the layout: the points are the multiples of `gridsize` within the world's bounds. */
export function lightGridLayout(bsp: Pick<Bsp, "entities" | "models">): LightGridLayout {
  const { min, max } = bsp.models[0];
  const asked = parseTriple(bsp.entities[0]?.gridsize);
  const layout: LightGridLayout = { origin: [0, 0, 0], spacing: [0, 0, 0], counts: [0, 0, 0] };
  for (let axis = 0; axis < 3; axis++) {
    const spacing = asked[axis] > 0 ? asked[axis] : DEFAULT_SPACING[axis];
    const first = Math.ceil(min[axis] / spacing);
    layout.spacing[axis] = spacing;
    layout.origin[axis] = first * spacing;
    layout.counts[axis] = Math.max(0, Math.floor(max[axis] / spacing) - first + 1);
  }
  return layout;
}
