import { GuffError } from "../../../core/errors.js";
import { peekText } from "../../../core/text.js";
import { looksLikeHtml } from "../../files/layer.js";
import { badModel } from "./refusals.js";

export type ModelFormat = "3ds" | "md3" | "gltf";

/** Tells a model's format by its content. */
export function modelFormatOf(bytes: Uint8Array): ModelFormat | undefined {
  const opening = String.fromCharCode(...bytes.subarray(0, 4));
  if (opening === "IDP3") return "md3";
  if (opening === "glTF") return "gltf";
  // Text may open with "MM" too, but a chunk's length has a high byte that no printable character has.
  if (opening.startsWith("MM") && bytes[5] < 0x20) return "3ds";
  return looksLikeGltfJson(bytes) ? "gltf" : undefined;
}

export function identifyModel(bytes: Uint8Array, file: string): ModelFormat {
  const format = modelFormatOf(bytes);
  if (format) return format;
  if (bytes.length === 0) throw badModel(file, "it is empty");
  if (looksLikeHtml(bytes)) throw new GuffError("html-page", `${file} is an HTML page, not a model.`);
  throw new GuffError("unsupported-model", `${file} is not a 3DS, MD3 or glTF model.`);
}

/** "asset" is the one key that a glTF must have, and it may come last. */
function looksLikeGltfJson(bytes: Uint8Array): boolean {
  if (!/^\s*\{\s*"/.test(peekText(bytes))) return false;
  return /"asset"\s*:\s*\{/.test(peekText(bytes, bytes.length));
}
