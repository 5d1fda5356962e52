// Small glTF scenes, written as an exporter would. It works in a browser too.
import { BoxGeometry, BufferAttribute, BufferGeometry, PlaneGeometry } from "three";
import { Contents, Surface } from "../../src/level/flags.js";
import { toWorld, UNIT } from "../../src/level/map-units.js";
import type { BrushPlan, LevelPlan } from "./level-builder/assemble.js";
import { makeConvex } from "./level-builder/convex.js";

/** A node, with any of glTF's own keys. Objects with one `geometry` and `material` share a mesh. */
export interface SceneObject {
  geometry?: BufferGeometry;
  material?: object;
  children?: SceneObject[];
  /** For `EXT_mesh_gpu_instancing`. */
  instances?: { TRANSLATION?: number[]; ROTATION?: number[]; SCALE?: number[] };
  light?: object;
  lens?: object;
  /** It goes to this place in one second. */
  glidesTo?: number[];
  [key: string]: unknown;
}

const ATTRIBUTES = { position: "POSITION", normal: "NORMAL", uv: "TEXCOORD_0", uv1: "TEXCOORD_1" };
const TYPES = ["", "SCALAR", "VEC2", "VEC3", "VEC4"];

/** `more` is added to the JSON, but its `extras` go to the scene. */
export function sceneParts(objects: SceneObject[], { extras, ...more }: Record<string, unknown> = {}) {
  const lists = { nodes: [], meshes: [], materials: [], accessors: [], bufferViews: [], cameras: [], animations: [] };
  const json: any = { asset: { version: "2.0" }, ...lists };
  const lights: object[] = [];
  const chunks: Uint8Array[] = [];
  const meshes: SceneObject[] = [];
  let length = 0;

  const addAccessor = (values: ArrayLike<number>, width: number, isIndex = false): number => {
    const { buffer } = (isIndex ? Uint32Array : Float32Array).from(values);
    const bufferView = json.bufferViews.push({ buffer: 0, byteOffset: length, byteLength: buffer.byteLength }) - 1;
    chunks.push(new Uint8Array(buffer));
    length += buffer.byteLength;
    const componentType = isIndex ? 5125 : 5126;
    return json.accessors.push({ bufferView, componentType, count: values.length / width, type: TYPES[width] }) - 1;
  };
  const addMesh = (geometry: BufferGeometry, material?: object): number => {
    const known = meshes.findIndex((each) => each.geometry === geometry && each.material === material);
    if (known >= 0) return known;
    const attributes: Record<string, number> = {};
    for (const [name, { array, itemSize }] of Object.entries(geometry.attributes)) {
      attributes[ATTRIBUTES[name as "uv"]] = addAccessor(array, itemSize);
    }
    geometry.computeBoundingBox();
    const { min, max } = geometry.boundingBox!;
    Object.assign(json.accessors[attributes.POSITION], { min: min.toArray(), max: max.toArray() });
    if (material && !json.materials.includes(material)) json.materials.push(material);
    const indices = geometry.index ? addAccessor(geometry.index.array, 1, true) : undefined;
    json.meshes.push({ primitives: [{ attributes, indices, material: material && json.materials.indexOf(material) }] });
    return meshes.push({ geometry, material }) - 1;
  };
  const addNode = ({ geometry, material, children, instances, light, lens, glidesTo, ...own }: SceneObject): number => {
    const node: any = { ...own, extensions: {} };
    const index = json.nodes.push(node) - 1;
    if (geometry) node.mesh = addMesh(geometry, material);
    if (lens) node.camera = json.cameras.push({ type: "perspective", perspective: lens }) - 1;
    if (light) node.extensions.KHR_lights_punctual = { light: lights.push(light) - 1 };
    if (instances) {
      const pairs = Object.entries(instances).map(([name, all]) => [
        name,
        addAccessor(all, name === "ROTATION" ? 4 : 3),
      ]);
      node.extensions.EXT_mesh_gpu_instancing = { attributes: Object.fromEntries(pairs) };
    }
    if (glidesTo) {
      const output = addAccessor([...(node.translation ?? [0, 0, 0]), ...glidesTo], 3);
      const channels = [{ sampler: 0, target: { node: index, path: "translation" } }];
      json.animations.push({ channels, samplers: [{ input: addAccessor([0, 1], 1), output }] });
    }
    node.children = children?.map(addNode);
    return index;
  };

  json.scenes = [{ nodes: objects.map(addNode), extras }];
  json.buffers = [{ byteLength: length }];
  json.extensions = { KHR_lights_punctual: { lights } };
  const binary = new Uint8Array(length);
  for (const [index, chunk] of chunks.entries()) binary.set(chunk, json.bufferViews[index].byteOffset);
  return { json: Object.assign(json, more), binary };
}

export function packGlb({ json, binary }: { json: object; binary: Uint8Array }): Uint8Array<ArrayBuffer> {
  const text = new TextEncoder().encode(JSON.stringify(json));
  const padded = Math.ceil(text.length / 4) * 4;
  const bytes = new Uint8Array(28 + padded + binary.length).fill(32, 20, 20 + padded);
  bytes.set(new Uint8Array(Uint32Array.of(0x46546c67, 2, bytes.length, padded, 0x4e4f534a).buffer));
  bytes.set(text, 20);
  bytes.set(new Uint8Array(Uint32Array.of(binary.length, 0x004e4942).buffer), 20 + padded);
  bytes.set(binary, 28 + padded);
  return bytes;
}

export function sceneBytes(objects: SceneObject[], more?: Record<string, unknown>): Uint8Array<ArrayBuffer> {
  return packGlb(sceneParts(objects, more));
}

export const CUBE = new BoxGeometry();

/** A cube that is scaled to reach from one corner to another. */
export function box(min: number[], max: number[], more: SceneObject = {}): SceneObject {
  const translation = min.map((low, axis) => (low + max[axis]) / 2);
  return { geometry: CUBE, translation, scale: min.map((low, axis) => max[axis] - low), ...more };
}

/** A square of ground about the origin, with two triangles in each cell. */
export function terrain(size: number, cells: number, heightAt = (_x: number, _z: number) => 0): BufferGeometry {
  const geometry = new PlaneGeometry(size, size, cells, cells).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let at = 0; at < position.count; at++) position.setY(at, heightAt(position.getX(at), position.getZ(at)));
  return geometry;
}

/** The keys of the stock entities that are lengths, where a plan has them. */
const LENGTHS = ["speed", "lip", "height", "gravity"];
const CONTENTS = ["water", "slime", "lava", "playerClip", "monsterClip"] as const;

/** The level that `levelBytes` would make of a plan, as someone would build it in Blender. */
export function planAsScene({ brushes, models = [], entities = [] }: LevelPlan): Uint8Array<ArrayBuffer> {
  const placed = entities.map(({ origin = "0 0 0", model, ...keys }): SceneObject => {
    const own = model?.startsWith("*") ? models[Number(model.slice(1)) - 1] : undefined;
    const isTurning = /func_(rotating|pendulum|bobbing)/.test(keys.classname);
    const lengths = LENGTHS.filter((key) => key in keys && !(isTurning && key === "speed"));
    const inMetres = Object.fromEntries(lengths.map((key) => [key, Number(keys[key]) * UNIT]));
    const [x, y, z] = origin.split(" ").map(Number);
    // An object that is not turned looks along the map's 90.
    const facing = own || keys.angles ? {} : { angle: 0 };
    const extras = { ...facing, ...keys, ...inMetres, ...(!own && { model }) };
    return { translation: toWorld(x, y, z).toArray(), extras, children: own?.map(brushAsObject) };
  });
  return sceneBytes([...brushes.map(brushAsObject), ...placed]);
}

function brushAsObject(brush: BrushPlan): SceneObject {
  const corners = makeConvex(brush).faces.flatMap(({ corners: all, normal }) => {
    const points = all.map((corner) => toWorld(...corner));
    const turn = points[1].clone().sub(points[0]).cross(points[2].clone().sub(points[0]));
    if (turn.dot(toWorld(...normal)) < 0) points.reverse();
    return points.slice(2).flatMap((point, index) => [...points[0], ...points[index + 1], ...point]);
  });
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(Float32Array.from(corners), 3));
  const contents = CONTENTS.filter((name) => (brush.contents ?? 0) & Contents[name]).join();
  const surface = (["ladder", "slick", "metalSteps"] as const).filter(
    (name) => (brush.surfaceFlags ?? 0) & Surface[name],
  );
  const material = typeof brush.texture === "string" ? { name: brush.texture } : undefined;
  return { geometry, material, extras: { contents, surface } };
}
