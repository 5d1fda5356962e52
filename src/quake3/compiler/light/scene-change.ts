import { haveSameBytes } from "../../../core/bytes.js";
import type { Bounds, Triple } from "../../formats/bsp.js";
import { add, tripleFrom } from "../../formats/triples.js";
import { boxesMeet } from "../faces/box-index.js";
import { bytesOf } from "../../formats/write-bsp.js";
import { keyedBy, matchLists, NO_MATCH } from "../match-lists.js";
import { boundsOf } from "../polygon.js";
import { buildBvh } from "./bvh.js";
import { draftReachSquared } from "./direct-light.js";
import { type Evidence, POINT_NUMBERS } from "./evidence.js";
import type { Mask } from "./grates.js";
import type { Lamp } from "./lamps.js";
import type { Lighting } from "./lighting.js";
import { type Occluders, SKY } from "./occluders.js";
import type { Scene } from "./scene.js";
import { isBuried, nodeAround, type Solids } from "./solids.js";
import { NO_HIT, RAY_NUMBERS, Tracer } from "./tracer.js";

/** Well over what the kernel adds to a triangle as long as a whole map. */
const BOX_MARGIN = 8;
/** A new triangle just where a ray ended may win the tie. */
const PAST_THE_END = 1 + 1e-9;

/** How a draft's scene differs from the last draft's. */
export class SceneChange {
  /** Undefined if they are as before, as they are after an edit to anything but a brush. */
  readonly #solids: Solids | undefined;
  /** The new index of each triangle, or `NO_MATCH` if it has gone. */
  readonly #renumbered: Int32Array;
  /** The new triangles alone. */
  readonly #added: { bounds: Bounds; tracer: Tracer } | undefined;
  readonly #changedLamps: Lamp[];

  /** Undefined if all light may differ, as when the sun has moved. */
  static between(before: Scene, now: Scene): SceneChange | undefined {
    return settingsOf(before.lighting) === settingsOf(now.lighting) ? new SceneChange(before, now) : undefined;
  }

  private constructor(before: Scene, now: Scene) {
    this.#solids = areSameSolids(before.solids, now.solids) ? undefined : now.solids;
    this.#changedLamps = changedLamps(before.lighting.lamps, now.lighting.lamps);
    this.#renumbered = new Int32Array(before.occluders.samples.length).fill(NO_MATCH);
    const { triangles } = now.occluders.bvh;
    const matches = matchLists(keyedBy(before.occluders.bvh.triangles, 9), keyedBy(triangles, 9));
    const looksTheSame = compareLooks(before.occluders, now.occluders);
    const corners: Triple[] = [];
    for (let triangle = 0; triangle < matches.length; triangle++) {
      const old = matches[triangle];
      if (old !== NO_MATCH && looksTheSame(old, triangle)) this.#renumbered[old] = triangle;
      else corners.push(...cornersOf(triangles, triangle));
    }
    if (corners.length === 0) return;
    const tracer = new Tracer({ bvh: buildBvh(corners.flat()), grates: undefined });
    this.#added = { bounds: boundsOf(corners), tracer };
  }

  /** Whether a piece would come out as it did. If so, its evidence now holds for the new scene. Else it is spoilt. */
  carryOver(evidence: Evidence): boolean {
    const { blockers, pointBounds } = evidence;
    for (let index = 0; index < blockers.length; index++) {
      blockers[index] = this.#renumbered[blockers[index]];
      if (blockers[index] === NO_MATCH) return false;
    }
    return !this.#isLitAnew(pointBounds) && this.#isBuriedAsBefore(evidence) && this.#isStillClear(evidence);
  }

  #isLitAnew({ min, max }: Bounds): boolean {
    return this.#changedLamps.some((lamp) => {
      const gaps = lamp.position.map((place, axis) => Math.max(0, min[axis] - place, place - max[axis]));
      return Math.hypot(...gaps) < Math.sqrt(draftReachSquared(lamp)) + BOX_MARGIN;
    });
  }

  #isBuriedAsBefore({ points, pointBounds }: Evidence): boolean {
    if (!this.#solids) return true;
    const node = nodeAround(this.#solids, pointBounds);
    for (let at = 0; at < points.length; at += POINT_NUMBERS) {
      if (isBuried(this.#solids, tripleFrom(points, at), node) !== (points[at + 3] === 1)) return false;
    }
    return true;
  }

  #isStillClear(evidence: Evidence): boolean {
    if (!this.#added || !boxesMeet(evidence, this.#added.bounds, BOX_MARGIN)) return true;
    const { tracer, bounds } = this.#added;
    const rays = evidence.clearRays;
    for (let at = 0; at < rays.length; at += RAY_NUMBERS) {
      if (passesBy(rays, at, bounds)) continue;
      tracer.start(rays[at], rays[at + 1], rays[at + 2]);
      tracer.aim(rays[at + 3], rays[at + 4], rays[at + 5], rays[at + 6] * PAST_THE_END);
      if (tracer.any() !== NO_HIT) return false;
    }
    return true;
  }
}

/** Whether a ray keeps to one side of a box. Most do, and this is quicker than casting them. */
function passesBy(rays: Float64Array, at: number, { min, max }: Bounds): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const start = rays[at + axis];
    const end = start + rays[at + 3 + axis] * rays[at + 6];
    const low = min[axis] - BOX_MARGIN;
    const high = max[axis] + BOX_MARGIN;
    if ((start < low && end < low) || (start > high && end > high)) return true;
  }
  return false;
}

/** All that lights a piece, but the lamps. */
function settingsOf({ suns, sky, lowerSky, ambient, least }: Lighting): string {
  return JSON.stringify([suns, sky, lowerSky, ambient, least.grid]);
}

function areSameSolids(before: Solids, now: Solids): boolean {
  return (Object.keys(now) as (keyof Solids)[]).every((part) =>
    haveSameBytes(bytesOf(before[part]), bytesOf(now[part])),
  );
}

/** Light is summed in the order of the lamps, so only those before the first change and after the last count as kept. */
function changedLamps(before: readonly Lamp[], now: readonly Lamp[]): Lamp[] {
  const isSame = (index: number): boolean => JSON.stringify(before.at(index)) === JSON.stringify(now.at(index));
  const most = Math.min(before.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < most && isSame(head)) head++;
  while (head + tail < most && isSame(-1 - tail)) tail++;
  return [...before.slice(head, before.length - tail), ...now.slice(head, now.length - tail)];
}

/** Tells whether two triangles of one shape are the same to a ray: both sky or neither, and with the same holes. */
function compareLooks(before: Occluders, now: Occluders): (old: number, triangle: number) => boolean {
  const [oldMasks, masks] = [before, now].map(({ grates }) => grates?.masks.map(textOfMask));
  // Numbers compare faster than long texts.
  const oldKinds = oldMasks?.map((text) => (text === undefined ? undefined : (masks?.indexOf(text) ?? -1)));
  const kinds = masks?.map((text) => (text === undefined ? undefined : masks.indexOf(text)));
  return (old, triangle) => {
    if ((before.samples[old] === SKY) !== (now.samples[triangle] === SKY)) return false;
    const kind = kinds?.[now.grates!.materials[triangle]];
    if (kind !== oldKinds?.[before.grates!.materials[old]]) return false;
    for (let part = 0; kind !== undefined && part < 6; part++) {
      if (before.grates!.coords[old * 6 + part] !== now.grates!.coords[triangle * 6 + part]) return false;
    }
    return true;
  };
}

function textOfMask(mask: Mask | undefined): string | undefined {
  return mask && `${mask.width} ${new TextDecoder().decode(mask.holes.slice())}`;
}

function cornersOf(triangles: Float32Array, triangle: number): Triple[] {
  const first = tripleFrom(triangles, triangle * 9);
  return [
    first,
    add(first, tripleFrom(triangles, triangle * 9 + 3)),
    add(first, tripleFrom(triangles, triangle * 9 + 6)),
  ];
}
