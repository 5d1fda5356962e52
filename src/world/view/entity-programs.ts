/**
 * Keeps entities that come and go, such as rockets, from compiling GPU programs in play. three.js frees a program with the
 * last material that uses it, so a view holds a spare copy of each model that its definitions declare, and keeps the looks
 * of the first entity to leave with any other program.
 */
import { Group, type Material, type Object3D, type WebGLRenderer } from "three";
import type { Scope } from "../../core/scope.js";
import type { LevelRenderer } from "../../level/level.js";
import type { Model } from "../../toolkit/models/index.js";
import { materialsOf } from "../../toolkit/models/parts.js";

/** A glTF level links the programs of shadows by drawing them, in the first frames after a compile. */
const SPARE_FRAMES = 3;
/** In metres below the level, where no camera sees them. */
const SPARE_DEPTH = 1e5;

export class EntityPrograms {
  readonly #scope: Scope;
  readonly #spares = new Group();
  readonly #kept = new Set<unknown>();
  /** How many looks have each material that a definition's `view` made. Entities may share one. */
  readonly #users = new Map<Material, number>();
  #renderer: WebGLRenderer | undefined;
  #spareFramesLeft = 0;

  constructor(scope: Scope) {
    this.#scope = scope;
    this.#spares.position.y = -SPARE_DEPTH;
  }

  addSpare(original: Model, level: LevelRenderer): void {
    const spare = this.#scope.own(original.clone());
    spare.traverse((part) => (part.frustumCulled = true));
    this.#scope.own(level.illuminate(spare));
    this.#spares.add(spare);
  }

  /** Call it just before the view is compiled. The spares are in it for the next few frames. */
  beforeCompile(renderer: WebGLRenderer, view: Object3D): void {
    this.#renderer = renderer;
    if (this.#spares.children.length === 0) return;
    view.add(this.#spares);
    this.#spareFramesLeft = SPARE_FRAMES;
  }

  nextFrame(): void {
    if (this.#spareFramesLeft-- === 0) this.#spares.removeFromParent();
  }

  /** A scope for the materials of some objects. It ends with `owner`, or with the view if nothing else keeps one of their programs. */
  looksOf(objects: readonly Object3D[], owner: Scope): Scope {
    const looks = this.#scope.child();
    owner.defer(() => {
      if (this.#kept.size === 0) this.#keepProgramsOf(this.#spares);
      const before = this.#kept.size;
      for (const object of objects) this.#keepProgramsOf(object);
      if (this.#kept.size === before) looks.dispose();
    });
    return looks;
  }

  /** Disposes a material when the last scope that shares it ends. */
  share(material: Material, looks: Scope): void {
    this.#users.set(material, (this.#users.get(material) ?? 0) + 1);
    looks.defer(() => {
      const others = this.#users.get(material)! - 1;
      if (others > 0) return void this.#users.set(material, others);
      this.#users.delete(material);
      material.dispose();
    });
  }

  #keepProgramsOf(object: Object3D): void {
    const properties = this.#renderer?.properties;
    for (const material of materialsOf(object)) {
      if (!properties?.has(material)) continue;
      const { currentProgram } = properties.get(material) as { currentProgram?: unknown };
      if (currentProgram) this.#kept.add(currentProgram);
    }
  }
}
