// What doors and pickups know of an inventory. They go by its slots and fields, so a game without one downloads none.
import type { Entity } from "../world/public.js";

/** So many of one item. */
export interface ItemStack {
  readonly name: string;
  readonly count: number;
}

export const STACK_TYPE_NAME = "ItemStack";

export function hasInventory(entity: Entity): boolean {
  return entity.inputType("give")?.name === STACK_TYPE_NAME;
}

/** How many of an item an entity carries; 0 if it has no inventory. */
export function countOf(entity: Entity, item: string): number {
  if (!hasInventory(entity)) return 0;
  return (entity.data.items as readonly ItemStack[]).find(({ name }) => name === item)?.count ?? 0;
}

/** How many more of an item an entity can carry; 0 if it has no inventory. */
export function roomFor(entity: Entity, item: string): number {
  if (!hasInventory(entity)) return 0;
  const limit = (entity.config.limits as readonly ItemStack[]).find(({ name }) => name === item);
  return Math.max(0, (limit?.count ?? Number.MAX_SAFE_INTEGER) - countOf(entity, item));
}
