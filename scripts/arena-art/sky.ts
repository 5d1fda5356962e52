import { Vector3 } from "three";
import { Noise } from "../../station/art/textures/noise.js";
import { mix, paint, type Painter, ramp, rgb } from "../../station/art/textures/paint.js";

const SKY_NOISE = new Noise("sky");
const PLANET = { at: new Vector3(0.42, 0.5, -0.78).normalize(), radius: 0.2, tilt: 0.42 };
const SUN = new Vector3(-0.5, 0.52, 0.7).normalize();

/** An evening sky with a ringed planet, in a direction of the game's own axes. */
function skyColor(way: Vector3) {
  let color = mix(rgb(0xffc890), rgb(0x68a8c8), ramp(way.y, -0.05, 0.45));
  color = mix(color, rgb(0x1c4c98), ramp(way.y, 0.2, 0.95));
  color = mix(color, rgb(0xfff4d8), Math.exp(-14 * way.distanceToSquared(SUN)));

  const right = new Vector3(0, 1, 0).cross(PLANET.at).normalize().applyAxisAngle(PLANET.at, -PLANET.tilt);
  const [x, y] = [right, PLANET.at.clone().cross(right)].map((axis) => way.dot(axis) / PLANET.radius);
  if (way.dot(PLANET.at) > 0) {
    const disc = ramp(Math.hypot(x, y), 1.01, 0.99);
    const bands = mix(rgb(0xf0a888), rgb(0xfff0d8), SKY_NOISE.clouds(0.3, 0.2 * y + 0.02 * x * x, 2, 14) * 2 - 0.5);
    color = mix(color, bands, 0.9 * disc * ramp(Math.hypot(x - 0.7, y - 0.1), 1.6, 0.6));
    const orbit = Math.hypot(x, y / 0.24);
    const rings = ramp(orbit, 1.3, 1.36) * ramp(orbit, 2.1, 2.04) * ramp(Math.abs(orbit - 1.78), 0.02, 0.07);
    color = mix(color, rgb(0xffe8d0), 0.6 * rings * (y > 0 ? 1 - disc : 1));
  }

  const [u, v] = [way.x, way.z].map((part) => (0.16 * part) / (Math.abs(way.y) + 0.12));
  const cloud = ramp(SKY_NOISE.clouds(u, v, 3, 7), 0.5, 0.8) * ramp(way.y, 0.6, 0.25);
  return mix(color, mix(rgb(0xffb898), rgb(0xfff0dc), cloud), 0.85 * cloud);
}

/** For each image of a sky box: where its middle, its right and its top lie. */
const SKY_SIDES = {
  rt: [1, 0, 0, 0, 0, 1, 0, 1, 0],
  lf: [-1, 0, 0, 0, 0, -1, 0, 1, 0],
  bk: [0, 0, -1, 1, 0, 0, 0, 1, 0],
  ft: [0, 0, 1, -1, 0, 0, 0, 1, 0],
  up: [0, 1, 0, 0, 0, 1, -1, 0, 0],
  dn: [0, -1, 0, 0, 0, 1, 1, 0, 0],
};

function skySide(axes: number[]): Painter {
  const [middle, right, top] = [0, 3, 6].map((offset) => new Vector3().fromArray(axes, offset));
  return (u, v) => {
    const way = middle.clone().addScaledVector(right, 2 * u - 1);
    return { color: skyColor(way.addScaledVector(top, 1 - 2 * v).normalize()) };
  };
}

export function sky(): Record<string, Uint8Array> {
  const files: Record<string, Uint8Array> = {};
  for (const [side, axes] of Object.entries(SKY_SIDES)) {
    const size = side === "dn" ? 16 : 768;
    files[`env/evening_${side}.jpg`] = paint(`${side}.jpg`, size, size, skySide(axes));
  }
  return files;
}
