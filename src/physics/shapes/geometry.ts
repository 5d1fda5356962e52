/** The solid forms of bodies as plain data, around an entity's position and before any turn. Jolt and traces share them. */
import { Box3, Vector3 } from "three";
import { Contents, type Entity, type LevelModel, type TriangleMesh } from "../../world/public.js";
import { type Convex, farthest } from "./convex.js";

export interface Geometry {
  /** A "round" one is a sphere or a capsule. It and a box have one piece. */
  readonly form: "box" | "round" | "hulls";
  readonly pieces: readonly Convex[];
  /** The curved surfaces of a level or a mover. */
  readonly mesh?: TriangleMesh;
  readonly bounds: Box3;
  /** Differs when its points do, so that a save can tell. */
  readonly key: string;
}

/** In metres. Anything thinner has no volume to speak of. */
export const THINNEST = 0.01;
const AXES = ["x", "y", "z"] as const;

function geometryOf(form: Geometry["form"], pieces: readonly Convex[], mesh?: TriangleMesh): Geometry {
  const bounds = new Box3();
  let sum = 0;
  for (const { points, radius } of pieces) {
    bounds.union(new Box3().setFromPoints([...points]).expandByScalar(radius));
    for (const { x, y, z } of points) sum = sum * 0.99 + x + 3 * y + 7 * z + radius;
  }
  return { form, pieces, mesh, bounds, key: `${form} ${sum}` };
}

/** Makes a function give the same result for the same object, for as long as that object lives. */
export function cached<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key)!;
  };
}

export function brushesOf({ brushModel, world }: Entity): LevelModel | undefined {
  return brushModel === 0 ? undefined : world.level.model(brushModel);
}

export function cornersOf({ min, max }: Box3, corners = Array.from({ length: 8 }, () => new Vector3())): Vector3[] {
  for (let index = 0; index < 8; index++) {
    corners[index].set(index & 1 ? max.x : min.x, index & 2 ? max.y : min.y, index & 4 ? max.z : min.z);
  }
  return corners;
}

function thickened(box: Box3): Box3 {
  const size = box.getSize(new Vector3()).max(new Vector3().setScalar(THINNEST));
  return new Box3().setFromCenterAndSize(box.getCenter(new Vector3()), size);
}

export const boxGeometry = cached((box: Box3) => geometryOf("box", [{ points: cornersOf(thickened(box)), radius: 0 }]));

/** The largest sphere that fits a box. */
export const sphereGeometry = cached((box: Box3) => {
  const radius = Math.min(...thickened(box).getSize(new Vector3())) / 2;
  return geometryOf("round", [{ points: [box.getCenter(new Vector3())], radius }]);
});

/** The largest capsule that fits a box, along its longest side. */
export const capsuleGeometry = cached((box: Box3) => {
  const size = thickened(box).getSize(new Vector3());
  const radius = Math.min(...size) / 2;
  const axis = AXES.reduce((longest, each) => (size[each] > size[longest] ? each : longest), "y");
  const reach = size[axis] / 2 - radius;
  if (reach < THINNEST / 2) return sphereGeometry(box);
  const points = [box.getCenter(new Vector3()), box.getCenter(new Vector3())];
  points[0][axis] -= reach;
  points[1][axis] += reach;
  return geometryOf("round", [{ points, radius }]);
});

/** All that is solid in a level, or in a brush entity that is no body. */
export const fixedGeometry = cached((model: LevelModel) => {
  const pieces = model.hulls().map(({ vertices }) => ({ points: vertices, radius: 0 }));
  return geometryOf("hulls", pieces, model.triangles(Contents.solid, { hulls: false }));
});

/** The brushes of a body, around their middle. What is not convex tumbles as one hull. */
export const brushGeometry = cached((model: LevelModel) => {
  const middle = model.bounds.getCenter(new Vector3());
  const hulls = model.hulls().map(({ vertices }) => vertices.map((point) => point.clone().sub(middle)));
  const { positions } = model.triangles(Contents.solid, { hulls: false });
  const pointAt = (_: unknown, index: number): Vector3 => new Vector3().fromArray(positions, index * 3).sub(middle);
  const cloud = Array.from({ length: positions.length / 3 }, pointAt);
  if (cloud.length > 0) hulls.push([...hullGeometry(cloud).pieces[0].points]);
  const pieces = hulls.filter((points) => !isFlat(points)).map((points) => ({ points, radius: 0 }));
  return geometryOf("hulls", pieces);
});

/** The hull of a model: its outermost points in 98 directions, which is plenty to tumble by. */
export function hullGeometry(cloud: readonly Vector3[]): Geometry {
  const size = thickened(new Box3().setFromPoints([...cloud])).getSize(new Vector3());
  const steps = [-2, -1, 0, 1, 2];
  const directions = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => new Vector3(x, y, z).divide(size))));
  const points = new Set(directions.filter((each) => each.lengthSq() > 0).map((each) => farthest(cloud, each)));
  return geometryOf("hulls", [{ points: [...points], radius: 0 }]);
}

/** Whether points lie in one plane, or nearly. */
export function isFlat(points: readonly Vector3[]): boolean {
  let offsets = points.map((point) => point.clone().sub(points[0]));
  // Each round takes away the direction in which they spread most. What is left in the third is their thickness.
  for (let round = 0; round < 3; round++) {
    const longest = offsets.reduce((best, each) => (each.lengthSq() > best.lengthSq() ? each : best), new Vector3());
    if (longest.length() < THINNEST / 2) return true;
    offsets = offsets.map((offset) => offset.clone().projectOnPlane(longest));
  }
  return false;
}

/** A convex piece of a brush entity, with what lets a sweep pass it by. */
export interface BrushPiece extends Convex {
  readonly bounds: Box3;
  readonly contents: number;
}

/** All brushes and curves of an entity, whatever their contents. */
export const brushPieces = cached((model: LevelModel): BrushPiece[] => {
  const { positions, indices, contents } = model.triangles(~0, { hulls: false });
  const triangles = Array.from(contents, (each, triangle) => ({
    vertices: [0, 1, 2].map((corner) => new Vector3().fromArray(positions, 3 * indices[3 * triangle + corner])),
    contents: each,
  }));
  return [...model.hulls(~0), ...triangles].map(({ vertices, contents }) => {
    return { points: vertices, radius: 0, contents, bounds: new Box3().setFromPoints([...vertices]) };
  });
});
