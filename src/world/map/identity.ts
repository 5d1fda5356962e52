/**
 * Each entity of a map has an identity that outlives an edit: its name, or else its class and place. Wiring files and
 * layouts spell that identity as a label, and a save matches its entities to a newer map's by it.
 */
import { Vector3 } from "three";
import type { Component } from "../../components/component.js";
import { toMap } from "../../level/map-units.js";
import { isEntity, placementOf } from "../entity-handle.js";
import type { World } from "../world.js";

/** What an entity is known by. `place` is in whole map units, as "64 0 32". */
export interface Identity {
  type: string;
  name: string;
  place: string;
}

/**
 * Names for what a map has placed, which outlive a recompile: the `targetname`, or where that is missing or shared,
 * "func_button at 64 0 32". Call it before anything has moved. A name among the `reserved` counts as shared.
 */
export function labelComponents(world: World, reserved: readonly string[] = []): Map<Component, string> {
  const { components } = world.manager;
  const nameCounts = new Map(reserved.map((name) => [name.toLowerCase(), 1]));
  for (const component of components) countUp(nameCounts, world.nameOf(component));

  const labelCounts = new Map(reserved.map((name) => [name.toLowerCase(), 1]));
  const labels = new Map<Component, string>();
  for (const component of components) {
    const name = world.nameOf(component);
    const isEnough = name !== "" && nameCounts.get(name.toLowerCase()) === 1;
    const place = placeInMap(component);
    const label = isEnough ? name : (name || component.type) + (place === undefined ? "" : ` at ${place}`);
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

/** Where an entity that has not moved was drawn. A player has no such place, nor has a plain component. */
export function placeInMap(component: Component | undefined): string | undefined {
  if (!isEntity(component) || placementOf(component).isPlayer) return undefined;
  const { body } = placementOf(component).traits;
  const point = body && "brush" in body ? component.bounds().getCenter(new Vector3()) : component.position;
  return toMap(point).toArray().map(Math.round).join(" ");
}

/**
 * Gives the old entity that each new one is. Both have one class. They have the same name and place; or else the same
 * name, so the entity was moved; or else the same place, so it was renamed.
 */
export function pairByIdentity<Item extends Identity>(now: readonly Item[], old: readonly Item[]): Map<Item, Item> {
  return pairBy(now, old, [
    ({ type, name, place }) => JSON.stringify([type, name.toLowerCase(), place]),
    ({ type, name }) => (name === "" ? undefined : JSON.stringify([type, name.toLowerCase()])),
    ({ type, place }) => JSON.stringify([type, place]),
  ]);
}

/** Pairs items with equal keys, by each kind of key in turn. Several with one key pair up in their order. */
export function pairBy<Item>(
  now: readonly Item[],
  old: readonly Item[],
  keys: readonly ((item: Item) => string | undefined)[],
  pairs = new Map<Item, Item>(),
): Map<Item, Item> {
  for (const keyOf of keys) {
    const taken = new Set(pairs.values());
    const waiting = new Map<string | undefined, Item[]>();
    for (const item of old.toReversed()) {
      const key = taken.has(item) ? undefined : keyOf(item);
      if (key === undefined) continue;
      if (!waiting.has(key)) waiting.set(key, []);
      waiting.get(key)!.push(item);
    }
    for (const item of now) {
      const match = pairs.has(item) ? undefined : waiting.get(keyOf(item))?.pop();
      if (match !== undefined) pairs.set(item, match);
    }
  }
  return pairs;
}
