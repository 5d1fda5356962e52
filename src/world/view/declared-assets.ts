import type { EntityTraits } from "../entity-traits.js";
import type { Entity } from "../world.js";
import { type AssetRequest, kindOf } from "./view-assets.js";

type Asset = EntityTraits["model"];

/** The files of one entity, as they were when it spawned. */
export interface DeclaredAssets {
  readonly model: string | undefined;
  /** By state. */
  readonly loops: ReadonlyMap<string, string>;
  readonly all: readonly AssetRequest[];
}

/** Without an entity, it gives the paths that all entities of the definition share. */
export function declaredAssets(wantedBy: string, traits: EntityTraits, entity?: Entity): DeclaredAssets {
  const pathOf = (asset: Asset): string | undefined =>
    (typeof asset === "function" ? entity && asset(entity) : asset) || undefined;

  const all: AssetRequest[] = [];
  const model = pathOf(traits.model);
  if (model) all.push({ kind: "model", path: model, wantedBy });

  const loops = new Map<string, string>();
  for (const [state, asset] of Object.entries(traits.loops ?? {})) {
    const path = pathOf(asset);
    if (!path) continue;
    loops.set(state, path);
    all.push({ kind: "sound", path, wantedBy });
  }

  for (const path of (traits.assets ?? []).map(pathOf)) {
    if (path) all.push({ kind: kindOf(path), path, wantedBy });
  }
  return { model, loops, all };
}
