import { weather } from "./metals.js";
import { dome, fraction, mix, type Painter, ramp, rgb, shade, toLine } from "./paint.js";

const HOUSING = rgb(0x30363c);
const BRASS = rgb(0xc8a050);

export function lamp(hex: number): Painter {
  return (u, v) => {
    const glass = ramp(Math.min(toLine(u), toLine(v)), 0.06, 0.1);
    const glow = mix(rgb(hex), rgb(0xffffff), 0.85 * ramp(Math.hypot(u - 0.5, v - 0.5), 0.5, 0.05));
    return { color: mix(HOUSING, shade(glow, 0.94 + toLine(u, 8)), glass) };
  };
}

export const panes: Painter = (u, v, noise) => {
  const glass = ramp(Math.min(toLine(u, 4), toLine(v, 3), toLine(u) - 0.02, toLine(v) - 0.02), 0.008, 0.018);
  const tone = 0.5 * noise.at(Math.floor(u * 4), Math.floor(v * 3)) + 0.5 * noise.clouds(u, v, 4);
  return { color: mix(HOUSING, mix(rgb(0xe89c58), rgb(0xfff0c8), tone), glass) };
};

export const gauges: Painter = (u, v, noise) => {
  const x = (2 * (fraction(u * 3) - 0.5)) / 3;
  const y = v - 0.37;
  const radius = Math.hypot(x, y);
  const angle = Math.atan2(x, -y);
  const reading = 3.6 * noise.at(Math.floor(u * 3), 0) - 1.8;

  let dial = rgb(0xece4cc);
  if (radius > 0.15 && angle > 1.3 && angle < 2.3) dial = rgb(0xd04830);
  if (radius > 0.15 && Math.abs(angle) < 2.4) dial = mix(dial, HOUSING, ramp(toLine(angle, 2.5), 0.07, 0.02));
  if (radius < 0.17) dial = mix(dial, HOUSING, ramp(Math.abs(angle - reading) * radius, 0.016, 0.006));
  dial = mix(dial, HOUSING, ramp(radius, 0.035, 0.025));

  const bezel = ramp(radius, 0.26, 0.245);
  const glass = ramp(radius, 0.215, 0.205);
  const button = dome(2 * toLine(u + 1 / 18, 9), v - 0.8, 0.055);
  const buttonColor = rgb([0x58d878, 0xf0b838, 0xe04830][Math.floor(3 * noise.at(Math.floor(u * 9), 1))]);
  const panel = mix(weather(rgb(0x476a6c), u, v, noise), buttonColor, 3 * button);
  const relief = 4 * (bezel - glass) + 4 * button + 4 * ramp(Math.min(2 * toLine(u), toLine(v)), 0, 0.03);
  return { color: mix(mix(panel, BRASS, bezel), dial, glass), relief };
};

export const screen: Painter = (u, v) => {
  const glass = ramp(Math.min(toLine(u), toLine(v)), 0.05, 0.07);
  const grid = ramp(Math.min(toLine(u, 8), toLine(v, 8)), 0.01, 0);
  const glow = shade(rgb(0x0c3c34), 1.3 - Math.hypot(u - 0.5, v - 0.5) + 0.9 * grid);
  return { color: mix(HOUSING, glow, glass), relief: -3 * glass };
};

export const screenTrace: Painter = (u, v) => {
  const turn = u * 2 * Math.PI;
  const distance = Math.abs(v - 0.5 - 0.16 * Math.sin(2 * turn) - 0.07 * Math.sin(5 * turn));
  return { color: shade(rgb(0x60ffb8), ramp(distance, 0.035, 0.005) + 0.2 * ramp(distance, 0.12, 0)) };
};

export const fanBlades: Painter = (u, v) => {
  const radius = Math.hypot(u - 0.5, v - 0.5);
  const across = fraction((5 * Math.atan2(v - 0.5, u - 0.5)) / (2 * Math.PI) + radius);
  const blade = ramp(Math.abs(across - 0.5), 0.32, 0.28) * ramp(radius, 0.42, 0.41);
  const color = mix(rgb(0x0c0e10), shade(rgb(0x98a2a8), 0.45 + across), blade);
  return { color: mix(color, BRASS, ramp(radius, 0.09, 0.08)) };
};

export const fanFrame: Painter = (u, v, noise) => {
  const radius = Math.hypot(u - 0.5, v - 0.5);
  const guard = Math.min(Math.abs(u - 0.5), Math.abs(v - 0.5), Math.abs(radius - 0.27));
  return {
    color: shade(rgb(0x5c666e), 0.85 + 0.3 * noise.smooth(u, v, 5)),
    relief: 3 * dome(toLine(u) - 0.08, toLine(v) - 0.08, 0.035) + 3 * ramp(radius, 0.48, 0.46),
    alpha: Math.max(ramp(radius, 0.425, 0.435), ramp(guard, 0.014, 0.006)),
  };
};
