import type { BufferGeometry } from "three";
import { UNITS_PER_METRE } from "../../../level/map-units.js";
import { foldSprites, type SpriteKind } from "../script/sprites.js";

/** A copy of an MD3's surface whose quads, in every frame, are ready to turn to the camera. */
export function spriteGeometry(kind: SpriteKind, stored: BufferGeometry): BufferGeometry {
  const geometry = stored.clone();
  // Folded quads have no size to measure.
  geometry.computeBoundingBox();
  geometry.computeBoundingSphere();
  const { attributes, morphAttributes } = geometry;
  const textureCoords = attributes.uv.array as Float32Array;
  const fold = (positions: ArrayLike<number>, normals: ArrayLike<number>): number[] => {
    const vertices = { positions: positions as Float32Array, normals: normals as Float32Array, textureCoords };
    return foldSprites(kind, vertices, UNITS_PER_METRE);
  };

  flipRows(textureCoords);
  geometry.setIndex(fold(attributes.position.array, attributes.normal.array));
  const { position = [], normal = [] } = morphAttributes;
  position.forEach((frame, index) => fold(frame.array, normal[index].array));
  flipRows(textureCoords);
  return geometry;
}

/** Between three.js's way of counting an image's rows and Quake's. */
function flipRows(coords: Float32Array): void {
  for (let at = 1; at < coords.length; at += 2) coords[at] = 1 - coords[at];
}
