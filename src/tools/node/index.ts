export type { HeadlessGame } from "../../game/headless-game.js";
export { type CompiledMap, compileMap, type CompileOptions } from "./compile.js";
export { createHeadlessGame, type HeadlessGameOptions } from "./create-headless-game.js";
export { openFiles } from "./open-files.js";
export { openProject, type Project } from "./project/open-project.js";
export { saveGraph } from "./save-graph.js";
export type { GameServer, RoomOptions, ServedRoom, ServeOptions } from "./serve/options.js";
export { serve } from "./serve/serve.js";
