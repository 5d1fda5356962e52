// 3ds Max's ASCII scene export: entries that open with a starred keyword, each with values and perhaps a block of others.
import { LIMITS } from "../../../core/limits.js";
import { decodeText } from "../../../core/text.js";
import { checkTextSize } from "../../files/layer.js";
import { MeshBuilder } from "./mesh-builder.js";
import { badModel, checkPartCount, checkVertexCount } from "./refusals.js";
import { plainMaterial, type Scene, type SceneMap, type SceneMaterial, type SceneMesh } from "./scene.js";

interface Entry {
  keyword: string;
  values: string[];
  children?: Entry[];
}

/** Reads the meshes of an ASE file, which stand in world space, Z up, and are shaded by their smoothing groups. */
export function readAse(bytes: Uint8Array, file: string): Scene {
  checkTextSize(bytes.length, file);
  const root = parseEntries(decodeText(bytes, file), file);
  const materials = new Map<string, SceneMaterial>();
  // An object names one material, whose submaterials its faces choose among.
  const choices = all(child(root, "MATERIAL_LIST"), "MATERIAL").map((entry) => {
    const subMaterials = all(entry, "SUBMATERIAL");
    return (subMaterials.length > 0 ? subMaterials : [entry]).map((each) => {
      const material = readMaterial(each);
      if (materials.has(material.name)) material.name += ` ${materials.size}`;
      checkPartCount(materials.set(material.name, material).size, "materials", file);
      return material.name;
    });
  });

  let corners = 0;
  const objects = objectsOf(root);
  checkPartCount(objects.length, "meshes", file);
  const meshes = objects.map((object) => {
    const mesh = readMesh(object, choices[numberOf(object, "MATERIAL_REF") ?? -1] ?? [""], file);
    checkVertexCount((corners += mesh.indices.length), file);
    return mesh;
  });
  return { materials: [...materials.values()], meshes: meshes.filter(({ indices }) => indices.length > 0), nodes: [] };
}

function parseEntries(text: string, file: string): Entry {
  const root: Entry = { keyword: "", values: [], children: [] };
  const open = [root];
  let entry = root;
  for (const [token, quoted] of text.matchAll(/"([^"\r\n]*)"?|[{}]|[^\s{}"]+/g)) {
    if (token === "{") {
      entry.children ??= [];
      if (open.push(entry) > LIMITS.modelDepth) throw badModel(file, `its blocks are over ${LIMITS.modelDepth} deep`);
    } else if (token === "}") {
      if (open.length === 1) throw badModel(file, "it closes a block that is not open");
      open.pop();
    } else if (token.startsWith("*")) {
      entry = { keyword: token.slice(1).toUpperCase(), values: [] };
      open.at(-1)?.children?.push(entry);
    } else {
      entry.values.push(quoted ?? token);
    }
  }
  if (open.length > 1) throw badModel(file, `it ends inside its ${open.at(-1)?.keyword.slice(0, 40)}`);
  return root;
}

function objectsOf(parent: Entry): Entry[] {
  return [...all(parent, "GEOMOBJECT"), ...all(parent, "GROUP").flatMap(objectsOf)];
}

function readMaterial(entry: Entry): SceneMaterial {
  const material = plainMaterial(child(entry, "MATERIAL_NAME")?.values[0] ?? "");
  const diffuse = child(entry, "MATERIAL_DIFFUSE")?.values.map(toNumber) ?? [];
  if (diffuse.length === 3 && diffuse.every(Number.isFinite)) material.diffuse = diffuse;
  material.transparency = Math.min(1, Math.max(0, numberOf(entry, "MATERIAL_TRANSPARENCY") ?? 0));
  material.twoSided = child(entry, "MATERIAL_TWOSIDED") !== undefined;
  material.cutOut = child(entry, "MAP_OPACITY") !== undefined;
  material.diffuseMap = readMap(child(entry, "MAP_DIFFUSE"));
  return material;
}

function readMap(entry: Entry | undefined): SceneMap | undefined {
  const file = child(entry, "BITMAP")?.values[0];
  if (!file || file === "None") return undefined;
  const scale = [numberOf(entry, "UVW_U_TILING") || 1, numberOf(entry, "UVW_V_TILING") || 1] as const;
  // The offset moves the image, and tiling is about its middle.
  const shift = (axis: string, tiling: number) => 0.5 - (0.5 + (numberOf(entry, `UVW_${axis}_OFFSET`) ?? 0)) * tiling;
  return { file, scale, offset: [shift("U", scale[0]), shift("V", scale[1])] };
}

function readMesh(object: Entry, materials: readonly string[], file: string): SceneMesh {
  const name = child(object, "NODE_NAME")?.values[0] ?? "";
  const mesh = child(object, "MESH");
  const rows = (list: string, keyword: string) =>
    new Map(all(child(mesh, list), keyword).map(({ values }) => [Number(values[0]), values.slice(1, 4).map(toNumber)]));
  const positions = rows("MESH_VERTEX_LIST", "MESH_VERTEX");
  const uvs = rows("MESH_TVERTLIST", "MESH_TVERT");
  const uvFaces = rows("MESH_TFACELIST", "MESH_TFACE");

  const builder = new MeshBuilder(name);
  for (const [face, { vertices, smoothing, material }] of facesOf(child(mesh, "MESH_FACE_LIST")).entries()) {
    const corners = vertices.map((vertex, corner) => {
      const position = positions.get(vertex);
      if (position?.length !== 3 || !position.every(Number.isFinite)) {
        throw badModel(file, `face ${face} of "${name}" uses vertex ${vertex}, which is missing or not three numbers`);
      }
      const [u, v] = uvs.get(uvFaces.get(face)?.[corner] ?? -1) ?? [];
      return { position, uv: [u, v].map((value) => (Number.isFinite(value) ? value : 0)) };
    });
    builder.add(corners, materials[material % materials.length] ?? materials[0], smoothing);
  }
  return builder.build();
}

/** A face's smoothing groups and material are entries of their own, which follow it. */
function facesOf(list: Entry | undefined): { vertices: number[]; smoothing: number; material: number }[] {
  const faces: ReturnType<typeof facesOf> = [];
  for (const { keyword, values } of list?.children ?? []) {
    const text = values.join(" ");
    const last = faces.at(-1);
    if (keyword === "MESH_FACE") {
      const vertices = [/\bA: ?(\d+)/, /\bB: ?(\d+)/, /\bC: ?(\d+)/].map((label) => Number(label.exec(text)?.[1]));
      faces.push({ vertices, smoothing: 0, material: 0 });
    } else if (last && keyword === "MESH_SMOOTHING") {
      for (const [group] of text.matchAll(/\d+/g)) if (Number(group) > 0) last.smoothing |= 1 << (Number(group) - 1);
    } else if (last && keyword === "MESH_MTLID") {
      last.material = Number(text);
    }
  }
  return faces;
}

function all(parent: Entry | undefined, keyword: string): Entry[] {
  return parent?.children?.filter((entry) => entry.keyword === keyword) ?? [];
}

function child(parent: Entry | undefined, keyword: string): Entry | undefined {
  return parent?.children?.find((entry) => entry.keyword === keyword);
}

function numberOf(parent: Entry | undefined, keyword: string): number | undefined {
  const value = toNumber(child(parent, keyword)?.values[0] ?? "none");
  return Number.isFinite(value) ? value : undefined;
}

/** 3ds Max writes the decimal comma of its computer's locale. */
function toNumber(text: string): number {
  return Number(text.replace(",", "."));
}
