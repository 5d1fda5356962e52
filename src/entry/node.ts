export type { HeadlessGame } from "../game/headless-game.js";
export { type CompiledMap, compileMap, type CompileOptions } from "../node/compile.js";
export { createHeadlessGame, type HeadlessGameOptions } from "../node/create-headless-game.js";
export { openFiles } from "../node/open-files.js";
export { openProject, type Project } from "../node/project/open-project.js";
export { saveGraph } from "../node/save-graph.js";
export type { GameServer, RoomOptions, ServedRoom, ServeOptions } from "../net/server/options.js";
export { serve } from "../net/server/serve.js";

// The types that the exports above name.
export type { HostMessage } from "../net/host/host.js";
export type { Seat } from "../net/host/seat.js";
export type { ServedSource } from "../node/mounts.js";
export type { ProjectOptions } from "../node/project/open-project.js";
