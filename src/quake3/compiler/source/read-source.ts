import { GuffError } from "../../../core/errors.js";
import type { BspEntity } from "../../formats/bsp.js";
import type { MapEntity, MapFile } from "../../formats/map/map-file.js";
import { loadShaders } from "../../formats/shader-library.js";
import type { DraftMemory } from "../draft-memory.js";
import type { Job } from "../job.js";
import type { LevelSource, SourceEntity } from "../source.js";
import { readDecals } from "./decals.js";
import { declaredDialect, dialectOf, hasQuakeEntities } from "./dialect.js";
import { expandExternalMaps } from "./external-maps.js";
import { classOf, exportedEntities, isDetailEntity, joinsWorld } from "./groups.js";
import { Materials } from "./materials.js";
import { centreOnOrigin, isOriginBrush } from "./origins.js";
import { fromQuake } from "./quake-entities.js";
import { SolidReader } from "./solids.js";
import { wadPaths, Wads } from "./wads.js";

/** Looks up all that a map refers to, and gives its brushes their shapes. What is wrong but harmless is a warning. */
export async function readSource(map: MapFile, job: Job, memory?: DraftMemory): Promise<LevelSource> {
  const exported = await expandExternalMaps(exportedEntities(map.entities), job);
  const worldspawn = exported.find((entity) => classOf(entity) === "worldspawn");
  if (!worldspawn) {
    throw new GuffError("bad-map", `${job.fileName}:${map.entities[0]?.line ?? 1}: The map has no worldspawn entity.`);
  }
  const dialect = dialectOf(map.game, exported);
  if (worldspawn.keys._dialect && !declaredDialect(worldspawn.keys)) {
    const message = `${job.fileName}:${worldspawn.line}: _dialect is ignored: it must be "quake" or "quake3".`;
    job.warn({ code: "bad-key", message });
  }
  const wads = await Wads.open(worldspawn, job);
  const materials = new Materials(await loadShaders(job.files), job, { dialect, wads });
  const solids = new SolidReader(materials, job, memory?.brushShapes);
  await solids.prepare(exported);

  const world = emptyEntity(worldspawn, job);
  if (wadPaths(world.keys).length > 0) world.keys._pixelart ??= "1";
  const entities = [world];
  const models: MapEntity[] = [];
  for (const entity of exported) {
    if (classOf(entity) === "misc_model") {
      models.push(entity);
      continue;
    }
    if (classOf(entity) === "_decal") continue;
    const owner = joinsWorld(entity) ? world : emptyEntity(entity, job);
    if (owner !== world) entities.push(owner);
    addSolids(entity, owner, solids, materials);
  }
  const decals = readDecals(exported, solids, job);
  if (models.length > 0) await placeModels(models, entities, materials, job);

  for (const { line } of world.brushes.filter(isOriginBrush)) {
    const message = `${job.fileName}:${line}: This origin brush is skipped: it belongs in a brush entity, not the world.`;
    job.warn({ code: "stray-origin-brush", message });
  }
  world.brushes = world.brushes.filter((brush) => !isOriginBrush(brush));
  const played = dialect === "quake" && hasQuakeEntities(map.game, world.keys) ? fromQuake(entities) : entities;
  for (const entity of played.slice(1)) centreOnOrigin(entity, job.fileName);
  return { entities: played, materials: materials.list, packedFiles: materials.packedFiles, dialect, decals };
}

function addSolids(entity: MapEntity, owner: SourceEntity, solids: SolidReader, materials: Materials): void {
  const shade = materials.shadingBy(entity);
  const kind = { detail: isDetailEntity(entity), passable: classOf(entity) === "func_detail_illusionary" };
  for (const written of entity.brushes) {
    const brush = solids.brush(written, kind);
    if (!brush) continue;
    brush.material = shade(brush).material;
    brush.sides = brush.sides.map(shade);
    owner.brushes.push(brush);
  }
  for (const written of entity.patches) {
    const patch = solids.patch(written);
    if (patch) owner.patches.push(shade(patch));
  }
}

/** A model is part of the world, or moves with the brush entity that it targets. */
async function placeModels(
  models: MapEntity[],
  entities: SourceEntity[],
  materials: Materials,
  job: Job,
): Promise<void> {
  // Model readers bring three.js with them, which most maps need not wait for.
  const { ModelPlacer } = await import("./models.js");
  const placer = new ModelPlacer(materials, job);
  const movers = entities.filter(({ keys, brushes }) => keys.targetname && brushes.length > 0);
  const byName = new Map(movers.map((entity) => [entity.keys.targetname, entity]));
  for (const model of models) await placer.place(model, byName.get(model.keys.target) ?? entities[0]);
  placer.finish();
}

/** An entity with the keys that a BSP can and should hold. */
function emptyEntity({ line, keys: written }: MapEntity, job: Job): SourceEntity {
  const keys = Object.create(null) as BspEntity;
  for (const [key, value = ""] of Object.entries(written)) {
    if (key.startsWith("_tb_")) continue;
    keys[storable(key)] = storable(value);
    if (!(key + value).includes('"')) continue;
    const cause = `A level cannot hold double quotes, so those in the key ${JSON.stringify(key)} become single ones`;
    job.warn({ code: "quote-in-entity", message: `${job.fileName}:${line}: ${cause}.` });
  }
  return { line, keys, brushes: [], patches: [], meshes: [] };
}

function storable(text: string): string {
  return text.replaceAll('"', "'").replaceAll("\0", "");
}
