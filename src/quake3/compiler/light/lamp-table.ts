/** A level's lamps as rows of numbers, and which of them reach each part of the level. */
import type { Triple } from "../../formats/bsp.js";
import { add, length, normalize, scale, subtract } from "../../formats/triples.js";
import { FALLOFFS, type Lamp } from "./lamps.js";

/** Where each of a lamp's numbers is. `wasm/shine-lamps.ts` reads those before the colour, in this order. */
export const LAMP_LAYOUT = {
  POSITION: 0,
  REACH_SQUARED: 3,
  DIRECTION: 4,
  FALLOFF: 7,
  POWER: 8,
  SOFTNESS: 9,
  CUTOFF: 10,
  SETBACK: 11,
  SLANT: 12,
  FADE: 13,
  INNER_CONE: 14,
  OUTER_CONE: 15,
  COLOR: 16,
  ROW: 19,
} as const;
const { POSITION, REACH_SQUARED, DIRECTION, FALLOFF, ROW } = LAMP_LAYOUT;
const GLOW = FALLOFFS.indexOf("glow");

const CELL = 256;
/** Pieces of glow in one cell of this size count as one lamp, from `AFAR` times their spread away. */
const GROUP_CELL = 512;
const AFAR = 3;
/** So that rounding to 32 bits takes no light past the reach that a draft's memory counts on. */
const SAFE_REACH = 0.999;

export interface LampTableOptions {
  /** A lamp is followed until it is this faint, times its `share`. */
  faintest: number;
  /** What is taken from each lamp's strength besides. */
  floor: number;
  /** Neighbouring pieces of glow are joined where together they are fainter than this. */
  joinsBelow: number;
}

/** Some rows that follow one another, and the row that stands for them all from `afar` on. */
interface Group {
  first: number;
  end: number;
  joined: number;
  afar: number;
}

export class LampTable {
  readonly rows: Float64Array;
  readonly #groups: Group[] = [];
  readonly #cells = new Map<number, Int32Array>();

  constructor(lamps: readonly Lamp[], options: LampTableOptions) {
    const all: Lamp[] = [];
    for (const members of options.joinsBelow > 0 ? groupGlows(lamps) : lamps.map((lamp) => [lamp])) {
      const group = { first: all.length, end: all.length + members.length, joined: all.length, afar: Infinity };
      for (const member of members) all.push(member);
      this.#groups.push(group);
      if (members.length === 1) continue;
      const joined = joinGlows(members);
      const spread = members.reduce(
        (most, { position }) => Math.max(most, length(subtract(position, joined.position))),
        0,
      );
      group.joined = all.push(joined) - 1;
      group.afar = Math.max(AFAR * spread, spread + Math.sqrt(joined.power / options.joinsBelow));
    }
    this.rows = new Float64Array(all.length * ROW);
    for (const [row, lamp] of all.entries()) this.rows.set(rowOf(lamp, options), row * ROW);
  }

  /** The rows of the lamps that reach into the cell around a point. */
  near(point: Triple): Int32Array {
    const x = Math.floor(point[0] / CELL);
    const y = Math.floor(point[1] / CELL);
    const z = Math.floor(point[2] / CELL);
    const key = (x * 4096 + y) * 4096 + z;
    let near = this.#cells.get(key);
    if (!near) this.#cells.set(key, (near = this.#findNear(x, y, z)));
    return near;
  }

  #findNear(x: number, y: number, z: number): Int32Array {
    const { rows } = this;
    const gap = (at: number, cell: number) => Math.max(0, Math.abs(rows[at] - (cell + 0.5) * CELL) - CELL / 2);
    const squaredTo = (row: number): number => {
      const at = row * ROW + POSITION;
      return gap(at, x) ** 2 + gap(at + 1, y) ** 2 + gap(at + 2, z) ** 2;
    };
    const middle: Triple = [(x + 0.5) * CELL, (y + 0.5) * CELL, (z + 0.5) * CELL];
    const found: number[] = [];
    for (const { first, end, joined, afar } of this.#groups) {
      const isJoined = squaredTo(joined) >= afar * afar;
      for (let row = isJoined ? joined : first; row < (isJoined ? joined + 1 : end); row++) {
        if (squaredTo(row) < rows[row * ROW + REACH_SQUARED] && !facesAway(rows, row * ROW, middle)) found.push(row);
      }
    }
    return Int32Array.from(found);
  }
}

/** Whether a glow has all of the cell with this middle behind it. */
function facesAway(rows: Float64Array, at: number, middle: Triple): boolean {
  if (rows[at + FALLOFF] !== GLOW) return false;
  let farthest = 0;
  for (let axis = 0; axis < 3; axis++) {
    const direction = rows[at + DIRECTION + axis];
    farthest += (middle[axis] - rows[at + POSITION + axis]) * direction + (Math.abs(direction) * CELL) / 2;
  }
  return farthest < 0;
}

/** The square of the distance past which a lamp gives no light. */
export function reachSquaredOf(lamp: Lamp, options: LampTableOptions): number {
  const { falloff, fade } = lamp;
  const [power, cutoff] = [Math.abs(lamp.power), cutoffOf(lamp, options)];
  if (falloff === "linear" || falloff === "least") return (power / fade) ** 2;
  return falloff === "inverse" ? (power / cutoff) ** 2 : power / cutoff;
}

/** It is taken from a lamp's strength, so that the light ends without a step. Linear light ends so by itself. */
function cutoffOf({ falloff, share }: Lamp, { faintest, floor }: LampTableOptions): number {
  if (falloff === "least") return 0;
  return falloff === "linear" ? floor : floor + faintest * share;
}

/** In the order of `LAMP_LAYOUT`. */
function rowOf(lamp: Lamp, options: LampTableOptions): number[] {
  const { position, direction, power, softness, setback, color, slant, fade, innerCone, outerCone } = lamp;
  const place = [...position, reachSquaredOf(lamp, options) * SAFE_REACH, ...direction, FALLOFFS.indexOf(lamp.falloff)];
  const fading = [Math.abs(power), softness, cutoffOf(lamp, options), setback];
  return [...place, ...fading, slant, fade, innerCone, outerCone, ...scale(color, Math.sign(power))];
}

/** Pieces of glow that lie in one cell, and have one colour and nearly one direction. Any other lamp is alone. */
function groupGlows(lamps: readonly Lamp[]): Lamp[][] {
  const groups = new Map<string | Lamp, Lamp[]>();
  for (const lamp of lamps) {
    const cell = lamp.position.map((place) => Math.floor(place / GROUP_CELL));
    const facing = lamp.direction.map((part) => Math.round(part * 2));
    const key = lamp.falloff === "glow" && lamp.power > 0 ? [...cell, ...facing, ...lamp.color].join() : lamp;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(lamp);
  }
  return [...groups.values()];
}

function joinGlows(members: readonly Lamp[]): Lamp {
  const sumOf = (key: "power" | "softness" | "share") => members.reduce((sum, lamp) => sum + lamp[key], 0);
  const power = sumOf("power");
  const meanOf = (key: "position" | "direction"): Triple =>
    members.reduce<Triple>((sum, lamp) => add(sum, scale(lamp[key], lamp.power / power)), [0, 0, 0]);
  // Their middle may lie in a wall, so it stands where the nearest of them does.
  const middle = meanOf("position");
  const offMiddle = ({ position }: Lamp): number => length(subtract(position, middle));
  const nearest = members.reduce((best, lamp) => (offMiddle(lamp) < offMiddle(best) ? lamp : best));
  const direction = normalize(meanOf("direction"));
  return { ...nearest, power, direction, softness: sumOf("softness"), share: sumOf("share") };
}
