import { BufferAttribute, BufferGeometry, Group, type Material, Matrix4, Mesh, MeshLambertMaterial } from "three";
import { type Md3Surface, readMd3 } from "./formats/md3.js";
import { MD3_UNITS_PER_METRE, type Shape, type Slot, turnYUp } from "./shape.js";

export function md3Shape(bytes: Uint8Array, file: string): Shape {
  const { frameCount, surfaces, tags } = readMd3(bytes, file);
  const root = new Group();
  const slots = new Map<Material, Slot>();
  for (const surface of surfaces) {
    if (surface.indices.length === 0) continue;
    const material = new MeshLambertMaterial({ name: surface.shader });
    slots.set(material, { surface: surface.name, map: surface.shader ? { file: surface.shader } : undefined });
    const mesh = new Mesh(surfaceGeometry(surface), material);
    mesh.name = surface.name;
    root.add(mesh);
  }
  const tagFrames = new Map(tags.map(({ name, frames }) => [name, frames.map(tagMatrix)]));
  return { format: "md3", root, slots, clips: [], frameCount, tags: tagFrames };
}

/** Frames are morph targets: the GPU blends them, and shadows, rays and any material follow. */
function surfaceGeometry({ indices, uvs, frames }: Md3Surface): BufferGeometry {
  const position = frames.map((frame) => new BufferAttribute(turnYUp(frame.positions, 1 / MD3_UNITS_PER_METRE), 3));
  const normal = frames.map((frame) => new BufferAttribute(turnYUp(frame.normals), 3));
  for (let at = 0; at < indices.length; at += 3) [indices[at], indices[at + 2]] = [indices[at + 2], indices[at]];
  for (let at = 1; at < uvs.length; at += 2) uvs[at] = 1 - uvs[at];

  const geometry = new BufferGeometry();
  geometry.setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute("position", position[0]);
  geometry.setAttribute("normal", normal[0]);
  geometry.setAttribute("uv", new BufferAttribute(uvs, 2));
  if (frames.length > 1) geometry.morphAttributes = { position, normal };
  return geometry;
}

/** What hangs on a tag is Y up too, so the tag's Z axis becomes its Y, and its Y axis its -Z. */
function tagMatrix(stored: Float32Array): Matrix4 {
  const turned = turnYUp(stored);
  const column = (index: number, scale: number, last: number): number[] => [
    ...turned.subarray(index * 3, index * 3 + 3).map((value) => value * scale),
    last,
  ];
  const columns = [column(1, 1, 0), column(3, 1, 0), column(2, -1, 0), column(0, 1 / MD3_UNITS_PER_METRE, 1)];
  return new Matrix4().fromArray(columns.flat());
}
