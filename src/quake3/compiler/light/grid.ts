import { RECORD_BYTES } from "../../formats/bsp-layout.js";
import type { Bsp, BspEntity, Triple } from "../../formats/bsp.js";
import { lightGridLayout, type LightGridLayout } from "../../formats/light-grid-layout.js";
import { SCATTERED_SHARE } from "../../formats/light-mixer.js";
import { scale } from "../../formats/triples.js";
import type { Job, Task } from "../job.js";
import { DirectLight } from "./direct-light.js";
import { noiseAt, spiral } from "./directions.js";
import { hasSky, skyLightOn } from "./lighting.js";
import type { Scene } from "./scene.js";
import { isBuried } from "./solids.js";
import { storeColor } from "./store.js";
import { Surroundings } from "./surroundings.js";
import { Tracer } from "./tracer.js";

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
  const rows = await job.run(GRID_TASK, { ...input, layout }, layout.counts[1] * layout.counts[2], "Light grid");
  for (const [index, row] of rows.entries()) points.set(row, index * row.length);
  return { entities, lightGrid: points };
}

/** A piece is one row along X. */
export const GRID_TASK: Task<GridInput, Uint8Array> = {
  name: "light-grid",
  prepare({ scene, layout, reflected }) {
    const meter = new GridMeter(scene, reflected);
    return (row) => {
      const bytes = new Uint8Array(layout.counts[0] * RECORD_BYTES.lightGrid);
      meter.direct.forget();
      for (const [column, point] of openPoints(scene, layout, row)) {
        meter.measure(point, bytes, column * RECORD_BYTES.lightGrid);
      }
      return bytes;
    };
  },
};

/** The points of one row that are not in a wall, by their column. */
export function* openPoints(scene: Scene, layout: LightGridLayout, row: number): Generator<[number, Triple]> {
  const { origin, spacing, counts } = layout;
  const y = origin[1] + (row % counts[1]) * spacing[1];
  const z = origin[2] + Math.floor(row / counts[1]) * spacing[2];
  for (let column = 0; column < counts[0]; column++) {
    for (const nudge of NUDGES) {
      const point: Triple = [origin[0] + column * spacing[0] + nudge[0], y + nudge[1], z + nudge[2]];
      if (isBuried(scene.solids, point)) continue;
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

  constructor(scene: Scene, reflected: Float32Array | undefined) {
    const tracer = new Tracer(scene.occluders);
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
  const [x, y, z] = towards;
  const agreement = Math.min(1, Math.hypot(x, y, z) / (Math.max(...color) || 1));
  const scattered = (1 - agreement) * SCATTERED_SHARE + fill;
  const ambient = around.map((given, channel) => given + color[channel] * scattered);
  storeColor(bytes, at, ambient, 0, least);
  storeColor(bytes, at + 3, scale([color[0], color[1], color[2]], agreement), 0, [0, 0, 0]);
  bytes[at + 6] = Math.round((Math.atan2(Math.hypot(x, y), z) * 128) / Math.PI);
  bytes[at + 7] = Math.round((Math.atan2(y, x) * 128) / Math.PI) & 255;
}
