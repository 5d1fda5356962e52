import type { Task } from "../../../quake3/compiler/job.js";
import { FAR } from "../../../quake3/compiler/light/direct-light.js";
import { frameOf, spiral } from "../../../quake3/compiler/light/directions.js";
import type { Occluders } from "../../../quake3/compiler/light/occluders.js";
import { Sample } from "../../../quake3/compiler/light/samples.js";
import { rangeOf } from "../../../quake3/compiler/light/surface-tasks.js";
import { NO_HIT, Tracer } from "../../../quake3/compiler/light/tracer.js";
import { add, scale, tripleFrom } from "../../../quake3/formats/triples.js";

const RAYS = 8;
/** Rays that may meet a front or the sky, from a point that is still inside. Shapes that overlap have fronts in there. */
const MOST_IN_THE_OPEN = 3;

/** Gives 1 for each sample that lies inside a shape, as the ground under a wall does: it sees the backs of triangles. */
export const BURIED_TASK: Task<{ occluders: Occluders; samples: Float32Array }, Float32Array> = {
  name: "buried-texels",
  prepare({ occluders, samples }) {
    const tracer = new Tracer(occluders);
    const rays = spiral(RAYS, "hemisphere");
    return (piece) => {
      const [first, count] = rangeOf(piece, samples);
      return Float32Array.from({ length: count }, (_, index) => {
        const at = (first + index) * Sample.size;
        const normal = tripleFrom(samples, at + Sample.normal);
        const [right, up] = frameOf(normal, 0);
        tracer.start(...tripleFrom(samples, at + Sample.target));
        let open = 0;
        for (let ray = 0; ray < rays.length && open <= MOST_IN_THE_OPEN; ray += 3) {
          tracer.aim(...add(add(scale(right, rays[ray]), scale(up, rays[ray + 1])), scale(normal, rays[ray + 2])), FAR);
          if (tracer.nearest() === NO_HIT || tracer.front) open++;
        }
        return Number(open <= MOST_IN_THE_OPEN);
      });
    };
  },
};
