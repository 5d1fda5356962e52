// Paints the built-in level's textures into levels/textures. They all tile. Run it after `npm run build`.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encode as encodePng } from "fast-png";
import { Random } from "guff";
import jpeg from "jpeg-js";
import { ROOT } from "./project.js";

const FOLDER = join(ROOT, "levels/textures/courtyard");
const SIDE = 256;
const JPEG_QUALITY = 85;

/** Each takes its own random numbers, and gives a painter: the colour of a texel, from its column and row. */
const TEXTURES = {
  "brick.jpg": (random) => masonry(random, { color: [178, 112, 84], width: 64, height: 32, variety: 0.12 }),
  "paving.jpg": (random) => masonry(random, { color: [176, 168, 152], width: 128, height: 128, stagger: 0 }),
  "stone.jpg": (random) => masonry(random, { color: [210, 196, 168], width: 128, height: 64 }),
  "trim.jpg": (random) => masonry(random, { color: [224, 212, 188], width: 64, height: 256, stagger: 0 }),
  "slate.jpg": (random) => masonry(random, { color: [150, 152, 158], width: 64, height: 64, variety: 0.12 }),
  "tiles.jpg": (random) => masonry(random, { color: [140, 200, 208], width: 32, height: 32, stagger: 0 }),
  "plaster.jpg": (random) => mottled(random, { from: [196, 182, 158], to: [230, 220, 200], cells: 4 }),
  "hedge.jpg": (random) => mottled(random, { from: [8, 30, 10], to: [120, 168, 66], cells: 32 }),
  "marble.jpg": marble,
  "lamp.jpg": (random) => mottled(random, { from: [255, 190, 100], to: [255, 226, 160], cells: 4 }),
  "crystal.jpg": (random) => mottled(random, { from: [30, 190, 230], to: [170, 255, 250], cells: 8 }),
  "glass.jpg": stainedGlass,
  "sky.jpg": sky,
  "water.png": water,
};

mkdirSync(FOLDER, { recursive: true });
for (const [name, makePainter] of Object.entries(TEXTURES)) {
  const image = paint(makePainter(new Random(name)));
  writeFileSync(join(FOLDER, name), name.endsWith(".png") ? encodePng(image) : jpeg.encode(image, JPEG_QUALITY).data);
}

function paint(painter) {
  const data = new Uint8ClampedArray(SIDE * SIDE * 4).fill(255);
  for (let at = 0; at < SIDE * SIDE; at++) data.set(painter(at % SIDE, Math.floor(at / SIDE)), at * 4);
  return { width: SIDE, height: SIDE, data };
}

function masonry(random, { color, width, height, stagger = 0.5, variety = 0.05 }) {
  const stains = noise(random, 8);
  const across = SIDE / width;
  const shades = Array.from({ length: across * (SIDE / height) }, () => 1 + random.float(-variety, variety));
  return (x, y) => {
    const course = Math.floor(y / height);
    const shifted = (x + course * width * stagger) % SIDE;
    const fromUpperJoint = Math.min(shifted % width, y % height);
    const fromLowerJoint = Math.min(width - (shifted % width), height - (y % height));
    if (fromUpperJoint < 2) return scale(color, 0.6);
    const bevel = (fromUpperJoint < 4 ? 0.08 : 0) - (fromLowerJoint < 3 ? 0.1 : 0);
    const shade = shades[course * across + Math.floor(shifted / width)];
    return scale(color, shade + bevel + (stains(x, y) - 0.5) * 0.25 + random.float(-0.025, 0.025));
  };
}

function mottled(random, { from, to, cells }) {
  const blotches = noise(random, cells);
  return (x, y) => mix(from, to, blotches(x, y));
}

function marble(random) {
  const veins = noise(random, 4);
  return (x, y) => {
    const isDark = x < SIDE / 2 !== y < SIDE / 2;
    return mix(isDark ? [84, 80, 86] : [224, 216, 202], [156, 148, 140], 0.5 * ridge(veins(x, y)) ** 12);
  };
}

function stainedGlass(random) {
  const pane = 64;
  const across = SIDE / pane;
  const tints = [
    [60, 110, 255],
    [90, 170, 255],
    [130, 90, 240],
    [240, 90, 130],
  ];
  const panes = Array.from({ length: across * across }, () => random.pick(tints));
  return (x, y) => {
    const [u, v] = [(x + y) % SIDE, (x - y + SIDE) % SIDE];
    if (Math.min(u % pane, v % pane) < 5) return [20, 20, 30];
    return panes[Math.floor(u / pane) * across + Math.floor(v / pane)];
  };
}

function sky(random) {
  const clouds = noise(random, 4);
  return (x, y) => mix([96, 152, 222], [244, 246, 250], Math.min(1, Math.max(0, clouds(x, y) - 0.5) * 3.5));
}

function water(random) {
  const ripples = noise(random, 4);
  return (x, y) => [...mix([30, 120, 160], [170, 225, 235], ridge(ripples(x, y)) ** 10), 120];
}

/** Smooth values from 0 to 1, with about `cells` blotches across and finer ones on top. */
function noise(random, cells) {
  const [coarse, middle, fine] = [1, 2, 4].map((times) => octave(random, cells * times));
  return (x, y) => 0.6 * coarse(x, y) + 0.28 * middle(x, y) + 0.12 * fine(x, y);
}

function octave(random, count) {
  const values = Array.from({ length: count * count }, () => random.next());
  const at = (column, row) => values[(row % count) * count + (column % count)];
  const ease = (from, to, t) => from + (to - from) * t * t * (3 - 2 * t);
  return (x, y) => {
    const [u, v] = [(x * count) / SIDE, (y * count) / SIDE];
    const [column, row] = [Math.floor(u), Math.floor(v)];
    const upper = ease(at(column, row), at(column + 1, row), u - column);
    return ease(upper, ease(at(column, row + 1), at(column + 1, row + 1), u - column), v - row);
  };
}

/** 1 where a value is a half, and 0 at either end. */
function ridge(value) {
  return 1 - Math.abs(2 * value - 1);
}

function scale(color, factor) {
  return color.map((channel) => channel * factor);
}

function mix(from, to, fraction) {
  return from.map((channel, index) => channel + (to[index] - channel) * fraction);
}
