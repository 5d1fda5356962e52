import { lazyCode } from "../../core/lazy-code.js";
import { identifyModel } from "./formats/identify.js";
import { readThreeDs } from "./formats/three-ds.js";
import type { GltfSource } from "./gltf-shape.js";
import { md3Shape } from "./md3-shape.js";
import { sceneShape } from "./scene-shape.js";
import type { Shape } from "./shape.js";

/** Reads a model of any format. A game downloads the larger readers only if it has such a model. */
export async function readShape(source: GltfSource): Promise<Shape> {
  const { files, path } = source;
  const bytes = await files.read(path);
  const format = identifyModel(bytes, path);
  switch (format) {
    case "3ds":
      return sceneShape(readThreeDs(bytes, path), format, path);
    case "md3":
      return md3Shape(bytes, path);
    case "gltf":
      return (await lazyCode("glTF", import("./gltf-shape.js"))).gltfShape(bytes, source);
    case "obj": {
      const { readObj } = await lazyCode("OBJ", import("./formats/obj.js"));
      return sceneShape(await readObj(bytes, path, files), format, path);
    }
    case "ase": {
      const { readAse } = await lazyCode("ASE", import("./formats/ase.js"));
      return sceneShape(readAse(bytes, path), format, path);
    }
  }
}
