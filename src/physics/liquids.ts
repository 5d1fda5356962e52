// Floating and sinking.
import { Box3, Vector3 } from "three";
import { Contents, type Level, WorldTrace } from "../world/public.js";
import type { Body } from "./body-fields.js";
import type { Scene } from "./jolt/scene.js";
import { cached } from "./shapes/geometry.js";

const LIQUIDS = Contents.water | Contents.slime | Contents.lava;
/** In kilograms a cubic metre. */
const WATER = 1000;
/** A hollow crate is fifty times as light as water, and would be shot out of it. */
const MOST_BUOYANT = 3;
/** The part of its speed that a body loses in a second. Jolt's drag fades with the speed, and would let it bob for ever. */
const CALMING = 3;
/** In metres. A body sinks a little into a pool's floor, where there is no water. */
const ABOVE_FLOOR = 0.02;

const [bounds, bottom, top] = [new Box3(), new Vector3(), new Vector3()];
const fromAbove = { mask: LIQUIDS, result: new WorldTrace() };

/** Boxes around a level's liquids. Those of a brush entity may go anywhere. */
export const poolsOf = cached((level: Level): Box3[] => {
  const entities = Array.from({ length: level.modelCount - 1 }, (_, index) => level.model(index + 1));
  if (entities.some((model) => model.triangles(LIQUIDS).indices.length > 0)) return [level.bounds];
  const convex = level.hulls(LIQUIDS).map(({ vertices }) => new Box3().setFromPoints([...vertices]));
  const { positions } = level.triangles(LIQUIDS, { hulls: false });
  return positions.length > 0 ? [...convex, new Box3().setFromArray(positions)] : convex;
});

export function isNearPool(pools: readonly Box3[], room: Box3): boolean {
  for (const pool of pools) if (pool.intersectsBox(room)) return true;
  return false;
}

export function floatInLiquid(scene: Scene, body: Body, slot: number, step: number): void {
  const { world, config } = body;
  body.bounds(bounds).getCenter(bottom).y = bounds.min.y + ABOVE_FLOOR;
  if (!world.contentsAt(bottom, LIQUIDS)) return;
  top.copy(bottom).y = bounds.max.y;
  const { startSolid, point } = world.traceRay(top, bottom, fromAbove);
  const buoyancy = config.buoyancy || Math.min(MOST_BUOYANT, (WATER * scene.volumeOf(slot)) / config.mass);
  scene.slow(slot, Math.max(0, 1 - CALMING * step));
  scene.float(slot, startSolid ? bounds.max.y : point.y, buoyancy, step);
}
