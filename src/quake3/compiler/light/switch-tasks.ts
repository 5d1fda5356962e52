// Measures all of a level's switches in one pass, so that they share the work of placing samples and of looking around.
// A switch reaches few places, so each task gives a list of entries, in the order of their places.
import { RECORD_BYTES } from "../../formats/bsp-layout.js";
import type { Triple } from "../../formats/bsp.js";
import type { LightGridLayout } from "../../formats/light-grid-layout.js";
import { tripleFrom } from "../../formats/triples.js";
import type { Task } from "../job.js";
import { DirectLight } from "./direct-light.js";
import { noiseAt, spiral } from "./directions.js";
import { GRID_RAYS, openPoints, storeGridPoint, UNBOUNCED_FILL } from "./grid.js";
import { Placement } from "./placement.js";
import { Direct, Sample } from "./samples.js";
import { probeOf, type Scene } from "./scene.js";
import { DIRECT_OCCLUSION, GATHER_RAYS, rangeOf, ROUGH_GATHER_RAYS } from "./surface-tasks.js";
import { Surroundings } from "./surroundings.js";
import { Tracer } from "./tracer.js";

/** The numbers of an entry. Its `light` is a colour, or the bytes of a point of the grid. */
export const Entry = Object.freeze({ place: 0, switch: 1, light: 2, size: 5, gridSize: 2 + RECORD_BYTES.lightGrid });

/** Fainter light would be stored as none. */
const FAINTEST = 0.5;
/** The hot spot beside a lamp bounces no more than a lightmap can hold: the few rays that met it would leave speckles. */
export const BRIGHTEST_BOUNCE = 255;

interface SurfaceInput {
  scene: Scene;
  samples: Float32Array;
  /** What `DIRECT_TASK` gave, which has placed the samples. */
  direct: Float32Array;
}

/** The switches' direct light, ready to bounce. */
export interface LitSamples {
  entries: Float32Array;
  /** Where each sample's entries start, and then where the last one's end. */
  starts: Int32Array;
  /** The share of each channel that each sample gives back. */
  reflectance: Float32Array;
}

export const SWITCH_DIRECT_TASK: Task<SurfaceInput, Float32Array> = {
  name: "switched-light",
  prepare({ scene, samples, direct }) {
    const probe = probeOf(scene);
    const placement = new Placement(probe);
    const meters = metersOf(scene, probe.tracer);
    return (piece) => {
      const entries: number[] = [];
      for (const meter of meters) meter.forget();
      for (const [sample, point, normal] of openSamples(piece, samples, direct)) {
        const step = samples[sample * Sample.size + Sample.step];
        const survey = step > 0 && !scene.draft ? placement.survey(point, normal, step) : undefined;
        const spots = survey?.spots ?? [point];
        const smoothNormal = tripleFrom(samples, sample * Sample.size + Sample.smoothNormal);
        for (let index = 0; index < meters.length; index++) {
          meters[index].measure(point, smoothNormal, spots);
          addEntry(entries, sample, index, meters[index].color, 0);
        }
      }
      return Float32Array.from(entries);
    };
  },
};

/** Adds one bounce and occlusion, and gives the switches' whole light. */
export const SWITCH_GATHER_TASK: Task<SurfaceInput & { lit: LitSamples }, Float32Array> = {
  name: "switched-bounce",
  prepare({ scene, samples, direct, lit }) {
    const bounce = new Bounce(scene, new Tracer(scene.occluders), lit);
    const rays = spiral(scene.draft ? ROUGH_GATHER_RAYS : GATHER_RAYS, "hemisphere");
    return (piece) => {
      const entries: number[] = [];
      for (const [sample, point, normal] of openSamples(piece, samples, direct)) {
        const seen = bounce.look(point, normal, rays, scene.draft ? 0 : noiseAt(point));
        const openness = scene.lighting.occlusion ? seen : 1;
        const { colors } = bounce;
        for (let at = 0; at < colors.length; at++) colors[at] *= openness;
        for (let at = lit.starts[sample]; at < lit.starts[sample + 1]; at += Entry.size) {
          for (let channel = 0; channel < 3; channel++) {
            const straight = lit.entries[at + Entry.light + channel] * (1 - DIRECT_OCCLUSION * (1 - openness));
            colors[lit.entries[at + Entry.switch] * 3 + channel] += straight;
          }
        }
        for (let at = 0; at < colors.length; at += 3) addEntry(entries, sample, at / 3, colors, at);
      }
      return Float32Array.from(entries);
    };
  },
};

/** A piece is one row along X. */
export const SWITCH_GRID_TASK: Task<{ scene: Scene; layout: LightGridLayout; lit?: LitSamples }, Float32Array> = {
  name: "switched-grid",
  prepare({ scene, layout, lit }) {
    const probe = probeOf(scene);
    const { tracer } = probe;
    const meters = metersOf(scene, tracer);
    const bounce = lit && new Bounce(scene, tracer, lit);
    const rays = spiral(GRID_RAYS, "sphere");
    const fill = bounce && scene.lighting.bounce.scale > 0 ? 0 : UNBOUNCED_FILL;
    const bytes = new Uint8Array(RECORD_BYTES.lightGrid);
    return (row) => {
      const entries: number[] = [];
      for (const meter of meters) meter.forget();
      for (const [column, point] of openPoints(probe, layout, row)) {
        bounce?.look(point, [0, 0, 1], rays, noiseAt(point));
        for (const [index, meter] of meters.entries()) {
          meter.measure(point, undefined, [point]);
          const around = [0, 1, 2].map((channel) => bounce?.colors[index * 3 + channel] ?? 0);
          storeGridPoint(bytes, 0, meter, { around, fill, least: [0, 0, 0] });
          if (bytes.some((byte, at) => at < 6 && byte > 0))
            entries.push(row * layout.counts[0] + column, index, ...bytes);
        }
      }
      return Float32Array.from(entries);
    };
  },
};

function metersOf(scene: Scene, tracer: Tracer): DirectLight[] {
  const { lighting } = scene;
  return lighting.switches.map(
    ({ lamps, suns }) => new DirectLight({ ...scene, lighting: { ...lighting, lamps, suns } }, tracer),
  );
}

function* openSamples(piece: number, samples: Float32Array, direct: Float32Array): Generator<[number, Triple, Triple]> {
  const [first, count] = rangeOf(piece, samples);
  for (let sample = first; sample < first + count; sample++) {
    if (direct[sample * Direct.size + Direct.open] === 0) continue;
    const point = tripleFrom(direct, sample * Direct.size + Direct.point);
    yield [sample, point, tripleFrom(samples, sample * Sample.size + Sample.normal)];
  }
}

function addEntry(entries: number[], place: number, index: number, colors: Float64Array, at: number): void {
  if (Math.max(colors[at], colors[at + 1], colors[at + 2]) < FAINTEST) return;
  entries.push(place, index, colors[at], colors[at + 1], colors[at + 2]);
}

/** Finds each switch's light that comes back to a point, with one set of rays. */
class Bounce {
  /** After `look`: a colour for each switch. */
  readonly colors: Float64Array;
  readonly #surroundings: Surroundings;
  readonly #hits: number[] = [];
  readonly #lit: LitSamples;

  constructor(scene: Scene, tracer: Tracer, lit: LitSamples) {
    this.colors = new Float64Array(scene.lighting.switches.length * 3);
    this.#surroundings = new Surroundings(scene.occluders, tracer, lit.reflectance);
    this.#surroundings.hits = this.#hits;
    this.#lit = lit;
  }

  /** Gives how open the point is. */
  look(point: Triple, normal: Triple, rays: Float64Array, turn: number): number {
    const { entries, starts, reflectance } = this.#lit;
    this.#surroundings.look(point, normal, rays, turn);
    this.colors.fill(0);
    for (const hit of this.#hits) {
      for (let at = starts[hit]; at < starts[hit + 1]; at += Entry.size) {
        const [from, to] = [at + Entry.light, entries[at + Entry.switch] * 3];
        const fit = BRIGHTEST_BOUNCE / Math.max(BRIGHTEST_BOUNCE, entries[from], entries[from + 1], entries[from + 2]);
        const weight = (fit * 3) / rays.length;
        for (let channel = 0; channel < 3; channel++) {
          this.colors[to + channel] += entries[from + channel] * reflectance[hit * 3 + channel] * weight;
        }
      }
    }
    return this.#surroundings.openness;
  }
}
