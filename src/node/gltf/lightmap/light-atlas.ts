// Lights a lightmap's texels with the lighter that lights maps: lamps and the sun first, then the sky and the bounces.
import type { Job } from "../../../quake3/compiler/job.js";
import { buildBvh } from "../../../quake3/compiler/light/bvh.js";
import { WHITE } from "../../../quake3/compiler/light/conventions.js";
import { type Lighting, skyLightOn } from "../../../quake3/compiler/light/lighting.js";
import { type Occluders, UNLIT } from "../../../quake3/compiler/light/occluders.js";
import { Direct } from "../../../quake3/compiler/light/samples.js";
import type { Scene } from "../../../quake3/compiler/light/scene.js";
import { joinFloats, sharedFloats, sharedInts } from "../../../quake3/compiler/light/shared-arrays.js";
import type { Solids } from "../../../quake3/compiler/light/solids.js";
import { DIRECT_TASK, GATHER_TASK, SAMPLES_PER_PIECE } from "../../../quake3/compiler/light/surface-tasks.js";
import { BRIGHTEST_BOUNCE } from "../../../quake3/compiler/light/switch-tasks.js";
import { BURIED_TASK } from "./buried-task.js";
import type { Atlas, Piece, Unwrapped } from "./piece.js";
import { listTexels, TexelImage, type Texels } from "./texels.js";
import { PADDING } from "./unwrap.js";

const BOUNCES = 2;
const BLURS = 2;
/** The share of sky that a texel in the open sees, at least. */
const OUTDOORS = 0.25;
/** Triangles have no inside to test, so all is one open leaf, and rays find the texels that are buried. */
const NO_SOLIDS: Solids = {
  planes: new Float32Array(),
  nodes: new Int32Array(),
  leaves: Int32Array.of(0, 0),
  brushes: new Int32Array(),
  sides: new Int32Array(),
};

/** Gives three numbers for each place in the image, where 1 shows a colour as it is. `casters` only cast shadows. */
export async function lightAtlas(
  atlas: Atlas,
  casters: readonly Piece[],
  lighting: Lighting,
  job: Pick<Job, "draft" | "run">,
): Promise<Float32Array> {
  const texels = listTexels(atlas);
  const { samples, places } = texels;
  const occluders = collectOccluders(atlas, casters);
  const scene: Scene = { occluders, solids: NO_SOLIDS, lighting, draft: job.draft };
  const pieces = Math.ceil(places.length / SAMPLES_PER_PIECE);
  const buried = joinFloats(await job.run(BURIED_TASK, { occluders, samples }, pieces, "Finding surfaces"));
  const image = new TexelImage(atlas, texels, buried);
  const direct = joinFloats(await job.run(DIRECT_TASK, { scene, samples }, pieces, "Direct light"));

  const field = (at: number, offset: number): number => direct[Math.floor(at / 3) * Direct.size + offset];
  const straight = new Float32Array(places.length * 3).map((_, at) => field(at, Direct.color + (at % 3)));
  let light = straight.map(
    (own, at) => own + skyLightOn(lighting, at % 3, field(at, Direct.sky), field(at, Direct.skyBelow)),
  );
  // The gather looks again, with many rays, wherever the sky is partly hidden. Outdoors that is everywhere, and a blur will do.
  for (let at = Direct.sky; at < direct.length; at += Direct.size) if (direct[at] >= OUTDOORS) direct[at] = 1;
  for (let left = job.draft ? 1 : BOUNCES; left > 0; left--) {
    const reflected = image.paint(reflect(light, texels), 1);
    const input = { scene, samples, direct, reflected, rough: job.draft || left > 1 };
    const whole = joinFloats(await job.run(GATHER_TASK, input, pieces, "Bounced light"));
    // Shadows stay sharp.
    let scattered: Float32Array = whole.map((value, at) => value - straight[at]);
    for (let blur = 0; blur < BLURS; blur++) scattered = image.blur(scattered);
    light = straight.map((own, at) => own + scattered[at]);
  }
  return image.paint(light, PADDING).map((value) => value / WHITE);
}

/** The light that each texel gives back, and gives off. */
function reflect(light: Float32Array, { colors, glows }: Texels): Float32Array {
  return light.map((value, at) => Math.min(value, BRIGHTEST_BOUNCE) * colors[at] + glows[at] * WHITE);
}

/** The whole image is one chart, so a ray that meets a triangle finds its light by its coordinates there. */
function collectOccluders({ width, meshes }: Atlas, casters: readonly Piece[]): Occluders {
  const all: (Pick<Unwrapped, "piece"> & Partial<Unwrapped>)[] = [...meshes, ...casters.map((piece) => ({ piece }))];
  const corners: number[] = [];
  const owners: number[] = [];
  /** For each corner, where its piece's indices have it. */
  const places: number[] = [];
  for (const [owner, { piece }] of all.entries()) {
    const { positions, indices, isMirrored } = piece;
    for (let first = 0; first < indices.length; first += 3) {
      owners.push(owner);
      // The lighter's fronts run clockwise.
      for (const corner of isMirrored ? [0, 1, 2] : [0, 2, 1]) {
        const at = indices[first + corner] * 3;
        corners.push(positions[at], positions[at + 1], positions[at + 2]);
        places.push(first + corner);
      }
    }
  }

  const count = owners.length;
  const masks = all.map(({ piece }) => piece.mask);
  const grates = masks.some(Boolean)
    ? { masks, materials: sharedInts(count), coords: sharedFloats(count * 6) }
    : undefined;
  const [samples, charts] = [sharedInts(count), sharedFloats(count * 7)];
  for (const [triangle, owner] of owners.entries()) {
    const { piece, indices, coords } = all[owner];
    samples[triangle] = indices ? 0 : UNLIT;
    charts[triangle * 7] = width;
    if (grates) grates.materials[triangle] = owner;
    for (let part = 0; part < 6; part++) {
      const place = places[triangle * 3 + (part >> 1)];
      // The lighter counts from the middle of the first texel.
      if (indices && coords)
        charts[triangle * 7 + 1 + part] = Math.max(0, coords[indices[place] * 2 + (part & 1)] - 0.51);
      if (grates)
        grates.coords[triangle * 6 + part] = piece.textureCoords?.[piece.indices[place] * 2 + (part & 1)] ?? 0;
    }
  }
  return { bvh: buildBvh(corners), samples, charts, curves: undefined, grates };
}
