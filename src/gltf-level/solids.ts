// Decides what each mesh is to a trace: a surface, a filled solid, a hull or a body of liquid.
import { Box3, Matrix4, Triangle, Vector3 } from "three";
import { GuffError, type Warning } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { Contents, LIQUIDS, Surface } from "../level/flags.js";
import type { Solid } from "../level/triangles/build-model.js";
import {
  convexHullOf,
  extrudeDown,
  findConvexFacing,
  findOpenEdges,
  type Geometry,
  readTriangle,
  turnInsideOut,
  weld,
} from "../level/triangles/geometry.js";
import { buildTree, findNear } from "../level/triangles/tree.js";
import { type Accessors, hasTriangles } from "./accessors.js";
import { checkSolidTriangles, classOf, type GltfScene, originOf, type Part } from "./scene.js";

/** The most triangles that a mesh may have to be tried for convexity: in the level itself, and in an entity. */
const BLOCK_TRIANGLES = 128;
const BRUSH_TRIANGLES = 1024;
/** In metres: a block that is thinner cannot be a room. */
const SMALLEST_ROOM = 1;
/** In metres: the least that a liquid reaches under its open surface, unless it has a `depth`. */
const LEAST_DEPTH = 1;
/** A block that has this many things about its box is taken to hold one. */
const CROWD = 64;
const NAMES_IN_A_WARNING = 5;
/** A face with a vertex along an edge leaves a triangle whose corners are in a row. A sound mesh may have this share. */
const USUAL_SLIVERS = 0.02;

/** A solid that has not been placed, and that the copies of a mesh share. */
interface Shape extends Omit<Solid, "matrix"> {
  readonly bounds: Box3;
  /** It is convex by chance, and not because it is marked so. */
  readonly isBlock?: boolean;
}

interface Placed extends Solid, Shape {
  readonly part: Part;
}

/** The solids of the level itself, and then of each entity that has meshes, around its origin. */
export async function findSolids(scene: GltfScene, accessors: Accessors, warnings: Warning[]): Promise<Solid[][]> {
  const shapes = new Shapes(scene, accessors);
  const placed: Placed[] = [];
  let triangles = 0;
  for (const parts of groupParts(scene)) {
    const [part] = parts;
    const shape = await shapes.of(parts);
    triangles += part.matrices.length * countTriangles(shape.pieces.map(({ geometry }) => geometry));
    checkSolidTriangles(triangles, scene.path);
    for (const matrix of part.matrices) {
      placed.push({ ...shape, matrix, part, bounds: shape.bounds.clone().applyMatrix4(matrix) });
    }
  }
  checkExtent(placed, scene.path);
  shapes.warnOfDegenerates(warnings);

  const isRoom = roomFinder(placed, scene);
  const bottom = placed.reduce((lowest, { bounds }) => Math.min(lowest, bounds.min.y), Infinity);
  const origins = scene.owners.map((owner) => new Matrix4().makeTranslation(originOf(owner).negate()));
  const models = Array.from({ length: origins.length + 1 }, (): Solid[] => []);
  for (const [index, each] of placed.entries()) {
    const { model, marks } = each.part;
    let solid: Solid = each;
    if (marks.contents & LIQUIDS && each.form === "surface") solid = fillBeneath(each, bottom);
    else if (each.isBlock && model === 0 && isRoom(index)) solid = { ...each, form: "surface" };
    models[model].push(
      model === 0 ? solid : { ...solid, matrix: solid.matrix.clone().premultiply(origins[model - 1]) },
    );
  }
  return models;
}

/** The primitives of one object that collide alike are one solid. */
function groupParts({ parts, json }: GltfScene): Part[][] {
  const haveSolids = new Set(parts.filter(({ marks }) => marks.solid).map(({ model }) => model));
  const groups = new Map<string, Part[]>();
  for (let part of parts) {
    if (!part.marks.solid) {
      if (part.model === 0 || haveSolids.has(part.model)) continue;
      if (!hasTriangles(json.meshes![part.mesh].primitives[part.primitive])) continue;
      // An entity that stops nothing still has a size, and can be touched.
      part = { ...part, marks: { ...part.marks, contents: Contents.trigger, convex: true } };
    }
    const key = `${part.node.index} ${part.marks.contents} ${isHull(part)}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(part);
  }
  return [...groups.values()];
}

/** A climber needs one flat face, not rungs. */
function isHull({ marks }: Part): boolean {
  return marks.convex ?? (marks.surfaceFlags & Surface.ladder) !== 0;
}

class Shapes {
  readonly #scene: GltfScene;
  readonly #accessors: Accessors;
  readonly #geometries = new Map<string, Geometry>();
  readonly #shapes = new Map<string, Shape>();
  /** How many triangles with no area each object has. */
  readonly #degenerates = new Map<string, number>();

  constructor(scene: GltfScene, accessors: Accessors) {
    this.#scene = scene;
    this.#accessors = accessors;
  }

  async of(parts: readonly Part[]): Promise<Shape> {
    const [first] = parts;
    const members = parts.map(({ primitive, marks }) => [primitive, marks.surfaceFlags]);
    const key = [
      first.mesh,
      first.node.json.weights,
      first.marks.contents,
      isHull(first),
      first.model > 0,
      members,
    ].join(" ");
    if (!this.#shapes.has(key)) {
      const { json } = this.#scene;
      const pieces = [];
      for (const part of parts) {
        const { material = -1 } = json.meshes![part.mesh].primitives[part.primitive];
        const texture = String(json.materials?.[material]?.name ?? "");
        const { contents, surfaceFlags, visible } = part.marks;
        const flags = surfaceFlags | (visible ? 0 : Surface.noDraw);
        pieces.push({ geometry: await this.#geometryOf(part), contents, surfaceFlags: flags, texture });
      }
      const bounds = new Box3();
      for (const { geometry } of pieces) bounds.union(new Box3().setFromArray(geometry.positions));
      this.#shapes.set(key, { ...chooseForm(pieces, first), bounds });
    }
    return this.#shapes.get(key)!;
  }

  warnOfDegenerates(warnings: Warning[]): void {
    if (this.#degenerates.size === 0) return;
    const listed = Array.from(this.#degenerates, ([name, count]) => `${count} in "${name}"`);
    const rest = listed.length > NAMES_IN_A_WARNING ? ", and more elsewhere" : "";
    const where = listed.slice(0, NAMES_IN_A_WARNING).join(", ") + rest;
    const advice = "Blender removes them with Mesh > Clean Up > Degenerate Dissolve.";
    const message = `${this.#scene.path} has triangles with no area, which stop nothing: ${where}. ${advice}`;
    warnings.push({ code: "degenerate-triangles", message });
  }

  async #geometryOf({ node, mesh, primitive }: Part): Promise<Geometry> {
    const data = this.#scene.json.meshes![mesh];
    const weights = node.json.weights ?? data.weights ?? [];
    const key = `${mesh} ${primitive} ${weights.join()}`;
    if (this.#geometries.has(key)) return this.#geometries.get(key)!;
    const geometry = await this.#accessors.geometry(data.primitives[primitive], weights, node.name);
    this.#geometries.set(key, geometry);
    // A strip turns its corners by triangles with no area.
    const flat = (data.primitives[primitive].mode ?? 4) === 4 ? countDegenerates(geometry) : 0;
    if (flat > 0) this.#degenerates.set(node.name, (this.#degenerates.get(node.name) ?? 0) + flat);
    return geometry;
  }
}

function chooseForm(pieces: Solid["pieces"], part: Part): Omit<Shape, "bounds"> {
  const { contents } = part.marks;
  const geometries = pieces.map(({ geometry }) => geometry);
  const asOne = (form: Solid["form"], geometry: Geometry) => ({ form, pieces: [{ ...pieces[0], geometry }] });

  if (!isHull(part) && !(contents & (LIQUIDS | Contents.trigger))) {
    const isSmall = countTriangles(geometries) <= (part.model > 0 ? BRUSH_TRIANGLES : BLOCK_TRIANGLES);
    const isBlock = isSmall && findConvexFacing(weld(geometries)) === "out";
    return { form: isBlock ? "convex" : "surface", pieces, isBlock };
  }
  const whole = weld(geometries);
  if (!isHull(part) && findOpenEdges(whole).length === 0) return asOne(...formOfClosed(whole));
  const hull = isHull(part) || contents & Contents.trigger ? convexHullOf(whole) : undefined;
  return hull ? asOne("convex", hull) : asOne("surface", whole);
}

function formOfClosed(geometry: Geometry): [Solid["form"], Geometry] {
  const facing = countTriangles([geometry]) <= BRUSH_TRIANGLES ? findConvexFacing(geometry) : undefined;
  return [facing ? "convex" : "closed", facing === "in" ? turnInsideOut(geometry) : geometry];
}

/** A liquid that is only a surface fills what lies under it. */
function fillBeneath({ pieces: [piece], matrix, bounds, part }: Placed, levelBottom: number): Solid {
  const { depth } = part.marks;
  const bottom = depth ? bounds.min.y - depth : Math.min(levelBottom, bounds.min.y - LEAST_DEPTH);
  const positions = piece.geometry.positions.slice();
  const point = new Vector3();
  for (let at = 0; at < positions.length; at += 3)
    point.fromArray(positions, at).applyMatrix4(matrix).toArray(positions, at);
  const [form, geometry] = formOfClosed(extrudeDown({ positions, indices: piece.geometry.indices }, bottom));
  return { form, pieces: [{ ...piece, geometry }], matrix: new Matrix4() };
}

/** A box with something in it may be a room, whose inside must stay open. The result takes an index of `placed`. */
function roomFinder(placed: readonly Placed[], { nodes }: GltfScene): (index: number) => boolean {
  const entities = nodes.filter((node) => classOf(node) !== "").map(originOf);
  const points = [...placed.map(({ bounds }) => bounds.getCenter(new Vector3())), ...entities];
  const boxes = new Float32Array(points.length * 6);
  for (const [index, point] of points.entries()) boxes.set([...point, ...point], index * 6);
  const { tree, order } = buildTree(boxes);
  const found: number[] = [];
  return (index) => {
    const { bounds } = placed[index];
    if (Math.min(...bounds.getSize(new Vector3())) < SMALLEST_ROOM) return false;
    // What stands on a block is not in it, but what stands on a room's floor is.
    const inside = bounds.clone().translate(new Vector3(0, -0.01, 0));
    const count = findNear(tree, Float64Array.of(...inside.min, ...inside.max), found, CROWD);
    // The ground beneath a block may have its middle there too, but is wider.
    const isNarrower = ({ min, max }: Box3): boolean => min.x > bounds.min.x && max.x < bounds.max.x;
    const isInside = (other: number): boolean =>
      inside.containsPoint(points[other]) && (other >= placed.length || isNarrower(placed[other].bounds));
    return count >= CROWD || found.slice(0, count).some((place) => isInside(order[place]));
  };
}

function checkExtent(placed: readonly Placed[], path: string): void {
  const most = LIMITS.sceneExtent;
  const far = placed.find(({ bounds }) => Math.min(...bounds.min) < -most || Math.max(...bounds.max) > most);
  if (!far) return;
  const problem = `"${far.part.node.name}" is solid more than ${most} metres from the origin`;
  throw new GuffError("model-too-large", `${path}: ${problem}. Check its scale, or end its name in -nocol.`);
}

function countTriangles(geometries: readonly Geometry[]): number {
  return geometries.reduce((sum, { indices }) => sum + indices.length / 3, 0);
}

/** The triangles with no area; 0 if those are only the usual slivers. */
function countDegenerates(geometry: Geometry): number {
  const triangle = new Triangle();
  const { a, b, c } = triangle;
  const triangles = geometry.indices.length / 3;
  let count = 0;
  let hasCollapsed = false;
  for (let index = 0; index < triangles; index++) {
    if (readTriangle(geometry, index, triangle).getArea() !== 0) continue;
    count++;
    hasCollapsed ||= a.equals(b) || b.equals(c) || c.equals(a);
  }
  return hasCollapsed || count > triangles * USUAL_SLIVERS ? count : 0;
}
