import { GuffError } from "../../../core/errors.js";
import { peekText } from "../../../core/text.js";
import { looksLikeHtml } from "../../files/layer.js";
import { badModel } from "./refusals.js";

/** The kinds of model file that are read. */
export type ModelFormat = "3ds" | "md3" | "gltf" | "obj" | "ase";

/** An OBJ has no signature, but its first vertex comes after little more than comments. */
const TEXT_OPENING_BYTES = 65_536;

/** Tells a model's format by its content. */
export function modelFormatOf(bytes: Uint8Array): ModelFormat | undefined {
  const opening = String.fromCharCode(...bytes.subarray(0, 4));
  if (opening === "IDP3") return "md3";
  if (opening === "glTF") return "gltf";
  // Text may open with "MM" too, but a chunk's length has a high byte that no printable character has.
  if (opening.startsWith("MM") && bytes[5] < 0x20) return "3ds";
  if (looksLikeGltfJson(bytes)) return "gltf";
  const text = peekText(bytes, TEXT_OPENING_BYTES);
  if (/^\*(3DSMAX_ASCIIEXPORT|COMMENT|SCENE|MATERIAL_LIST|GEOMOBJECT)\b/.test(text)) return "ase";
  return /^[ \t]*v[ \t]+[-+.\d]/m.test(text) ? "obj" : undefined;
}

export function identifyModel(bytes: Uint8Array, file: string): ModelFormat {
  const format = modelFormatOf(bytes);
  if (format) return format;
  if (bytes.length === 0) throw badModel(file, "it is empty");
  if (looksLikeHtml(bytes)) throw new GuffError("html-page", `${file} is an HTML page, not a model.`);
  throw new GuffError("unsupported-model", `${file} is not a glTF, OBJ, MD3, 3DS or ASE model.`);
}

/** "asset" is the one key that a glTF must have, and it may come last. */
function looksLikeGltfJson(bytes: Uint8Array): boolean {
  if (!/^\s*\{\s*"/.test(peekText(bytes))) return false;
  return /"asset"\s*:\s*\{/.test(peekText(bytes, bytes.length));
}
