import { Box3, type Ray, Vector3 } from "three";
import { placementOf } from "../../world/entity-handle.js";
import type { Entity, World } from "../../world/world.js";

/** In metres. */
const REACH = 500;
const SMALLEST_SIZE = 0.4;

/** An entity's bounds; or, if it has no body, a small box where it stands. */
export function pickBounds(entity: Entity, target = new Box3()): Box3 {
  if (placementOf(entity).traits.body) return entity.bounds(target);
  return target.setFromCenterAndSize(entity.position, new Vector3().setScalar(SMALLEST_SIZE));
}

/** The entities along a ray, up to the first wall: those that are drawn, nearest first, and then the unseen ones. */
export function entitiesAlong(world: World, ray: Ray, viewer: Entity | undefined): Entity[] {
  const hit = world.traceRay(ray.origin, ray.at(REACH, new Vector3()), { ignore: viewer });
  const wall = hit.fraction * REACH;
  const met = world.all().flatMap((entity) => {
    const bounds = pickBounds(entity);
    const point = bounds.containsPoint(ray.origin) ? null : ray.intersectBox(bounds, new Vector3());
    const distance = entity === hit.entity ? wall : (point?.distanceTo(ray.origin) ?? Infinity);
    return distance <= wall && entity !== viewer ? [{ entity, distance, rank: isDrawn(entity) ? 0 : 1 }] : [];
  });
  return met.sort((a, b) => a.rank - b.rank || a.distance - b.distance).map(({ entity }) => entity);
}

function isDrawn(entity: Entity): boolean {
  const { model, view } = placementOf(entity).traits;
  return entity.visible && (entity.solid || model !== undefined || view !== undefined);
}
