import { mix, type Painter, ramp, rgb, shade } from "./paint.js";

export const sky: Painter = (u, v, noise) => ({
  color: mix(rgb(0x3c5c94), rgb(0x9088b0), ramp(noise.clouds(u, v, 3), 0.3, 0.85)),
});

/** Lit from one side: where the cloud thins towards the sun, it glows. */
export const clouds: Painter = (u, v, noise) => {
  const density = noise.clouds(u, v, 4, 5);
  const sunlit = ramp(density - noise.clouds(u - 0.02, v + 0.015, 4, 5), -0.14, 0.14);
  return { color: mix(rgb(0xb07c90), rgb(0xffd2a0), sunlit), alpha: 0.9 * ramp(density, 0.47, 0.72) };
};

export const water: Painter = (u, v, noise) => ({
  color: mix(rgb(0x0e4650), rgb(0x2c8488), noise.clouds(u, v, 4)),
  relief: 14 * noise.smooth(u, v, 8, 12),
});

export const caustics: Painter = (u, v, noise) => {
  const border = noise.cracks(u + 0.07 * noise.smooth(u, v, 7), v + 0.07 * noise.smooth(u + 0.4, v, 7), 5);
  return { color: shade(rgb(0x386860), Math.exp(-9 * border) * (0.3 + noise.smooth(u, v, 3))) };
};

export const waterfall: Painter = (u, v, noise) => ({
  color: shade(rgb(0x88b8c0), 0.1 + 0.8 * ramp(noise.clouds(u, v, 14, 2), 0.3, 0.8)),
});
