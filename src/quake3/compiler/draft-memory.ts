import { haveSameBytes } from "../../core/bytes.js";
import type { DecodedImage } from "../../toolkit/graphics/decoded-image.js";
import { decodePixels } from "./decode-pixels.js";
import { BrushMemory } from "./faces/brush-memory.js";
import { PieceMemory } from "./light/piece-memory.js";
import { Recall } from "./recall.js";
import type { FoundShape } from "./source/brush-shape.js";
import type { Tree } from "./tree/tree.js";

/**
 * What one draft leaves for the next, so that a save redoes only what it touched. It never changes the result: each
 * thing in it is used only after all that it was made from has been found the same. It serves one draft at a time.
 */
export class DraftMemory {
  readonly brushShapes = new Recall<FoundShape>();
  /** The tree of each block of space. */
  readonly blocks = new Recall<Tree>();
  readonly brushes = new BrushMemory();
  /** The direct light of each face. */
  readonly faces = new PieceMemory<Float32Array>();
  readonly gridRows = new PieceMemory<Uint8Array>();
  readonly #images = new Map<string, { bytes: Uint8Array; image: DecodedImage | undefined }>();

  /** As `decodePixels`. Nobody may change the result. */
  readonly decode: typeof decodePixels = async (bytes, path) => {
    let known = this.#images.get(path);
    if (!known || !haveSameBytes(known.bytes, bytes)) {
      known = { bytes, image: await decodePixels(bytes, path) };
      this.#images.set(path, known);
    }
    return known.image;
  };
}
