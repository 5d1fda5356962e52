import type { Warning } from "../../core/errors.js";
import { parseTriple } from "../../level/entity-keys.js";
import { RECORD_BYTES } from "./bsp-layout.js";
import type { Bsp, Triple } from "./bsp.js";

const DEFAULT_SPACING: Readonly<Triple> = [64, 64, 128];

/** Where a light grid's points are. They are stored with X changing fastest and Z slowest. */
export interface LightGridLayout {
  origin: Triple;
  spacing: Triple;
  counts: Triple;
}

type GridSource = Pick<Bsp, "entities" | "models">;

/**
 * The file does not store the layout: the points are the multiples of `gridsize` within the world's bounds. Engines work
 * that out in 32-bit floats, where a spacing such as 30.1 can give another count.
 */
export function lightGridLayout(bsp: GridSource, round: (value: number) => number = Math.fround): LightGridLayout {
  const { min, max } = bsp.models[0];
  const asked = parseTriple(bsp.entities[0]?.gridsize);
  const layout: LightGridLayout = { origin: [0, 0, 0], spacing: [0, 0, 0], counts: [0, 0, 0] };
  for (let axis = 0; axis < 3; axis++) {
    const spacing = round(asked[axis]) > 0 ? round(asked[axis]) : DEFAULT_SPACING[axis];
    const first = Math.ceil(round(round(min[axis]) / spacing));
    const last = Math.floor(round(round(max[axis]) / spacing));
    layout.spacing[axis] = spacing;
    layout.origin[axis] = first * spacing;
    layout.counts[axis] = Math.max(0, last - first + 1);
  }
  return layout;
}

/** The layout that has as many points as a level stores, in whichever precision its compiler worked, if one has. */
export function storedGridLayout(bsp: GridSource & Pick<Bsp, "lightGrid">): LightGridLayout | undefined {
  const stored = bsp.lightGrid.length / RECORD_BYTES.lightGrid;
  const layouts = [lightGridLayout(bsp), lightGridLayout(bsp, (value) => value), withTruncatedCounts(bsp)];
  return layouts.find(({ counts }) => counts[0] * counts[1] * counts[2] === stored);
}

/** A warning if a level has a light grid that fits no layout, and so cannot be used. */
export function lightGridWarnings(bsp: GridSource & Pick<Bsp, "lightGrid">, fileName: string): Warning[] {
  if (bsp.lightGrid.length === 0 || storedGridLayout(bsp)) return [];
  const stored = bsp.lightGrid.length / RECORD_BYTES.lightGrid;
  const wanted = lightGridLayout(bsp).counts.join(" by ");
  const cause = `has ${stored} points, but the world's bounds and gridsize call for ${wanted}`;
  return [{ code: "bad-light-grid", message: `The light grid of ${fileName} ${cause}, so models are lit evenly.` }];
}

/** Counting the steps from the first point to the last may come out just under a whole number, and lose a row. */
function withTruncatedCounts(bsp: GridSource): LightGridLayout {
  const { fround } = Math;
  const layout = lightGridLayout(bsp);
  for (const [axis, spacing] of layout.spacing.entries()) {
    const first = fround(layout.origin[axis]);
    const last = fround(layout.origin[axis] + (layout.counts[axis] - 1) * spacing);
    layout.counts[axis] = Math.trunc(fround(fround(fround(last - first) / spacing) + 1));
  }
  return layout;
}
