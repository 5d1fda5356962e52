import { DEFAULT_CONFIG } from "../../toolkit/config/config.js";
import type { CommonOptions } from "../options.js";
import type { Plugin } from "../plugin.js";

export function configPlugin({ tickRate = DEFAULT_CONFIG.tickRate }: CommonOptions): Plugin {
  return {
    name: "guff:config",
    needs: ["files"],
    provides: ["config"],
    start: (context) => context.provide("config", { ...DEFAULT_CONFIG, tickRate }),
  };
}
