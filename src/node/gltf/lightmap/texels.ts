// Finds the point of the level that each texel of a lightmap shows, and fills and smooths the image of their light.
import { Sample } from "../../../quake3/compiler/light/samples.js";
import { sharedFloats } from "../../../quake3/compiler/light/shared-arrays.js";
import type { Triple } from "../../../quake3/formats/bsp.js";
import { add, cross, dot, length, normalize, scale, subtract, tripleAt } from "../../../quake3/formats/triples.js";
import type { Atlas, Unwrapped } from "./piece.js";

/** The texels that touch a triangle, each with a sample for the lighter. */
export interface Texels {
  /** Where each lies in the image, counted row by row. */
  readonly places: Int32Array;
  readonly islands: Int32Array;
  readonly samples: Float32Array;
  /** Three numbers each: the share of light that it gives back, and the light that it gives off. */
  readonly colors: Float32Array;
  readonly glows: Float32Array;
}

/** A texel whose middle is this near a triangle, in texels, overlaps it. */
const REACH = 0.75;
/** How far samples float over their triangle, and keep from its edge, where a wall often stands. In map units. */
const LIFT = 0.5;
const INSET = 0.5;
/** Light is blurred between texels whose normals make at least this cosine. */
const LEAST_LIKENESS = 0.9;

export function listTexels({ width, height, step, meshes }: Atlas): Texels {
  const distances = new Float32Array(width * height).fill(REACH);
  /** For each texel, the nearest triangle: its mesh, and where its indices start. */
  const owners = new Int32Array(width * height * 2).fill(-1);
  for (const [index, mesh] of meshes.entries()) {
    for (let first = 0; first < mesh.indices.length; first += 3) {
      if (mesh.islands[mesh.indices[first]] < 0) continue;
      const corners = cornersOf(mesh, first);
      const [left, right] = spanOf(corners, 0, width);
      const [top, bottom] = spanOf(corners, 1, height);
      for (let row = top; row <= bottom; row++) {
        for (let column = left, place = row * width + left; column <= right; column++, place++) {
          if (distances[place] === 0) continue;
          const { distance } = nearestPoint(corners, column + 0.5, row + 0.5);
          if (!(distance < distances[place])) continue;
          distances[place] = distance;
          owners[place * 2] = index;
          owners[place * 2 + 1] = first;
        }
      }
    }
  }

  const owned: number[] = [];
  for (let place = 0; place < width * height; place++) if (owners[place * 2] >= 0) owned.push(place);
  const texels: Texels = {
    places: Int32Array.from(owned),
    islands: new Int32Array(owned.length),
    samples: sharedFloats(owned.length * Sample.size),
    colors: new Float32Array(owned.length * 3),
    glows: new Float32Array(owned.length * 3),
  };
  for (const [texel, place] of owned.entries()) {
    const [mesh, first] = [meshes[owners[place * 2]], owners[place * 2 + 1]];
    const { weights } = nearestPoint(cornersOf(mesh, first), (place % width) + 0.5, Math.floor(place / width) + 0.5);
    describeTexel(texels, texel, mesh, first, weights);
    texels.samples[texel * Sample.size + Sample.step] = step;
  }
  return texels;
}

type Corners = readonly (readonly [number, number])[];

function cornersOf({ indices, coords }: Unwrapped, first: number): Corners {
  return [0, 1, 2].map((corner) => [coords[indices[first + corner] * 2], coords[indices[first + corner] * 2 + 1]]);
}

function spanOf(corners: Corners, axis: number, size: number): [number, number] {
  const values = corners.map((corner) => corner[axis]);
  return [Math.max(0, Math.floor(Math.min(...values) - 1)), Math.min(size - 1, Math.floor(Math.max(...values) + 1))];
}

/** The point of a flat triangle that is nearest another, as the weights of its corners. */
function nearestPoint(corners: Corners, x: number, y: number): { distance: number; weights: Triple } {
  const weights: Triple = [0, 0, 0];
  const nearest = { distance: Infinity, weights };
  const areas: Triple = [0, 0, 0];
  for (let from = 0; from < 3; from++) {
    const to = (from + 1) % 3;
    const edgeX = corners[to][0] - corners[from][0];
    const edgeY = corners[to][1] - corners[from][1];
    const offX = x - corners[from][0];
    const offY = y - corners[from][1];
    areas[(from + 2) % 3] = edgeX * offY - edgeY * offX;
    const along = Math.min(1, Math.max(0, (offX * edgeX + offY * edgeY) / (edgeX ** 2 + edgeY ** 2 || 1)));
    const distance = Math.sqrt((offX - edgeX * along) ** 2 + (offY - edgeY * along) ** 2);
    if (distance >= nearest.distance) continue;
    nearest.distance = distance;
    weights.fill(0)[from] = 1 - along;
    weights[to] = along;
  }
  const whole = areas[0] + areas[1] + areas[2];
  const isInside = whole !== 0 && areas.every((area) => area / whole >= 0);
  return isInside ? { distance: 0, weights: scale(areas, 1 / whole) } : nearest;
}

function describeTexel(texels: Texels, texel: number, mesh: Unwrapped, first: number, weights: Triple): void {
  const { positions, normals, textureCoords, tints, isMirrored, color, glow } = mesh.piece;
  const vertices = [0, 1, 2].map((corner) => mesh.sources[mesh.indices[first + corner]]);
  const mix = (values: Float32Array, size: number, part: number): number =>
    vertices.reduce((sum, vertex, corner) => sum + values[vertex * size + part] * weights[corner], 0);
  const mixTriples = (values: Float32Array): Triple => [mix(values, 3, 0), mix(values, 3, 1), mix(values, 3, 2)];

  const [a, b, c] = vertices.map((vertex) => tripleAt(positions, vertex));
  const normal = scale(normalize(cross(subtract(b, a), subtract(c, a))), isMirrored ? -1 : 1);
  const smooth = normals && normalize(mixTriples(normals));
  const exact = mixTriples(positions);
  const inward = subtract(scale(add(a, add(b, c)), 1 / 3), exact);
  const inset = Math.min(...weights) > 0 ? exact : add(exact, scale(inward, Math.min(1, INSET / length(inward))));
  const point = add(inset, scale(normal, LIFT));
  const at = texel * Sample.size;
  texels.samples.set(point, at + Sample.target);
  texels.samples.set(point, at + Sample.anchor);
  texels.samples.set(normal, at + Sample.normal);
  texels.samples.set(smooth && dot(smooth, normal) > 0 ? smooth : normal, at + Sample.smoothNormal);
  texels.islands[texel] = mesh.islands[mesh.indices[first]];

  const [s, t] = [0, 1].map((part) => (textureCoords ? mix(textureCoords, 2, part) : 0));
  const tint = tints ? mixTriples(tints) : [1, 1, 1];
  texels.colors.set(
    color(s, t).map((channel, index) => channel * tint[index]),
    texel * 3,
  );
  if (glow) texels.glows.set(glow(s, t), texel * 3);
}

/** Moves between the list of texels and the image. */
export class TexelImage {
  readonly #texels: Texels;
  readonly #width: number;
  /** For each place in the image, the texel that is there and in the open; else -1. */
  readonly #open: Int32Array;
  readonly #around: readonly number[];

  /** `buried` has a 1 for each texel that lies inside another shape. */
  constructor({ width, height }: Atlas, texels: Texels, buried: Float32Array) {
    this.#texels = texels;
    this.#width = width;
    this.#open = new Int32Array(width * height).fill(-1);
    for (const [texel, place] of texels.places.entries()) if (buried[texel] === 0) this.#open[place] = texel;
    this.#around = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
  }

  /** Blends each texel's light with that of its neighbours on the same surface, which hides how few rays there were. */
  blur(light: Float32Array): Float32Array {
    const { places, islands, samples } = this.#texels;
    const normalOf = (texel: number): Triple => {
      const at = texel * Sample.size + Sample.normal;
      return [samples[at], samples[at + 1], samples[at + 2]];
    };
    const blurred = light.slice();
    for (const [texel, place] of places.entries()) {
      if (this.#open[place] < 0) continue;
      const normal = normalOf(texel);
      let count = 1;
      for (const offset of this.#around) {
        const other = this.#open[place + offset] ?? -1;
        if (other < 0 || islands[other] !== islands[texel] || dot(normal, normalOf(other)) < LEAST_LIKENESS) continue;
        for (let channel = 0; channel < 3; channel++) blurred[texel * 3 + channel] += light[other * 3 + channel];
        count++;
      }
      for (let channel = 0; channel < 3; channel++) blurred[texel * 3 + channel] /= count;
    }
    return blurred;
  }

  /**
   * Lays out three numbers a texel as an image, and spreads them `rings` texels into what is buried or empty. Each takes
   * its darkest neighbour's, as it may lie under a wall between two rooms.
   */
  paint(light: Float32Array, rings: number): Float32Array {
    const image = sharedFloats(this.#open.length * 3);
    for (const [texel, place] of this.#texels.places.entries())
      image.set(light.subarray(texel * 3, texel * 3 + 3), place * 3);
    const known = Uint8Array.from(this.#open, (texel) => Number(texel >= 0));
    const brightness = (place: number): number => image[place * 3] + image[place * 3 + 1] + image[place * 3 + 2];
    for (let ring = 0; ring < rings; ring++) {
      const filled: number[] = [];
      for (let place = 0; place < known.length; place++) {
        if (known[place]) continue;
        let darkest = -1;
        for (const offset of this.#around) {
          const other = place + offset;
          if (!known[other] || Math.abs((other % this.#width) - (place % this.#width)) > 1) continue;
          if (darkest < 0 || brightness(other) < brightness(darkest)) darkest = other;
        }
        if (darkest < 0) continue;
        image.copyWithin(place * 3, darkest * 3, darkest * 3 + 3);
        filled.push(place);
      }
      for (const place of filled) known[place] = 1;
    }
    return image;
  }
}
