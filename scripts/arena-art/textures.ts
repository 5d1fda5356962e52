import { caustics } from "../../station/art/textures/nature.js";
import { fraction, mix, paint, type Painter, ramp, rgb, shade, toLine } from "../../station/art/textures/paint.js";

const GOLD = rgb(0xf0b838);
const LAPIS = rgb(0x1c3a80);
const TURQUOISE = rgb(0x22b0a8);
const CREAM = rgb(0xf0dcb0);
const TURN = 2 * Math.PI;

/** Courses of worn blocks. With `bond`, every other course is shifted by half a block. */
function blocks(dark: number, light: number, columns: number, rows: number, bond = 0.5): Painter {
  return (u, v, noise) => {
    const row = Math.floor(v * rows);
    const along = u + ((row % 2) * bond) / columns;
    const joint = Math.min(toLine(along, columns), toLine(v, rows)) - 0.012 * ramp(noise.clouds(u, v, 12), 0.45, 0.8);
    const face = ramp(joint, 0, 0.012);
    const tone = 0.55 * noise.at(Math.floor(along * columns) % columns, row) + 0.5 * noise.clouds(u, v, 3, 10);
    const color = shade(mix(rgb(dark), rgb(light), tone), 0.8 + 0.2 * face);
    return { color, relief: 2.2 * face + 2.5 * noise.clouds(u, v, 16) };
  };
}

const plaster: Painter = (u, v, noise) => ({
  color: mix(rgb(0xdcbc8c), rgb(0xf8e6c0), noise.clouds(u, v, 3, 7)),
  relief: 2 * noise.clouds(u, v, 20) + 1.5 * ramp(toLine(v, 2), 0, 0.008),
});

const sand: Painter = (u, v, noise) => ({
  color: shade(mix(rgb(0xdca462), rgb(0xf0c888), noise.clouds(u, v, 3)), 0.95 + 0.1 * noise.smooth(u, v, 128)),
  relief: 1.2 * Math.sin(TURN * (7 * v + u + 1.6 * noise.smooth(u, v, 4))),
});

const gold: Painter = (u, v, noise) => ({ color: mix(rgb(0xd08c20), rgb(0xffd868), noise.clouds(u, v, 4, 2)) });

/** A band of painted teeth between two gold rails, four times as wide as it is high. */
const frieze: Painter = (u, v, noise) => {
  const rail = ramp(toLine(v), 0.17, 0.14);
  const tooth = (v - 0.16) / 0.68 - 12 * toLine(u, 6);
  const painted = mix(mix(LAPIS, TURQUOISE, ramp(tooth, -0.02, 0.02)), CREAM, ramp(Math.abs(tooth), 0.12, 0.07));
  return { color: shade(mix(painted, GOLD, rail), 0.85 + 0.3 * noise.clouds(u, v, 12, 3)), relief: 2 * rail };
};

const tiles: Painter = (u, v, noise) => {
  const face = ramp(Math.min(toLine(u, 8), toLine(v, 8)), 0, 0.01);
  const glaze = mix(rgb(0x148898), rgb(0x48d0c4), noise.at(Math.floor(u * 8), Math.floor(v * 8)));
  return { color: mix(CREAM, glaze, face), relief: face };
};

/** How much of a sun with twelve rays, one unit in radius, covers a point. */
function sun(x: number, y: number): number {
  const radius = Math.hypot(x, y);
  const rayEnd = 1 - 0.76 * toLine((12 * Math.atan2(x, y)) / TURN);
  const rays = ramp(radius, 0.58, 0.62) * ramp(radius - rayEnd, 0.02, -0.02);
  return Math.max(rays, ramp(radius, 0.5, 0.46));
}

/** It hangs three times as high as it is wide. */
const banner: Painter = (u, v, noise) => {
  const hem = ramp(Math.abs(toLine(u) - 0.09), 0.03, 0.02);
  const chevrons = v > 0.58 && v < 0.9 ? ramp(toLine(v * 9 + 1.6 * Math.abs(u - 0.5)), 0.16, 0.1) : 0;
  const thread = Math.max(hem, sun((u - 0.5) / 0.33, ((v - 0.3) * 3) / 0.33), toLine(u) > 0.2 ? chevrons : 0);
  const fold = 0.9 + 0.12 * Math.sin(TURN * (2.5 * u + noise.smooth(u, v, 2)));
  return { color: shade(mix(rgb(0xb82420), GOLD, thread), fold) };
};

const gate: Painter = (u, v, noise) => {
  const edge = Math.min(toLine(u), toLine(v));
  const [x, y] = [u - 0.5, (v - 0.45) * 1.2];
  const ring = ramp(Math.abs(Math.hypot(x, y) - 0.36), 0.016, 0.008);
  const studs = ramp(Math.hypot(toLine(u + 1 / 16, 8), v - 0.87), 0.024, 0.016);
  const metal = Math.max(ramp(edge, 0.045, 0.035), sun(x / 0.3, y / 0.3), ring, studs);
  const color = mix(mix(rgb(0x0c4858), rgb(0x188890), noise.clouds(u, v, 5, 2)), GOLD, metal);
  return { color, relief: 4 * metal };
};

const lava: Painter = (u, v, noise) => {
  const crack = noise.cracks(u + 0.06 * noise.smooth(u, v, 6), v + 0.06 * noise.smooth(u + 0.5, v, 6), 4);
  const heat = Math.exp(-4 * crack) * (0.5 + 0.7 * noise.clouds(u, v, 5));
  return { color: mix(mix(rgb(0x601004), rgb(0xff5808), 1.7 * heat), rgb(0xffe070), ramp(heat, 0.5, 1)) };
};

const lavaFall: Painter = (u, v, noise) => ({
  color: mix(rgb(0xe83804), rgb(0xffd860), ramp(noise.clouds(u, v, 10, 2), 0.3, 0.75)),
});

const runes: Painter = (u, v) => ({
  color: mix(rgb(0x38e0f0), rgb(0xd8ffff), ramp(fraction(2 * (u + v)), 0, 1) * ramp(fraction(2 * (u + v)), 1, 0) * 3),
});

const TEXTURES: Record<string, [width: number, height: number, painter: Painter]> = {
  sandstone: [256, 256, blocks(0xc88850, 0xecbc80, 2, 4)],
  paving: [256, 256, blocks(0xd0b088, 0xf4e0b8, 2, 2, 0)],
  basalt: [256, 256, blocks(0x58506a, 0x8c8094, 2, 4)],
  slabs: [256, 256, blocks(0x606074, 0x9894a4, 2, 2, 0)],
  plaster: [256, 256, plaster],
  sand: [256, 256, sand],
  tiles: [256, 256, tiles],
  gold: [64, 64, gold],
  frieze: [256, 64, frieze],
  picture_banner: [256, 256, banner],
  picture_gate: [256, 256, gate],
  ripples: [256, 256, caustics],
  lava: [256, 256, lava],
  lava_fall: [128, 128, lavaFall],
  runes: [64, 64, runes],
};

export function textures(): Record<string, Uint8Array> {
  const files: Record<string, Uint8Array> = {};
  for (const [name, [width, height, painter]] of Object.entries(TEXTURES)) {
    files[`textures/arena/${name}.jpg`] = paint(`${name}.jpg`, width, height, painter);
  }
  return files;
}
