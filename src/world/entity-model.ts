// An entity's model as the simulation may know it: its path and its points, with no screen.
import { Mesh, Texture, Vector3 } from "three";
import type { Files } from "../toolkit/files/types.js";
import { meshesOf } from "../toolkit/models/parts.js";
import { readShape } from "../toolkit/models/read-shape.js";
import { placementOf } from "./entity-handle.js";
import type { EntityTraits } from "./entity-traits.js";
import { exact } from "../core/exact.js";
import type { Entity, EntityDefinition } from "./world.js";

/** What turns each format's front to -Z, where an entity's is. */
export const FRONT_TURNS = { gltf: Math.PI, md3: Math.PI / 2, "3ds": Math.PI, obj: Math.PI, ase: Math.PI };

/** The path of an entity's model. Of a definition, the path that all its entities share, if they do. */
export function modelOf(owner: Entity | EntityDefinition): string | undefined {
  const isDefinition = "traits" in owner;
  const { model }: EntityTraits = isDefinition ? owner.traits : placementOf(owner).traits;
  if (typeof model !== "function") return model || undefined;
  return isDefinition ? undefined : model(owner) || undefined;
}

/** The vertices of a model in its first frame, in metres, where an entity that is not turned shows them. */
export async function readModelPoints(files: Files, path: string): Promise<Vector3[]> {
  const { root, format } = await readShape({ files, path, loadImage: async (image) => new Texture(image) });
  const [sin, cos] = [Math.round(exact.sin(FRONT_TURNS[format])), Math.round(exact.cos(FRONT_TURNS[format]))];
  root.updateMatrixWorld(true);
  return meshesOf(root).flatMap((mesh) => {
    if (!(mesh instanceof Mesh)) return [];
    return Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) => {
      const { x, y, z } = mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld);
      // A reader's trigonometry differs between engines in its last digits, which 32 bits do not hold.
      return new Vector3(Math.fround(x * cos + z * sin), Math.fround(y), Math.fround(z * cos - x * sin));
    });
  });
}
