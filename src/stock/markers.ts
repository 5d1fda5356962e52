import type { Component } from "../components/component.js";
import { defineEntity } from "../world/define-entity.js";
import { isEntity } from "../world/entity-handle.js";
import type { Entity } from "../world/world.js";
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
