import { open, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { LIMITS } from "../core/limits.js";
import { peekText } from "../core/text.js";
import { checkFileSize } from "../toolkit/files/layer.js";
import { modelFormatOf } from "../toolkit/models/formats/identify.js";
import type { ModelTriangles } from "../toolkit/models/triangles.js";
import { diskError } from "../node/disk-file.js";

const GLANCE_BYTES = 256;

/** Told by content. A model's extension counts too, so that a damaged one is reported as such. Ask before graphs. */
export async function isModelFile(path: string): Promise<boolean> {
  const info = await stat(path).catch(() => undefined);
  if (!info?.isFile()) return false;
  if (/\.(3ds|md3|gltf|glb|obj|ase)$/i.test(path)) return true;
  const file = await open(path);
  try {
    const { buffer } = await file.read(new Uint8Array(GLANCE_BYTES), 0, GLANCE_BYTES, 0);
    if (modelFormatOf(buffer)) return true;
    const isJson = peekText(buffer).startsWith("{");
    return isJson && info.size <= LIMITS.fileBytes && modelFormatOf(await file.readFile()) !== undefined;
  } finally {
    await file.close();
  }
}

/** A model's report, for programs and for people. */
export async function inspectModel(path: string): Promise<{ data: object; text: string }> {
  const { readModelTriangles } = await import("../toolkit/models/triangles.js");
  // Reads only the files that the model names, since its folder may be a whole home.
  const read = async (name: string): Promise<Uint8Array<ArrayBuffer>> => {
    const wanted = join(dirname(resolve(path)), name);
    const refuse = (error: unknown): never => {
      throw diskError(wanted, error);
    };
    const info = await stat(wanted).catch(refuse);
    checkFileSize(info.size, wanted);
    return info.isFile() ? readFile(wanted).catch(refuse) : new Uint8Array();
  };
  const data = summarize(await readModelTriangles({ read }, basename(path)));
  const list = (title: string, names: readonly string[]) => (names.length > 0 ? [`${title}: ${names.join(", ")}`] : []);
  const point = (values: number[]): string => values.map((value) => Number(value.toPrecision(6))).join(" ");
  const lines = [
    `A model: ${data.format}`,
    `Triangles: ${data.triangles}`,
    `Bounds: ${data.bounds ? `${point(data.bounds.min)} to ${point(data.bounds.max)}` : "none"}`,
    ...(data.frames > 1 ? [`Frames: ${data.frames}`] : []),
    ...list("Meshes", data.meshes),
    ...list("Materials", data.materials),
    ...list("Textures", data.textures),
    ...list("Tags", data.tags),
    ...list("Clips", data.clips),
  ];
  return { data, text: lines.join("\n") };
}

function summarize({ format, batches, frameCount, tags, clips }: ModelTriangles) {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  let triangles = 0;
  for (const { positions } of batches) {
    triangles += positions.length / 9;
    positions.forEach((value, at) => {
      min[at % 3] = Math.min(min[at % 3], value);
      max[at % 3] = Math.max(max[at % 3], value);
    });
  }
  const names = (key: "mesh" | "material" | "texture") => [...new Set(batches.flatMap((batch) => batch[key] || []))];
  return {
    format,
    triangles,
    bounds: triangles > 0 ? { min, max } : null,
    frames: frameCount,
    meshes: names("mesh"),
    materials: names("material"),
    textures: names("texture"),
    tags,
    clips,
  };
}
