import { gltfKind } from "../gltf-level/gltf-kind.js";
import type { LevelKind } from "../level/level.js";
import { bspKind } from "../quake3/bsp-kind.js";

/** The kinds of level that every game can open. A name with no extension is tried as the last first. */
export const LEVEL_KINDS: readonly LevelKind[] = [gltfKind, bspKind];

export const LEVEL_EXTENSIONS: readonly string[] = /* @__PURE__ */ LEVEL_KINDS.flatMap((kind) => kind.extensions);
