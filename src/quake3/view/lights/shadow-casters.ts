import { Box3, BufferAttribute, BufferGeometry, Layers, type Material, Mesh, type Object3D, Sphere } from "three";
import type { Scope } from "../../../core/scope.js";
import type { FaceTable } from "../level-geometry.js";
import { linkOnly } from "../warm-up.js";
import { isShown } from "./dynamic-lights.js";
import type { PlacedLight } from "./placed-light.js";
import { createShadowMaterial, shadowDefines } from "./shadow-material.js";

/** In metres. The world's faces are drawn in blocks of this size, so that a light leaves out those that it cannot see. */
const BLOCK = 16;

/** The level's faces that block light. */
export interface LevelCasters {
  table: FaceTable;
  /** Holds the level's vertices. */
  geometry: BufferGeometry;
  /** False if dynamic lights reach only the objects that it illuminates. */
  takesLight: boolean;
  /** The world first. */
  models: readonly { object: Object3D; faces: readonly number[] }[];
}

/** All that may block a dynamic light, as meshes that draw their distance from it. None of them is in the scene. */
export class ShadowCasters {
  /** How far the light that is being drawn for reaches. */
  readonly range = { value: 1 };
  /** Meshes whose programs are still to be compiled, so that no light has to wait for one. */
  readonly uncompiled = new Set<Mesh>();
  /** Whether there is anything for a shadow to fall on. */
  isNeeded = false;
  readonly #level: LevelCasters;
  readonly #scope: Scope;
  /** A rigid mesh and a morphed one, whose programs are compiled with the level's. */
  readonly #samples: Mesh[];
  /** One for each kind of mesh, since three.js looks a material's program up again whenever the kind changes. */
  readonly #materials = new Map<string, Material>();
  readonly #compiled = new Set<Mesh["material"]>();
  /** By the mesh that each stands in for. */
  readonly #standIns = new Map<Mesh, Mesh>();
  /** Built for the first light that needs them. */
  #blocks: { mesh: Mesh; model: Object3D }[] | undefined;

  constructor(level: LevelCasters, scope: Scope) {
    this.#level = level;
    this.#scope = scope;
    const triangle = scope
      .own(new BufferGeometry())
      .setAttribute("position", new BufferAttribute(new Float32Array(9), 3));
    triangle.morphAttributes.position = [triangle.attributes.position];
    const morphed: Mesh = new Mesh(triangle);
    morphed.material = this.#materialFor(morphed);
    this.#samples = [this.#levelMesh([0, 0, 0], new Box3()), morphed];
    for (const { geometry } of this.#samples) linkOnly(geometry);
    if (level.takesLight) this.#need();
  }

  /** A mesh casts shadows until the result is called, unless it is blended. */
  add(mesh: Mesh): () => void {
    this.#need();
    if ("isBatchedMesh" in mesh || [mesh.material].flat().every((material) => material.transparent)) return () => {};
    // It inherits the mesh's geometry, place and pose as they change.
    const standIn = Object.create(mesh) as Mesh;
    const ignore = (): void => {};
    const material = this.#materialFor(mesh);
    Object.assign(standIn, {
      material,
      children: [],
      layers: new Layers(),
      onBeforeRender: ignore,
      onAfterRender: ignore,
    });
    this.#standIns.set(mesh, standIn);
    if (!this.#compiled.has(material)) this.uncompiled.add(standIn);
    return () => {
      this.#standIns.delete(mesh);
      this.uncompiled.delete(standIn);
    };
  }

  /** Gives one mesh for each program that is still to be compiled. The caller must draw them. */
  takeUncompiled(): Mesh[] {
    const samples = new Map(Array.from(this.uncompiled, (mesh) => [mesh.material, mesh]));
    this.uncompiled.clear();
    for (const material of samples.keys()) this.#compiled.add(material);
    return Array.from(samples.values(), (mesh) =>
      Object.assign(Object.create(mesh) as Mesh, { visible: true, frustumCulled: false }),
    );
  }

  /** Has the driver finish the programs that are only linked. */
  finishPrograms(): void {
    for (const { geometry } of this.#samples) geometry.setDrawRange(0, Infinity);
    this.forgetPrograms();
  }

  forgetPrograms(): void {
    this.#compiled.clear();
    for (const mesh of [...this.#samples, ...this.#standIns.values()]) this.uncompiled.add(mesh);
  }

  /** Fills `list` with what blocks a light. `scene` is the one that is being drawn. */
  gather({ shadows, options }: PlacedLight, scene: Object3D, list: Object3D[]): void {
    list.length = 0;
    this.#blocks ??= this.#buildBlocks();
    for (const { mesh, model } of this.#blocks) {
      if (model.parent && isShown(model) && model !== options.holder) list.push(mesh);
    }
    if (shadows === "level") return;
    for (const [mesh, standIn] of this.#standIns) if (blocksLight(mesh, scene, options.holder)) list.push(standIn);
  }

  #need(): void {
    if (this.isNeeded) return;
    this.isNeeded = true;
    this.forgetPrograms();
  }

  #buildBlocks(): { mesh: Mesh; model: Object3D }[] {
    const { table, models } = this.#level;
    const box = new Box3();
    return models.flatMap(({ object, faces }) => {
      const blocks = new Map<string, { indices: number[]; bounds: Box3 }>();
      for (const face of faces) {
        box.min.fromArray(table.boxes, face * 6);
        box.max.fromArray(table.boxes, face * 6 + 3);
        const key = [...box.min].map((coordinate) => Math.floor(coordinate / BLOCK)).join();
        const block = blocks.get(key) ?? { indices: [], bounds: new Box3() };
        blocks.set(key, block);
        block.bounds.union(box);
        const first = table.firstIndex[face];
        for (const index of table.indices.subarray(first, first + table.indexCount[face])) block.indices.push(index);
      }
      return Array.from(blocks.values(), ({ indices, bounds }) => {
        const mesh = this.#levelMesh(indices, bounds);
        mesh.matrixWorld = object.matrixWorld;
        return { mesh, model: object };
      });
    });
  }

  #levelMesh(indices: number[], bounds: Box3): Mesh {
    const geometry = this.#scope.own(new BufferGeometry()).setIndex(indices);
    geometry.setAttribute("position", this.#level.geometry.attributes.position);
    geometry.boundingSphere = bounds.getBoundingSphere(new Sphere());
    const mesh = new Mesh(geometry);
    return Object.assign(mesh, { material: this.#materialFor(mesh) });
  }

  #materialFor(mesh: Mesh): Material {
    const key = `${Object.values(shadowDefines(mesh)).join()} ${mesh.morphTargetInfluences?.length}`;
    const material = this.#materials.get(key) ?? this.#scope.own(createShadowMaterial(mesh, this.range));
    this.#materials.set(key, material);
    return material;
  }
}

function blocksLight(mesh: Mesh, scene: Object3D, holder: Object3D | undefined): boolean {
  if (!Array.isArray(mesh.material) && !mesh.material.visible) return false;
  for (let part: Object3D | null = mesh; part; part = part.parent) {
    if (part === scene) return true;
    if (!part.visible || part === holder || part.userData.shadow === false) return false;
  }
  return false;
}
