import type { DraftMemory } from "../draft-memory.js";
import type { Job } from "../job.js";
import type { LevelSource } from "../source.js";
import type { Portal, Structure } from "../structure.js";
import { findAreas } from "./areas.js";
import { divideSpace } from "./divide-space.js";
import { flattenTree } from "./flatten-tree.js";
import { buildModels } from "./models.js";
import { PlaneTable } from "./plane-table.js";
import { isAreaPortal } from "./roles.js";
import { leavesOf } from "./tree.js";

/** Builds the tree, its portals and areas, and the brushes of every model. */
export function buildStructure(source: LevelSource, job: Job, memory?: DraftMemory): Structure {
  const { tree, contacts, leak } = divideSpace(source, job, memory?.blocks);
  const openLeaves = leavesOf(tree).filter((leaf) => leaf.open);
  const clusters = new Map(openLeaves.map((leaf, cluster) => [leaf, cluster]));
  const areas = findAreas(openLeaves, source.entities[0].brushes.filter(isAreaPortal));

  const portals: Portal[] = [];
  for (const { plane, polygon, front, back } of contacts) {
    if (front.open && back.open)
      portals.push({ plane, polygon, front: clusters.get(front)!, back: clusters.get(back)! });
  }

  const planes = new PlaneTable();
  const { modelEntities, brushIndices, worldBrushes, ...models } = buildModels(source, planes);
  const records = flattenTree({ tree, planes, clusters, areas, brushes: worldBrushes });
  const bsp = { ...models, ...records, planes: planes.pack() };
  return { bsp, modelEntities, brushIndices, clusterCount: clusters.size, portals, leak };
}
