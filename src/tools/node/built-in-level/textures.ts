import { Random } from "../../../core/random.js";
import type { Triple } from "../../../quake3/formats/bsp.js";
import { add, scale } from "../../../quake3/formats/triples.js";
import type { DecodedImage } from "../../../toolkit/graphics/decoded-image.js";

export const TEXTURES = Object.freeze({
  brick: "textures/courtyard/brick",
  paving: "textures/courtyard/paving",
  stone: "textures/courtyard/stone",
  tiles: "textures/courtyard/tiles",
  water: "textures/courtyard/water",
  sky: "textures/courtyard/sky",
});

export const SHADER_SCRIPT = `${TEXTURES.water}
{
  surfaceparm water
  surfaceparm nonsolid
  surfaceparm nolightmap
  surfaceparm trans
  cull none
  {
    map ${TEXTURES.water}.tga
    blendFunc blend
    tcMod scroll 0.03 0.02
  }
}

${TEXTURES.sky}
{
  surfaceparm sky
  surfaceparm noimpact
  surfaceparm nolightmap
  skyParms - 512 -
  {
    map ${TEXTURES.sky}.tga
    tcMod scroll 0.01 0.004
  }
}
`;

const SIDE = 128;

/** The colour of a texel, from its column and row. */
type Painter = (x: number, y: number) => Triple;

/** The level's images, by name. They all tile. */
export function paintTextures(): Map<string, DecodedImage> {
  const random = new Random("courtyard");
  const ripples = noise(random, 8);
  const clouds = noise(random, 4);
  const water: Painter = (x, y) => mix([30, 120, 160], [170, 225, 235], (1 - Math.abs(2 * ripples(x, y) - 1)) ** 8);
  const sky: Painter = (x, y) => mix([104, 158, 222], [236, 241, 248], Math.max(0, clouds(x, y) - 0.5) * 2);
  return new Map([
    [TEXTURES.brick, paint(masonry(random, { color: [176, 108, 80], width: 32, height: 16, staggered: true }))],
    [TEXTURES.paving, paint(masonry(random, { color: [172, 164, 148], width: 64, height: 64, staggered: false }))],
    [TEXTURES.stone, paint(masonry(random, { color: [212, 198, 170], width: 64, height: 32, staggered: true }))],
    [TEXTURES.tiles, paint(masonry(random, { color: [150, 202, 208], width: 16, height: 16, staggered: false }))],
    [TEXTURES.water, paint(water, 120)],
    [TEXTURES.sky, paint(sky)],
  ]);
}

/** An uncompressed 32-bit TGA file, with the bottom row first, as every Quake tool expects. */
export function encodeTga({ width, height, pixels }: DecodedImage): Uint8Array {
  const header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width & 255, width >> 8, height & 255, height >> 8, 32, 8];
  const file = new Uint8Array(header.length + pixels.length);
  file.set(header);
  let written = header.length;
  for (let row = height - 1; row >= 0; row--) {
    for (let at = row * width * 4; at < (row + 1) * width * 4; at += 4) {
      file[written++] = pixels[at + 2];
      file[written++] = pixels[at + 1];
      file[written++] = pixels[at];
      file[written++] = pixels[at + 3];
    }
  }
  return file;
}

function paint(painter: Painter, alpha = 255): DecodedImage {
  const pixels = new Uint8ClampedArray(SIDE * SIDE * 4).fill(alpha);
  for (let at = 0; at < SIDE * SIDE; at++) pixels.set(painter(at % SIDE, Math.floor(at / SIDE)), at * 4);
  return { width: SIDE, height: SIDE, pixels: new Uint8Array(pixels.buffer) };
}

function masonry(
  random: Random,
  blocks: { color: Triple; width: number; height: number; staggered: boolean },
): Painter {
  const { color, width, height, staggered } = blocks;
  const stains = noise(random, 8);
  const shades = Array.from({ length: (SIDE / width) * (SIDE / height) }, () => random.float(0.92, 1.06));
  return (x, y) => {
    const course = Math.floor(y / height);
    const shifted = (x + (staggered ? (course * width) / 2 : 0)) % SIDE;
    const fromJoint = Math.min(shifted % width, y % height);
    if (fromJoint === 0) return scale(color, 0.62);
    const shade = shades[course * (SIDE / width) + Math.floor(shifted / width)];
    const highlight = fromJoint === 1 ? 0.08 : 0;
    return scale(color, shade + highlight + (stains(x, y) - 0.5) * 0.2 + random.float(-0.025, 0.025));
  };
}

/** Smooth values from 0 to 1, with about `cells` blotches across and finer ones on top. */
function noise(random: Random, cells: number): (x: number, y: number) => number {
  const octave = (count: number) => {
    const values = Array.from({ length: count * count }, () => random.next());
    const at = (column: number, row: number) => values[(row % count) * count + (column % count)];
    const ease = (from: number, to: number, t: number) => from + (to - from) * t * t * (3 - 2 * t);
    return (x: number, y: number) => {
      const [u, v] = [(x * count) / SIDE, (y * count) / SIDE];
      const [column, row] = [Math.floor(u), Math.floor(v)];
      const upper = ease(at(column, row), at(column + 1, row), u - column);
      return ease(upper, ease(at(column, row + 1), at(column + 1, row + 1), u - column), v - row);
    };
  };
  const [coarse, fine] = [octave(cells), octave(cells * 2)];
  return (x, y) => 0.7 * coarse(x, y) + 0.3 * fine(x, y);
}

function mix(from: Triple, to: Triple, fraction: number): Triple {
  return add(scale(from, 1 - fraction), scale(to, fraction));
}
