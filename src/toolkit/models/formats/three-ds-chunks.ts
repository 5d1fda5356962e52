import type { Reader } from "./reader.js";

const CHUNK_HEADER_BYTES = 6;

/** The chunks of a 3DS file that Guff reads. All others are stepped over. */
export const CHUNK = Object.freeze({
  floatColor: 0x0010,
  byteColor: 0x0011,
  wholePercent: 0x0030,
  floatPercent: 0x0031,
  editor: 0x3d3d,
  object: 0x4000,
  mesh: 0x4100,
  vertices: 0x4110,
  faces: 0x4120,
  faceMaterial: 0x4130,
  uvs: 0x4140,
  smoothing: 0x4150,
  meshMatrix: 0x4160,
  main: 0x4d4d,
  materialName: 0xa000,
  diffuse: 0xa020,
  specular: 0xa030,
  shininess: 0xa040,
  shineStrength: 0xa041,
  transparency: 0xa050,
  twoSided: 0xa081,
  diffuseMap: 0xa200,
  specularMap: 0xa204,
  mapFile: 0xa300,
  mapScaleU: 0xa354,
  mapScaleV: 0xa356,
  mapOffsetU: 0xa358,
  mapOffsetV: 0xa35a,
  material: 0xafff,
  keyframer: 0xb000,
  firstNodeKind: 0xb001,
  objectNode: 0xb002,
  lastNodeKind: 0xb007,
  nodeHeader: 0xb010,
  instanceName: 0xb011,
  pivot: 0xb013,
  positionTrack: 0xb020,
  rotationTrack: 0xb021,
  scaleTrack: 0xb022,
  nodeId: 0xb030,
});

/** The chunks that fill the rest of a reader. */
export function* chunksOf(reader: Reader): Generator<[id: number, body: Reader]> {
  while (reader.remaining >= CHUNK_HEADER_BYTES) {
    const id = reader.uint16();
    const length = reader.uint32();
    const label = `chunk 0x${id.toString(16).padStart(4, "0")}`;
    if (length < CHUNK_HEADER_BYTES) throw reader.refuse(`${label} is shorter than its own header`);
    yield [id, reader.take(label, length - CHUNK_HEADER_BYTES)];
  }
}

/** The first chunk of each kind in the rest of a reader. */
export function chunksById(reader: Reader): Map<number, Reader> {
  const found = new Map<number, Reader>();
  for (const [id, body] of chunksOf(reader)) if (!found.has(id)) found.set(id, body);
  return found;
}
