import type { Vector3 } from "three";
import { parseTriple } from "../../level/entity-keys.js";
import { toWorld } from "../../level/map-units.js";
import type { Bsp } from "../formats/bsp.js";

/** What to draw of one model, and where. */
export interface ModelPlan {
  faces: number[];
  position: Vector3;
}

export function planModels(bsp: Bsp, worldOnly: boolean, flares = false): ModelPlan[] {
  const owners = new Map(bsp.entities.map((entity) => [entity.model, entity]));
  const taken = new Uint8Array(bsp.faces.length);
  return bsp.models.map(({ firstFace, faceCount }, index) => {
    const owner = index === 0 ? undefined : owners.get(`*${index}`);
    const plan: ModelPlan = { faces: [], position: toWorld(...parseTriple(owner?.origin)) };
    if ((worldOnly && index > 0) || owner?.classname?.toLowerCase().startsWith("trigger_")) return plan;

    for (let face = firstFace; face < firstFace + faceCount; face++) {
      const { type, lightmapAxes } = bsp.faces[face];
      // Some maps have black flares, which would add nothing but the download of their images.
      const hidden = type === "billboard" && !(flares && lightmapAxes[0].some((channel) => channel > 0));
      // Were models to share faces, a small file could ask for any number of them.
      if (!hidden && !taken[face]) plan.faces.push(face);
      taken[face] = 1;
    }
    return plan;
  });
}
