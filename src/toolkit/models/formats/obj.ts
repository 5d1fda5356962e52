// Wavefront OBJ and its MTL libraries. three.js's loader is not used: it fans concave faces out over their notches,
// ignores smoothing groups, and turns a wrong index into NaN without a word.
import { ShapeUtils, Vector2, Vector3 } from "three";
import { GuffError } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { decodeText } from "../../../core/text.js";
import { checkTextSize } from "../../files/layer.js";
import { baseName, tidyPath } from "../../files/paths.js";
import type { Files } from "../../files/types.js";
import { type Corner, MeshBuilder } from "./mesh-builder.js";
import { badModel, checkPartCount, checkVertexCount } from "./refusals.js";
import { plainMaterial, type Scene, type SceneMap, type SceneMaterial } from "./scene.js";

/** How many values follow each option of a `map_` line, at most. */
const MAP_OPTIONS: Readonly<Record<string, number>> = { "-s": 3, "-o": 3, "-t": 3, "-mm": 2 };

interface Statement {
  keyword: string;
  words: string[];
  /** All that follows the keyword, for a name with spaces. */
  rest: string;
  line: number;
}

/** Reads an OBJ file, which is Y up, and the material libraries that it names. One that is missing leaves bare names. */
export async function readObj(bytes: Uint8Array, file: string, files: Pick<Files, "read">): Promise<Scene> {
  const lists = { v: [] as number[][], vt: [] as number[][], vn: [] as number[][] };
  const meshes = new Map<string, MeshBuilder>();
  const materials = new Map<string, SceneMaterial>();
  const libraries = new Set<string>();
  let [object, material, smoothing, cornerCount] = ["", "", 0, 0];

  for (const statement of statementsOf(bytes, file)) {
    const { keyword, words, rest } = statement;
    if (keyword === "v" || keyword === "vt" || keyword === "vn") {
      checkVertexCount(lists[keyword].push(numbersOf(statement, keyword === "vt" ? 1 : 3, file)), file);
    } else if (keyword === "o" || keyword === "g") {
      object = rest;
    } else if (keyword === "s") {
      // Only 32 groups can be told apart, so far-apart numbers share a bit.
      smoothing = rest === "off" || Number(rest) === 0 ? 0 : 1 << (Number(rest) || 0);
    } else if (keyword === "usemtl") {
      material = rest;
      checkPartCount(materials.set(rest, plainMaterial(rest)).size, "materials", file);
    } else if (keyword === "mtllib") {
      for (const name of [rest, ...words]) libraries.add(name);
      checkLibraryCount(libraries.size, file);
    } else if (keyword === "f" && words.length >= 3) {
      if (words.length > LIMITS.faceCorners) {
        throw new GuffError("model-too-large", `${file} has a face with more than ${LIMITS.faceCorners} corners.`);
      }
      checkVertexCount((cornerCount += (words.length - 2) * 3), file);
      const mesh = meshes.get(object) ?? new MeshBuilder(object);
      checkPartCount(meshes.set(object, mesh).size, "meshes", file);
      const corners = words.map((word) => cornerOf(word, lists, statement, file));
      for (const triangle of triangulate(corners)) mesh.add(triangle, material, smoothing);
    }
  }

  for (const name of libraries) {
    for (const defined of await readLibrary(name, file, files)) {
      if (materials.has(defined.name)) materials.set(defined.name, defined);
    }
  }
  return { materials: [...materials.values()], meshes: Array.from(meshes.values(), (mesh) => mesh.build()), nodes: [] };
}

function checkLibraryCount(count: number, file: string): void {
  if (count <= LIMITS.materialLibraries) return;
  throw new GuffError("model-too-large", `${file} names more than ${LIMITS.materialLibraries} material libraries.`);
}

function* statementsOf(bytes: Uint8Array, file: string): Generator<Statement> {
  checkTextSize(bytes.length, file);
  let line = 0;
  let continued = "";
  for (const [, written] of decodeText(bytes, file).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    if (written.endsWith("\\")) {
      continued += `${written.slice(0, -1)} `;
      continue;
    }
    // A name may hold the sign of a comment, as 3ds Max's "Material #25" does.
    const text = (continued + written).trim();
    continued = "";
    const [keyword, ...words] = text.split("#", 1)[0].trim().split(/\s+/);
    if (keyword) yield { keyword: keyword.toLowerCase(), words, rest: text.slice(keyword.length).trim(), line };
  }
}

function numbersOf({ keyword, words, line }: Statement, least: number, file: string): number[] {
  // Exporters write a decimal comma in some locales, and "nan" for the normal of a face with no area.
  const numbers = words.slice(0, 7).map((word) => Number(word.replace(",", ".")));
  if (keyword === "vn" || keyword === "vt")
    return [0, 1, 2].map((at) => (Number.isFinite(numbers[at]) ? numbers[at] : 0));
  if (numbers.length >= least && numbers.every(Number.isFinite)) return numbers;
  throw badModel(file, `"${keyword}" on line ${line} needs ${least} numbers`);
}

/** `word` is up to three indices with slashes between. Each counts from 1, or back from the latest if negative. */
function cornerOf(
  word: string,
  lists: Record<"v" | "vt" | "vn", number[][]>,
  { line }: Statement,
  file: string,
): Corner {
  const indices = word.split("/");
  const [vertex, uv, normal] = [lists.v, lists.vt, lists.vn].map((list, at) => {
    if (at > 0 && (!indices[at] || list.length === 0)) return undefined;
    const index = Number(indices[at]);
    const values = list[index < 0 ? list.length + index : index - 1];
    if (!values)
      throw badModel(file, `the face on line ${line} has the corner ${word.slice(0, 40)}, which is not there`);
    return values;
  });
  const color = vertex!.length >= 6 ? vertex!.slice(3, 6) : undefined;
  return { position: toZUp(vertex!), uv, normal: normal?.some(Boolean) ? toZUp(normal) : undefined, color };
}

function toZUp([x, y, z]: readonly number[]): number[] {
  return [x, -z, y];
}

/** Cuts a face, which may be concave, into triangles that turn as it does. */
function triangulate(corners: Corner[]): Corner[][] {
  if (corners.length === 3) return [corners];
  const points = corners.map(({ position }) => new Vector3().fromArray(position));
  const normal = new Vector3();
  for (const [at, point] of points.entries()) normal.add(point.clone().cross(points[(at + 1) % points.length]));
  const across = new Vector3(...(Math.abs(normal.x) < Math.abs(normal.y) ? [1, 0, 0] : [0, 1, 0]))
    .cross(normal)
    .normalize();
  const up = normal.normalize().cross(across);
  const outline = points.map((point) => new Vector2(point.dot(across), point.dot(up)));
  return ShapeUtils.triangulateShape([...outline], []).map((triangle) => {
    const isBackwards = ShapeUtils.isClockWise(triangle.map((at) => outline[at]));
    return (isBackwards ? triangle.toReversed() : triangle).map((at) => corners[at]);
  });
}

/** A library is beside the model, even if its name has a folder of the author's disk. */
async function readLibrary(name: string, model: string, files: Pick<Files, "read">): Promise<SceneMaterial[]> {
  for (const place of new Set([tidyPath(name), baseName(name)])) {
    const path = tidyPath(`${model}/../${place}`);
    const bytes = await files.read(path).catch((error: unknown) => {
      if (error instanceof GuffError && ["file-not-found", "bad-path"].includes(error.code)) return undefined;
      throw error;
    });
    if (bytes) return readMtl(bytes, path, place.slice(0, place.lastIndexOf("/") + 1));
  }
  return [];
}

/** `folder` leads from the model to the library, whose images are named from its own place. */
function readMtl(bytes: Uint8Array, file: string, folder: string): SceneMaterial[] {
  const materials: SceneMaterial[] = [];
  for (const statement of statementsOf(bytes, file)) {
    const { keyword, words, rest } = statement;
    if (keyword === "newmtl") checkPartCount(materials.push(plainMaterial(rest)), "materials", file);
    const material = materials.at(-1);
    if (!material) continue;
    const [first, second = first, third = first] = words.map((word) => Number(word.replace(",", ".")));
    const hasNumbers = [first, second, third].every(Number.isFinite);
    if (keyword === "kd" && hasNumbers) material.diffuse = [first, second, third];
    else if (keyword === "d" && hasNumbers) material.transparency = Math.min(1, Math.max(0, 1 - first));
    else if (keyword === "map_kd") material.diffuseMap = readMap(rest, folder);
    else if (keyword === "map_d") material.cutOut = true;
  }
  return materials;
}

/** Options, each a dash and its values, and then a file's name, which may hold spaces. */
function readMap(text: string, folder: string): SceneMap | undefined {
  const words = text.split(/\s+/);
  const options = new Map<string, number[]>();
  let at = 0;
  while (/^-[a-z]+$/i.test(words[at]) && at < words.length - 2) {
    const option = words[at++];
    const values = [Number(words[at++])];
    while (values.length < (MAP_OPTIONS[option] ?? 1) && Number.isFinite(Number(words[at])))
      values.push(Number(words[at++]));
    options.set(option, values.filter(Number.isFinite));
  }
  const name = words.slice(at).join(" ").replaceAll('"', "");
  const [scaleU = 1, scaleV = 1] = options.get("-s") ?? [];
  const [offsetU = 0, offsetV = 0] = options.get("-o") ?? [];
  return name ? { file: folder + name, scale: [scaleU, scaleV], offset: [offsetU, offsetV] } : undefined;
}
