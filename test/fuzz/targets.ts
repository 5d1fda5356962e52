import * as assets from "./targets/assets.js";
import * as levels from "./targets/levels.js";
import * as net from "./targets/net.js";
import * as saves from "./targets/saves.js";
import type { Target } from "./target.js";

export const TARGETS: Record<string, () => Target | Promise<Target>> = { ...levels, ...assets, ...saves, ...net };
