import { tripleFrom } from "../../formats/triples.js";
import type { Task } from "../job.js";
import { DirectLight } from "./direct-light.js";
import { noiseAt, spiral } from "./directions.js";
import { hasSky, skyLightOn } from "./lighting.js";
import type { ProbingTask } from "./evidence.js";
import { Placement } from "./placement.js";
import { Direct, Sample } from "./samples.js";
import { probeOf, type Scene } from "./scene.js";
import { type ChartRuns, type Measure, SparseLight, type Tolerance } from "./sparse-light.js";
import { Surroundings } from "./surroundings.js";
import { Tracer } from "./tracer.js";

export const SAMPLES_PER_PIECE = 2048;

/** Enough for a draft, and for the sky light that bounces. */
const ROUGH_SKY_RAYS = 8;
export const GATHER_RAYS = 48;
export const ROUGH_GATHER_RAYS = 16;
/** The edge of the sky is the sharpest thing that a gather sees, so there it looks again. */
const SKY_EDGE_RAYS = 160;
/** How much of direct light the tightest corner loses. Ambient light is lost there altogether. */
export const DIRECT_OCCLUSION = 0.5;

/** What `SparseLight` gives for a sample after its colour: of faint light, and of gathered light. */
const Faint = { sky: 3, skyBelow: 4, size: 5 };
const Gathered = { openness: 3, size: 4 };
const FAINT_TOLERANCE: Tolerance = { light: 1.25, share: 0.06, rest: 1.5 / ROUGH_SKY_RAYS };
const GATHER_TOLERANCE: Tolerance = { light: 1.25, share: 0.06, rest: 0.06 };
const ROUGH_GATHER_TOLERANCE: Tolerance = { light: 3, share: 0.15, rest: 0.1 };

/** `starts` has the first sample of each piece, and then the end of the last. By default, each has `SAMPLES_PER_PIECE`. */
export function rangeOf(piece: number, samples: Float32Array, starts?: Int32Array): [first: number, count: number] {
  if (starts) return [starts[piece], starts[piece + 1] - starts[piece]];
  const first = piece * SAMPLES_PER_PIECE;
  return [first, Math.min(SAMPLES_PER_PIECE, samples.length / Sample.size - first)];
}

interface DirectInput {
  scene: Scene;
  samples: Float32Array;
  starts?: Int32Array;
  /** With these, whose `starts` it must have too, faint light and the sky are interpolated where they can be. */
  runs?: ChartRuns;
}

/** Places samples, and measures their direct light. */
export const DIRECT_TASK: ProbingTask<DirectInput, Float32Array> = {
  name: "direct-light",
  prepare({ scene, samples: allSamples, starts, runs }, probe = probeOf(scene)) {
    const { tracer } = probe;
    const placement = new Placement(probe, scene.draft ? undefined : scene.occluders.curves);
    // A "least" lamp must know all other light at once.
    const hasBands = runs && scene.lighting.lamps.every(({ falloff }) => falloff !== "least");
    const strong = new DirectLight(scene, tracer, hasBands ? "strong" : "all");
    const faint = hasBands ? new DirectLight(scene, tracer, "faint") : undefined;
    const sparse = new SparseLight(runs, Faint.size, FAINT_TOLERANCE);
    const surroundings = new Surroundings(scene.occluders, tracer);
    const skyRays = hasSky(scene.lighting) ? spiral(ROUGH_SKY_RAYS, "hemisphere") : undefined;
    let samples = allSamples;
    let results = new Float32Array();

    function measureStrong(index: number): void {
      const from = index * Sample.size;
      const normal = tripleFrom(samples, from + Sample.normal);
      if (normal[0] === 0 && normal[1] === 0 && normal[2] === 0) return;
      const target = tripleFrom(samples, from + Sample.target);
      let point = placement.settle(target, tripleFrom(samples, from + Sample.anchor), normal);
      if (!point) return;
      const step = samples[from + Sample.step];
      if (step > 0) point = placement.clearOfCurves(point, normal, step);
      const survey = step > 0 && !scene.draft ? placement.survey(point, normal, step) : undefined;
      strong.measure(point, tripleFrom(samples, from + Sample.smoothNormal), survey?.spots ?? [point]);

      const to = index * Direct.size;
      for (let axis = 0; axis < 3; axis++) {
        results[to + Direct.color + axis] = strong.color[axis];
        results[to + Direct.point + axis] = point[axis];
      }
      results[to + Direct.open] = 1;
      results[to + Direct.walls] = survey?.walls ?? 0;
    }

    const measureFaint: Measure = (index, values, at) => {
      const point = tripleFrom(results, index * Direct.size + Direct.point);
      if (faint) {
        faint.measure(point, tripleFrom(samples, index * Sample.size + Sample.smoothNormal), [point]);
        for (let channel = 0; channel < 3; channel++) values[at + channel] = faint.color[channel];
      }
      if (!skyRays) return;
      surroundings.look(point, tripleFrom(samples, index * Sample.size + Sample.normal), skyRays, 0);
      values[at + Faint.sky] = surroundings.sky;
      values[at + Faint.skyBelow] = surroundings.skyBelow;
    };

    return (piece) => {
      const [first, count] = rangeOf(piece, allSamples, starts);
      samples = allSamples.subarray(first * Sample.size, (first + count) * Sample.size);
      results = new Float32Array(count * Direct.size);
      strong.forget();
      faint?.forget();
      for (let index = 0; index < count; index++) measureStrong(index);
      if (!faint && !skyRays) return results;
      const values = sparse.fill({ index: piece, samples, direct: results }, measureFaint);
      for (let from = 0, to = 0; from < values.length; from += Faint.size, to += Direct.size) {
        for (let channel = 0; channel < 3; channel++) results[to + Direct.color + channel] += values[from + channel];
        results[to + Direct.sky] = values[from + Faint.sky];
        results[to + Direct.skyBelow] = values[from + Faint.skyBelow];
      }
      return results;
    };
  },
};

interface GatherInput {
  scene: Scene;
  samples: Float32Array;
  direct: Float32Array;
  reflected: Float32Array;
  /** With these, gathered light is interpolated where it can be. */
  runs?: ChartRuns;
  /** Fewer rays: for a draft, or for light that will bounce again. */
  rough: boolean;
}

/** Adds sky, bounced and ambient light and occlusion, and gives each sample's whole colour. */
export const GATHER_TASK: Task<GatherInput, Float32Array> = {
  name: "bounced-light",
  prepare({ scene, samples: allSamples, direct: allDirect, reflected, runs, rough }) {
    const { lighting } = scene;
    const surroundings = new Surroundings(scene.occluders, new Tracer(scene.occluders), reflected);
    const rays = spiral(rough ? ROUGH_GATHER_RAYS : GATHER_RAYS, "hemisphere");
    const edgeRays = hasSky(lighting) && !rough ? spiral(SKY_EDGE_RAYS, "hemisphere") : undefined;
    const sparse = new SparseLight(runs, Gathered.size, rough ? ROUGH_GATHER_TOLERANCE : GATHER_TOLERANCE);
    let [samples, direct] = [allSamples, allDirect];

    const gather: Measure = (index, values, at) => {
      const point = tripleFrom(direct, index * Direct.size + Direct.point);
      const normal = tripleFrom(samples, index * Sample.size + Sample.normal);
      // Over large texels, noise would show as blotches.
      const turn = scene.draft ? 0 : noiseAt(point);
      const roughSky = direct[index * Direct.size + Direct.sky];
      const atEdge = edgeRays && roughSky > 0 && roughSky < 1;
      surroundings.look(point, normal, atEdge ? edgeRays : rays, turn);
      if (edgeRays && roughSky === 0 && surroundings.sky > 0) surroundings.look(point, normal, edgeRays, turn);

      const { bounce, sky, skyBelow } = surroundings;
      const openness = lighting.occlusion ? surroundings.openness : 1;
      for (let channel = 0; channel < 3; channel++) {
        const around = (lighting.ambient[channel] + bounce[channel]) * openness;
        values[at + channel] = around + skyLightOn(lighting, channel, sky, skyBelow);
      }
      values[at + Gathered.openness] = openness;
    };

    return (piece) => {
      const [first, count] = rangeOf(piece, allSamples, runs?.starts);
      samples = allSamples.subarray(first * Sample.size, (first + count) * Sample.size);
      direct = allDirect.subarray(first * Direct.size, (first + count) * Direct.size);
      const values = sparse.fill({ index: piece, samples, direct }, gather);
      const colors = new Float32Array(count * 3);
      for (let index = 0; index < count; index++) {
        const [from, at] = [index * Direct.size, index * Gathered.size];
        if (direct[from + Direct.open] === 0) continue;
        const kept = 1 - DIRECT_OCCLUSION * (1 - values[at + Gathered.openness]);
        for (let channel = 0; channel < 3; channel++) {
          colors[index * 3 + channel] = direct[from + Direct.color + channel] * kept + values[at + channel];
        }
      }
      return colors;
    };
  },
};
