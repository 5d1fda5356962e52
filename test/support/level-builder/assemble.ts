import type { Plane } from "../../../src/quake3/compiler/plane.js";
import { RECORD_BYTES } from "../../../src/quake3/formats/bsp-layout.js";
import type { Bounds, Bsp, BspEntity, BspModel, BspShader, Triple } from "../../../src/quake3/formats/bsp.js";
import { Contents, Surface } from "../../../src/level/flags.js";
import { lightGridLayout } from "../../../src/quake3/formats/light-grid-layout.js";
import { scale, subtract } from "../../../src/quake3/formats/triples.js";
import { boundsOf, makeConvex, type Shape } from "./convex.js";
import { FaceBuilder, type Lighting } from "./face-builder.js";

interface Material {
  /** Solid unless given. */
  contents?: number;
  surfaceFlags?: number;
}

export type BrushPlan = Shape &
  Material & {
    /** A function chooses for each face, and leaves it undrawn by giving nothing. */
    texture?: string | ((normal: Triple) => string | undefined);
  };

export interface PatchPlan extends Material {
  /** An odd number of rows of an odd number of control points. With rows along +X that follow along +Y, it faces up. */
  rows: Triple[][];
  texture?: string;
}

/** A level in map units, with Z up. */
export interface LevelPlan {
  brushes: BrushPlan[];
  patches?: PatchPlan[];
  /** The brushes of the sub-models `*1`, `*2` and so on. */
  models?: BrushPlan[][];
  /** A worldspawn is added unless the first is one. */
  entities?: Record<string, string>[];
  /** Bakes lightmaps and a light grid. Without it, faces are lit fully by their vertices. */
  lighting?: Lighting;
}

export const DEFAULT_TEXTURE = "textures/plain";
const TREE_DEPTH = 3;

/** Makes a valid level with no compiler: the tree only halves space, each leaf is a cluster, and there is no PVS. */
export function assembleLevel(plan: LevelPlan): Bsp {
  return new Assembler(plan).bsp;
}

class Assembler {
  readonly bsp: Bsp;

  readonly #faces: FaceBuilder;
  readonly #planes: number[] = [];
  readonly #brushSides: number[] = [];
  readonly #brushBounds: Bounds[] = [];
  readonly #leafFaces: number[] = [];
  readonly #leafBrushes: number[] = [];
  readonly #parts: Pick<Bsp, "shaders" | "brushes" | "nodes" | "leaves"> = {
    shaders: [],
    brushes: [],
    nodes: [],
    leaves: [],
  };

  constructor({ brushes, patches = [], models: subModels = [], entities: given = [], lighting }: LevelPlan) {
    this.#faces = new FaceBuilder(lighting);
    const models = [this.#addModel(brushes, patches), ...subModels.map((model) => this.#addModel(model, []))];
    this.#addTree(models[0], models[0], TREE_DEPTH);
    const listed = given[0]?.classname === "worldspawn" ? given : [{ classname: "worldspawn" }, ...given];
    const entities = listed.map((entity) => Object.assign(Object.create(null) as BspEntity, entity));
    this.bsp = {
      ...this.#parts,
      entities,
      models,
      planes: Float32Array.from(this.#planes),
      leafFaces: Int32Array.from(this.#leafFaces),
      leafBrushes: Int32Array.from(this.#leafBrushes),
      brushSides: Int32Array.from(this.#brushSides),
      vertices: this.#faces.vertices(),
      indices: Int32Array.from(this.#faces.indices),
      fogs: [],
      faces: this.#faces.faces,
      lightmaps: this.#faces.lightmaps,
      lightGrid: lighting ? bakeLightGrid({ entities, models }, lighting) : new Uint8Array(),
      visibility: null,
    };
  }

  #addModel(brushes: BrushPlan[], patches: PatchPlan[]): BspModel {
    const firstFace = this.#faces.faces.length;
    const firstBrush = this.#parts.brushes.length;
    for (const brush of brushes) this.#addBrush(brush);
    for (const patch of patches) this.#faces.addPatch(patch.rows, this.#shader(patch, patch.texture), isLit(patch));
    const parts = [...this.#brushBounds.slice(firstBrush), ...this.#faces.bounds.slice(firstFace)];
    const bounds = boundsOf(parts.flatMap(({ min, max }) => [min, max]));
    const faceCount = this.#faces.faces.length - firstFace;
    return { ...bounds, firstFace, faceCount, firstBrush, brushCount: brushes.length };
  }

  #addBrush(brush: BrushPlan): void {
    const { texture = DEFAULT_TEXTURE, surfaceFlags = 0 } = brush;
    const textureFor = typeof texture === "string" ? () => texture : texture;
    const convex = makeConvex(brush);
    const shader = this.#shader(brush, convex.faces.map(({ normal }) => textureFor(normal)).find(Boolean));
    this.#parts.brushes.push({ firstSide: this.#brushSides.length / 2, sideCount: convex.sides.length, shader });
    this.#brushBounds.push(convex);
    for (const side of convex.sides) this.#brushSides.push(this.#plane(side), shader);
    if (surfaceFlags & Surface.noDraw) return;
    for (const { corners, normal } of convex.faces) {
      const name = textureFor(normal);
      if (name) this.#faces.addPolygon(corners, normal, this.#shader(brush, name), isLit(brush));
    }
  }

  #shader({ contents = Contents.solid, surfaceFlags = 0 }: Material, name = DEFAULT_TEXTURE): number {
    const { shaders } = this.#parts;
    const isSame = (shader: BspShader) =>
      shader.name === name && shader.contents === contents && shader.surfaceFlags === surfaceFlags;
    const known = shaders.findIndex(isSame);
    return known >= 0 ? known : shaders.push({ name, surfaceFlags, contents }) - 1;
  }

  /** Planes are stored in opposite pairs. */
  #plane({ normal, distance }: Plane): number {
    return this.#planes.push(...normal, distance, ...scale(normal, -1), -distance) / 4 - 2;
  }

  /** Returns what a parent node stores for this part of space. */
  #addTree(world: BspModel, { min, max }: Bounds, depth: number): number {
    if (depth === 0) return ~this.#addLeaf(world, { min, max });
    const size = subtract(max, min);
    const axis = size.indexOf(Math.max(...size));
    const distance = Math.round((min[axis] + max[axis]) / 2);
    const cut = (point: Triple, value: number) => point.with(axis, value) as Triple;
    const node = { plane: this.#plane({ normal: cut([0, 0, 0], 1), distance }), front: 0, back: 0, min, max };
    const index = this.#parts.nodes.push(node) - 1;
    node.front = this.#addTree(world, { min: cut(min, distance), max }, depth - 1);
    node.back = this.#addTree(world, { min, max: cut(max, distance) }, depth - 1);
    return index;
  }

  #addLeaf(world: BspModel, cell: Bounds): number {
    const touches = ({ min, max }: Bounds) =>
      [0, 1, 2].every((axis) => min[axis] <= cell.max[axis] && max[axis] >= cell.min[axis]);
    const touching = (all: Bounds[], count: number) => [...Array(count).keys()].filter((at) => touches(all[at]));
    const faces = touching(this.#faces.bounds, world.faceCount);
    const brushes = touching(this.#brushBounds, world.brushCount);
    const index = this.#parts.leaves.length;
    this.#parts.leaves.push({
      ...cell,
      cluster: index,
      area: 0,
      firstLeafFace: this.#leafFaces.length,
      leafFaceCount: faces.length,
      firstLeafBrush: this.#leafBrushes.length,
      leafBrushCount: brushes.length,
    });
    this.#leafFaces.push(...faces);
    this.#leafBrushes.push(...brushes);
    return index;
  }
}

function isLit({ surfaceFlags = 0 }: Material): boolean {
  return (surfaceFlags & (Surface.noLightmap | Surface.sky | Surface.noDraw)) === 0;
}

/** Takes the light that falls from above, and calls half of it ambient. */
function bakeLightGrid(bsp: Pick<Bsp, "entities" | "models">, lighting: Lighting): Uint8Array {
  const { origin, spacing, counts } = lightGridLayout(bsp);
  const count = counts[0] * counts[1] * counts[2];
  const grid = new Uint8Array(count * RECORD_BYTES.lightGrid);
  for (let index = 0; index < count; index++) {
    const cell = [
      index % counts[0],
      Math.floor(index / counts[0]) % counts[1],
      Math.floor(index / counts[0] / counts[1]),
    ];
    const point = cell.map((steps, axis) => origin[axis] + steps * spacing[axis]) as Triple;
    const half = scale(lighting(point, [0, 0, 1]), 0.5);
    grid.set([...half, ...half], index * RECORD_BYTES.lightGrid);
  }
  return grid;
}
