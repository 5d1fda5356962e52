import type { Material, Mesh, Object3D } from "three";
import { GuffError } from "../../../core/errors.js";
import { Scope } from "../../../core/scope.js";
import { litCopy, needsCopy } from "./lit-material.js";
import { ObjectLight, type LightSources } from "./object-light.js";
import { asksForLevelLight } from "./shader-light.js";
import { SurfaceLight } from "./surface-light.js";
import { undoable, type Undo } from "./undo.js";

/** Lights objects from a level's light grid and its dynamic lights. They update themselves as they are drawn. */
export class Illuminator {
  readonly #sources: LightSources;
  readonly #scope = new Scope();
  /** For each mesh that is lit, the scope that gives it its own materials back. */
  readonly #lit = new WeakMap<Mesh, Scope>();

  constructor(sources: LightSources) {
    this.#sources = sources;
  }

  /** Lights the meshes that are under `object` now. One that is lit already passes to the later call. */
  add(object: Object3D): Undo {
    if (!object?.isObject3D) throw new GuffError("bad-argument", "illuminate takes a three.js Object3D.");
    if (this.#scope.disposed) throw new GuffError("disposed", "Cannot illuminate: the level's view is disposed.");
    const scope = this.#scope.child();
    const light = new ObjectLight(object, this.#sources);
    const copies = new Map<Material, Material>();
    const litFor = (original: Material): Material => {
      if ("surfaceLight" in original && original.surfaceLight instanceof SurfaceLight) {
        lendLight(original.surfaceLight, light, scope);
      }
      if (asksForLevelLight(original)) this.#sources.shaders.add(original, scope);
      if (!needsCopy(original, this.#sources)) return original;
      const copy = copies.get(original) ?? ownCopy(original, litCopy(original, light), scope);
      copies.set(original, copy);
      return copy;
    };
    object.traverse((part) => {
      if (isMesh(part)) this.#swapMaterials(part, litFor, scope.child());
    });
    return undoable(() => scope.dispose());
  }

  dispose(): void {
    this.#scope.dispose();
  }

  #swapMaterials(mesh: Mesh, litFor: (original: Material) => Material, scope: Scope): void {
    this.#lit.get(mesh)?.dispose();
    this.#lit.set(mesh, scope);
    const originals = mesh.material;
    const lit = Array.isArray(originals) ? originals.map(litFor) : litFor(originals);
    mesh.material = lit;
    scope.defer(this.#sources.casters.add(mesh));
    scope.defer(() => {
      // A material that the user has put on since then stays.
      if (mesh.material === lit) mesh.material = originals;
    });
  }
}

/** A model's scripted material is its own and is ready for the light, so it needs no copy. */
function lendLight(surface: SurfaceLight, light: ObjectLight, scope: Scope): void {
  surface.source = light;
  scope.defer(() => {
    if (surface.source === light) surface.source = undefined;
  });
}

/** Whoever frees the original, as a model does, frees the copy's program too. */
function ownCopy(original: Material, copy: Material, scope: Scope): Material {
  const free = (): void => copy.dispose();
  original.addEventListener("dispose", free);
  scope.defer(() => original.removeEventListener("dispose", free));
  return scope.own(copy);
}

function isMesh(object: Object3D): object is Mesh {
  return "isMesh" in object;
}
