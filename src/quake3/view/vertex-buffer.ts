import { InterleavedBuffer, InterleavedBufferAttribute, MathUtils, type Box3, Vector3 } from "three";
import type { BspFace } from "../formats/bsp.js";
import { overbrightScale } from "../formats/overbright.js";
import { UNITS_PER_METRE } from "../../level/map-units.js";
import type { FaceShape } from "./face-shape.js";
import type { Paint, Palette } from "./palette.js";

const POSITION = 0;
const NORMAL = 3;
const UV = 6;
const LOOKUP = 8;
const LIGHT = 12;
/** Only the vertices of a level with fog go on past this. */
const FOG = 16;
const FOG_SIZE = 8;

type PlainPaint = NonNullable<Paint["plain"]>;

/** The one static vertex buffer of a level, in metres with Y up. */
export class VertexBuffer {
  readonly attributes: Record<string, InterleavedBufferAttribute>;
  /** How many vertices are written. */
  count = 0;
  readonly #stride: number;
  readonly #data: Float32Array;
  readonly #buffer: InterleavedBuffer;
  /** The faces that show their vertices' light, each with its first vertex here. */
  readonly #vertexLit: { face: BspFace; first: number }[] = [];

  constructor(capacity: number, { hasFog }: Pick<Palette, "hasFog">) {
    this.#stride = hasFog ? FOG + FOG_SIZE : FOG;
    this.#data = new Float32Array(capacity * this.#stride);
    const buffer = (this.#buffer = new InterleavedBuffer(this.#data, this.#stride));
    this.attributes = {
      position: new InterleavedBufferAttribute(buffer, 3, POSITION),
      normal: new InterleavedBufferAttribute(buffer, 3, NORMAL),
      uv: new InterleavedBufferAttribute(buffer, 2, UV),
      lookup: new InterleavedBufferAttribute(buffer, 4, LOOKUP),
      light: new InterleavedBufferAttribute(buffer, 4, LIGHT),
    };
    if (!hasFog) return;
    this.attributes.fogLook = new InterleavedBufferAttribute(buffer, 4, FOG);
    this.attributes.fogSurface = new InterleavedBufferAttribute(buffer, 4, FOG + 4);
  }

  /** Appends a face's vertices, and sets `bounds` around them. */
  add(face: BspFace, shape: FaceShape, paint: Paint, bounds: Box3): void {
    const data = this.#data;
    const { positions, normals, lightmapCoords, colors } = shape.vertices;
    const { lightmap, plain } = paint;
    const isBillboard = face.type === "billboard";
    const tint = isBillboard ? face.lightmapAxes[0] : [1, 1, 1];
    const point = new Vector3();
    let reach = 0;
    bounds.makeEmpty();
    const showsOwnColors = (!plain || paint.vertexLit) && !isBillboard && face.type !== "patch";
    if (showsOwnColors) this.#vertexLit.push({ face, first: this.count });

    for (let vertex = shape.firstVertex; vertex < shape.firstVertex + shape.vertexCount; vertex++) {
      const at = this.count++ * this.#stride;
      writeTurned(data, at + POSITION, positions, vertex, 1 / UNITS_PER_METRE);
      writeTurned(data, at + NORMAL, normals, vertex, 1);
      bounds.expandByPoint(point.fromArray(data, at + POSITION));
      if (paint.sprite) {
        reach = Math.max(reach, (point.fromArray(data, at + NORMAL).length() * Math.SQRT2) / UNITS_PER_METRE);
      }

      // Stray coordinates (am_spacecont has hundreds) must stay out of other lightmaps.
      data[at + LOOKUP] = lightmap.u + MathUtils.clamp(lightmapCoords[vertex * 2], 0, 1) * lightmap.width;
      data[at + LOOKUP + 1] = lightmap.v + MathUtils.clamp(lightmapCoords[vertex * 2 + 1], 0, 1) * lightmap.height;
      if (paint.fog) data.set(paint.fog, at + FOG);
      if (plain) this.#writePlain(at, shape, vertex, plain);
      else this.#writeScripted(at, shape, vertex, paint);

      if ((!plain || paint.vertexLit) && !isBillboard) writeLight(data, at + LIGHT, colors, vertex);
      else data.set(tint, at + LIGHT);
    }
    bounds.expandByScalar(reach + paint.sway);
  }

  /** Takes new light for a range of the level's vertices. */
  relight(colors: Uint8Array, firstVertex: number, lastVertex: number): void {
    let [start, end] = [Infinity, 0];
    for (const { face, first } of this.#vertexLit) {
      if (face.firstVertex > lastVertex || face.firstVertex + face.vertexCount <= firstVertex) continue;
      for (let vertex = 0; vertex < face.vertexCount; vertex++) {
        writeLight(this.#data, (first + vertex) * this.#stride + LIGHT, colors, face.firstVertex + vertex);
      }
      start = Math.min(start, first);
      end = Math.max(end, first + face.vertexCount);
    }
    if (end === 0) return;
    this.#buffer.addUpdateRange(start * this.#stride, (end - start) * this.#stride);
    this.#buffer.needsUpdate = true;
  }

  #writePlain(at: number, shape: FaceShape, vertex: number, plain: PlainPaint): void {
    const data = this.#data;
    const { look, texture } = plain;
    const { textureCoords } = shape.vertices;
    // Dropping whole repeats keeps the precision that oa_thor's huge coordinates would lose.
    const u = textureCoords[vertex * 2] - Math.floor(textureCoords[shape.firstVertex * 2]);
    const v = textureCoords[vertex * 2 + 1] - Math.floor(textureCoords[shape.firstVertex * 2 + 1]);
    // The sky makes its own coordinates, and needs only their scale.
    data[at + UV] = (look.sky ? 1 : u) * texture.scaleU;
    data[at + UV + 1] = (look.sky ? 1 : v) * texture.scaleV;
    data[at + LOOKUP + 2] = texture.layer;
    data[at + LIGHT + 3] = Number(plain.takesLight);
  }

  #writeScripted(at: number, { vertices }: FaceShape, vertex: number, { vertexLit }: Paint): void {
    const data = this.#data;
    for (let axis = 0; axis < 2; axis++) {
      data[at + UV + axis] = vertices.textureCoords[vertex * 2 + axis];
      data[at + LOOKUP + 2 + axis] = vertices.lightmapCoords[vertex * 2 + axis];
    }
    // The sign tells `wallHost` that the lightmap is missing.
    if (vertexLit) data[at + LOOKUP] *= -1;
    data[at + LIGHT + 3] = vertices.colors[vertex * 4 + 3] / 255;
  }
}

/** From Z up to Y up. */
function writeTurned(data: Float32Array, at: number, triples: Float32Array, vertex: number, scale: number): void {
  data[at] = triples[vertex * 3] * scale;
  data[at + 1] = triples[vertex * 3 + 2] * scale;
  data[at + 2] = -triples[vertex * 3 + 1] * scale;
}

function writeLight(data: Float32Array, at: number, colors: Uint8Array, vertex: number): void {
  const from = vertex * 4;
  const scale = overbrightScale(colors[from], colors[from + 1], colors[from + 2]) / 255;
  for (let channel = 0; channel < 3; channel++) data[at + channel] = colors[from + channel] * scale;
}
