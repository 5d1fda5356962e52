/**
 * A level whose solids are triangles, whatever file they came from.
 *
 * `buildModel` places the triangles of some `Solid`s, and sorts them into a `Tree`. A `TriangleModel` answers traces from
 * that: its `TriangleTracer` walks the tree, and a `Sweep` tests each triangle on the way. A closed solid is a `Volume` too,
 * which has an inside, as a brush has. All the arithmetic is of the kind that every JavaScript engine rounds alike.
 */
import { Color, Vector3 } from "three";
import { GuffError } from "../../core/errors.js";
import { Hasher } from "../../core/hasher.js";
import type { EntityKeys } from "../entity-keys.js";
import { parsePoint } from "../map-units.js";
import { Contents } from "../flags.js";
import type { Level, LevelModel, LightSample, Spawn } from "../level.js";
import { findSpawns } from "../spawns.js";
import { TraceResult } from "../trace-result.js";
import type { ModelData } from "./build-model.js";
import { TriangleModel } from "./triangle-model.js";

/** All that a level's simulation needs, as plain data that can be sent to a worker. Keys are in metres. */
export interface TriangleLevelData {
  readonly path: string;
  readonly entities: readonly EntityKeys[];
  /** The level's own, then those of its entities, each around its entity's origin. */
  readonly models: readonly ModelData[];
}

const end = new Vector3();
const hit = new TraceResult();

export class TriangleLevel extends TriangleModel implements Level {
  readonly path: string;
  readonly entities: readonly EntityKeys[];
  readonly unit = 1;
  readonly spawns: readonly Spawn[];
  readonly visibility = undefined;
  readonly portable: TriangleLevelData;
  readonly #models: readonly LevelModel[];
  #hash: string | undefined;

  constructor(data: TriangleLevelData) {
    const [own, ...others] = data.models;
    super(own);
    this.portable = data;
    this.path = data.path;
    this.entities = data.entities;
    this.spawns = findSpawns(data.entities, this.unit);
    this.#models = [this, ...others.map((shape) => new TriangleModel(shape))];
    // Nothing seals such a level, so a platform may well stand beyond its ground.
    for (const { model, origin } of data.entities) {
      if (model?.startsWith("*")) this.bounds.union(this.model(model).bounds.clone().translate(parsePoint(origin, 1)));
    }
  }

  get modelCount(): number {
    return this.#models.length;
  }

  get hash(): string {
    return (this.#hash ??= hashSolids(this.portable));
  }

  model(name: number | string): LevelModel {
    const model = this.#models[typeof name === "number" ? name : Number(/^\*(\d+)$/.exec(name)?.[1])];
    if (model) return model;
    const last = this.#models.length - 1;
    throw new GuffError("unknown-model", `${this.path} has no model ${name}. Its models are *0 to *${last}.`);
  }

  /** -1 inside a filled solid, and under the ground: where there is nothing below, and a triangle's back above. */
  clusterAt(point: Vector3): number {
    if (this.contentsAt(point) & Contents.solid) return -1;
    const { min, max } = this.bounds;
    if (this.findSideMet(point, end.copy(point).setY(Math.min(point.y, min.y) - 1), hit)) return 0;
    return this.findSideMet(point, end.setY(Math.max(point.y, max.y) + 1), hit) === "back" ? -1 : 0;
  }

  areaAt(point: Vector3): number {
    return this.clusterAt(point);
  }

  canSee(): boolean {
    return true;
  }

  lightAt(_point: Vector3, result = emptySample()): LightSample {
    result.ambient.setScalar(1);
    result.directed.setScalar(0);
    result.direction.set(0, 1, 0);
    return result;
  }
}

export function emptySample(): LightSample {
  return { ambient: new Color(), directed: new Color(), direction: new Vector3() };
}

function hashSolids({ entities, models }: TriangleLevelData): string {
  const hasher = new Hasher();
  hasher.data(entities);
  for (const { positions, indices, pieces, pieceOf } of models) {
    const bits = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
    hasher.word(pieceOf.length);
    for (let index = 0; index < pieceOf.length; index++) {
      const { contents, surfaceFlags, volume } = pieces[pieceOf[index]];
      hasher.word(contents);
      hasher.word(surfaceFlags * 2 + (volume ? 1 : 0));
      for (let corner = index * 3; corner < index * 3 + 3; corner++) {
        for (let axis = 0; axis < 3; axis++) hasher.word(bits[indices[corner] * 3 + axis]);
      }
    }
  }
  return hasher.digest();
}
