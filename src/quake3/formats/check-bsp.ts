import { LIMITS } from "../../core/limits.js";
import { corrupt } from "./bsp-header.js";
import type { Bsp, BspFace } from "./bsp.js";

/** Throws unless every index and range in a map is valid and its nodes form a tree. */
export function checkBsp(bsp: Bsp, fileName: string): void {
  const check = new Checker(fileName);
  checkCoordinates(bsp, check);
  checkNodes(bsp, check);
  checkLeaves(bsp, check);
  checkBrushes(bsp, check);
  checkModels(bsp, check);
  checkFaces(bsp, check);
}

/** Words the failures. It builds no text until one happens, since it runs for every record. */
class Checker {
  readonly #fileName: string;
  #kind = "";
  #record = 0;
  #references = 0;

  constructor(fileName: string) {
    this.#fileName = fileName;
  }

  /** Names the record that the following checks are about. */
  at(kind: string, record: number): this {
    this.#kind = kind;
    this.#record = record;
    return this;
  }

  index(what: string, index: number, available: number): void {
    if (index < 0 || index >= available) this.failRecord(`refers to ${what} ${index}, but there are ${available}`);
  }

  indexOrNone(what: string, index: number, available: number): void {
    if (index !== -1) this.index(what, index, available);
  }

  range(what: string, first: number, count: number, available: number): void {
    if (count === 0) return;
    if (first < 0 || count < 0 || first + count > available) {
      this.failRecord(`refers to ${count} ${what} from ${first} on, but there are ${available}`);
    }
    this.#references += count;
    if (this.#references > LIMITS.bspReferences)
      this.fail(`its records refer to more than ${LIMITS.bspReferences} others`);
  }

  failRecord(cause: string): never {
    this.fail(`${this.#kind} ${this.#record} ${cause}`);
  }

  fail(cause: string): never {
    throw corrupt(this.#fileName, cause);
  }
}

function isCoordinate(value: number): boolean {
  return Math.abs(value) <= LIMITS.coordinate;
}

function checkCoordinates({ planes, vertices: { positions } }: Bsp, check: Checker): void {
  for (let at = 0; at < planes.length; at += 4) {
    const squaredLength = planes[at] * planes[at] + planes[at + 1] * planes[at + 1] + planes[at + 2] * planes[at + 2];
    // Loose on purpose: compilers round their normals, and only nonsense is to be refused.
    const isUnit = squaredLength > 0.9 && squaredLength < 1.1;
    if (isUnit && isCoordinate(planes[at + 3])) continue;
    check.at("plane", at / 4).failRecord(`is (${planes.subarray(at, at + 4).join(", ")}), not a normal and a distance`);
  }
  for (let at = 0; at < positions.length; at++) {
    if (isCoordinate(positions[at])) continue;
    check.at("vertex", Math.floor(at / 3)).failRecord(`has the coordinate ${positions[at]}`);
  }
}

function checkNodes({ nodes, leaves, planes }: Bsp, check: Checker): void {
  if (nodes.length === 0) check.fail("it has no nodes");
  for (const [index, node] of nodes.entries()) {
    check.at("node", index).index("plane", node.plane, planes.length / 4);
    for (const child of [node.front, node.back]) {
      if (child < 0) check.index("leaf", ~child, leaves.length);
      else check.index("node", child, nodes.length);
    }
  }

  const depths = new Int32Array(nodes.length);
  depths[0] = 1;
  const pending = [0];
  for (let parent = pending.pop(); parent !== undefined; parent = pending.pop()) {
    if (depths[parent] > LIMITS.bspTreeDepth) check.fail(`its tree is more than ${LIMITS.bspTreeDepth} nodes deep`);
    for (const child of [nodes[parent].front, nodes[parent].back]) {
      if (child < 0) continue;
      if (depths[child] > 0) check.fail(`its tree has a loop, where node ${parent} leads to node ${child} again`);
      depths[child] = depths[parent] + 1;
      pending.push(child);
    }
  }
}

function checkLeaves({ leaves, leafFaces, leafBrushes, faces, brushes, visibility }: Bsp, check: Checker): void {
  // Each cluster and each area has a leaf, which bounds them where nothing else does.
  const clusterCount = visibility?.clusterCount ?? leaves.length;
  for (const [index, leaf] of leaves.entries()) {
    check.at("leaf", index).indexOrNone("cluster", leaf.cluster, clusterCount);
    check.indexOrNone("area", leaf.area, leaves.length);
    check.range("leaf faces", leaf.firstLeafFace, leaf.leafFaceCount, leafFaces.length);
    check.range("leaf brushes", leaf.firstLeafBrush, leaf.leafBrushCount, leafBrushes.length);
  }
  for (let at = 0; at < leafFaces.length; at++) {
    check.at("leaf face", at).index("face", leafFaces[at], faces.length);
  }
  for (let at = 0; at < leafBrushes.length; at++) {
    check.at("leaf brush", at).index("brush", leafBrushes[at], brushes.length);
  }
}

function checkBrushes({ brushes, brushSides, planes, shaders, fogs }: Bsp, check: Checker): void {
  const sideCount = brushSides.length / 2;
  for (const [index, brush] of brushes.entries()) {
    check.at("brush", index).index("shader", brush.shader, shaders.length);
    check.range("sides", brush.firstSide, brush.sideCount, sideCount);
  }
  for (let side = 0; side < sideCount; side++) {
    check.at("brush side", side).index("plane", brushSides[side * 2], planes.length / 4);
    check.index("shader", brushSides[side * 2 + 1], shaders.length);
  }
  for (const [index, fog] of fogs.entries()) {
    check.at("fog", index).indexOrNone("brush", fog.brush, brushes.length);
    if (fog.brush >= 0) check.indexOrNone("side", fog.visibleSide, brushes[fog.brush].sideCount);
  }
}

function checkModels({ models, faces, brushes, entities }: Bsp, check: Checker): void {
  if (models.length === 0) check.fail("it has no world model");
  for (const [index, model] of models.entries()) {
    check.at("model", index).range("faces", model.firstFace, model.faceCount, faces.length);
    check.range("brushes", model.firstBrush, model.brushCount, brushes.length);
    const bounds = [...model.min, ...model.max];
    if (!bounds.every(isCoordinate)) check.failRecord(`has the bounds (${bounds.join(", ")})`);
  }
  for (const [index, { model }] of entities.entries()) {
    if (!model || !/^\*-?\d+$/.test(model)) continue;
    check.at("entity", index).index("model", Number(model.slice(1)), models.length);
  }
}

function checkFaces({ faces, shaders, fogs, vertices, indices, lightmaps }: Bsp, check: Checker): void {
  const lightmapCount = lightmaps.length || LIMITS.externalLightmaps;
  let controlPoints = 0;
  for (const [index, face] of faces.entries()) {
    check.at("face", index).index("shader", face.shader, shaders.length);
    check.indexOrNone("fog", face.fog, fogs.length);
    if (face.lightmap >= 0) check.index("lightmap", face.lightmap, lightmapCount);
    check.range("vertices", face.firstVertex, face.vertexCount, vertices.count);
    check.range("indices", face.firstIndex, face.indexCount, indices.length);
    if (face.indexCount % 3 !== 0) check.failRecord(`has ${face.indexCount} indices, which is not whole triangles`);
    for (let at = face.firstIndex; at < face.firstIndex + face.indexCount; at++) {
      check.index("its vertex", indices[at], face.vertexCount);
    }
    if (face.type !== "patch") continue;
    checkPatch(face, check);
    controlPoints += face.vertexCount;
  }
  if (controlPoints > LIMITS.patchControlPoints) {
    check.fail(`its patches have ${controlPoints} control points, and the limit is ${LIMITS.patchControlPoints}`);
  }
}

function checkPatch({ patchWidth, patchHeight, vertexCount }: BspFace, check: Checker): void {
  const isValidSide = (side: number) => side >= 3 && side <= LIMITS.patchSide && side % 2 === 1;
  const size = `is a patch of ${patchWidth} by ${patchHeight} points`;
  if (!isValidSide(patchWidth) || !isValidSide(patchHeight)) {
    check.failRecord(`${size}, but each side must be odd, from 3 to ${LIMITS.patchSide}`);
  }
  if (patchWidth * patchHeight !== vertexCount) check.failRecord(`${size}, but has ${vertexCount} vertices`);
}
