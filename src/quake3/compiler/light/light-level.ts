// Lights a level. `charts` gives each face its texels, and `samples` the points at which they are measured. `lighting`
// gathers the sources, and `occluders` what casts shadows. Threads then trace direct light, and in a full build its
// bounces, which `sparse-light` mostly interpolates; `seams` welds what faces share, `mend` fills what was covered, and
// `store` and `grid` write the result. `bake-switches` then adds the lights that change in play. In a draft that
// follows another, `piece-memory` keeps the light that still holds.
import { LIMITS } from "../../../core/limits.js";
import type { Bsp, Triple } from "../../formats/bsp.js";
import type { DraftMemory } from "../draft-memory.js";
import type { Job } from "../job.js";
import type { LevelSource, Material } from "../source.js";
import { bakeSwitches } from "./bake-switches.js";
import { planReceivers, type Receiver } from "./charts.js";
import { readMasks } from "./grates.js";
import { lightGrid } from "./grid.js";
import { GREY, ImageColors } from "./image-colors.js";
import { findLighting, type Lighting, skyLightOn } from "./lighting.js";
import { mendColors } from "./mend.js";
import { collectOccluders, isSky } from "./occluders.js";
import { Direct, listSamples, Sample, sampleCount } from "./samples.js";
import type { Scene } from "./scene.js";
import { findTwins, weldSeams } from "./seams.js";
import { joinFloats, sharedFloats } from "./shared-arrays.js";
import { smoothNormals } from "./smoothing.js";
import { collectSolids } from "./solids.js";
import { planChartRuns } from "./sparse-light.js";
import { storeLight } from "./store.js";
import { DIRECT_TASK, GATHER_TASK, SAMPLES_PER_PIECE } from "./surface-tasks.js";
import { type Surface, triangulate } from "./surfaces.js";
import { BRIGHTEST_BOUNCE } from "./switch-tasks.js";

const MOST_BOUNCES = 4;
const MOST_DRAFT_BOUNCES = 2;

const DRAFT_COARSENESS = 3;
/** Past this, texels are as large as the faces that hold them. */
const MOST_COARSENESS = 128;

/** Gives a level its lightmaps, vertex colours and light grid. */
export async function lightLevel(bsp: Bsp, source: LevelSource, job: Job, memory?: DraftMemory): Promise<Bsp> {
  const { materials } = source;
  const surfaces = triangulate(bsp, planWithinBudget(bsp, source, job));
  smoothNormals(surfaces, materials);
  const samples = listSamples(
    bsp,
    surfaces,
    ({ face }) => materials[face.shader].drawn && !isSky(materials[face.shader]),
  );
  const images = new ImageColors(job, memory?.decode);
  const lighting = await findLighting(source, surfaces, images, job);
  const scene: Scene = {
    occluders: collectOccluders(surfaces, source, await readMasks(materials, images), job.draft),
    solids: collectSolids(bsp, materials),
    lighting,
    draft: job.draft,
  };

  // A draft's texels are too far apart to interpolate between.
  const runs = job.draft ? undefined : planChartRuns(surfaces, SAMPLES_PER_PIECE);
  const pieces = runs ? runs.starts.length - 1 : Math.ceil(samples.length / Sample.size / SAMPLES_PER_PIECE);
  const direct = joinFloats(
    memory
      ? await memory.faces.run(faceByFace(scene, samples, surfaces), job)
      : await job.run(DIRECT_TASK, { scene, samples, starts: runs?.starts, runs }, pieces, "Direct light"),
  );
  let colors = firstColors(direct, lighting);
  mendColors(surfaces, direct, colors);
  let reflected: Float32Array | undefined;
  // A draft bounces only where the map asks, as such a map may have rooms with no other light.
  const { asked } = lighting.bounce;
  const gathers = job.draft ? Math.min(asked, MOST_DRAFT_BOUNCES) : Math.min(asked || 1, MOST_BOUNCES);
  if (gathers === 0) addToAll(colors, lighting.ambient);
  for (let gather = 1; gather <= gathers; gather++) {
    reflected = await reflect(colors, surfaces, materials, images, lighting);
    const input = { scene, samples, direct, reflected, runs, rough: job.draft || gather < gathers };
    colors = joinFloats(await job.run(GATHER_TASK, input, pieces, "Bounced light"));
    if (runs && gather === gathers) weldSeams(colors, findTwins(samples, direct));
    mendColors(surfaces, direct, colors);
  }
  const gridScene = { ...scene, lighting: { ...lighting, lamps: [...lighting.lamps, ...lighting.gridLamps] } };
  const lit = {
    ...bsp,
    ...storeLight(bsp, surfaces, colors, lighting),
    ...(await lightGrid(bsp, { scene: gridScene, reflected }, job, memory?.gridRows)),
  };
  if (lighting.switches.length === 0) return lit;
  const reflectance = reflected && (await reflect(colors.fill(1), surfaces, materials, images, lighting));
  const input = { scene, surfaces, samples, direct, reflectance, unlit: bsp.vertices, dialect: source.dialect };
  return bakeSwitches(lit, input, job);
}

/** Direct light with a piece for each face, which is known from one draft to the next by its samples. */
function faceByFace(scene: Scene, samples: Float32Array, surfaces: readonly Surface[]) {
  const starts = new Int32Array(surfaces.length + 1).fill(samples.length / Sample.size);
  for (let index = 0; index < surfaces.length; index++) starts[index] = surfaces[index].firstSample;
  const keys = { words: new Int32Array(samples.buffer), starts: starts.map((start) => start * Sample.size) };
  return { task: DIRECT_TASK, shared: { scene, samples, starts }, keys, stage: "Direct light" };
}

/** One vast floor would otherwise take hours to light. */
function planWithinBudget(bsp: Bsp, source: LevelSource, job: Job): Receiver[] {
  const usual = job.draft ? DRAFT_COARSENESS : 1;
  const budget = job.draft ? LIMITS.draftTexels : LIMITS.lightmapTexels;
  for (let coarseness = usual; ; coarseness *= 2) {
    const receivers = planReceivers(bsp, source, coarseness);
    const texels = receivers.reduce((sum, { chart }) => sum + (chart ? chart.width * chart.height : 0), 0);
    if (texels > budget && coarseness < MOST_COARSENESS) continue;
    if (coarseness > usual) {
      const message = `${job.fileName}: There is so much surface to light that texels are ${coarseness / usual} times their usual size.`;
      job.warn({ code: "coarse-lightmaps", message });
    }
    return receivers;
  }
}

/** The light of lamps, suns and sky on each sample. */
function firstColors(direct: Float32Array, lighting: Lighting): Float32Array {
  const colors = new Float32Array((direct.length / Direct.size) * 3);
  for (let from = 0, to = 0; from < direct.length; from += Direct.size) {
    for (let channel = 0; channel < 3; channel++) {
      const sky = skyLightOn(lighting, channel, direct[from + Direct.sky], direct[from + Direct.skyBelow]);
      colors[to++] = direct[from + Direct.color + channel] + sky;
    }
  }
  return colors;
}

function addToAll(colors: Float32Array, light: Triple): void {
  for (let at = 0; at < colors.length; at++) colors[at] += light[at % 3];
}

/** The light that each sample gives back. */
async function reflect(
  colors: Float32Array,
  surfaces: readonly Surface[],
  materials: readonly Material[],
  images: ImageColors,
  { bounce }: Lighting,
): Promise<Float32Array> {
  const reflected = sharedFloats(colors.length);
  for (const surface of surfaces) {
    const material = materials[surface.face.shader];
    if (!material.opaque || isSky(material)) continue;
    const own = bounce.tint > 0 ? await images.reflected(material) : GREY;
    const tint = own.map((channel, index) => (channel * bounce.tint + GREY[index] * (1 - bounce.tint)) * bounce.scale);
    for (let at = surface.firstSample * 3; at < (surface.firstSample + sampleCount(surface)) * 3; at += 3) {
      const fit = BRIGHTEST_BOUNCE / Math.max(BRIGHTEST_BOUNCE, colors[at], colors[at + 1], colors[at + 2]);
      for (let channel = 0; channel < 3; channel++) {
        reflected[at + channel] = Math.max(0, colors[at + channel]) * fit * tint[channel];
      }
    }
  }
  return reflected;
}
