/** Samples a level on a grid of upright lines, finds where a body can stand on each, and joins neighbouring floors. */
import { Box3, Vector3 } from "three";
import { Contents } from "../../world/public.js";
import type { Ground } from "../mesh.js";
import type { Course } from "./course.js";
import type { Feature } from "./features.js";
import { type Role, type Volume, volumesOf } from "./volumes.js";

/** A place on the grid where the body can stand. */
export interface Floor extends Ground {
  readonly column: number;
  readonly row: number;
  readonly y: number;
  /** The highest that the body's position can be above it. */
  readonly ceiling: number;
  /** Those that it can walk to, in the order of `STEPS`. */
  readonly neighbours: (Floor | undefined)[];
}

export interface Floors {
  /** The line of a column and a row is at those multiples of this, in metres. */
  readonly cellSize: number;
  /** Row by row, column by column, and from the bottom up. */
  readonly floors: readonly Floor[];
}

/** The part of one line that is inside one volume. */
interface Stretch {
  readonly volume: Volume;
  readonly bottom: number;
  readonly top: number;
  /** The upward part of the normal at its top. */
  readonly flatness: number;
}

/** Columns and rows to each neighbour, in navcat's order. */
export const STEPS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
] as const;

/** A larger level gets a coarser grid, so that time and memory stay bounded. */
const MOST_LINES = 8_000_000;
const MOST_FLOORS = 1_000_000;
/** In metres: what traces keep between a body and a wall. */
const SKIN = 1 / 256;
/** In metres. Heights this near are one. */
const LEVEL = 0.01;

/** It yields the part that is done. */
export function* findFloors(course: Course): Generator<number, Floors> {
  const size = course.box.getSize(new Vector3());
  const width = Math.min(size.x, size.z);
  let cellSize = width < 0.5 ? 0.125 : 0.25;
  while (cellSize * 8 <= width) cellSize *= 2;
  for (; ; cellSize *= 2) {
    const volumes = gatherVolumes(course, cellSize);
    const land = landOf(course, volumes);
    const extent = land.getSize(new Vector3());
    while ((extent.x / cellSize) * (extent.z / cellSize) > 4 * MOST_LINES) cellSize *= 2;
    if ((extent.x / cellSize) * (extent.z / cellSize) > MOST_LINES) continue;
    const floors = yield* sampleLevel(course, cellSize, volumes, land);
    if (floors) return { cellSize, floors: withoutBrinks(floors, course, cellSize) };
  }
}

/** The box around all that may be stood on. A sea that reaches the horizon makes a level's own bounds far larger. */
function landOf({ level, box }: Course, volumes: readonly Volume[]): Box3 {
  const land = new Box3();
  for (const { role, bounds } of volumes) if (role === "solid" || role === "deck") land.union(bounds);
  return land.intersect(level.bounds.clone().expandByVector(box.getSize(new Vector3())));
}

/** Undefined if there are too many floors at this size of cell. */
function* sampleLevel(
  course: Course,
  cellSize: number,
  volumes: Volume[],
  land: Box3,
): Generator<number, Floor[] | undefined> {
  if (land.isEmpty()) return [];
  const firstRow = (volume: Volume): number => Math.ceil(volume.bounds.min.z / cellSize);
  const waiting = volumes.toSorted((a, b) => firstRow(b) - firstRow(a));
  const [top, bottom] = [Math.ceil(land.min.z / cellSize), land.max.z / cellSize];
  const sampler = new Sampler(course, cellSize, land);
  let active: Volume[] = [];
  for (let row = top; row <= bottom; row++) {
    while (waiting.length > 0 && firstRow(waiting.at(-1)!) <= row) active.push(waiting.pop()!);
    active = active.filter(({ bounds }) => bounds.max.z >= row * cellSize);
    sampler.sampleRow(row, active);
    if (sampler.floors.length > MOST_FLOORS) return undefined;
    yield (row - top) / (bottom - top + 1);
  }
  return sampler.floors;
}

function gatherVolumes({ level, features, box, walker, mask }: Course, cellSize: number): Volume[] {
  // A wall must be thick enough for a line to meet it.
  const standing = box.clone().expandByVector(new Vector3(SKIN, 0, SKIN));
  standing.max.x = Math.max(standing.max.x, standing.min.x + cellSize);
  standing.max.z = Math.max(standing.max.z, standing.min.z + cellSize);
  const lowered = (height: number): Box3 => new Box3(standing.min, standing.max.clone().setY(box.min.y + height));
  const crouching = lowered(walker.movement.crouchHeight);
  const waist = new Vector3(0, (box.min.y + box.max.y) / 2, 0);

  const whole = { model: 0, shape: level, position: new Vector3() };
  const grow = ({ model, shape, position }: Omit<Feature, "bounds">, contents: number, role: Role, body: Box3) =>
    volumesOf(shape, contents, { role, model, position, box: body });
  return [
    ...[whole, ...features.walls].flatMap((wall) => grow(wall, mask, "solid", crouching)),
    ...grow(whole, Contents.lava | Contents.slime, "forbidden", lowered(0.1)),
    ...grow(whole, Contents.water, "water", new Box3(waist, waist)),
    ...features.throwers.flatMap((thrower) => grow(thrower, ~0, "forbidden", standing)),
    ...features.hazards.flatMap((hazard) => grow(hazard, ~0, hazard.isSwitched ? "gate" : "forbidden", standing)),
    ...features.gates.flatMap((gate) => [
      ...grow(gate, mask, "deck", standing),
      ...grow({ ...gate, position: gate.shut }, mask, gate.isLift ? "forbidden" : "gate", standing),
    ]),
  ];
}

class Sampler {
  readonly floors: Floor[] = [];
  readonly #course: Course;
  readonly #cellSize: number;
  readonly #land: Box3;
  /** The most that two floors side by side may differ in height. */
  readonly #climb: number;
  /** The floors of the row before, by column. */
  #lastRow = new Map<number, Floor[]>();
  readonly #middle = new Vector3();

  constructor(course: Course, cellSize: number, land: Box3) {
    const { walkable, walker } = course;
    this.#course = course;
    this.#cellSize = cellSize;
    this.#land = land;
    this.#climb =
      Math.max(walker.movement.stepHeight, (cellSize * Math.sqrt(1 - walkable * walkable)) / walkable) + LEVEL;
  }

  sampleRow(row: number, volumes: readonly Volume[]): void {
    const cellSize = this.#cellSize;
    const { min, max } = this.#land;
    const [first, last] = [Math.floor(min.x / cellSize), Math.ceil(max.x / cellSize)];
    const lines = Array.from<Stretch[] | undefined>({ length: last - first + 1 });
    for (const volume of volumes) {
      const end = Math.min(last, volume.bounds.max.x / cellSize);
      for (let column = Math.max(first, Math.ceil(volume.bounds.min.x / cellSize)); column <= end; column++) {
        const stretch = stretchOf(volume, column * cellSize, row * cellSize);
        if (stretch) (lines[column - first] ??= []).push(stretch);
      }
    }

    const found = new Map<number, Floor[]>();
    for (let column = first; column <= last; column++) {
      const stretches = lines[column - first];
      const floors = stretches && this.#floorsOn(stretches, column, row);
      if (!floors?.length) continue;
      found.set(column, floors);
      this.floors.push(...floors);
      this.#join(floors, found.get(column - 1), 0);
      this.#join(floors, this.#lastRow.get(column), 3);
    }
    this.#lastRow = found;
  }

  #floorsOn(stretches: Stretch[], column: number, row: number): Floor[] {
    const { walkable, level, box, walker } = this.#course;
    const stoop = walker.movement.height - walker.movement.crouchHeight;
    const floors: Floor[] = [];
    // From the top down, and a deck before the floor that it is level with.
    const heightOf = ({ top, volume }: Stretch): number => (volume.role === "deck" ? top + LEVEL : top);
    stretches.sort((a, b) => heightOf(b) - heightOf(a));
    for (const { volume, top: y, flatness } of stretches) {
      if (flatness < walkable || (volume.role !== "solid" && volume.role !== "deck")) continue;
      const above = floors.at(-1);
      if (above && above.y - y < (above.deck ? this.#climb : 2 * LEVEL)) continue;
      const deck = volume.role === "deck" ? volume.model : 0;
      let [ceiling, gate, isWet, isFree] = [Infinity, 0, false, true];
      for (const other of stretches) {
        if (other.top <= y + LEVEL) continue;
        const { role, model } = other.volume;
        if (other.bottom > y + SKIN) {
          if (role === "solid") ceiling = Math.min(ceiling, other.bottom);
        } else if (role === "solid" || role === "forbidden" || (role === "deck" && model === deck)) {
          isFree = false;
          break;
        } else if (role === "gate" && model !== deck) gate = model;
        else if (role === "water") isWet = true;
      }
      if (!isFree) continue;
      // The roof of a sealed map is no floor.
      this.#middle.set(column * this.#cellSize, y + box.min.y + walker.movement.crouchHeight / 2, row * this.#cellSize);
      if (level.clusterAt(this.#middle) < 0) continue;
      const neighbours = [undefined, undefined, undefined, undefined];
      floors.push({ column, row, y, ceiling, isWet, isLow: ceiling - y < stoop + SKIN, gate, deck, neighbours });
    }
    return floors.reverse();
  }

  #join(floors: readonly Floor[], others: readonly Floor[] | undefined, step: number): void {
    const back = (step + 2) % 4;
    for (const floor of floors) {
      const other = others?.findLast(
        ({ y, ceiling, neighbours }) =>
          !neighbours[back] &&
          Math.abs(y - floor.y) <= this.#climb &&
          Math.min(ceiling, floor.ceiling) > Math.max(y, floor.y),
      );
      floor.neighbours[step] = other;
      if (other) other.neighbours[back] = floor;
    }
  }
}

function stretchOf(volume: Volume, x: number, z: number): Stretch | undefined {
  const { bounds, planes } = volume;
  let [bottom, top, flatness] = [bounds.min.y, bounds.max.y, 1];
  for (let at = 0; at < planes.length; at += 4) {
    const up = planes[at + 1];
    const room = planes[at + 3] - planes[at] * x - planes[at + 2] * z;
    if (up > 1e-6) {
      if (room / up >= top) continue;
      top = room / up;
      flatness = up;
    } else if (up < -1e-6) bottom = Math.max(bottom, room / up);
    else if (room < 0) return undefined;
  }
  return bottom <= top ? { volume, bottom, top, flatness } : undefined;
}

/** Takes one cell off every edge that is no wall, so that a walker who strays a little neither falls nor is hurt. */
function withoutBrinks(floors: readonly Floor[], course: Course, cellSize: number): Floor[] {
  const [from, to] = [new Vector3(), new Vector3()];
  const isOpen = ({ column, row, y }: Floor, step: number): boolean => {
    from.set(column * cellSize, y + 0.05, row * cellSize);
    to.set(from.x + STEPS[step][0] * cellSize * 1.1, from.y, from.z + STEPS[step][1] * cellSize * 1.1);
    return course.sweepWalls(from, to).fraction === 1;
  };
  const brinks = new Set(
    floors.filter((floor) => floor.neighbours.some((other, step) => !other && isOpen(floor, step))),
  );
  for (const { neighbours } of brinks) {
    for (const [step, other] of neighbours.entries()) if (other) other.neighbours[(step + 2) % 4] = undefined;
  }
  return floors.filter((floor) => !brinks.has(floor));
}
