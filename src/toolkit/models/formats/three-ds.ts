import { Reader } from "./reader.js";
import { checkHierarchy, checkPartCount, checkVertexCount } from "./refusals.js";
import type { Scene, SceneKey, SceneMap, SceneMaterial, SceneMesh, SceneNode } from "./scene.js";
import { CHUNK, chunksById, chunksOf } from "./three-ds-chunks.js";

const NO_PARENT = 0xffff;
/** Tension, continuity, bias, ease in and ease out: a key has a float for each bit that it sets. */
const SPLINE_BITS = [1, 2, 4, 8, 16];

/** Reads a 3D Studio (.3ds) file. */
export function readThreeDs(bytes: Uint8Array, file: string): Scene {
  const whole = new Reader(bytes, file, "the file");
  const [main] = chunksOf(whole);
  if (main?.[0] !== CHUNK.main) throw whole.refuse("it does not open as a 3DS does");
  const parts = chunksById(main[1]);
  const editor = parts.get(CHUNK.editor);
  if (!editor) throw whole.refuse("it holds no scene");

  const materials: SceneMaterial[] = [];
  const meshes: SceneMesh[] = [];
  let vertices = 0;
  for (const [id, body] of chunksOf(editor)) {
    if (id === CHUNK.material) materials.push(readMaterial(body));
    checkPartCount(materials.length + meshes.length, "meshes and materials", file);
    const mesh = id === CHUNK.object ? readObject(body) : undefined;
    if (!mesh) continue;
    meshes.push(mesh);
    checkVertexCount((vertices += mesh.indices.length), file);
  }
  const keyframer = parts.get(CHUNK.keyframer);
  return { materials, meshes, nodes: keyframer ? readNodes(keyframer, file) : [] };
}

function readMaterial(reader: Reader): SceneMaterial {
  const parts = chunksById(reader);
  return {
    name: parts.get(CHUNK.materialName)?.text() ?? "",
    diffuse: readColor(parts.get(CHUNK.diffuse)) ?? [1, 1, 1],
    specular: readColor(parts.get(CHUNK.specular)) ?? [0, 0, 0],
    shininess: readPercent(parts.get(CHUNK.shininess)) ?? 0,
    shineStrength: readPercent(parts.get(CHUNK.shineStrength)) ?? 1,
    transparency: readPercent(parts.get(CHUNK.transparency)) ?? 0,
    twoSided: parts.has(CHUNK.twoSided),
    diffuseMap: readMap(parts.get(CHUNK.diffuseMap)),
    specularMap: readMap(parts.get(CHUNK.specularMap)),
  };
}

function readColor(reader: Reader | undefined): number[] | undefined {
  const parts = reader && chunksById(reader);
  const floats = parts?.get(CHUNK.floatColor)?.floats(3);
  if (floats) return [...floats];
  const bytes = parts?.get(CHUNK.byteColor)?.bytes(3);
  return bytes && Array.from(bytes, (byte) => byte / 255);
}

function readPercent(reader: Reader | undefined): number | undefined {
  const parts = reader && chunksById(reader);
  const percent = parts?.get(CHUNK.wholePercent)?.int16() ?? parts?.get(CHUNK.floatPercent)?.floats(1)[0];
  return percent && Math.min(Math.max(percent / 100, 0), 1);
}

function readMap(reader: Reader | undefined): SceneMap | undefined {
  const parts = reader && chunksById(reader);
  const file = parts?.get(CHUNK.mapFile)?.text();
  if (!parts || !file) return undefined;
  const float = (id: number): number => parts.get(id)?.floats(1)[0] ?? 0;
  return {
    file,
    scale: [float(CHUNK.mapScaleU) || 1, float(CHUNK.mapScaleV) || 1],
    offset: [float(CHUNK.mapOffsetU), float(CHUNK.mapOffsetV)],
  };
}

function readObject(reader: Reader): SceneMesh | undefined {
  const name = reader.text();
  const mesh = chunksById(reader).get(CHUNK.mesh);
  if (!mesh) return undefined;
  const parts = chunksById(mesh);
  const [vertices, uvs, faces] = [CHUNK.vertices, CHUNK.uvs, CHUNK.faces].map((id) => parts.get(id));
  if (!faces) return undefined;
  const positions = vertices?.floats(vertices.uint16() * 3) ?? new Float32Array();
  return {
    name,
    positions,
    uvs: uvs?.floats(uvs.uint16() * 2, 0),
    matrix: parts.get(CHUNK.meshMatrix)?.floats(12),
    ...readFaces(faces, name, positions.length / 3),
  };
}

function readFaces(reader: Reader, mesh: string, vertexCount: number) {
  const count = reader.uint16();
  const corners = reader.take("its faces", count * 8);
  const indices = new Uint16Array(count * 3);
  for (let at = 0; at < indices.length; at++) {
    indices[at] = corners.uint16();
    if (indices[at] >= vertexCount) throw reader.refuse(`mesh "${mesh}" uses vertex ${indices[at]} of ${vertexCount}`);
    // Each face ends with flags for the editor.
    if (at % 3 === 2) corners.skip(2);
  }

  const smoothing = new Uint32Array(count);
  const faceMaterials = Array.from({ length: count }, () => "");
  for (const [id, body] of chunksOf(reader)) {
    if (id === CHUNK.smoothing) for (let face = 0; face < count; face++) smoothing[face] = body.uint32();
    if (id !== CHUNK.faceMaterial) continue;
    const material = body.text();
    for (let left = body.uint16(); left > 0; left--) {
      const face = body.uint16();
      if (face >= count) throw reader.refuse(`mesh "${mesh}" gives a material to face ${face} of ${count}`);
      faceMaterials[face] = material;
    }
  }
  return { indices, smoothing, faceMaterials };
}

function readNodes(reader: Reader, file: string): SceneNode[] {
  const nodes: SceneNode[] = [];
  const indexById = new Map<number, number>();
  for (const [kind, body] of chunksOf(reader)) {
    if (kind < CHUNK.firstNodeKind || kind > CHUNK.lastNodeKind) continue;
    const parts = chunksById(body);
    const header = parts.get(CHUNK.nodeHeader);
    if (!header) throw reader.refuse(`node ${nodes.length} has no header`);
    const name = header.text();
    header.skip(4);
    indexById.set(parts.get(CHUNK.nodeId)?.uint16() ?? nodes.length, nodes.length);
    nodes.push({
      name: parts.get(CHUNK.instanceName)?.text() || name,
      mesh: kind === CHUNK.objectNode ? name : undefined,
      parent: header.uint16(),
      pivot: parts.get(CHUNK.pivot)?.floats(3),
      position: readTrack(parts.get(CHUNK.positionTrack), 3),
      rotation: readTrack(parts.get(CHUNK.rotationTrack), 4),
      scale: readTrack(parts.get(CHUNK.scaleTrack), 3),
    });
    checkPartCount(nodes.length, "nodes", file);
  }
  indexById.delete(NO_PARENT);
  for (const node of nodes) node.parent = indexById.get(node.parent) ?? -1;
  const parents = nodes.map(({ parent }) => parent);
  checkHierarchy(parents, file);
  return nodes;
}

/** Gives only the keys that bear on frame 0. */
function readTrack(reader: Reader | undefined, valueSize: number): SceneKey[] {
  if (!reader) return [];
  reader.skip(10);
  const keys: SceneKey[] = [];
  for (let left = reader.uint32(); left > 0; left--) {
    const frame = reader.int32();
    const flags = reader.uint16();
    reader.skip(SPLINE_BITS.filter((bit) => flags & bit).length * 4);
    keys.push({ frame, value: reader.floats(valueSize) });
    if (frame >= 0) break;
  }
  return keys;
}
