import type { MapEntity } from "../../formats/map/map-file.js";

/** Whether an entity only gathers brushes of the world. Linked groups are saved with every copy in place. */
export function joinsWorld(entity: MapEntity): boolean {
  return ["worldspawn", "func_group"].includes(classOf(entity)) || isDetailEntity(entity);
}

export function isDetailEntity(entity: MapEntity): boolean {
  return /^func_detail(_illusionary|_wall|_fence)?$/.test(classOf(entity));
}

export function classOf({ keys }: Pick<MapEntity, "keys">): string {
  return keys.classname?.toLowerCase() ?? "";
}

/** Leaves out what is in a TrenchBroom layer marked "omit from export", at any depth of groups. */
export function exportedEntities(entities: readonly MapEntity[]): MapEntity[] {
  const isWorld = (entity: MapEntity): boolean => classOf(entity) === "worldspawn";
  const members = new Map<string | undefined, MapEntity[]>();
  for (const entity of entities) {
    // Whatever names no group or layer is in the default layer, whose settings are on the world.
    const parent = entity.keys["_tb_group"] ?? entity.keys["_tb_layer"];
    if (isWorld(entity) || entity.keys["_tb_type"] === "_tb_layer") continue;
    if (!members.has(parent)) members.set(parent, []);
    members.get(parent)?.push(entity);
  }

  const omitted = new Set(entities.filter(({ keys }) => keys["_tb_layer_omit_from_export"] === "1"));
  // A set's loop also visits what is added on the way.
  for (const container of omitted) {
    const id = container.keys["_tb_id"];
    if (id === undefined && !isWorld(container)) continue;
    for (const member of members.get(isWorld(container) ? undefined : id) ?? []) omitted.add(member);
  }
  return entities.flatMap((entity) => {
    if (!omitted.has(entity)) return [entity];
    return isWorld(entity) ? [{ ...entity, brushes: [], patches: [] }] : [];
  });
}
