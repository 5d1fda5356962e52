import type { Config } from "../../toolkit/config/config.js";
import type { InputHub } from "../../toolkit/input/input-hub.js";
import { Input } from "../../toolkit/input/input.js";
import type { CommonOptions } from "../options.js";
import type { Plugin } from "../plugin.js";

/** The player's config wins over the game's bindings. */
export function inputPlugin(options: CommonOptions, hub: InputHub): Plugin {
  return {
    name: "guff:input",
    needs: ["config", "screen"],
    provides: ["input"],
    start(context) {
      const bindings = { ...options.bindings, ...context.use<Config>("config").bindings };
      for (const [action, controls] of Object.entries(bindings)) hub.bind(action, controls);
      context.provide("input", new Input(hub));
    },
  };
}
