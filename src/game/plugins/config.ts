import { checkConfig } from "../../toolkit/config/check-config.js";
import { DEFAULT_CONFIG } from "../../toolkit/config/config.js";
import type { Files } from "../../toolkit/files/types.js";
import type { CommonOptions } from "../options.js";
import type { Plugin } from "../plugin.js";

export function configPlugin({ config: given = {}, tickRate = DEFAULT_CONFIG.tickRate }: CommonOptions): Plugin {
  return {
    name: "guff:config",
    needs: ["files"],
    provides: ["config"],
    async start(context) {
      const config = checkConfig(given, () => "config", { ...DEFAULT_CONFIG, tickRate });
      if (config.sources.length > 0) await context.use<Files>("files").mount(config.sources);
      context.provide("config", config);
    },
  };
}
