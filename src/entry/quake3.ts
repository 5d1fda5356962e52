export { GuffError, type Warning } from "../core/errors.js";
export { openFiles } from "../toolkit/files/open-files.js";
export type { Files, FileSource } from "../toolkit/files/types.js";
export { Contents, Surface } from "../level/flags.js";
export { BspLevel } from "../quake3/level/level.js";
export { loadLevel } from "../quake3/level/load-level.js";
export type { FinishPrograms, Level, LevelModel, LightSample, Spawn } from "../level/level.js";
export { boxToMap, boxToWorld, toMap, toWorld } from "../level/map-units.js";
export { TraceResult, type Tracer } from "../level/trace-result.js";
export type { WalkCommand } from "../level/walker/walker-state.js";
export { Walker } from "../level/walker/walker.js";
export { LevelView, type LevelViewOptions } from "../quake3/view/level-view.js";
export { continueWorld, loadWorld } from "../game/worlds.js";
export { stock } from "../stock/index.js";
export { Player } from "../stock/player.js";
export { WorldTrace } from "../world/world.js";
export type { World, WorldOptions } from "../world/world.js";
export { type WorldFrame, WorldView, type WorldViewOptions } from "../world/view/world-view.js";

// The types that the exports above name.
export type { MapBounds } from "../level/map-units.js";
export type { WalkerState } from "../level/walker/walker-state.js";
export type { Bounds, Bsp, BspBrush, BspEntity, BspFace } from "../quake3/formats/bsp.js";
export type { BspFog, BspLeaf, BspModel, BspNode, BspShader } from "../quake3/formats/bsp.js";
export type { BspVertices, BspVisibility, Triple } from "../quake3/formats/bsp.js";
export type { PatchMesh } from "../quake3/formats/patches.js";
export type { BspModelShape } from "../quake3/level/level-model.js";
export type { Undo } from "../quake3/view/lights/undo.js";
export type { AreaSight } from "../quake3/view/visible-faces.js";
