import { DataTexture, Texture } from "three";
import { lazyCode } from "../../core/lazy-code.js";
import type { Scope } from "../../core/scope.js";
import type { DecodedImage } from "../graphics/decoded-image.js";
import { identifyImage } from "../graphics/image-format.js";
import { decodeForUpload } from "../graphics/images.js";

/** An image of a glTF: a file of its own, at `path`, or bytes inside the model. */
export interface GltfImage {
  readonly path: string | undefined;
  /** For messages. */
  readonly label: string;
  readonly read: () => Promise<Uint8Array>;
}

/** A glTF's images go to the GPU top row first, so they cannot be shared with `Textures`, which flips its own. */
export async function loadGltfImage(source: GltfImage, scope: Scope, headless = false): Promise<Texture> {
  const bytes = await source.read();
  const { decodeKtx2, isKtx2, readKtx2Size } = await lazyCode("glTF", import("./ktx2.js"));
  if (headless) {
    (isKtx2(bytes) ? readKtx2Size : identifyImage)(bytes, source.label);
    return new DataTexture(new Uint8Array(4).fill(255));
  }
  const image = await (isKtx2(bytes) ? decodeKtx2 : decodeForUpload)(bytes, source.label);
  if ("close" in image) scope.defer(() => image.close());
  return textureOf(image);
}

export function textureOf(image: DecodedImage | ImageBitmap): Texture {
  const texture = "pixels" in image ? new DataTexture(image.pixels, image.width, image.height) : new Texture(image);
  texture.needsUpdate = true;
  return texture;
}
