import { GuffError } from "../../../core/errors.js";
import { Reader } from "./reader.js";
import { checkPartCount, checkVertexCount } from "./refusals.js";

const VERSION = 15;
const NAME_BYTES = 64;
const HEADER_BYTES = 108;
const FRAME_BYTES = 56;
const TAG_BYTES = 112;
const STEPS_PER_UNIT = 64;
const RADIANS_PER_STEP = (2 * Math.PI) / 256;

/** A Quake III model, in its own axes and units. */
export interface Md3 {
  readonly frameCount: number;
  readonly surfaces: readonly Md3Surface[];
  readonly tags: readonly Md3Tag[];
}

export interface Md3Surface {
  readonly name: string;
  /** The name of an image or a shader script. Empty where a skin is meant to give it. */
  readonly shader: string;
  /** Clockwise triangles. */
  readonly indices: Uint32Array;
  /** Counted from the image's top left. */
  readonly uvs: Float32Array;
  readonly frames: readonly { readonly positions: Float32Array; readonly normals: Float32Array }[];
}

export interface Md3Tag {
  readonly name: string;
  /** For each frame: the origin, then the X, Y and Z axes. */
  readonly frames: readonly Float32Array[];
}

export function readMd3(bytes: Uint8Array, file: string): Md3 {
  const whole = new Reader(bytes, file, "the file");
  const header = whole.section("its header", 0, HEADER_BYTES);
  if (header.text(4) !== "IDP3") throw whole.refuse("it does not open as an MD3 does");
  const version = header.int32();
  if (version !== VERSION) {
    throw new GuffError("unsupported-model", `${file} is an MD3 of version ${version}; only ${VERSION} is known.`);
  }
  header.skip(NAME_BYTES + 4);
  const [frameCount, tagCount, surfaceCount, , framesAt, tagsAt, surfacesAt] = readWords(header, 7);
  if (frameCount === 0) throw whole.refuse("it has no frames");
  whole.section("its frames", framesAt, frameCount * FRAME_BYTES);
  checkPartCount(frameCount * Math.max(1, tagCount, surfaceCount), "frames of tags or surfaces", file);

  const tags = readTags(whole.section("its tags", tagsAt, frameCount * tagCount * TAG_BYTES), frameCount, tagCount);
  const surfaces: Md3Surface[] = [];
  let vertices = 0;
  const countVertices = (count: number): void => checkVertexCount((vertices += count), file);
  for (let at = surfacesAt; surfaces.length < surfaceCount;) {
    const { surface, length } = readSurface(whole.section(`surface ${surfaces.length}`, at), frameCount, countVertices);
    surfaces.push(surface);
    at += length;
  }
  return { frameCount, surfaces, tags };
}

/** The images that a .skin file gives to surfaces, by `skinKey`. */
export function readSkin(text: string): Map<string, string> {
  const images = new Map<string, string>();
  for (const line of text.split(/[\r\n]+/)) {
    const [surface, image] = line.split("//")[0].replaceAll('"', "").split(",");
    if (image?.trim()) images.set(skinKey(surface.trim()), image.trim());
  }
  return images;
}

/** "H_Head_1" is the surface "h_head" at a lower level of detail. */
export function skinKey(surface: string): string {
  return surface.toLowerCase().replace(/_\d$/, "");
}

function readWords(reader: Reader, count: number): number[] {
  return Array.from({ length: count }, () => reader.uint32());
}

function readTags(reader: Reader, frameCount: number, tagCount: number): Md3Tag[] {
  const tags: { name: string; frames: Float32Array[] }[] = [];
  for (let index = 0; index < frameCount * tagCount; index++) {
    const name = reader.text(NAME_BYTES);
    const tag = (tags[index % tagCount] ??= { name, frames: [] });
    tag.frames.push(reader.floats(12));
  }
  return tags;
}

function readSurface(reader: Reader, frameCount: number, countVertices: (count: number) => void) {
  reader.skip(4);
  const name = reader.text(NAME_BYTES);
  const [, ownFrames, shaderCount, vertexCount, triangleCount] = readWords(reader, 5);
  const [trianglesAt, shadersAt, uvsAt, verticesAt, length] = readWords(reader, 5);
  const label = `surface "${name}"`;
  if (ownFrames !== frameCount) throw reader.refuse(`${label} has ${ownFrames} frames, and the model ${frameCount}`);
  if (length < HEADER_BYTES) throw reader.refuse(`${label} is shorter than its own header`);

  const corners = reader.section("its triangles", trianglesAt, triangleCount * 12);
  const vertices = reader.section("its vertices", verticesAt, frameCount * vertexCount * 8);
  countVertices(Math.max(frameCount * vertexCount, triangleCount * 3));
  const indices = new Uint32Array(triangleCount * 3).map(() => corners.uint32());
  const stray = indices.find((index) => index >= vertexCount);
  if (stray !== undefined) throw reader.refuse(`${label} uses vertex ${stray} of ${vertexCount}`);

  const shader = shaderCount > 0 ? reader.section("its shader", shadersAt, NAME_BYTES).text(NAME_BYTES) : "";
  const uvs = reader.section("its texture coordinates", uvsAt, vertexCount * 8).floats(vertexCount * 2, 0);
  const frames = Array.from({ length: frameCount }, () => readFrame(vertices, vertexCount));
  return { surface: { name, shader, indices, uvs, frames }, length };
}

function readFrame(reader: Reader, vertexCount: number): Md3Surface["frames"][number] {
  const positions = new Float32Array(vertexCount * 3);
  const normals = new Float32Array(vertexCount * 3);
  for (let at = 0; at < positions.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) positions[at + axis] = reader.int16() / STEPS_PER_UNIT;
    const fromPole = reader.uint8() * RADIANS_PER_STEP;
    const aroundPole = reader.uint8() * RADIANS_PER_STEP;
    normals[at] = Math.cos(aroundPole) * Math.sin(fromPole);
    normals[at + 1] = Math.sin(aroundPole) * Math.sin(fromPole);
    normals[at + 2] = Math.cos(fromPole);
  }
  return { positions, normals };
}
