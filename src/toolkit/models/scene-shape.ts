import { Color, DoubleSide, FrontSide, Group, type Material, Matrix4, Mesh, MeshPhongMaterial } from "three";
import { type Object3D, Quaternion, SRGBColorSpace, Vector3 } from "three";
import type { ModelFormat } from "./formats/identify.js";
import { checkVertexCount } from "./formats/refusals.js";
import {
  PLAIN_GREY,
  type Scene,
  type SceneKey,
  type SceneMaterial,
  type SceneMesh,
  type SceneNode,
} from "./formats/scene.js";
import { checkFinite } from "./parts.js";
import type { Shape, Slot } from "./shape.js";
import { sceneGeometry } from "./scene-geometry.js";

/** 3D Studio's glossiness doubles the Phong exponent at every tenth. */
const GLOSS_DOUBLINGS = 10;

/** Builds the three.js objects of a 3DS, OBJ or ASE file. */
export function sceneShape(scene: Scene, format: ModelFormat, file: string): Shape {
  const slots = new Map<Material, Slot>();
  const materials = new Map<string, Material>();
  for (const stored of scene.materials) {
    const material = createMaterial(stored);
    materials.set(stored.name, material);
    slots.set(material, { surface: stored.name, map: stored.diffuseMap, specularMap: stored.specularMap });
  }

  const meshes = new Map(scene.meshes.map((mesh) => [mesh.name, mesh]));
  const placed = scene.nodes.map(({ mesh }) => (mesh === undefined ? undefined : meshes.get(mesh)));
  const toNodes = placed.map((mesh, index) => mesh && toNodeSpace(mesh, scene.nodes[index]));
  const unplaced = new Set(scene.meshes);
  for (const [index, mesh] of placed.entries()) if (mesh && toNodes[index]) unplaced.delete(mesh);
  // Many nodes may place one mesh.
  const sizes = [...placed, ...unplaced].map((mesh) =>
    Math.max(mesh?.indices.length ?? 0, (mesh?.positions.length ?? 0) / 3),
  );
  const vertices = sizes.reduce((sum, size) => sum + size, 0);
  checkVertexCount(vertices, file);

  const plain = new MeshPhongMaterial({
    color: new Color().setRGB(PLAIN_GREY, PLAIN_GREY, PLAIN_GREY, SRGBColorSpace),
  });
  const painted = new MeshPhongMaterial();
  const createMesh = (mesh: SceneMesh, matrix: Matrix4): Object3D => {
    const { geometry, materials: names } = sceneGeometry(mesh, matrix);
    const used = names.map((name) => materials.get(name) ?? (mesh.colors ? painted : plain));
    if (mesh.colors) for (const material of used) material.vertexColors = true;
    return Object.assign(new Mesh(geometry, used.length === 1 ? used[0] : used), { name: mesh.name });
  };

  const root = new Group();
  const objects = scene.nodes.map((node, index) => {
    const [mesh, toNode] = [placed[index], toNodes[index]];
    return pose(mesh && toNode ? createMesh(mesh, toNode) : new Group(), node);
  });
  scene.nodes.forEach(({ parent }, index) => (objects[parent] ?? root).add(objects[index]));
  for (const mesh of unplaced) root.add(createMesh(mesh, new Matrix4()));
  checkFinite(root, file);
  return { format, root, slots, clips: [], frameCount: 1, tags: new Map() };
}

function createMaterial(stored: SceneMaterial): Material {
  const color = ([red, green, blue]: readonly number[]): Color => new Color().setRGB(red, green, blue, SRGBColorSpace);
  return new MeshPhongMaterial({
    name: stored.name,
    color: color(stored.diffuse),
    specular: color(stored.specular.map((channel) => channel * stored.shineStrength)),
    shininess: 2 ** (stored.shininess * GLOSS_DOUBLINGS),
    opacity: 1 - stored.transparency,
    transparent: stored.transparency > 0,
    alphaTest: stored.cutOut ? 0.5 : 0,
    side: stored.twoSided ? DoubleSide : FrontSide,
  });
}

/** Takes stored vertices to a node's space, around its pivot. Undefined if the mesh's matrix cannot be undone. */
function toNodeSpace({ matrix: stored }: SceneMesh, { pivot }: SceneNode): Matrix4 | undefined {
  const matrix = new Matrix4();
  if (stored) {
    const [x, y, z, origin] = [0, 3, 6, 9].map((at) => new Vector3().fromArray(stored, at));
    matrix.makeBasis(x, y, z).setPosition(origin);
  }
  const determinant = matrix.determinant();
  if (determinant === 0) return undefined;
  matrix.invert();
  // The keys of a mirrored mesh are for its unmirrored self, which has the opposite X axis.
  if (determinant < 0) matrix.premultiply(new Matrix4().makeScale(-1, 1, 1));
  return pivot ? matrix.premultiply(new Matrix4().makeTranslation(-pivot[0], -pivot[1], -pivot[2])) : matrix;
}

/** Sets an object as its node is at frame 0, turned Y up. */
function pose(object: Object3D, node: SceneNode): Object3D {
  const position = vectorAtZero(node.position) ?? new Vector3();
  const scale = vectorAtZero(node.scale) ?? new Vector3(1, 1, 1);
  const rotation = rotationAtZero(node.rotation);
  object.name = node.name;
  object.position.set(position.x, position.z, -position.y);
  object.quaternion.set(rotation.x, rotation.z, -rotation.y, rotation.w);
  object.scale.set(scale.x, scale.z, scale.y);
  return object;
}

/** How much of the way from the key before it a key has come by frame 0. */
function progressAtZero(keys: readonly SceneKey[], index: number): number {
  const { frame } = keys[index];
  return index === 0 || frame <= 0 ? 1 : keys[index - 1].frame / (keys[index - 1].frame - frame);
}

function vectorAtZero(keys: readonly SceneKey[]): Vector3 | undefined {
  const [last, before = last] = keys
    .slice(-2)
    .reverse()
    .map(({ value }) => new Vector3().fromArray(value));
  return before?.lerp(last, progressAtZero(keys, keys.length - 1));
}

function rotationAtZero(keys: readonly SceneKey[]): Quaternion {
  const rotation = new Quaternion();
  for (const [index, { value }] of keys.entries()) {
    const axis = new Vector3().fromArray(value, 1);
    // Angles go clockwise.
    const angle = -value[0] * progressAtZero(keys, index);
    if (axis.lengthSq() > 0) rotation.premultiply(new Quaternion().setFromAxisAngle(axis.normalize(), angle));
  }
  return rotation;
}
