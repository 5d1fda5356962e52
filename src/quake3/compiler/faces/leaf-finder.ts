import type { Bounds, Triple } from "../../formats/bsp.js";
import { dot, tripleFrom } from "../../formats/triples.js";
import type { Plane } from "../plane.js";
import { BACK, BOTH_SIDES, FRONT, type Polygon, sidesReached, splitPolygon } from "../polygon.js";
import type { Structure } from "../structure.js";
import { flushness, type Region, THIN } from "./region.js";

/** A patch or model this near a leaf touches it: traces stop an eighth of a unit short of what they hit. */
const TOUCH = 0.25;

/** Passes shapes down the world's tree, to the open leaves that they reach. */
export class LeafFinder {
  readonly #tree: Structure["bsp"];
  /** One for each node. */
  readonly #planes: Plane[];

  constructor(tree: Structure["bsp"]) {
    this.#tree = tree;
    this.#planes = tree.nodes.map(({ plane }) => {
      return { normal: tripleFrom(tree.planes, plane * 4), distance: tree.planes[plane * 4 + 3] };
    });
  }

  /** The parts of a polygon that have an open leaf on the side of `normal`. */
  fragmentsOf(polygon: Polygon, normal: Triple, node = 0, found: Region = []): Region {
    while (node >= 0) {
      const plane = this.#planes[node];
      const children = this.#tree.nodes[node];
      const sides = flushness(polygon, normal, plane) === 0 ? sidesReached(polygon, plane, THIN) : 0;
      if (sides === BOTH_SIDES) {
        const { front, back } = splitPolygon(polygon, plane, THIN);
        this.fragmentsOf(back!, normal, children.back, found);
        polygon = front!;
      }
      const goesFront = sides === 0 ? dot(normal, plane.normal) > 0 : sides !== BACK;
      node = goesFront ? children.front : children.back;
    }
    if (this.#tree.leaves[~node].cluster >= 0) found.push({ polygon, leaf: ~node });
    return found;
  }

  /** The leaves that a shape in a box may reach. All that leads there is added to `facts`: the planes, and which leaves are open. */
  describeAround({ min, max }: Bounds, facts: unknown[]): number[] {
    const found: number[] = [];
    const pending = [0];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (node < 0) {
        facts.push(this.#tree.leaves[~node].cluster >= 0);
        found.push(~node);
        continue;
      }
      const { normal, distance } = this.#planes[node];
      let lowest = -distance;
      let highest = -distance;
      for (let axis = 0; axis < 3; axis++) {
        lowest += normal[axis] * (normal[axis] > 0 ? min[axis] : max[axis]);
        highest += normal[axis] * (normal[axis] > 0 ? max[axis] : min[axis]);
      }
      const reachesFront = highest > -TOUCH;
      const reachesBack = lowest < TOUCH;
      if (reachesFront) pending.push(this.#tree.nodes[node].front);
      if (reachesBack) pending.push(this.#tree.nodes[node].back);
      // A plane that passes the box by cuts nothing.
      if (reachesFront && reachesBack) facts.push(normal[0], normal[1], normal[2], distance);
    }
    return found;
  }

  /** Adds every open leaf that the convex hull of some points may touch. */
  addTouched(points: readonly Triple[], leaves: Set<number>, node = 0): void {
    while (node >= 0) {
      const { front, back } = this.#tree.nodes[node];
      const sides = sidesReached(points, this.#planes[node], -TOUCH);
      if (sides === BOTH_SIDES) this.addTouched(points, leaves, back);
      node = sides & FRONT ? front : back;
    }
    if (this.#tree.leaves[~node].cluster >= 0) leaves.add(~node);
  }
}
