import { lazyCode } from "../core/lazy-code.js";
import type { LevelKind } from "../level/level.js";
import type { GltfLevel } from "./level.js";

/** Scenes from Blender and other modelling programs. A game that opens none downloads none of their code. */
export const gltfKind: LevelKind = {
  extensions: [".gltf", ".glb"],
  async read(file) {
    const { readGltfLevel } = await lazyCode("levels", import("./level.js"));
    return readGltfLevel(file);
  },
  async loadRenderer(level, files, options) {
    const { GltfLevelView } = await lazyCode("drawing levels", import("./view/gltf-level-view.js"));
    return GltfLevelView.load(level as GltfLevel, files, options);
  },
};
