import { tripleFrom } from "../../formats/triples.js";
import type { Task } from "../job.js";
import { DirectLight } from "./direct-light.js";
import { noiseAt, spiral } from "./directions.js";
import { hasSky, skyLightOn } from "./lighting.js";
import type { ProbingTask } from "./evidence.js";
import { Placement } from "./placement.js";
import { Sample } from "./samples.js";
import { probeOf, type Scene } from "./scene.js";
import { Surroundings } from "./surroundings.js";
import { Tracer } from "./tracer.js";

export const SAMPLES_PER_PIECE = 2048;

/** The numbers that the first pass gives for a sample. `open` is 0 for one that is covered, and has no others. */
export const Direct = Object.freeze({ color: 0, sky: 3, open: 4, walls: 5, point: 6, skyBelow: 9, size: 10 });

/** Enough for a draft, and for the sky light that bounces. */
const ROUGH_SKY_RAYS = 8;
export const GATHER_RAYS = 48;
export const ROUGH_GATHER_RAYS = 16;
/** The edge of the sky is the sharpest thing that a gather sees, so there it looks again. */
const SKY_EDGE_RAYS = 160;
/** How much of direct light the tightest corner loses. Ambient light is lost there altogether. */
export const DIRECT_OCCLUSION = 0.5;

export function rangeOf(piece: number, samples: Float32Array): [first: number, count: number] {
  const first = piece * SAMPLES_PER_PIECE;
  return [first, Math.min(SAMPLES_PER_PIECE, samples.length / Sample.size - first)];
}

interface DirectInput {
  scene: Scene;
  samples: Float32Array;
  /** The first sample of each piece, and then the end of the last. By default, each has `SAMPLES_PER_PIECE`. */
  starts?: Int32Array;
}

/** Places samples, and measures their direct light. */
export const DIRECT_TASK: ProbingTask<DirectInput, Float32Array> = {
  name: "direct-light",
  prepare({ scene, samples, starts }, probe = probeOf(scene)) {
    const { tracer } = probe;
    const placement = new Placement(probe);
    const direct = new DirectLight(scene, tracer);
    const surroundings = new Surroundings(scene.occluders, tracer);
    const { curved } = scene.occluders;
    const skyRays = hasSky(scene.lighting) ? spiral(ROUGH_SKY_RAYS, "hemisphere") : undefined;
    return (piece) => {
      const [first, count] = starts ? [starts[piece], starts[piece + 1] - starts[piece]] : rangeOf(piece, samples);
      const results = new Float32Array(count * Direct.size);
      direct.forget();
      for (let index = 0; index < count; index++) {
        const from = (first + index) * Sample.size;
        const normal = tripleFrom(samples, from + Sample.normal);
        if (normal[0] === 0 && normal[1] === 0 && normal[2] === 0) continue;
        let point = placement.settle(
          tripleFrom(samples, from + Sample.target),
          tripleFrom(samples, from + Sample.anchor),
          normal,
        );
        if (!point) continue;
        const step = samples[from + Sample.step];
        if (step > 0 && curved && !scene.draft) point = placement.clearOfCurves(point, normal, step, curved);
        const survey = step > 0 && !scene.draft ? placement.survey(point, normal, step) : undefined;
        direct.measure(point, tripleFrom(samples, from + Sample.smoothNormal), survey?.spots ?? [point]);
        if (skyRays) surroundings.look(point, normal, skyRays, 0);

        const to = index * Direct.size;
        for (let axis = 0; axis < 3; axis++) {
          results[to + Direct.color + axis] = direct.color[axis];
          results[to + Direct.point + axis] = point[axis];
        }
        results[to + Direct.sky] = skyRays ? surroundings.sky : 0;
        results[to + Direct.skyBelow] = skyRays ? surroundings.skyBelow : 0;
        results[to + Direct.open] = 1;
        results[to + Direct.walls] = survey?.walls ?? 0;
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
  /** Fewer rays: for a draft, or for light that will bounce again. */
  rough: boolean;
}

/** Adds sky, bounced and ambient light and occlusion, and gives each sample's whole colour. */
export const GATHER_TASK: Task<GatherInput, Float32Array> = {
  name: "bounced-light",
  prepare({ scene, samples, direct, reflected, rough }) {
    const { lighting } = scene;
    const surroundings = new Surroundings(scene.occluders, new Tracer(scene.occluders), reflected);
    const rays = spiral(rough ? ROUGH_GATHER_RAYS : GATHER_RAYS, "hemisphere");
    const edgeRays = hasSky(lighting) && !rough ? spiral(SKY_EDGE_RAYS, "hemisphere") : undefined;
    return (piece) => {
      const [first, count] = rangeOf(piece, samples);
      const colors = new Float32Array(count * 3);
      for (let index = 0; index < count; index++) {
        const from = (first + index) * Direct.size;
        if (direct[from + Direct.open] === 0) continue;
        const point = tripleFrom(direct, from + Direct.point);
        const normal = tripleFrom(samples, (first + index) * Sample.size + Sample.normal);
        // Over large texels, noise would show as blotches.
        const turn = scene.draft ? 0 : noiseAt(point);
        const roughSky = direct[from + Direct.sky];
        const atEdge = edgeRays && roughSky > 0 && roughSky < 1;
        surroundings.look(point, normal, atEdge ? edgeRays : rays, turn);
        if (edgeRays && roughSky === 0 && surroundings.sky > 0) surroundings.look(point, normal, edgeRays, turn);

        const { bounce, sky, skyBelow } = surroundings;
        const openness = lighting.occlusion ? surroundings.openness : 1;
        for (let channel = 0; channel < 3; channel++) {
          const straight = direct[from + Direct.color + channel] * (1 - DIRECT_OCCLUSION * (1 - openness));
          const around = (lighting.ambient[channel] + bounce[channel]) * openness;
          colors[index * 3 + channel] = straight + around + skyLightOn(lighting, channel, sky, skyBelow);
        }
      }
      return colors;
    };
  },
};
