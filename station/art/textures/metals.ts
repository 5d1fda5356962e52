import type { Noise } from "./noise.js";
import { dome, fraction, mix, type Painter, ramp, type Rgb, rgb, shade, toLine } from "./paint.js";

const STEEL = rgb(0x68727b);
const RUST = rgb(0x74462c);

/** Mottles a colour and streaks it with rust. `wear`, from 0 to 1, flakes it off, as at an edge. */
export function weather(color: Rgb, u: number, v: number, noise: Noise, wear = 0): Rgb {
  const mottled = shade(color, 0.82 + 0.3 * noise.clouds(u, v, 4) + 0.06 * noise.smooth(u, v, 96));
  const streaked = mix(mottled, RUST, 0.3 * ramp(noise.clouds(u, v, 18, 2), 0.55, 0.8));
  return mix(streaked, shade(RUST, 0.8), 0.8 * ramp(noise.clouds(u, v, 14) + 0.17 * wear, 0.73, 0.78));
}

export function plates(hex: number, columns: number): Painter {
  return (u, v, noise) => {
    const across = toLine(u, columns);
    const down = toLine(v, 2);
    const edge = Math.min(across, down);
    const rivet = Math.max(
      dome(across - 0.031, toLine(v + 1 / 32, 16), 0.011),
      dome(down - 0.031, toLine(u + 1 / 32, 16), 0.011),
    );
    const plate = shade(rgb(hex), 0.94 + 0.12 * noise.at(Math.floor(u * columns), Math.floor(v * 2)));
    return { color: weather(plate, u, v, noise, ramp(edge, 0.05, 0)), relief: 3 * ramp(edge, 0, 0.008) + 2.5 * rivet };
  };
}

export const tread: Painter = (u, v, noise) => {
  const x = fraction(u * 16) - 0.5;
  const y = fraction(v * 16) - 0.5;
  const lean = (Math.floor(u * 16) + Math.floor(v * 16)) % 2 === 0 ? 1 : -1;
  const stud = dome(x + lean * y, 3.6 * (x - lean * y), 0.8);
  const plate = ramp(Math.min(toLine(u), toLine(v)), 0, 0.008);
  return { color: weather(shade(STEEL, 1.12 + 0.2 * stud), u, v, noise), relief: 1.5 * stud + 3 * plate };
};

export const pipe: Painter = (u, v, noise) => {
  const flange = ramp(toLine(v - 0.06), 0.062, 0.052);
  const bolt = dome(toLine(u, 10), v - 0.06, 0.02);
  const copper = mix(rgb(0x9c5c38), rgb(0xd89660), noise.clouds(u, v, 10, 1));
  const patina = ramp(noise.clouds(u, v, 9, 4) + 0.2 * ramp(toLine(v - 0.1), 0.25, 0), 0.62, 0.85);
  const color = mix(mix(copper, rgb(0x58a08c), 0.75 * patina), weather(STEEL, u, v, noise), flange);
  return { color, relief: 5 * flange + 4 * bolt };
};

export const rust: Painter = (u, v, noise) => {
  const scale = noise.clouds(u, v, 20);
  const color = mix(rgb(0x54382c), rgb(0xa4643a), ramp(noise.clouds(u, v, 6, 3), 0.2, 0.8));
  return { color: shade(color, 0.8 + 0.4 * scale), relief: 3 * scale };
};

function stripes(u: number, v: number, count: number): Rgb {
  return mix(rgb(0xe6b52c), rgb(0x26262a), ramp(toLine(u + v, count) * count, 0.23, 0.27));
}

export const hazard: Painter = (u, v, noise) => ({ color: weather(stripes(u, v, 4), u, v, noise, 0.2) });

export const trim: Painter = (u, v, noise) => {
  const lip = ramp(toLine(v), 0.2, 0.14);
  const rivet = dome(4 * toLine(u + 1 / 16, 8), v - 0.5, 0.09);
  return { color: weather(shade(STEEL, 0.8 + 0.3 * lip), u, v, noise, lip * 0.5), relief: 4 * lip + 4 * rivet };
};

export function door(bandHex: number): Painter {
  return (u, v, noise) => {
    const edge = Math.min(toLine(u), toLine(v));
    const frame = ramp(edge, 0.06, 0.05);
    const inset = Math.min(0.16 - Math.abs(toLine(u) - 0.275), 0.11 - Math.abs(Math.abs(v - 0.43) - 0.2));
    const panel = ramp(inset, 0, 0.015);
    const rivet = Math.max(
      dome(toLine(u) - 0.028, toLine(v + 0.05, 10), 0.012),
      dome(toLine(v) - 0.028, toLine(u + 0.05, 10), 0.012),
    );
    let color = shade(rgb(0x8a979c), 1 - 0.18 * panel);
    if (Math.abs(v - 0.43) < 0.055) color = rgb(bandHex);
    if (v > 0.81) color = stripes(u, v, 8);
    const relief = 4 * frame + 3 * rivet - 3 * panel - 5 * ramp(Math.abs(u - 0.5), 0.01, 0);
    return { color: weather(mix(color, shade(STEEL, 0.8), frame), u, v, noise, frame * 0.6), relief };
  };
}

export const vent: Painter = (u, v, noise) => {
  const frame = ramp(Math.min(toLine(u), toLine(v)), 0.1, 0.08);
  const slat = ramp(fraction(v * 9), 0.15, 0.8);
  const screw = dome(toLine(u) - 0.045, toLine(v) - 0.045, 0.025);
  const color = shade(STEEL, Math.max(1.1 * frame, 0.15 + slat));
  return { color: weather(color, u, v, noise), relief: 4 * frame + 3 * screw };
};

export const crate: Painter = (u, v, noise) => {
  const frame = ramp(Math.min(toLine(u), toLine(v)), 0.13, 0.115);
  const brace = Math.max(frame, ramp(Math.abs(u + v - 1), 0.09, 0.07));
  const gap = ramp(toLine(u, 6), 0.012, 0) * (1 - brace);
  const nail = dome(toLine(u) - 0.06, toLine(v) - 0.06, 0.02);
  const wood = mix(rgb(0x7a5a38), rgb(0xc09c66), noise.clouds(u, v, 32, 2));
  return { color: shade(wood, 0.82 + 0.25 * brace - 0.6 * nail), relief: 3 * brace + frame - 3 * gap };
};

export const grate: Painter = (u, v, noise) => {
  const bar = Math.min(toLine(u, 8), toLine(v, 4));
  return {
    color: shade(STEEL, 0.9 + 0.3 * noise.smooth(u, v, 6)),
    relief: ramp(bar, 0.03, 0),
    alpha: bar < 0.03 ? 1 : 0,
  };
};
