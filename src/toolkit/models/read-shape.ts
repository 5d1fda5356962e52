import { lazyCode } from "../../core/lazy-code.js";
import { identifyModel } from "./formats/identify.js";
import type { GltfSource } from "./gltf-shape.js";
import { md3Shape } from "./md3-shape.js";
import type { Shape } from "./shape.js";
import { studioShape } from "./studio-shape.js";

/** Reads a model of any format. */
export async function readShape(source: GltfSource): Promise<Shape> {
  const bytes = await source.files.read(source.path);
  switch (identifyModel(bytes, source.path)) {
    case "3ds":
      return studioShape(bytes, source.path);
    case "md3":
      return md3Shape(bytes, source.path);
    case "gltf":
      // A game with no glTF downloads no glTF loader.
      return (await lazyCode("glTF", import("./gltf-shape.js"))).gltfShape(bytes, source);
  }
}
