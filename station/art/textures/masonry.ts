import { dome, mix, type Painter, ramp, rgb, shade, toLine } from "./paint.js";

export function concrete(hex: number): Painter {
  return (u, v, noise) => {
    const joint = ramp(Math.min(toLine(u), toLine(v, 2)), 0.009, 0.002);
    const tieHole = dome(toLine(u + 1 / 6, 3), toLine(v + 1 / 8, 4), 0.011);
    const pore = ramp(noise.smooth(u, v, 110), 0.92, 1);
    const stain = ramp(noise.clouds(u, v, 14, 2), 0.5, 0.8);
    const tone = 0.8 + 0.28 * noise.clouds(u, v, 4) + 0.08 * noise.smooth(u, v, 128);
    const color = mix(shade(rgb(hex), tone - 0.2 * joint - 0.2 * tieHole), rgb(0x4c5048), 0.25 * stain);
    return { color, relief: noise.clouds(u, v, 16) - 2 * joint - 2 * tieHole - pore };
  };
}

export const brick: Painter = (u, v, noise) => {
  const row = Math.floor(v * 16);
  const along = u + (row % 2) / 12;
  const column = Math.floor(along * 6) % 6;
  const edge = Math.min(toLine(along, 6), toLine(v, 16)) + 0.005 * (noise.smooth(u, v, 64) - 0.5);
  const face = ramp(edge, 0.002, 0.008);
  const clay = mix(rgb(0x80524a), rgb(0xa8786a), noise.at(column, row));
  const burnt = noise.at(column + 9, row) > 0.88 ? 0.78 : 1;
  const color = mix(rgb(0x9a9080), shade(clay, burnt), face);
  const grain = noise.clouds(u, v, 24);
  return { color: shade(color, 0.7 + 0.3 * noise.clouds(u, v, 3) + 0.3 * grain), relief: 1.5 * face + 1.5 * grain };
};

export const tiles: Painter = (u, v, noise) => {
  const face = ramp(Math.min(toLine(u, 8), toLine(v, 8)), 0.002, 0.009);
  const glaze = mix(rgb(0x7fb5a8), rgb(0xb4d4c4), noise.at(Math.floor(u * 8), Math.floor(v * 8)) * 0.8);
  const clean = mix(rgb(0x66726a), shade(glaze, 0.9 + 0.2 * noise.clouds(u, v, 12)), face);
  return { color: mix(clean, rgb(0x55684a), 0.35 * ramp(noise.clouds(u, v, 8, 2), 0.5, 0.8)), relief: 1.3 * face };
};

export const floor: Painter = (u, v, noise) => {
  const column = Math.floor(u * 4);
  const row = Math.floor(v * 4);
  const face = ramp(Math.min(toLine(u, 4), toLine(v, 4)), 0.001, 0.008);
  const stone = rgb((column + row) % 2 === 0 ? 0xb8b09c : 0x747c7c);
  const vein = ramp(Math.abs(noise.clouds(u + column * 0.31, v + row * 0.17, 5) - 0.5), 0.02, 0);
  const tone = 0.76 + 0.1 * noise.at(column, row) + 0.32 * noise.clouds(u, v, 7) - 0.06 * vein;
  return { color: mix(rgb(0x45453f), shade(stone, tone), face), relief: face + 0.6 * noise.clouds(u, v, 32) };
};
