// A misc_external_map stands for the brushes of another .map, as in ericw-tools: a prefab that is edited once and placed
// many times. It is replaced before anything else is read, so the rest of the compiler sees ordinary entities.
import { GuffError, messageOf } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { decodeText } from "../../../core/text.js";
import { DEGREE, parseNumber, parseTriple } from "../../../level/entity-keys.js";
import { Contents } from "../../../level/flags.js";
import { checkTextSize } from "../../../toolkit/files/layer.js";
import { isInside, normalizePath, tidyPath } from "../../../toolkit/files/paths.js";
import type { BspEntity, Triple } from "../../formats/bsp.js";
import type { MapBrush, MapEntity, MapFace, MapPatch, TextureProjection } from "../../formats/map/map-file.js";
import { readMap } from "../../formats/map/read-map.js";
import { add, cross, dot, scale, tripleFrom } from "../../formats/triples.js";
import type { Job } from "../job.js";
import { planeThrough } from "./brush-shape.js";
import { classOf, exportedEntities, isDetailEntity, joinsWorld } from "./groups.js";
import { textureRows } from "./texture-rows.js";

const ONE_TEXEL = { width: 1, height: 1 };

/** Where a prefab's three axes and its origin go. */
interface Placement {
  axes: [Triple, Triple, Triple];
  origin: Triple;
}

/** Gives the entities with each `misc_external_map` replaced by one of its `_external_map_classname` that has the brushes. */
export function expandExternalMaps(entities: readonly MapEntity[], job: Job): Promise<MapEntity[]> {
  return new Expander(job).expand(entities, []);
}

class Expander {
  readonly #job: Job;
  /** The world's parts in each file that has been asked for, by its path from the map's folder. */
  readonly #prefabs = new Map<string, MapEntity[]>();
  #solids = 0;

  constructor(job: Job) {
    this.#job = job;
  }

  /** `chain` has the paths of the prefabs that these entities are in, the innermost last. `line` is where the first is placed. */
  async expand(entities: readonly MapEntity[], chain: readonly string[], line?: number): Promise<MapEntity[]> {
    const expanded: MapEntity[] = [];
    for (const entity of entities) {
      if (classOf(entity) !== "misc_external_map") expanded.push(entity);
      else for (const part of await this.#place({ ...entity, line: line ?? entity.line }, chain)) expanded.push(part);
    }
    return expanded;
  }

  async #place({ keys, line }: MapEntity, chain: readonly string[]): Promise<MapEntity[]> {
    const parts = await this.#load(keys._external_map ?? "", chain, line);
    this.#solids += parts.reduce((sum, { brushes, patches }) => sum + 1 + brushes.length + patches.length, 0);
    if (this.#solids > LIMITS.mapBrushes) {
      const cause = `The external maps have more than ${LIMITS.mapBrushes} brushes in all`;
      throw new GuffError("map-too-large", `${this.#job.fileName}:${line}: ${cause}.`);
    }
    if (parts.length === 0) return [];

    const placement = placementOf(keys);
    const placed: MapEntity = { line, keys: keysOf(keys), brushes: [], patches: [] };
    const apart: MapEntity[] = [];
    for (const part of parts) {
      // Only an entity of their own keeps these brushes passable.
      const staysApart = joinsWorld(placed) && classOf(part) === "func_detail_illusionary";
      const owner: MapEntity = staysApart ? { ...part, line, brushes: [], patches: [] } : placed;
      if (staysApart) apart.push(owner);
      const contents = isDetailEntity(part) ? Contents.detail : 0;
      for (const brush of part.brushes) owner.brushes.push(moveBrush({ ...brush, line }, placement, contents));
      for (const patch of part.patches) owner.patches.push(movePatch({ ...patch, line }, placement));
    }
    return [placed, ...apart];
  }

  async #load(name: string, chain: readonly string[], line: number): Promise<MapEntity[]> {
    const path = tidyPath(`${chain.at(-1) ?? "map"}/../${name}`);
    const key = normalizePath(path);
    const known = this.#prefabs.get(key);
    if (known) return known;
    let parts: MapEntity[] = [];
    try {
      if (name === "") throw new Error('It has no "_external_map" key.');
      if (chain.some((outer) => normalizePath(outer) === key)) throw new Error("It holds itself.");
      if (chain.length >= LIMITS.externalMapDepth) throw new Error(`It is inside ${chain.length} others.`);
      const entities = exportedEntities(readMap(await this.#read(path, name), path).entities);
      parts = (await this.expand(entities, [...chain, path], line)).filter(joinsWorld);
    } catch (error) {
      if (error instanceof GuffError && error.code === "map-too-large") throw error;
      const message = `${this.#job.fileName}:${line}: The external map ${name} is left out: ${messageOf(error)}`;
      this.#job.warn({ code: "missing-external-map", message });
    }
    this.#prefabs.set(key, parts);
    return parts;
  }

  /** Beside the map, or else in the game's `maps/`, or from the top of the game's files. */
  async #read(path: string, name: string): Promise<string> {
    const { files, readNearMap } = this.#job;
    const near = await readNearMap?.(path);
    if (near) {
      checkTextSize(near.length, path);
      return decodeText(near, path);
    }
    for (const place of [`maps/${path}`, path, name].map(tidyPath).filter(isInside)) {
      if (await files.exists(place)) return files.text(place);
    }
    throw new Error("There is no such file beside the map.");
  }
}

/** The keys of the entity that a prefab becomes. Its brushes are in place, so it has no origin. */
function keysOf(written: BspEntity): BspEntity {
  const keys = Object.create(null) as BspEntity;
  for (const [key, value] of Object.entries(written)) {
    if (key !== "origin" && !key.startsWith("_external_map")) keys[key] = value;
  }
  keys.classname = written._external_map_classname || "func_group";
  return keys;
}

/** Scale, then roll, pitch and yaw, then move. */
function placementOf(keys: BspEntity): Placement {
  const angles = keys._external_map_angles;
  const [pitch, yaw, roll] = angles === undefined ? [0, parseNumber(keys._external_map_angle), 0] : parseTriple(angles);
  const factors = parseTriple(keys._external_map_scale);
  const axisAt = (axis: number): Triple => {
    const stretched = ([0, 0, 0] as Triple).with(axis, factors[axis] || factors[0] || 1) as Triple;
    return turn(turn(turn(stretched, 0, roll), 1, pitch), 2, yaw);
  };
  return { axes: [axisAt(0), axisAt(1), axisAt(2)], origin: parseTriple(keys.origin) };
}

function turn(point: Triple, axis: number, degrees: number): Triple {
  // Quarter turns are exact, so that boxes stay on the grid.
  const exact = degrees % 90 === 0 ? Math.round : Number;
  const [cos, sin] = [exact(Math.cos(degrees * DEGREE)), exact(Math.sin(degrees * DEGREE))];
  const [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
  const turned: Triple = [...point];
  turned[first] = point[first] * cos - point[second] * sin;
  turned[second] = point[first] * sin + point[second] * cos;
  return turned;
}

function combine(axes: readonly Triple[], amounts: Triple): Triple {
  return add(add(scale(axes[0], amounts[0]), scale(axes[1], amounts[1])), scale(axes[2], amounts[2]));
}

function volumeOf({ axes }: Placement): number {
  return dot(axes[0], cross(axes[1], axes[2]));
}

function moveBrush({ line, faces }: MapBrush, placement: Placement, contents: number): MapBrush {
  const move = (face: MapFace): MapFace => {
    const [a, b, c] = face.points.map((point) => add(combine(placement.axes, point), placement.origin));
    const points: MapFace["points"] = volumeOf(placement) < 0 ? [c, b, a] : [a, b, c];
    return { ...face, points, projection: moveTexture(face, points, placement), contents: face.contents | contents };
  };
  return { line, faces: faces.map(move) };
}

/** The projection that keeps a face's texture where it was on the face. */
function moveTexture(
  { points, projection }: MapFace,
  moved: MapFace["points"],
  placement: Placement,
): TextureProjection {
  const [before, after] = [planeThrough(points), planeThrough(moved)];
  if (!before || !after) return projection;
  const [x, y, z] = placement.axes;
  const inverse = [cross(y, z), cross(z, x), cross(x, y)].map((row) => scale(row, 1 / volumeOf(placement)));
  const [s, t] = textureRows(projection, before.normal, ONE_TEXEL).map((row) => {
    const axis = combine(inverse, tripleFrom(row, 0));
    return { axis, shift: row[3] - dot(axis, placement.origin) };
  });
  if (projection.kind !== "primitive")
    return { kind: "valve", axes: [s.axis, t.axis], shift: [s.shift, t.shift], scale: [1, 1] };

  const plain: TextureProjection = {
    kind: "primitive",
    rows: [
      [1, 0, 0],
      [0, 1, 0],
    ],
  };
  const [right, down] = textureRows(plain, after.normal, ONE_TEXEL).map((row) => tripleFrom(row, 0));
  const inPlane = ({ axis, shift }: typeof s): Triple => [
    dot(axis, right),
    dot(axis, down),
    shift + dot(axis, after.normal) * after.distance,
  ];
  return { kind: "primitive", rows: [inPlane(s), inPlane(t)] };
}

function movePatch(patch: MapPatch, placement: Placement): MapPatch {
  const { width } = patch;
  const points = new Float64Array(patch.points.length);
  for (let index = 0; index < points.length / 5; index++) {
    // A mirrored patch would face inwards, unless its rows are reversed too.
    const column = index % width;
    const from = (volumeOf(placement) < 0 ? index - column + (width - 1 - column) : index) * 5;
    points.set(add(combine(placement.axes, tripleFrom(patch.points, from)), placement.origin), index * 5);
    points.set(patch.points.subarray(from + 3, from + 5), index * 5 + 3);
  }
  return { ...patch, points };
}
