import { type Mesh, Vector3 } from "three";

const join = (...parts) => new Uint8Array(Buffer.concat(parts));
const pack =
  (Type) =>
  (...values) =>
    new Uint8Array(new Type(values).buffer);
const [shorts, words, floats] = [pack(Uint16Array), pack(Uint32Array), pack(Float32Array)];
const text = (name, size = name.length + 1) => Buffer.from(name.padEnd(size, "\0"), "latin1");
const chunk = (id, ...parts) => join(shorts(id), words(join(...parts).length + 6), ...parts);
const track = (id, ...value) => chunk(id, new Uint8Array(10), words(1, 0), shorts(0), floats(...value));

/** A roof of four faces, whose ridge runs along Y, and whose two materials take turns. */
export function threeDsRoof({ smoothing = [0, 0, 0, 0], axisX = 1, pivot = [0, 0, 0], scale = [1, 1, 1] } = {}) {
  const vertices = chunk(0x4110, shorts(6), floats(-1, 0, 0, -1, 1, 0, 0, 0, 1, 0, 1, 1, 3, 0, 0, 3, 1, 0));
  const faces = chunk(
    0x4120,
    shorts(4, 0, 2, 3, 0, 0, 3, 1, 0, 2, 4, 5, 0, 2, 5, 3, 0),
    chunk(0x4130, text("tiles"), shorts(2, 0, 2)),
    chunk(0x4130, text("moss"), shorts(2, 1, 3)),
    chunk(0x4150, words(...smoothing)),
  );
  const mesh = chunk(0x4100, vertices, chunk(0x4160, floats(axisX, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)), faces);
  const tiles = chunk(0xafff, chunk(0xa000, text("tiles")), chunk(0xa200, chunk(0xa300, text("C:\\ART\\TILES.TGA"))));
  const moss = chunk(0xafff, chunk(0xa000, text("moss")));
  const header = chunk(0xb010, text("roof"), shorts(0, 0, 0xffff));
  const node = chunk(0xb002, header, chunk(0xb013, floats(...pivot)), track(0xb022, ...scale));
  return chunk(0x4d4d, chunk(0x3d3d, tiles, moss, chunk(0x4000, text("roof"), mesh)), chunk(0xb000, node));
}

/** A triangle facing up that rises a metre in its second frame, while its tag rises and turns left. */
export function md3Lift() {
  const frame = (z) => shorts(0, 0, z, 0, 0, 2048, z, 0, 2048, 0, z, 0);
  const body = join(words(0, 1, 2), text("red.tga", 68), floats(0, 0, 0, 1, 1, 0), frame(0), frame(2048));
  const surface = join(text("IDP3", 4), text("Deck_1", 64), words(0, 2, 1, 3, 1, 108, 120, 188, 212, 260), body);
  const tags = join(
    text("tag_top", 64),
    floats(0, 32, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1),
    text("tag_top", 64),
    floats(0, 32, 32, 0, 1, 0, -1, 0, 0, 0, 0, 1),
  );
  const header = join(text("IDP3", 4), words(15), text("", 64), words(0, 2, 1, 1, 0, 108, 220, 444, 704));
  return join(header, new Uint8Array(112), tags, surface);
}

/** A nameless triangle that the clips "Left", "Right" and "Up" hold a metre away, with its buffer beside it. */
export function gltfFiles(changes = {}) {
  const accessor = (byteOffset, count, type) => ({ bufferView: 0, componentType: 5126, byteOffset, count, type });
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ name: "paint", pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "../red.tga" }],
    buffers: [{ uri: "the%20data.bin", byteLength: 76 }],
    bufferViews: [{ buffer: 0, byteLength: 76 }],
    accessors: [
      { ...accessor(0, 3, "VEC3"), min: [0, 0, 0], max: [1, 1, 0] },
      accessor(36, 1, "SCALAR"),
      ...[40, 52, 64].map((offset) => accessor(offset, 1, "VEC3")),
    ],
    animations: ["Left", "Right", "Up"].map((name, index) => ({
      name,
      samplers: [{ input: 1, output: 2 + index }],
      channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
    })),
    ...changes,
  };
  const data = floats(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, -1, 0, 0, 1, 0, 0, 0, 1, 0);
  return { "art/mover.gltf": JSON.stringify(json), "art/the data.bin": data };
}

export const PIXEL_TGA = Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 0, 255);

export const meshOf = (model): Mesh<any, any> => model.getObjectByProperty("isMesh", true);
export const rounded = (values) => [...values].map((value) => Math.round(value * 1000) / 1000 + 0);

export function vertexOf(model, index) {
  model.updateMatrixWorld(true);
  return rounded(meshOf(model).localToWorld(meshOf(model).getVertexPosition(index, new Vector3())));
}

/** An L of six corners, which a fan from its first would fill in, and a triangle by negative indices. */
export const OBJ_FILES = {
  "art/sign.obj": `# A sign
mtllib my sign.mtl
o Ell
v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0
vt 0 0\nvt 1 0.25
usemtl Material #1
f 1/1 2/2 3/1 \\
  4/1 5/1 6/1
o Tip
vn 0 1 0
usemtl red
f -1//1 -6//1 -2//1
`,
  "art/my sign.mtl": "newmtl Material #1\nmap_Kd -s 2 2 1 -clamp on C:\\art\\red.tga\nnewmtl red\nKd 1 0 0\nd 0.5\n",
};

/** Two triangles in a group, each with a submaterial of its own. */
export const ASE_TEXT = `*3DSMAX_ASCIIEXPORT 200
*MATERIAL_LIST {
  *MATERIAL 0 {
    *MATERIAL_NAME "both"
    *SUBMATERIAL 0 { *MATERIAL_NAME "wall" *MAP_DIFFUSE { *BITMAP "D:\\q3\\baseq3\\textures\\test\\wall.tga" } }
    *SUBMATERIAL 1 { *MATERIAL_NAME "blue" *MATERIAL_DIFFUSE 0,0 0,0 1,0 }
  }
}
*GROUP "all" {
  *GEOMOBJECT {
    *NODE_NAME "sign {1}"
    *MESH {
      *MESH_VERTEX_LIST { *MESH_VERTEX 0 0 32 0 *MESH_VERTEX 1 0 -32 0 *MESH_VERTEX 2 0 0 64 }
      *MESH_FACE_LIST {
        *MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 BC: 1 CA: 1 *MESH_SMOOTHING 1,2 *MESH_MTLID 0
        *MESH_FACE 1: A: 2 B: 1 C: 0 AB: 1 BC: 1 CA: 1 *MESH_SMOOTHING *MESH_MTLID 3
      }
      *MESH_TVERTLIST { *MESH_TVERT 0 0 0 0 *MESH_TVERT 1 1 0.25 0 }
      *MESH_TFACELIST { *MESH_TFACE 0 0 1 0 }
    }
    *MATERIAL_REF 0
  }
}
`;
