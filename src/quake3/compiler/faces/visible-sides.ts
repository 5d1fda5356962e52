import { FLUIDS } from "../../../level/flags.js";
import { boundsOf, polygonArea } from "../polygon.js";
import type { SourceBrush, SourceSide } from "../source.js";
import { BoxIndex } from "./box-index.js";
import type { LeafFinder } from "./leaf-finder.js";
import { FLUSH, flushness, type Region, subtractVolumes, type Volume } from "./region.js";
import type { Traits } from "./traits.js";

/** Finds what can be seen of the sides of one model's brushes. */
export class VisibleSides {
  readonly #brushes: readonly SourceBrush[];
  readonly #materials: readonly Traits[];
  readonly #leaves: LeafFinder | undefined;
  readonly #index: BoxIndex;
  /** For each brush, whether it hides what is inside it and the tree does not know. */
  readonly #hides: boolean[];

  /** Only the world has `leaves`. */
  constructor(brushes: readonly SourceBrush[], materials: readonly Traits[], leaves: LeafFinder | undefined) {
    this.#brushes = brushes;
    this.#materials = materials;
    this.#leaves = leaves;
    this.#index = new BoxIndex(brushes);
    this.#hides = brushes.map(({ detail, sides }) => {
      const looks = sides.map(({ material }) => materials[material]);
      // A block of nothing but caulk is an invisible obstacle, and the floor shows through it.
      return (detail || !leaves) && looks.every(({ opaque }) => opaque) && looks.some(({ drawn }) => drawn);
    });
  }

  /** One region for each face that a side needs. It is cut up only where drawing it whole would show. */
  regionsOf(brushIndex: number, side: SourceSide): Region[] {
    const { polygon, plane } = side;
    const open = this.#leaves?.fragmentsOf(polygon, plane.normal) ?? [{ polygon, leaf: -1 }];
    if (open.length === 0) return [];
    if (this.#materials[side.material].sprite) return [open];

    const { hiding, replacing } = this.#neighboursOf(brushIndex, side);
    const visible = hiding.length > 0 ? open.flatMap((fragment) => subtractVolumes([fragment], hiding).flat()) : open;
    return visible.length === 0 ? [] : subtractVolumes(visible, replacing);
  }

  /** A brush and those that may bear on its sides, in the order in which they do. */
  near(brush: SourceBrush): number[] {
    return this.#index.near(brush, FLUSH * 2);
  }

  /** Where a side cannot be seen, and where it must not be drawn. */
  #neighboursOf(brushIndex: number, side: SourceSide): { hiding: Volume[]; replacing: Volume[] } {
    const hiding: Volume[] = [];
    const replacing: Volume[] = [];
    const fluid = this.#brushes[brushIndex].contents & FLUIDS;
    for (const index of this.#index.near(boundsOf(side.polygon), FLUSH)) {
      if (index === brushIndex) continue;
      const { min, max, sides, contents } = this.#brushes[index];
      const flush = flushSide(sides, side);
      let list: Volume[] | undefined;
      if (flush && flushness(side.polygon, side.plane.normal, flush.plane) > 0) {
        if (this.#replaces(flush, side, index > brushIndex)) list = replacing;
      } else if (this.#hides[index]) {
        list = hiding;
      } else if ((contents & fluid) !== 0) {
        list = replacing;
      }
      list?.push({ min, max, planes: sides.filter((other) => other !== flush).map(({ plane }) => plane) });
    }
    return { hiding, replacing };
  }

  /** Of two sides that would fight over the same pixels, the smaller wins: it is the trim, and the other the wall. */
  #replaces(rival: SourceSide, side: SourceSide, rivalIsLater: boolean): boolean {
    const covers = ({ material }: SourceSide) => {
      const { drawn, opaque, decal } = this.#materials[material];
      return drawn && opaque && !decal;
    };
    if (rival.material !== side.material && !(covers(rival) && covers(side))) return false;
    const excess = Math.round(polygonArea(side.polygon)) - Math.round(polygonArea(rival.polygon));
    return excess === 0 ? rivalIsLater : excess > 0;
  }
}

/** The first of a brush's sides that lies in the plane of another side, facing either way. */
function flushSide(sides: readonly SourceSide[], { polygon, plane }: SourceSide): SourceSide | undefined {
  for (let index = 0; index < sides.length; index++) {
    if (flushness(polygon, plane.normal, sides[index].plane) !== 0) return sides[index];
  }
  return undefined;
}
