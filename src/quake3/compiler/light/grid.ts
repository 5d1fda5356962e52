import { RECORD_BYTES } from "../../formats/bsp-layout.js";
import type { Bsp, BspEntity, Triple } from "../../formats/bsp.js";
import { lightGridLayout, type LightGridLayout } from "../../formats/light-grid-layout.js";
import { SCATTERED_SHARE } from "../../formats/light-mixer.js";
import { scale } from "../../formats/triples.js";
import type { Job } from "../job.js";
import { keyedBy } from "../match-lists.js";
import { DirectLight } from "./direct-light.js";
import { noiseAt, spiral } from "./directions.js";
import type { ProbingTask } from "./evidence.js";
import { hasSky, skyLightOn } from "./lighting.js";
import type { PieceMemory } from "./piece-memory.js";
import { type Probe, probeOf, type Scene } from "./scene.js";
import { storeColor } from "./store.js";
import { Surroundings } from "./surroundings.js";
import type { Tracer } from "./tracer.js";

/** A level that would have more gets a wider `gridsize`. */
const MOST_GRID_POINTS = 2 ** 19;
const DRAFT_GRID_POINTS = 2 ** 13;
export const GRID_RAYS = 32;
const DRAFT_SKY_RAYS = 6;
/** Where no bounce lights the far side of a model, as in a draft, some direct light stands in for it. */
export const UNBOUNCED_FILL = 0.15;
/** Points often lie exactly on a floor or a wall, so they are measured a little off, on the first side that is open. */
const NUDGES: readonly Triple[] = [
  [1, 1, 1],
  [-1, -1, 1],
  [1, -1, 1],
  [-1, 1, 1],
  [1, 1, -1],
  [-1, -1, -1],
];

interface GridInput {
  scene: Scene;
  layout: LightGridLayout;
  reflected: Float32Array | undefined;
}

/** The light grid, and the entities with the `gridsize` that it has. */
export async function lightGrid(
  bsp: Bsp,
  input: Omit<GridInput, "layout">,
  job: Job,
  memory?: PieceMemory<Uint8Array>,
): Promise<Pick<Bsp, "entities" | "lightGrid">> {
  let { entities } = bsp;
  let layout = lightGridLayout(bsp);
  const pointsOf = ({ counts }: LightGridLayout) => counts[0] * counts[1] * counts[2];
  while (pointsOf(layout) > (job.draft ? DRAFT_GRID_POINTS : MOST_GRID_POINTS)) {
    const finest = Math.min(...layout.spacing);
    const gridsize = layout.spacing.map((spacing) => (spacing === finest ? spacing * 2 : spacing)).join(" ");
    entities = entities.with(0, Object.assign(Object.create(null) as BspEntity, entities[0], { gridsize }));
    layout = lightGridLayout({ entities, models: bsp.models });
  }
  const points = new Uint8Array(pointsOf(layout) * RECORD_BYTES.lightGrid);
  const rows = await lightRows({ ...input, layout }, job, memory);
  for (const [index, row] of rows.entries()) points.set(row, index * row.length);
  return { entities, lightGrid: points };
}

function lightRows(shared: GridInput, job: Job, memory: PieceMemory<Uint8Array> | undefined): Promise<Uint8Array[]> {
  const { origin, spacing, counts } = shared.layout;
  const count = counts[1] * counts[2];
  // Bounced light comes from anywhere, so any edit may change it.
  if (!memory || shared.reflected) return job.run(GRID_TASK, shared, count, "Light grid");
  const keyOf = (row: number): number[] => [origin[0], spacing[0], counts[0], ...placeOfRow(shared.layout, row)];
  const keys = keyedBy(
    Float64Array.from(Array.from({ length: count }, (_, row) => keyOf(row)).flat()),
    keyOf(0).length,
  );
  return memory.run({ task: GRID_TASK, shared, keys, stage: "Light grid" }, job);
}

function placeOfRow({ origin, spacing, counts }: LightGridLayout, row: number): [y: number, z: number] {
  return [origin[1] + (row % counts[1]) * spacing[1], origin[2] + Math.floor(row / counts[1]) * spacing[2]];
}

/** A piece is one row along X. */
export const GRID_TASK: ProbingTask<GridInput, Uint8Array> = {
  name: "light-grid",
  prepare({ scene, layout, reflected }, probe = probeOf(scene)) {
    const meter = new GridMeter(scene, probe.tracer, reflected);
    return (row) => {
      const bytes = new Uint8Array(layout.counts[0] * RECORD_BYTES.lightGrid);
      meter.direct.forget();
      for (const [column, point] of openPoints(probe, layout, row)) {
        meter.measure(point, bytes, column * RECORD_BYTES.lightGrid);
      }
      return bytes;
    };
  },
};

/** The points of one row that are not in a wall, by their column. */
export function* openPoints(probe: Probe, layout: LightGridLayout, row: number): Generator<[number, Triple]> {
  const { origin, spacing, counts } = layout;
  const [y, z] = placeOfRow(layout, row);
  for (let column = 0; column < counts[0]; column++) {
    for (const nudge of NUDGES) {
      const point: Triple = [origin[0] + column * spacing[0] + nudge[0], y + nudge[1], z + nudge[2]];
      if (probe.isBuried(point)) continue;
      yield [column, point];
      break;
    }
  }
}

class GridMeter {
  readonly direct: DirectLight;
  readonly #scene: Scene;
  readonly #surroundings: Surroundings;
  readonly #rays: Float64Array;
  readonly #fill: number;

  constructor(scene: Scene, tracer: Tracer, reflected: Float32Array | undefined) {
    this.direct = new DirectLight(scene, tracer);
    this.#scene = scene;
    this.#surroundings = new Surroundings(scene.occluders, tracer, reflected);
    const skyRays = hasSky(scene.lighting) ? DRAFT_SKY_RAYS : 0;
    this.#rays = spiral(reflected ? GRID_RAYS : skyRays, "sphere");
    this.#fill = reflected && scene.lighting.bounce.scale > 0 ? 0 : UNBOUNCED_FILL;
  }

  measure(point: Triple, bytes: Uint8Array, at: number): void {
    const { lighting } = this.#scene;
    this.direct.measure(point, undefined, [point]);
    this.#surroundings.look(point, [0, 0, 1], this.#rays, noiseAt(point));
    const { bounce, sky, skyBelow } = this.#surroundings;
    const around = lighting.ambient.map(
      (given, channel) => given + bounce[channel] + skyLightOn(lighting, channel, sky, skyBelow),
    );
    storeGridPoint(bytes, at, this.direct, { around, fill: this.#fill, least: lighting.least.grid });
    // All black would mean that the point is in a wall.
    for (let channel = 0; channel < 3; channel++) bytes[at + channel] ||= 1;
  }
}

/** `around` is the light that has no direction, and `fill` the share of direct light that is added to it. */
export function storeGridPoint(
  bytes: Uint8Array,
  at: number,
  { color, towards }: DirectLight,
  { around, fill, least }: { around: readonly number[]; fill: number; least: Triple },
): void {
  // The format has one direction. Light is directed as far as its sources agree on it.
  const x = towards[0];
  const y = towards[1];
  const z = towards[2];
  const agreement = Math.min(1, Math.hypot(x, y, z) / (Math.max(color[0], color[1], color[2]) || 1));
  const scattered = (1 - agreement) * SCATTERED_SHARE + fill;
  const ambient = around.map((given, channel) => given + color[channel] * scattered);
  storeColor(bytes, at, ambient, 0, least);
  storeColor(bytes, at + 3, scale([color[0], color[1], color[2]], agreement), 0, [0, 0, 0]);
  bytes[at + 6] = Math.round((Math.atan2(Math.hypot(x, y), z) * 128) / Math.PI);
  bytes[at + 7] = Math.round((Math.atan2(y, x) * 128) / Math.PI) & 255;
}
