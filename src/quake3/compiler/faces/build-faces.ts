import { parseTriple } from "../../../level/entity-keys.js";
import type { Bounds, Bsp, BspModel, Triple } from "../../formats/bsp.js";
import { boundsOf } from "../polygon.js";
import type { LevelSource, SourceEntity } from "../source.js";
import type { Structure } from "../structure.js";
import type { BrushMemory } from "./brush-memory.js";
import type { ModelContext } from "./brush-pieces.js";
import { brushSurfaces } from "./brush-surfaces.js";
import { decalSurfaces } from "./decal-surfaces.js";
import { Fogs } from "./fog.js";
import { gameEntities } from "./game-entities.js";
import { LeafFinder } from "./leaf-finder.js";
import { meshSurfaces } from "./mesh-surfaces.js";
import { listLeafFaces, packSurfaces } from "./pack-surfaces.js";
import { patchSurfaces } from "./patch-surfaces.js";
import type { Surface } from "./surface.js";
import { alphaVolumes, applyTerrain } from "./terrain.js";
import { traitsOf } from "./traits.js";
import { VisibleSides } from "./visible-sides.js";

/** Adds all that is drawn to a level's structure. The result is a whole BSP, unlit and without a PVS. */
export function buildFaces(source: LevelSource, structure: Structure, memory?: BrushMemory): Bsp {
  const materials = source.materials.map(traitsOf);
  const leaves = new LeafFinder(structure.bsp);
  const visible = new VisibleSides(source.entities[0].brushes, materials, leaves);
  const fogs = new Fogs(source, structure, visible);

  const originOf = (entity: SourceEntity) =>
    parseTriple(entity === source.entities[0] ? undefined : entity.keys.origin);
  const volumes = source.entities.flatMap((entity) =>
    entity.brushes.length > 0 ? alphaVolumes(entity.brushes, originOf(entity), materials) : [],
  );

  const surfaces: Surface[] = [];
  const models = structure.bsp.models.map((bare, index): BspModel => {
    const entity = source.entities[structure.modelEntities[index]];
    const isWorld = index === 0;
    const context = isWorld
      ? { materials, visible, leaves, fogs }
      : { materials, visible: new VisibleSides(entity.brushes, materials, undefined) };
    const plain = surfacesOf(entity, context, fogs, isWorld ? memory : undefined);
    const own = isWorld ? [...plain, ...decalSurfaces(source.decals ?? [], plain, context)] : plain;
    applyTerrain(own, originOf(entity), materials, volumes);
    const firstFace = surfaces.length;
    for (const surface of own) surfaces.push(surface);
    return { ...bare, ...(isWorld ? {} : subModelBounds(bare, own)), firstFace, faceCount: own.length };
  });

  return {
    ...structure.bsp,
    ...packSurfaces(surfaces, materials),
    ...listLeafFaces(surfaces, structure.bsp.leaves),
    models,
    entities: gameEntities(source.entities, structure.modelEntities),
    shaders: materials.map(({ name, surfaceFlags, contents }) => ({ name, surfaceFlags, contents })),
    fogs: fogs.records,
    lightmaps: [],
    lightGrid: new Uint8Array(),
    visibility: null,
  };
}

function surfacesOf(
  { keys, brushes, patches, meshes }: SourceEntity,
  context: ModelContext,
  fogs: Fogs,
  memory?: BrushMemory,
): Surface[] {
  const surfaces = [
    ...brushSurfaces(brushes, context, memory),
    ...patchSurfaces(patches, context),
    ...meshSurfaces(meshes, context),
  ];
  const isWorld = context.fogs !== undefined;
  const origin = parseTriple(isWorld ? undefined : keys.origin);
  for (const surface of fogs.records.length > 0 ? surfaces : []) {
    // The world's polygons have been cut along the fog already.
    if (!isWorld || surface.type !== "polygon") surface.fog = fogs.around(boundsOf(positionsOf(surface)), origin);
  }
  return surfaces;
}

/** A sub-model's patches and meshes may reach past its brushes. */
function subModelBounds({ min, max, brushCount }: BspModel, surfaces: readonly Surface[]): Bounds {
  const points = surfaces.flatMap(positionsOf);
  return boundsOf(brushCount > 0 || points.length === 0 ? [min, max, ...points] : points);
}

function positionsOf({ vertices }: Surface): Triple[] {
  return vertices.map(({ position }) => position);
}
