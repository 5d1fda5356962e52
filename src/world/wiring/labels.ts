import { Vector3 } from "three";
import type { Component } from "../../components/component.js";
import { toMap } from "../../level/map-units.js";
import { isEntity, placementOf } from "../entity-handle.js";
import type { World } from "../world.js";

/**
 * Names for what a map has placed, which outlive a recompile: the `targetname`, or where that is missing or shared,
 * "func_button at 64 0 32". Call it before anything has moved.
 */
export function labelComponents(world: World): Map<Component, string> {
  const { components } = world.manager;
  const nameCounts = new Map<string, number>();
  for (const component of components) countUp(nameCounts, world.nameOf(component));

  const labelCounts = new Map<string, number>();
  const labels = new Map<Component, string>();
  for (const component of components) {
    const name = world.nameOf(component);
    const isEnough = name !== "" && nameCounts.get(name.toLowerCase()) === 1;
    const label = isEnough ? name : (name || component.type) + placeOf(component);
    const count = countUp(labelCounts, label);
    labels.set(component, count === 1 ? label : `${label} #${count}`);
  }
  return labels;
}

function countUp(counts: Map<string, number>, name: string): number {
  const count = (counts.get(name.toLowerCase()) ?? 0) + 1;
  counts.set(name.toLowerCase(), count);
  return count;
}

function placeOf(component: Component): string {
  if (!isEntity(component) || placementOf(component).isPlayer) return "";
  const { body } = placementOf(component).traits;
  const point = body && "brush" in body ? component.bounds().getCenter(new Vector3()) : component.position;
  return ` at ${toMap(point).toArray().map(Math.round).join(" ")}`;
}
