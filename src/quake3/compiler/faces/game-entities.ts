import type { BspEntity } from "../../formats/bsp.js";
import type { SourceEntity } from "../source.js";

/** Classes whose whole effect is in the compiled level. One with a `targetname` stays, as others may aim at it. */
const BAKED = new Set(["light", "misc_model", "func_group", "func_detail"]);

/** Keys in which TrenchBroom keeps its layers, groups and texture lists. */
const EDITOR_KEY = /^(_tb_|mapversion$|_?wad$)/;

/** The entities that a game needs, each brush entity with the number of its model. */
export function gameEntities(entities: readonly SourceEntity[], modelEntities: readonly number[]): BspEntity[] {
  const models = new Map(modelEntities.map((entity, model) => [entity, model]));
  const kept: BspEntity[] = [];
  for (const [index, { keys }] of entities.entries()) {
    const model = models.get(index);
    if (model === undefined && BAKED.has(keys.classname ?? "") && !keys.targetname) continue;
    const entity = Object.create(null) as BspEntity;
    for (const [key, value] of Object.entries(keys)) {
      // A decompiled or pasted entity may still carry the number of a model in another level.
      const isStale = key === "model" && value?.startsWith("*");
      if (!EDITOR_KEY.test(key) && !isStale) entity[key] = value;
    }
    if (model) entity.model = `*${model}`;
    kept.push(entity);
  }
  return kept;
}
