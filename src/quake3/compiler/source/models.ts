import { Euler, Matrix3, Matrix4, Vector3 } from "three";
import { GuffError, messageOf } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { DEGREE, parseNumber, parseTriple } from "../../../level/entity-keys.js";
import { UNITS_PER_METRE } from "../../../level/map-units.js";
import { fromRoot, isInside, tidyPath } from "../../../toolkit/files/paths.js";
import { type ModelTriangles, readModelTriangles, type TriangleBatch } from "../../../toolkit/models/triangles.js";
import type { BspEntity } from "../../formats/bsp.js";
import type { MapEntity } from "../../formats/map/map-file.js";
import { findDirective } from "../../formats/shader-script.js";
import type { Job } from "../job.js";
import type { SourceEntity, SourceMesh } from "../source.js";
import type { Materials } from "./materials.js";
import { meshBrushes } from "./mesh-brushes.js";
import { ModelTextures } from "./model-textures.js";

const SOLID_SPAWNFLAG = 2;

/** Where the X, Y and Z of the Y-up formats go. A glTF is in metres, and its front turns to +X, as in TrenchBroom. */
const AXES: Partial<Record<ModelTriangles["format"], Matrix4>> = {
  gltf: new Matrix4()
    .makeBasis(new Vector3(0, 1, 0), new Vector3(0, 0, 1), new Vector3(1, 0, 0))
    .scale(new Vector3().setScalar(UNITS_PER_METRE)),
  obj: new Matrix4().makeBasis(new Vector3(1, 0, 0), new Vector3(0, 0, 1), new Vector3(0, -1, 0)),
};

/** Bakes `misc_model` entities into the level. */
export class ModelPlacer {
  readonly #materials: Materials;
  readonly #textures: ModelTextures;
  readonly #job: Job;
  readonly #models = new Map<string, ModelTriangles | undefined>();
  #vertices = 0;

  constructor(materials: Materials, job: Job) {
    this.#materials = materials;
    this.#textures = new ModelTextures(materials, job);
    this.#job = job;
  }

  /** Adds a model's triangles to `owner`, and brushes for them if it is solid. */
  async place({ keys, line }: MapEntity, owner: SourceEntity): Promise<void> {
    const path = await this.#find(tidyPath(keys.model ?? ""));
    const model = await this.#load(path, line);
    if (!model) return;
    const matrix = placement(keys, model.format);
    const meshes = model.batches.map((batch) => placeBatch(batch, matrix));
    if (!meshes.every(({ positions }) => positions.every((value) => Math.abs(value) <= LIMITS.mapExtent))) {
      this.#warn(line, `${path} is left out: it reaches beyond ${LIMITS.mapExtent} units.`);
      return;
    }

    for (const [index, batch] of model.batches.entries()) {
      const { texture, tint, needsBacks } = await this.#textures.paint(
        { batch, format: model.format, path, line },
        keys,
      );
      const colors = tinted(meshes[index], [...tint, batch.look.blends ? batch.look.opacity : 1]);
      const mesh = { ...meshes[index], colors, material: this.#materials.indexOf(texture) };
      // The front casts the shadow for both.
      const backs = needsBacks ? [backOf(mesh, this.#materials.indexOf(texture, ["trans"]))] : [];
      this.#vertices += (mesh.positions.length / 3) * (1 + backs.length);
      if (this.#vertices > LIMITS.modelVertices) throw this.#tooLarge(line, `${LIMITS.modelVertices} vertices`);
      owner.meshes.push(mesh, ...backs);

      const clips = texture.script && findDirective(texture.script.directives, "q3map_clipmodel");
      if (!clips && (parseNumber(keys.spawnflags) & SOLID_SPAWNFLAG) === 0) continue;
      if (owner.brushes.length + mesh.indices.length / 3 > LIMITS.mapBrushes) {
        throw this.#tooLarge(line, `${LIMITS.mapBrushes} solid triangles`);
      }
      // The mesh is what is seen and what casts shadows.
      const material = this.#materials.indexOf(texture, ["nodraw", "trans"]);
      const { contents } = this.#materials.list[material];
      for (const brush of meshBrushes(mesh, { line, material, contents })) owner.brushes.push(brush);
    }
  }

  /** To be called once all models are placed. */
  finish(): void {
    this.#textures.finish();
  }

  /** A path may be from its author's disk, or from Godot's `res://`. */
  async #find(written: string): Promise<string> {
    for (const path of fromRoot(written).filter(isInside)) if (await this.#job.files.exists(path)) return path;
    return written;
  }

  async #load(path: string, line: number): Promise<ModelTriangles | undefined> {
    const key = path.toLowerCase();
    if (this.#models.has(key)) return this.#models.get(key);
    this.#models.set(key, undefined);
    if (path === "") {
      this.#warn(line, 'This misc_model has no "model" key.');
      return undefined;
    }
    try {
      this.#models.set(key, await readModelTriangles(this.#job.files, path));
    } catch (error) {
      this.#warn(line, `The model ${path} is left out: ${messageOf(error)}`);
    }
    return this.#models.get(key);
  }

  #warn(line: number, message: string): void {
    this.#job.warn({ code: "missing-model", message: `${this.#job.fileName}:${line}: ${message}` });
  }

  #tooLarge(line: number, what: string): GuffError {
    return new GuffError("map-too-large", `${this.#job.fileName}:${line}: The map's models have more than ${what}.`);
  }
}

/** From the model's file to the map: scale, then roll, pitch and yaw, then move. */
function placement(keys: BspEntity, format: ModelTriangles["format"]): Matrix4 {
  const [pitch, yaw, roll] = keys.angles === undefined ? [0, parseNumber(keys.angle), 0] : parseTriple(keys.angles);
  const uniform = parseNumber(keys.modelscale) || 1;
  const stretch = parseTriple(keys.modelscale_vec).map((factor) => factor || uniform);
  const matrix = new Matrix4()
    .makeRotationFromEuler(new Euler(roll * DEGREE, pitch * DEGREE, yaw * DEGREE, "ZYX"))
    .scale(new Vector3(...stretch))
    .setPosition(...parseTriple(keys.origin));
  return matrix.multiply(AXES[format] ?? new Matrix4());
}

/** The other side of a mesh, which takes light of its own. */
function backOf(mesh: SourceMesh, material: number): SourceMesh {
  return { ...mesh, material, normals: mesh.normals.map((value) => -value), indices: mesh.indices.toReversed() };
}

function tinted(
  { positions, colors }: Omit<SourceMesh, "material">,
  tint: readonly number[],
): Float32Array | undefined {
  if (tint.every((channel) => channel === 1)) return colors;
  return new Float32Array((positions.length / 3) * 4).map((_, at) => (colors?.[at] ?? 1) * tint[at % 4]);
}

/** Moves a batch into place, with one vertex for all the corners that are alike. */
function placeBatch(batch: TriangleBatch, matrix: Matrix4): Omit<SourceMesh, "material"> {
  const normalMatrix = new Matrix3().getNormalMatrix(matrix);
  const clockwise = matrix.determinant() < 0 ? [0, 1, 2] : [2, 1, 0];
  const indices = new Uint32Array(batch.positions.length / 3);
  const vertices = new Map<string, number>();
  const [positions, normals, uvs, colors]: number[][] = [[], [], [], []];
  const vector = new Vector3();
  for (let index = 0; index < indices.length; index++) {
    const corner = index - (index % 3) + clockwise[index % 3];
    const position = vector
      .fromArray(batch.positions, corner * 3)
      .applyMatrix4(matrix)
      .toArray();
    const normal = vector
      .fromArray(batch.normals, corner * 3)
      .applyNormalMatrix(normalMatrix)
      .toArray();
    const uv = [batch.uvs[corner * 2], batch.uvs[corner * 2 + 1]];
    const color = batch.colors?.subarray(corner * 4, corner * 4 + 4) ?? [];
    const key = [position, normal, uv, color].join();
    indices[index] = vertices.get(key) ?? vertices.size;
    if (indices[index] < vertices.size) continue;
    vertices.set(key, indices[index]);
    positions.push(...position);
    normals.push(...normal);
    uvs.push(...uv);
    colors.push(...color);
  }
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    textureCoords: Float32Array.from(uvs),
    colors: batch.colors && Float32Array.from(colors),
    indices,
  };
}
