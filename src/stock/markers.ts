import { type Component, defineEntity, type Entity, isEntity } from "../world/public.js";
import { COLORS } from "./keys.js";

/** The entity that a `target` key holds. A plain component has no place to go to. */
export function placeOf(target: unknown): Entity | undefined {
  const component = target as Component | null | undefined;
  return isEntity(component) ? component : undefined;
}

function marker(name: string, doc: string) {
  return defineEntity({ name, doc, map: { color: COLORS.target } });
}

export const markers = [
  marker("target_position", "A point to aim at, such as the top of a jump pad's throw."),
  marker("misc_teleporter_dest", "Where a teleporter leads. Players leave it along its angle."),
];
