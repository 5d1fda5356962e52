import { Box3, Vector3 } from "three";
import { UNIT } from "../../level/map-units.js";
import { placementOf } from "../entity-handle.js";
import type { Entity, World } from "../world.js";

/** A door that only touches an area still borders on it. */
const MARGIN = UNIT;

/** Whether nothing is shut between two areas. */
type AreaSight = (from: number, to: number) => boolean;

/** A mover that stands between areas. */
interface Shutter {
  entity: Entity;
  /** Where it shuts the way. */
  place: Vector3;
  areas: number[];
  wasInPlace: boolean;
  shut: boolean;
}

/** Says which areas see each other: now, and whenever a mover opens or shuts an area portal. It changes no entity. */
export function followAreaPortals(world: World, onChange: (sees: AreaSight) => void): Disposable & { dispose(): void } {
  const shutters = findShutters(world);
  const linked = groupAreas(shutters);
  const report = () => {
    const open = groupAreas(shutters.filter(({ shut }) => !shut));
    // Areas that no mover stands between are left to the PVS: a portal without a door must not hide anything.
    onChange((from, to) => open(from) === open(to) || linked(from) !== linked(to));
  };
  if (shutters.length > 0) report();

  return world.on("tick", () => {
    let changed = false;
    for (const shutter of shutters) {
      const inPlace = isInPlace(shutter.entity, shutter.place);
      // It is drawn up to a tick behind, and so shuts a tick late.
      const shut = inPlace && shutter.wasInPlace;
      changed ||= shut !== shutter.shut;
      shutter.wasInPlace = inPlace;
      shutter.shut = shut;
    }
    if (changed) report();
  });
}

function isInPlace(entity: Entity, place: Vector3): boolean {
  return !entity.removed && entity.visible && entity.position.equals(place);
}

function findShutters(world: World): Shutter[] {
  const { visibility } = world.level;
  return world.all().flatMap((entity) => {
    const { shutAt } = placementOf(entity).traits;
    if (!shutAt) return [];
    const place = new Vector3().copy(shutAt(entity));
    const box = entity.bounds(new Box3()).translate(place.clone().sub(entity.position));
    const areas = visibility?.areasIn(box.expandByScalar(MARGIN)) ?? [];
    const shut = isInPlace(entity, place);
    return areas.length > 1 ? [{ entity, place, areas, wasInPlace: shut, shut }] : [];
  });
}

/** Numbers areas so that those joined by any of these doorways, or a chain of them, are equal. */
function groupAreas(doorways: readonly Shutter[]): (area: number) => number {
  const parents = new Map<number, number>();
  const groupOf = (area: number): number => {
    const parent = parents.get(area);
    return parent === undefined ? area : groupOf(parent);
  };
  for (const { areas } of doorways) {
    const group = groupOf(areas[0]);
    for (const area of areas) if (groupOf(area) !== group) parents.set(groupOf(area), group);
  }
  return groupOf;
}
