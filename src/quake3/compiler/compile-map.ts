import type { Bsp, Triple } from "../formats/bsp.js";
import { readMap } from "../formats/map/read-map.js";
import { withPackedFiles } from "../formats/packed-files.js";
import type { DraftMemory } from "./draft-memory.js";
import { buildFaces } from "./faces/build-faces.js";
import { tintVertices } from "./faces/pack-surfaces.js";
import type { Job } from "./job.js";
import { warnOfIgnoredKeys } from "./light/light-keys.js";
import { lightLevel } from "./light/light-level.js";
import { exportedEntities } from "./source/groups.js";
import { readSource } from "./source/read-source.js";
import type { SourceEntity } from "./source.js";
import { buildStructure } from "./tree/build-structure.js";
import { buildVisibility } from "./vis/build-visibility.js";

export interface Compilation {
  bsp: Bsp;
  /** If the level leaks: a line from an entity to the outside. */
  leak: Triple[] | undefined;
}

/** The whole way from a map's text to a lit level. Only a draft may have a `memory`. */
export async function compileText(text: string, job: Job, memory?: DraftMemory): Promise<Compilation> {
  const map = readMap(text, job.fileName);
  const source = await readSource(map, job, memory);
  warnOfIgnoredKeys(exportedEntities(map.entities), job);
  const structure = buildStructure(source, job, memory);
  const { leak } = structure;
  if (leak) job.warn({ code: "leak", message: describeLeak(source.entities[leak.entity], job) });

  const unlit = buildFaces(source, structure, memory?.brushes);
  // With the void let in, nearly everything sees everything, and finding that out takes longest of all.
  const visibility = job.draft || leak ? null : await buildVisibility(structure, job);
  const files = withPackedFiles(job.files, source.packedFiles);
  const lit = await lightLevel({ ...unlit, visibility }, source, { ...job, files }, memory);
  const bsp = { ...lit, vertices: tintVertices(lit.vertices, unlit.vertices) };
  const packedFiles = new Map([...(source.packedFiles ?? []), ...(lit.packedFiles ?? [])]);
  return { bsp: packedFiles.size ? { ...bsp, packedFiles } : bsp, leak: leak?.path };
}

function describeLeak({ line, keys }: SourceEntity, { fileName }: Job): string {
  const name = [keys.classname ?? "entity", keys.targetname && `"${keys.targetname}"`].filter(Boolean).join(" ");
  return `${fileName}:${line}: The level leaks: ${name} at ${keys.origin} can reach the outside. It plays, but draws slower.`;
}
