import { allocateVertices } from "../../formats/bsp-layout.js";
import type { Bsp, BspFace, BspLeaf, BspVertices } from "../../formats/bsp.js";
import { overbrightScale } from "../../formats/overbright.js";
import type { Surface, Vertex } from "./surface.js";
import type { Traits } from "./traits.js";

/** The lightmap number of a face that is lit by its vertices. */
const VERTEX_LIT = -3;

/** Lays surfaces out in the file's arrays, unlit. */
export function packSurfaces(
  surfaces: readonly Surface[],
  materials: readonly Traits[],
): Pick<Bsp, "faces" | "vertices" | "indices"> {
  const vertices = allocateVertices(surfaces.reduce((count, surface) => count + surface.vertices.length, 0));
  const indices = new Int32Array(surfaces.reduce((count, surface) => count + surface.indices.length, 0));
  vertices.colors.fill(255);

  let vertexCount = 0;
  let indexCount = 0;
  const faces = surfaces.map((surface) => {
    const face = faceOf(surface, vertexCount, indexCount);
    const shifts = surface.type !== "mesh" && !materials[surface.material].keepsTextureCoords;
    const shiftS = shifts ? middleRepeat(surface.vertices, 0) : 0;
    const shiftT = shifts ? middleRepeat(surface.vertices, 1) : 0;
    for (const { position, normal, textureCoords, color } of surface.vertices) {
      for (let axis = 0; axis < 3; axis++) {
        vertices.positions[vertexCount * 3 + axis] = position[axis];
        vertices.normals[vertexCount * 3 + axis] = normal[axis];
      }
      vertices.textureCoords[vertexCount * 2] = textureCoords[0] - shiftS;
      vertices.textureCoords[vertexCount * 2 + 1] = textureCoords[1] - shiftT;
      for (let channel = 0; color && channel < color.length; channel++) {
        vertices.colors[vertexCount * 4 + channel] = Math.round(color[channel] * 255);
      }
      vertexCount++;
    }
    indices.set(surface.indices, indexCount);
    indexCount += surface.indices.length;
    return face;
  });
  return { faces, vertices, indices };
}

/** Multiplies the light that vertices were given by the colours that they had before. */
export function tintVertices(lit: BspVertices, unlit: BspVertices): BspVertices {
  const colors = lit.colors.slice();
  const tints = unlit.colors;
  for (let at = 0; at < colors.length; at += 4) {
    if ((tints[at] & tints[at + 1] & tints[at + 2]) === 255) continue;
    // Light past full brightness is not shown, so it must not make a dark tint brighter either.
    const shown = overbrightScale(colors[at], colors[at + 1], colors[at + 2]) / overbrightScale(0, 0, 0);
    for (let channel = 0; channel < 3; channel++)
      colors[at + channel] = Math.round((colors[at + channel] * shown * tints[at + channel]) / 255);
  }
  return { ...lit, colors };
}

/** Gives each leaf the faces that can be seen from it. */
export function listLeafFaces(
  surfaces: readonly Surface[],
  bare: readonly BspLeaf[],
): Pick<Bsp, "leaves" | "leafFaces"> {
  const lists = bare.map((): number[] => []);
  for (const [face, surface] of surfaces.entries()) {
    for (const leaf of surface.leaves) lists[leaf].push(face);
  }
  const listed: number[] = [];
  const leaves = bare.map((leaf, index) => {
    const firstLeafFace = listed.length;
    for (const face of lists[index]) listed.push(face);
    return { ...leaf, firstLeafFace, leafFaceCount: lists[index].length };
  });
  return { leaves, leafFaces: Int32Array.from(listed) };
}

/** The repeat of the texture in the middle of a face. Counting from there keeps 32-bit coordinates precise. */
function middleRepeat(vertices: readonly Vertex[], axis: number): number {
  let low = Infinity;
  let high = -Infinity;
  for (const { textureCoords } of vertices) {
    low = Math.min(low, textureCoords[axis]);
    high = Math.max(high, textureCoords[axis]);
  }
  return Math.floor((low + high) / 2);
}

function faceOf(
  { type, material, fog, vertices, indices, fields }: Surface,
  firstVertex: number,
  firstIndex: number,
): BspFace {
  return {
    type,
    shader: material,
    fog,
    firstVertex,
    vertexCount: vertices.length,
    firstIndex,
    indexCount: indices.length,
    lightmap: VERTEX_LIT,
    lightmapRect: [0, 0, 0, 0],
    lightmapOrigin: [0, 0, 0],
    lightmapAxes: [
      [0, 0, 0],
      [0, 0, 0],
    ],
    normal: [0, 0, 0],
    patchWidth: 0,
    patchHeight: 0,
    ...fields,
  };
}
