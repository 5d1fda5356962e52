import { type Vector3, Vector4 } from "three";
import type { Bsp } from "../../formats/bsp.js";
import { fogAttributesOf, type FogLook, surfaceOf } from "../script/fog-volumes.js";

/** One of a level's volumes of fog, in the level's space. */
export interface FogVolume {
  /** Its colour in gamma space, and its density for each metre. */
  readonly look: Vector4;
  /** Gives a point's depth in it. */
  readonly surface: Vector4;
  /** Each of these gives a point's depth behind one of its other sides. */
  readonly sides: readonly Vector4[];
}

export function listFogVolumes(bsp: Bsp, looks: ReadonlyMap<number, FogLook>): FogVolume[] {
  return Array.from(looks, ([index, look]) => {
    const numbers = fogAttributesOf(bsp, index, look);
    const fog = bsp.fogs[index];
    const planeOf = (visibleSide: number) => new Vector4().fromArray(surfaceOf(bsp, { ...fog, visibleSide }));
    const sides = Array.from({ length: bsp.brushes[fog.brush]?.sideCount ?? 0 }, (_, side) => side);
    return {
      look: new Vector4().fromArray(numbers),
      surface: new Vector4().fromArray(numbers, 4),
      sides: sides.filter((side) => side !== fog.visibleSide).map(planeOf),
    };
  });
}

/** The volume that a ball is in, or that it dips into through the surface. */
export function fogAround(volumes: readonly FogVolume[], middle: Vector3, radius: number): FogVolume | undefined {
  const depth = ({ x, y, z, w }: Vector4): number => x * middle.x + y * middle.y + z * middle.z + w;
  return volumes.find(({ surface, sides }) => depth(surface) > -radius && sides.every((side) => depth(side) >= 0));
}
