import type { Triple } from "../../formats/bsp.js";
import { FAR } from "./direct-light.js";
import { frameOf } from "./directions.js";
import { SKY, type Occluders } from "./occluders.js";
import { NO_HIT, type Tracer } from "./tracer.js";

/** What is nearer than this darkens a corner. */
const OCCLUSION_REACH = 48;

/** Looks all around a point, for sky, for nearby walls, and for the light that surfaces give back. */
export class Surroundings {
  /** After `look`: the mean light given back, the shares that are sky and sky below the horizon, and 1 less how hemmed in the point is. */
  readonly bounce = new Float64Array(3);
  sky = 0.5;
  skyBelow = 0.5;
  openness = 0.5;
  /** Set it to a list, and `look` fills that with the samples whose light came back. */
  hits: number[] | undefined;

  readonly #occluders: Occluders;
  readonly #tracer: Tracer;
  readonly #reflected: Float32Array | undefined;

  /** `reflected` has a colour for each sample. */
  constructor(occluders: Occluders, tracer: Tracer, reflected?: Float32Array) {
    this.#occluders = occluders;
    this.#tracer = tracer;
    this.#reflected = reflected;
  }

  /** `directions` are around +Z, which is turned to the normal. */
  look(point: Triple, normal: Triple, directions: Float64Array, turn: number): void {
    const tracer = this.#tracer;
    this.bounce.fill(0);
    this.sky = 0;
    this.skyBelow = 0;
    this.openness = 1;
    if (this.hits) this.hits.length = 0;
    if (directions.length === 0) return;
    const [right, up] = frameOf(normal, turn);
    const weight = 3 / directions.length;
    tracer.start(point[0], point[1], point[2]);
    for (let at = 0; at < directions.length; at += 3) {
      const a = directions[at];
      const b = directions[at + 1];
      const c = directions[at + 2];
      const z = right[2] * a + up[2] * b + normal[2] * c;
      tracer.aim(right[0] * a + up[0] * b + normal[0] * c, right[1] * a + up[1] * b + normal[1] * c, z, FAR);
      const hit = tracer.nearest();
      const sample = hit === NO_HIT ? SKY : this.#occluders.samples[hit];
      if (sample === SKY) {
        this.sky += weight;
        if (z < 0) this.skyBelow += weight;
        continue;
      }
      if (tracer.distance < OCCLUSION_REACH) this.openness -= weight * (1 - tracer.distance / OCCLUSION_REACH);
      if (!this.#reflected || sample < 0 || !tracer.front) continue;
      const from = (sample + this.#texelOf(hit)) * 3;
      this.hits?.push(from / 3);
      for (let channel = 0; channel < 3; channel++) this.bounce[channel] += this.#reflected[from + channel] * weight;
    }
  }

  #texelOf(triangle: number): number {
    const { charts } = this.#occluders;
    const { u, v } = this.#tracer;
    const at = triangle * 7;
    const column = charts[at + 1] * (1 - u - v) + charts[at + 3] * u + charts[at + 5] * v;
    const row = charts[at + 2] * (1 - u - v) + charts[at + 4] * u + charts[at + 6] * v;
    return ((row + 0.5) | 0) * charts[at] + ((column + 0.5) | 0);
  }
}
