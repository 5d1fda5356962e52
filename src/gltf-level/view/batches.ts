// Makes few draw calls of many still meshes, in pieces that are small enough for the camera to cull.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  InstancedMesh,
  type Material,
  Matrix3,
  Matrix4,
  Mesh,
  type Object3D,
  Sphere,
  Vector3,
} from "three";

/** A mesh, and where its copies stand. */
export interface Placement {
  readonly mesh: Mesh;
  readonly material: Material;
  readonly matrices: Matrix4[];
}

/** Copies are instanced once they would add this many vertices to a merged mesh. */
const WORTH_INSTANCING = 4096;
/** A batch is cut into a grid whose cells have about this many triangles, up to a number of cells on a side. */
const CELL_TRIANGLES = 4096;
const MOST_CELLS = 8;
const MIRROR = new Matrix4().makeScale(-1, 1, 1);
const DIRECTIONS = new Set(["normal", "tangent"]);

export function buildBatches(placements: readonly Placement[]): Object3D[] {
  const batches: Object3D[] = [];
  const merged = new Map<string, Placement[]>();
  for (const placement of placements) {
    const { mesh, material, matrices } = placement;
    const { attributes } = mesh.geometry;
    if (!attributes.position) continue;
    const isHeavy = (matrices.length - 1) * attributes.position.count >= WORTH_INSTANCING;
    // What is blended must be sorted object by object.
    if (!mesh.isMesh || mesh.morphTargetInfluences || (material.transparent && !isHeavy)) {
      for (const matrix of matrices) batches.push(placeAlone(placement, matrix));
    } else if (isHeavy) {
      batches.push(...instance(placement, false), ...instance(placement, true));
    } else {
      const layout = Object.entries(attributes).map(([name, { itemSize }]) => name + itemSize);
      addTo(merged, `${material.uuid} ${layout.sort().join()}`, placement);
    }
  }
  return [...batches, ...[...merged.values()].flatMap(merge)];
}

function placeAlone({ mesh, material }: Placement, matrix: Matrix4): Object3D {
  const copy = mesh.clone(false);
  copy.material = material;
  copy.matrix.copy(matrix);
  return copy;
}

/** three.js turns a whole mesh over or none of it, so the mirrored copies are a batch that is mirrored. */
function instance({ mesh: { geometry }, material, matrices }: Placement, isMirrored: boolean): Object3D[] {
  const own = matrices.filter((matrix) => matrix.determinant() < 0 === isMirrored);
  const points = own.map((matrix) => new Vector3().setFromMatrixPosition(matrix));
  const grid = new Grid(new Box3().setFromPoints(points), (own.length * cornersOf(geometry)) / 3);
  const cells = new Map<number, Matrix4[]>();
  for (const [index, matrix] of own.entries()) addTo(cells, grid.cellOf(points[index]), matrix);
  return Array.from(cells.values(), (members) => {
    const batch = new InstancedMesh(geometry, material, members.length);
    const placed = new Matrix4();
    for (const [index, matrix] of members.entries()) {
      batch.setMatrixAt(index, isMirrored ? placed.multiplyMatrices(MIRROR, matrix) : matrix);
    }
    if (isMirrored) batch.matrix.copy(MIRROR);
    return batch;
  });
}

/** The cells share one set of vertices, and each has the indices of its own triangles. */
function merge(placements: readonly Placement[]): Mesh[] {
  const copies = placements.flatMap(({ mesh: { geometry }, matrices }) =>
    matrices.map((matrix): Copy => ({ attributes: geometry.attributes, index: geometry.index, matrix })),
  );
  const names = Object.keys(copies[0].attributes);
  const attributes = Object.fromEntries(names.map((name) => [name, mergeAttribute(copies, name)]));
  const { position } = attributes;

  const corners = new Uint32Array(copies.reduce((sum, copy) => sum + cornersOf(copy), 0));
  let [used, base] = [0, 0];
  for (const copy of copies) {
    const isMirrored = copy.matrix.determinant() < 0;
    for (let at = 0, count = cornersOf(copy); at < count; at++) {
      const corner = isMirrored ? count - 1 - at : at;
      corners[used++] = base + (copy.index?.getX(corner) ?? corner);
    }
    base += copy.attributes.position.count;
  }

  const grid = new Grid(new Box3().setFromBufferAttribute(position), corners.length / 3);
  const point = new Vector3();
  const cells = new Map<number, number[]>();
  for (let at = 0; at < corners.length; at += 3) {
    addTo(cells, grid.cellOf(point.fromBufferAttribute(position, corners[at])), at);
  }
  return Array.from(cells.values(), (triangles) => {
    const indices = new Uint32Array(triangles.length * 3);
    const bounds = new Box3();
    for (let at = 0; at < indices.length; at++) {
      indices[at] = corners[triangles[Math.floor(at / 3)] + (at % 3)];
      bounds.expandByPoint(point.fromBufferAttribute(position, indices[at]));
    }
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    for (const name of names) geometry.setAttribute(name, attributes[name]);
    geometry.boundingBox = bounds;
    geometry.boundingSphere = bounds.getBoundingSphere(new Sphere());
    return new Mesh(geometry, placements[0].material);
  });
}

type Copy = Pick<BufferGeometry, "attributes" | "index"> & { readonly matrix: Matrix4 };

function mergeAttribute(copies: readonly Copy[], name: string): BufferAttribute {
  const { itemSize } = copies[0].attributes[name];
  const count = copies.reduce((sum, { attributes }) => sum + attributes.position.count, 0);
  const values = new Float32Array(count * itemSize);
  const [vector, turn] = [new Vector3(), new Matrix3()];
  let at = 0;
  for (const { attributes, matrix } of copies) {
    const source = attributes[name];
    const isMirrored = matrix.determinant() < 0;
    if (name === "normal") turn.getNormalMatrix(matrix);
    else turn.setFromMatrix4(matrix);
    for (let vertex = 0; vertex < attributes.position.count; vertex++, at += itemSize) {
      for (let part = 0; part < itemSize; part++) values[at + part] = source.getComponent(vertex, part);
      if (name === "position") vector.fromArray(values, at).applyMatrix4(matrix).toArray(values, at);
      else if (DIRECTIONS.has(name)) vector.fromArray(values, at).applyNormalMatrix(turn).toArray(values, at);
      if (name === "tangent" && isMirrored) values[at + 3] *= -1;
    }
  }
  return new BufferAttribute(values, itemSize);
}

function cornersOf({ index, attributes }: Pick<BufferGeometry, "attributes" | "index">): number {
  const { count } = index ?? attributes.position;
  return count - (count % 3);
}

/** Square cells over some bounds, as seen from above. */
class Grid {
  readonly #corner: Vector3;
  readonly #cellSize: number;
  readonly #side: number;

  constructor({ min, max }: Box3, triangles: number) {
    this.#corner = min;
    this.#side = Math.max(1, Math.min(MOST_CELLS, Math.round(Math.sqrt(triangles / CELL_TRIANGLES))));
    this.#cellSize = Math.max(max.x - min.x, max.z - min.z, 1) / this.#side;
  }

  cellOf({ x, z }: Vector3): number {
    const last = this.#side - 1;
    const column = Math.min(last, Math.floor((x - this.#corner.x) / this.#cellSize));
    return column * this.#side + Math.min(last, Math.floor((z - this.#corner.z) / this.#cellSize));
  }
}

function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
