// Each model is made of strips of 1,000 triangles.
const TRIANGLES = 1000;
const VERTICES = TRIANGLES + 2;

const join = (...parts: Uint8Array[]) => Buffer.concat(parts);
const shorts = (...values: number[]) => new Uint8Array(Uint16Array.from(values).buffer);
const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
const floats = (...values: number[]) => new Uint8Array(Float32Array.from(values).buffer);
const text = (name: string, size = name.length + 1) => Buffer.from(name.padEnd(size, "\0"));
const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));

const POINTS = times(VERTICES, (index) => [index >> 1, index & 1, index % 3]);
const CORNERS = times(TRIANGLES, (index) => [index, index + 1, index + 2]);

export function md3Of(frames: number): Buffer {
  const triangles = words(...CORNERS.flat());
  const uvs = new Uint8Array(VERTICES * 8);
  const frame = shorts(...POINTS.flatMap((point) => [...point, 0]));
  const body = join(triangles, uvs, ...times(frames, () => frame));
  const uvsAt = 108 + triangles.length;
  const layout = words(0, frames, 0, VERTICES, TRIANGLES, 108, 108, uvsAt, uvsAt + uvs.length, 108 + body.length);
  const surface = join(text("IDP3", 4), text("strip", 64), layout, body);
  const surfaceAt = 108 + frames * 56;
  const counts = words(0, frames, 0, 1, 0, 108, surfaceAt, surfaceAt, surfaceAt + surface.length);
  return join(text("IDP3", 4), words(15), text("", 64), counts, new Uint8Array(frames * 56), surface);
}

function chunk(id: number, ...parts: Uint8Array[]): Buffer {
  const body = join(...parts);
  return join(shorts(id), words(body.length + 6), body);
}

export function threeDsOf(meshes: number): Buffer {
  const vertices = chunk(0x4110, shorts(VERTICES), floats(...POINTS.flat()));
  const smoothing = chunk(0x4150, words(...times(TRIANGLES, () => 1)));
  const faces = chunk(0x4120, shorts(TRIANGLES, ...CORNERS.flatMap((corners) => [...corners, 0])), smoothing);
  const objects = times(meshes, (index) => chunk(0x4000, text(`strip${index}`), chunk(0x4100, vertices, faces)));
  return chunk(0x4d4d, chunk(0x3d3d, ...objects));
}

export function glbOf(meshes: number): Buffer {
  const positions = floats(...POINTS.flat());
  const strip = join(positions, shorts(...CORNERS.flat()));
  const bounds = { min: [0, 0, 0], max: [VERTICES / 2, 1, 2] };
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: times(meshes, (index) => index) }],
    nodes: times(meshes, (mesh) => ({ mesh })),
    meshes: times(meshes, (at) => ({ primitives: [{ attributes: { POSITION: at * 2 }, indices: at * 2 + 1 }] })),
    buffers: [{ byteLength: strip.length * meshes }],
    bufferViews: times(meshes, (index) => ({ buffer: 0, byteOffset: index * strip.length, byteLength: strip.length })),
    accessors: times(meshes, (bufferView) => [
      { bufferView, componentType: 5126, count: VERTICES, type: "VEC3", ...bounds },
      { bufferView, byteOffset: positions.length, componentType: 5123, count: TRIANGLES * 3, type: "SCALAR" },
    ]).flat(),
  });
  const padded = Buffer.from(json.padEnd(Math.ceil(json.length / 4) * 4));
  const data = join(...times(meshes, () => strip));
  const body = join(words(padded.length), text("JSON", 4), padded, words(data.length), text("BIN"), data);
  return join(text("glTF", 4), words(2, 12 + body.length), body);
}
