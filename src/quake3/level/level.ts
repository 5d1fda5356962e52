import type { Vector3 } from "three";
import { GuffError } from "../../core/errors.js";
import { Hasher } from "../../core/hasher.js";
import { FLUIDS } from "../../level/flags.js";
import type { Level, LevelModel, LevelVisibility, LightSample, Spawn } from "../../level/level.js";
import type { Bsp, BspEntity } from "../formats/bsp.js";
import { type PatchMesh, tessellatePatches } from "../formats/patches.js";
import { LeafTree } from "./leaf-tree.js";
import { BspModelShape } from "./level-model.js";
import { LightGrid } from "./light-grid.js";
import { findSpawns } from "../../level/spawns.js";
import { visibilityOf } from "./visibility.js";

/** A loaded Quake III map: what is solid, what is visible from where, and how it is lit. It never changes and needs no screen. */
export class BspLevel extends BspModelShape implements Level {
  /** The file it came from, such as `maps/oa_dm1.bsp`. */
  readonly path: string;
  /** The file's own data, in map units with Z up. */
  readonly bsp: Bsp;
  /** The triangles of each Bézier patch, by face index: the same ones are drawn and traced. */
  readonly patches: ReadonlyMap<number, PatchMesh>;
  /** Each entity's keys and values, as the file has them. */
  readonly entities: readonly BspEntity[];
  /** Where players start. */
  readonly spawns: readonly Spawn[];
  readonly visibility: LevelVisibility;
  readonly #tree: LeafTree;
  #hash: string | undefined;
  private readonly lightGrid: LightGrid;
  private readonly models = new Map<number, LevelModel>([[0, this]]);

  /** @internal */
  constructor({ bsp, path }: { bsp: Bsp; path: string }) {
    const patches = tessellatePatches(bsp);
    super(bsp, 0, patches);
    this.path = path;
    this.bsp = bsp;
    this.patches = patches;
    this.entities = bsp.entities;
    this.spawns = findSpawns(bsp.entities);
    this.#tree = new LeafTree(bsp);
    this.visibility = visibilityOf(bsp, this.#tree);
    this.lightGrid = new LightGrid(bsp);
  }

  get modelCount(): number {
    return this.bsp.models.length;
  }

  get hash(): string {
    return (this.#hash ??= hashSolids(this.bsp));
  }

  /** The shape of a door or other brush entity, by its index or by its entity's `model` key, such as `"*3"`. */
  model(name: number | string): LevelModel {
    const index = typeof name === "number" ? name : Number(/^\*(\d+)$/.exec(name)?.[1]);
    if (!this.bsp.models[index]) {
      const last = this.bsp.models.length - 1;
      throw new GuffError("unknown-model", `${this.path} has no model ${name}. Its models are *0 to *${last}.`);
    }
    const model = this.models.get(index) ?? new BspModelShape(this.bsp, index, this.patches);
    this.models.set(index, model);
    return model;
  }

  /** The index in `bsp.leaves` of the leaf that holds a point. */
  leafAt(point: Vector3): number {
    return this.#tree.leafAt(point);
  }

  override contentsAt(point: Vector3, mask = ~0): number {
    // Liquids are few, so their boxes rule out most points sooner than the leaves do.
    if ((mask & ~FLUIDS) === 0 && super.contentsAt(point, mask) === 0) return 0;
    const leaf = this.bsp.leaves[this.leafAt(point)];
    if (!leaf) return super.contentsAt(point, mask);
    this.startAt(point);
    return this.collision.contentsInLeaf(this.sweep, this.bsp, leaf) & mask;
  }

  /** The visibility cluster of a point; -1 inside a wall or outside the map. */
  clusterAt(point: Vector3): number {
    return this.bsp.leaves[this.leafAt(point)]?.cluster ?? -1;
  }

  /** The area of a point. Doors with area portals divide a map into areas. */
  areaAt(point: Vector3): number {
    return this.bsp.leaves[this.leafAt(point)]?.area ?? -1;
  }

  /** Whether anything in one cluster may be visible from another. From cluster -1 all is visible, and it never is. */
  canSee(fromCluster: number, toCluster: number): boolean {
    const { visibility } = this.bsp;
    if (toCluster < 0) return false;
    if (!visibility || fromCluster < 0 || Math.max(fromCluster, toCluster) >= visibility.clusterCount) return true;
    return (visibility.rows[fromCluster * visibility.rowBytes + (toCluster >> 3)] & (1 << (toCluster & 7))) !== 0;
  }

  /** The light that falls on a moving thing at a point. With a `result` to fill, it allocates nothing. */
  lightAt(point: Vector3, result?: LightSample): LightSample {
    return this.lightGrid.sample(point, result);
  }
}

function hashSolids({ entities, models, planes, brushes, brushSides, shaders, faces, vertices }: Bsp): string {
  const hasher = new Hasher();
  hasher.data(entities);
  for (const { min, max, brushCount } of models) hasher.data([min, max, brushCount]);
  for (const { firstSide, sideCount, shader } of brushes) {
    hasher.word(shaders[shader].contents);
    for (let side = firstSide; side < firstSide + sideCount; side++) {
      for (let part = 0; part < 4; part++) hasher.number(planes[brushSides[side * 2] * 4 + part]);
    }
  }
  for (const { type, firstVertex, vertexCount } of faces) {
    if (type !== "patch") continue;
    for (const number of vertices.positions.subarray(firstVertex * 3, (firstVertex + vertexCount) * 3)) {
      hasher.number(number);
    }
  }
  return hasher.digest();
}
