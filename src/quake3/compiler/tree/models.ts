import type { Bounds, BspBrush, BspModel, Triple } from "../../formats/bsp.js";
import { tripleFrom } from "../../formats/triples.js";
import { boundsOf } from "../polygon.js";
import type { LevelSource, SourceBrush, SourceEntity } from "../source.js";
import { collisionSides } from "./bevels.js";
import { cornersOf } from "./cell.js";
import type { PlaneTable } from "./plane-table.js";
import { isKept } from "./roles.js";

export interface Models {
  models: BspModel[];
  brushes: BspBrush[];
  brushSides: Int32Array;
  modelEntities: number[];
  brushIndices: number[][];
  /** The world's kept brushes, which are the first in `brushes`. */
  worldBrushes: { brush: SourceBrush; corners: Triple[] }[];
}

/** Lists the world and each entity that has a shape as models, with their brushes ready for collision. */
export function buildModels({ entities, materials }: LevelSource, planes: PlaneTable): Models {
  const built: Omit<Models, "brushSides"> = {
    models: [],
    brushes: [],
    modelEntities: [],
    brushIndices: [],
    worldBrushes: [],
  };
  const brushSides: number[] = [];

  for (const [index, entity] of entities.entries()) {
    const firstBrush = built.brushes.length;
    const indices = entity.brushes.map((brush) => {
      if (!isKept(brush, materials)) return -1;
      const corners = cornersOf(brush.sides);
      const sides = collisionSides(brush, corners);
      const firstSide = brushSides.length / 2;
      for (const { plane, material } of sides) brushSides.push(planes.indexOf(plane), material);
      if (index === 0) built.worldBrushes.push({ brush, corners });
      return built.brushes.push({ firstSide, sideCount: sides.length, shader: brush.material }) - 1;
    });
    built.brushIndices.push(indices);
    if (index > 0 && !hasShape(entity)) continue;

    const kept = { ...entity, brushes: entity.brushes.filter((_, brush) => indices[brush] >= 0) };
    const { min, max } = shapeBounds(kept);
    built.models.push({ min, max, firstFace: 0, faceCount: 0, firstBrush, brushCount: kept.brushes.length });
    built.modelEntities.push(index);
  }
  return { ...built, brushSides: Int32Array.from(brushSides) };
}

export function hasShape({ brushes, patches, meshes }: SourceEntity): boolean {
  return brushes.length + patches.length + meshes.length > 0;
}

/** The box around all of an entity's geometry; the origin, if it has none. */
export function shapeBounds(entity: SourceEntity): Bounds {
  return boundsOf(hasShape(entity) ? [...extremesOf(entity)] : [[0, 0, 0]]);
}

function* extremesOf({ brushes, patches, meshes }: SourceEntity): Generator<Triple> {
  for (const { min, max } of brushes) yield* [min, max];
  for (const { points } of patches) yield* pointsIn(points, 5);
  for (const { positions } of meshes) yield* pointsIn(positions, 3);
}

function* pointsIn(numbers: Float32Array | Float64Array, stride: number): Generator<Triple> {
  for (let at = 0; at < numbers.length; at += stride) yield tripleFrom(numbers, at);
}
