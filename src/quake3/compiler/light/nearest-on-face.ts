// Finds the point of a flat face that is nearest a texel. All numbers are in the texels of the face's chart.

/** An edge is where it starts, how far it runs along each axis, and 1 over the square of its length. */
const EDGE = 5;
const TRIANGLE = 3 * EDGE;

/** The three edges of each triangle. */
export function edgesOf(indices: ArrayLike<number>, coords: ArrayLike<number>): number[] {
  const edges: number[] = [];
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner] * 2;
    const to = indices[corner % 3 === 2 ? corner - 2 : corner + 1] * 2;
    const runU = coords[to] - coords[from];
    const runV = coords[to + 1] - coords[from + 1];
    edges.push(coords[from], coords[from + 1], runU, runV, 1 / (runU * runU + runV * runV || 1));
  }
  return edges;
}

/** A point that is nearer an edge than `inset` is moved that far into its triangle. */
export function nearestOnFace(edges: readonly number[], u: number, v: number, inset: number): [u: number, v: number] {
  let least = Infinity;
  let nearU = u;
  let nearV = v;
  let nearest = -1;
  for (let first = 0; first < edges.length; first += TRIANGLE) {
    let turns = 0;
    for (let at = first; at < first + TRIANGLE; at += EDGE) {
      const offU = u - edges[at];
      const offV = v - edges[at + 1];
      const runU = edges[at + 2];
      const runV = edges[at + 3];
      const side = runU * offV - runV * offU;
      if (side > 0) turns++;
      else if (side < 0) turns--;
      // No point of an edge is nearer than its line.
      if (side * side * edges[at + 4] >= least) continue;
      const along = Math.min(1, Math.max(0, (offU * runU + offV * runV) * edges[at + 4]));
      const gapU = offU - runU * along;
      const gapV = offV - runV * along;
      const squared = gapU * gapU + gapV * gapV;
      if (squared >= least) continue;
      least = squared;
      nearU = u - gapU;
      nearV = v - gapV;
      nearest = first;
    }
    if ((turns === 3 || turns === -3) && least > inset * inset) return [u, v];
  }
  if (nearest < 0) return [u, v];
  const inwardU = (edges[nearest] + edges[nearest + EDGE] + edges[nearest + 2 * EDGE]) / 3 - nearU;
  const inwardV = (edges[nearest + 1] + edges[nearest + EDGE + 1] + edges[nearest + 2 * EDGE + 1]) / 3 - nearV;
  const share = Math.min(1, inset / Math.sqrt(inwardU * inwardU + inwardV * inwardV));
  return [nearU + inwardU * share, nearV + inwardV * share];
}
