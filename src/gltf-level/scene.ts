import { Matrix4, Quaternion, Vector3 } from "three";
import { GuffError, type Warning } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { closestName } from "../core/suggest.js";
import type { EntityKeys } from "../level/entity-keys.js";
import { Contents, LIQUIDS } from "../level/flags.js";
import { badModel } from "../toolkit/models/formats/refusals.js";
import { type Accessors, hasTriangles, type SceneFile, sizeOf } from "./accessors.js";
import { type Complain, keysOf, type Marks, marksOfKeys, marksOfName } from "./marks.js";
import { itemOf, type Named, type NodeJson } from "./scene-json.js";

/** An object of the scene. */
export interface SceneNode {
  readonly index: number;
  readonly name: string;
  readonly json: NodeJson;
  readonly parent: SceneNode | undefined;
  /** Where it stands in the level, before any animation. */
  readonly matrix: Matrix4;
  /** Its custom properties. */
  readonly keys: EntityKeys;
  /** The entity whose shape its meshes are part of: itself, an object above it, or none. */
  owner: SceneNode | undefined;
  /** For an entity with meshes, the index of its model; otherwise 0. */
  model: number;
  isAnimated: boolean;
}

/** One primitive of one object's mesh. */
export interface Part {
  readonly node: SceneNode;
  readonly mesh: number;
  readonly primitive: number;
  /** Where each copy stands in the level. An object has one, unless the file instances it. */
  readonly matrices: readonly Matrix4[];
  readonly marks: Marks & Required<Pick<Marks, "visible" | "solid" | "contents" | "surfaceFlags">>;
  /** The index of the model that it belongs to; 0 for the level's own. */
  readonly model: number;
  readonly isAnimated: boolean;
}

/** What a glTF's scene holds, without its numbers and images. */
export interface GltfScene extends SceneFile {
  /** The scene's own properties, and those of any `worldspawn`. */
  readonly keys: EntityKeys;
  /** Parents come before their children. */
  readonly nodes: readonly SceneNode[];
  readonly parts: readonly Part[];
  /** The entities that have meshes. The first is model 1. */
  readonly owners: readonly SceneNode[];
}

/** Classes whose meshes are simply part of the level. */
const SCENERY = /^(worldspawn|func_group|func_detail\w*|misc_model|light)$/;
/** Classes that are only places. A mesh on one shows the designer where it is. */
const PLACES = /^(info_|target_|path_|logic_|misc_teleporter_dest$)/;
const UNSEEN = Contents.playerClip | Contents.monsterClip | Contents.trigger;
const UNMOVED = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
/** A clip's key that is this near to an object's own transform is the same. Past the most, keys are taken to differ. */
const STILL = 1e-4;
const MOST_KEYS = 10_000_000;

export async function readScene(file: SceneFile, accessors: Accessors, warnings: Warning[]): Promise<GltfScene> {
  return new SceneReader(file, accessors, warnings).read();
}

export function classOf({ keys }: SceneNode): string {
  return keys.classname?.trim().toLowerCase() ?? "";
}

/** Where an entity's model has its origin. It is rounded as its `origin` key is. */
export function originOf({ matrix }: SceneNode): Vector3 {
  return new Vector3().setFromMatrixPosition(matrix).multiplyScalar(1e5).round().divideScalar(1e5);
}

/** What makes a warning of each key of `who` that cannot be used. */
export function complainOf(path: string, who: string, warnings: Warning[]): Complain {
  return (key, text, advice) => {
    const message = `${path}: ${who} has "${key}" "${text}", which is ignored. ${advice}`;
    warnings.push({ code: "bad-map-key", message });
  };
}

class SceneReader {
  readonly #file: SceneFile;
  readonly #accessors: Accessors;
  readonly #warnings: Warning[];
  readonly #nodes: SceneNode[] = [];
  readonly #parts: Part[] = [];
  readonly #owners: SceneNode[] = [];
  readonly #animated = new Set<number>();
  readonly #marks = new Map<Named, Marks>();
  readonly #seen = new Set<number>();
  #copies = 0;

  constructor(file: SceneFile, accessors: Accessors, warnings: Warning[]) {
    this.#file = file;
    this.#accessors = accessors;
    this.#warnings = warnings;
  }

  async read(): Promise<GltfScene> {
    const { json, path } = this.#file;
    const children = new Set(json.nodes?.flatMap((node) => node.children ?? []));
    const scene = json.scenes?.length
      ? itemOf(json.scenes, json.scene ?? 0, "scene", path)
      : { nodes: [...(json.nodes ?? []).keys()].filter((index) => !children.has(index)) };
    // Blender's add-ons keep their settings among a scene's properties, in groups.
    const own = Object.entries(keysOf(scene)).filter(([, text]) => !text?.startsWith("{"));
    const keys: EntityKeys = Object.assign(Object.create(null), Object.fromEntries(own));
    const { lightmap, lightmapIntensity } = this.#marksOf(scene, "the scene");
    await this.#findAnimated();
    for (const index of scene.nodes ?? []) await this.#visit(index, undefined, { lightmap, lightmapIntensity });
    for (const node of this.#nodes) if (classOf(node) === "worldspawn") Object.assign(keys, node.keys);
    this.#checkSize();
    return { ...this.#file, keys, nodes: this.#nodes, parts: this.#parts, owners: this.#owners };
  }

  /** An exporter may bake a clip for every object. One that only holds an object where it is must leave it solid. */
  async #findAnimated(): Promise<void> {
    const { json, path } = this.#file;
    let keys = 0;
    for (const { channels, samplers } of json.animations ?? []) {
      for (const { sampler, target } of channels) {
        if (target.node === undefined || this.#animated.has(target.node)) continue;
        const node = { ...UNMOVED, ...itemOf(json.nodes, target.node, "node", path) };
        const { output } = itemOf(samplers, sampler, "sampler", path);
        keys += itemOf(json.accessors, output, "accessor", path).count;
        const rest = Object.hasOwn(UNMOVED, target.path) ? node[target.path as keyof typeof UNMOVED] : undefined;
        const values =
          rest && keys <= MOST_KEYS && (await this.#accessors.floats(output, rest.length === 4 ? "VEC4" : "VEC3"));
        const isStill = values && values.every((value, at) => Math.abs(value - rest[at % rest.length]) < STILL);
        if (!isStill) this.#animated.add(target.node);
      }
    }
  }

  async #visit(index: number, parent: SceneNode | undefined, inherited: Marks): Promise<void> {
    const { path, json: whole } = this.#file;
    const json = itemOf(whole.nodes, index, "node", path);
    if (this.#seen.has(index)) throw badModel(path, `node ${index} is in the scene twice`);
    this.#seen.add(index);
    const name = typeof json.name === "string" ? json.name : `node ${index}`;
    const named = marksOfName(name);
    if (named.isLeftOut) return;

    const matrix = localMatrixOf(json);
    if (parent) matrix.premultiply(parent.matrix);
    if (!matrix.elements.every(Number.isFinite)) throw badModel(path, `"${name}" has a transform that is not a number`);
    const isAnimated = (parent?.isAnimated ?? false) || this.#animated.has(index);
    const keys = keysOf(json);
    const node: SceneNode = { index, name, json, parent, matrix, keys, owner: parent?.owner, model: 0, isAnimated };
    this.#nodes.push(node);
    this.#findOwner(node);

    // An entity starts afresh: a door in an invisible trigger is still seen.
    const above =
      node.owner === node
        ? { lightmap: inherited.lightmap, lightmapIntensity: inherited.lightmapIntensity }
        : inherited;
    // An entity's `contents` or `depth` may be its own config, and no mark at all.
    const own = node.owner === node ? marksOfKeys(keys, () => {}) : this.#marksOf(json, `"${name}"`);
    if (json.mesh !== undefined) await this.#addParts(node, above, named, own);
    // A suffix speaks of its own object's mesh, as in Godot. On an empty, it can only mean those beneath.
    const passed = { ...above, ...(json.mesh === undefined && named), ...own };
    for (const child of json.children ?? []) await this.#visit(child, node, passed);
  }

  #findOwner(node: SceneNode): void {
    const classname = classOf(node);
    const complain = complainOf(this.#file.path, `"${node.name}"`, this.#warnings);
    if (classname === "") {
      const slip = Object.keys(node.keys).find((key) => key === "class" || closestName(key, ["classname"]));
      if (slip) complain(slip, node.keys[slip]!, 'Did you mean "classname"?');
    } else if (classname === "misc_model" && node.keys.model) {
      complain("model", node.keys.model, "Import the model into the scene instead.");
    } else if (!SCENERY.test(classname)) {
      node.owner = node;
      // Only the simulation moves an entity.
      node.isAnimated = false;
    }
  }

  async #addParts(node: SceneNode, inherited: Marks, named: Marks, own: Marks): Promise<void> {
    const { json, path } = this.#file;
    const { owner } = node;
    const classname = owner ? classOf(owner) : "";
    const index = node.json.mesh!;
    const mesh = itemOf(json.meshes, index, "mesh", path);
    const suffixes = Object.keys(named).length > 0 ? named : marksOfName(mesh.name);
    if (PLACES.test(classname) || suffixes.isLeftOut) return;
    if (owner) owner.model ||= this.#owners.push(owner);
    const matrices = await this.#copiesOf(node, mesh.primitives.length);
    const isAnimated = node.isAnimated || node.json.skin !== undefined;

    for (const [primitive, data] of mesh.primitives.entries()) {
      const material = data.material === undefined ? {} : itemOf(json.materials, data.material, "material", path);
      const said: Marks = {
        ...inherited,
        ...this.#marksOf(material, `the material "${material.name}"`),
        ...this.#marksOf(mesh, `the mesh "${mesh.name}"`),
        ...suffixes,
        ...own,
      };
      const contents = classname.startsWith("trigger_") ? Contents.trigger : said.contents || Contents.solid;
      // Waves may move a liquid's surface, which must not drain it.
      const solid = hasTriangles(data) && (said.solid ?? (!isAnimated || (contents & LIQUIDS) !== 0));
      const marks = { visible: !(contents & UNSEEN), surfaceFlags: 0, ...said, contents, solid };
      this.#parts.push({ node, mesh: index, primitive, matrices, marks, model: owner?.model ?? 0, isAnimated });
    }
  }

  #marksOf(thing: Named, who: string): Marks {
    if (thing.extras === undefined) return {};
    const marks =
      this.#marks.get(thing) ?? marksOfKeys(keysOf(thing), complainOf(this.#file.path, who, this.#warnings));
    this.#marks.set(thing, marks);
    return marks;
  }

  async #copiesOf({ json, matrix, name }: SceneNode, primitives: number): Promise<Matrix4[]> {
    const { path, json: whole } = this.#file;
    const attributes = json.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
    const counts = Object.values(attributes).map((index) => itemOf(whole.accessors, index!, "accessor", path).count);
    const [count = 1] = counts;
    if (counts.some((each) => each !== count)) throw badModel(path, `the instances of "${name}" differ in number`);
    this.#checkLimit((this.#copies += count * Math.max(1, primitives)), LIMITS.sceneCopies, "placed meshes");
    if (counts.length === 0) return [matrix];

    const read = async (index: number | undefined, type: "VEC3" | "VEC4") =>
      index === undefined ? undefined : this.#accessors.floats(index, type);
    const positions = await read(attributes.TRANSLATION, "VEC3");
    const rotations = await read(attributes.ROTATION, "VEC4");
    const scales = await read(attributes.SCALE, "VEC3");
    const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3(1, 1, 1)];
    return Array.from({ length: count }, (_, copy) => {
      if (positions) position.fromArray(positions, copy * 3);
      if (rotations) rotation.fromArray(rotations, copy * 4).normalize();
      if (scales) scale.fromArray(scales, copy * 3);
      const placed = new Matrix4().compose(position, rotation, scale).premultiply(matrix);
      if (!placed.elements.every(Number.isFinite)) throw badModel(path, `an instance of "${name}" is not a number`);
      return placed;
    });
  }

  /** Copies share their numbers in the file and on the screen, but each solid one has triangles of its own. */
  #checkSize(): void {
    const counted = new Set<object>();
    let [solid, vertices, triangles] = [0, 0, 0];
    for (const { mesh, primitive, matrices, marks, model } of this.#parts) {
      const data = this.#file.json.meshes![mesh].primitives[primitive];
      const size = sizeOf(this.#file, data);
      if (marks.solid && !marks.convex) solid += Math.max(size.triangles, size.vertices / 3) * matrices.length;
      if (counted.has(data) || !(marks.solid || marks.visible || model > 0)) continue;
      counted.add(data);
      vertices += size.vertices;
      triangles += size.triangles;
    }
    checkSolidTriangles(solid, this.#file.path);
    this.#checkLimit(vertices, LIMITS.drawnVertices, "vertices");
    this.#checkLimit(triangles, LIMITS.drawnIndices / 3, "triangles");
  }

  #checkLimit(count: number, limit: number, things: string): void {
    if (!(count <= limit))
      throw new GuffError("model-too-large", `${this.#file.path} has more than ${limit} ${things}.`);
  }
}

export function checkSolidTriangles(count: number, path: string): void {
  if (count <= LIMITS.sceneTriangles) return;
  const advice = "End the names of detailed objects in -convcol or -nocol.";
  throw new GuffError("model-too-large", `${path} has more than ${LIMITS.sceneTriangles} solid triangles. ${advice}`);
}

function localMatrixOf(node: NodeJson): Matrix4 {
  const { matrix, translation, rotation, scale } = { ...UNMOVED, ...node };
  if (matrix) return new Matrix4().fromArray(matrix);
  const turn = new Quaternion().fromArray(rotation).normalize();
  return new Matrix4().compose(new Vector3().fromArray(translation), turn, new Vector3().fromArray(scale));
}
