import { parseTriple } from "../../../level/entity-keys.js";
import type { MapEntity } from "../../formats/map/map-file.js";
import { length, midpoint, subtract, tripleFrom } from "../../formats/triples.js";
import type { Job } from "../job.js";
import { boundsOf } from "../polygon.js";
import type { SourceDecal } from "../source.js";
import { classOf } from "./groups.js";
import type { SolidReader } from "./solids.js";

/** A decal neither blocks nor shades the wall that it lies on. */
const DECAL_PARMS = ["nonsolid", "trans"];

/** Reads each `_decal`, whose patches are thrown from their middle to the entity that it targets. */
export function readDecals(entities: readonly MapEntity[], solids: SolidReader, job: Job): SourceDecal[] {
  const named = new Map(
    entities.flatMap((entity) => (entity.keys.targetname ? [[entity.keys.targetname, entity]] : [])),
  );
  const decals = entities.filter((entity) => classOf(entity) === "_decal");
  return decals.flatMap((decal) => readDecal(decal, named.get(decal.keys.target ?? ""), solids, job));
}

function readDecal(entity: MapEntity, target: MapEntity | undefined, solids: SolidReader, job: Job): SourceDecal[] {
  const patches = entity.patches.flatMap((patch) => solids.patch(patch, DECAL_PARMS) ?? []);
  const corners = patches.flatMap(({ points }) =>
    Array.from({ length: points.length / 5 }, (_, at) => tripleFrom(points, at * 5)),
  );
  const { min, max } = boundsOf(corners);
  const reach = subtract(parseTriple(target?.keys.origin), midpoint(min, max));
  if (patches.length > 0 && target?.keys.origin !== undefined && length(reach) > 0) return [{ patches, reach }];
  const cause = "This _decal is left out: it needs a patch, and a target behind the surfaces that it should lie on";
  job.warn({ code: "bad-decal", message: `${job.fileName}:${entity.line}: ${cause}.` });
  return [];
}
