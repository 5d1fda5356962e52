import type { Warning } from "../../core/errors.js";
import { gamepadPoller } from "../../toolkit/input/gamepad.js";
import type { InputHub } from "../../toolkit/input/input-hub.js";
import { Input } from "../../toolkit/input/input.js";
import type { CommonOptions } from "../options.js";
import type { Plugin } from "../plugin.js";
import { Services } from "../services.js";

/** The player's config wins over the game's bindings. */
export function inputPlugin(options: CommonOptions, hub: InputHub): Plugin {
  return {
    name: "guff:input",
    needs: [Services.config, Services.screen],
    provides: [Services.input],
    start(context) {
      const config = context.use(Services.config);
      const bindings = { ...options.bindings, ...config.bindings };
      for (const [action, controls] of Object.entries(bindings)) hub.bind(action, controls);
      for (const [name, factor] of Object.entries(config.sensitivity)) hub.setSensitivity(name, factor);

      // Headless, a test may well set an action only after the first tick has read it.
      if (!context.headless) {
        const warn = (warning: Warning): void => context.warn(warning);
        hub.warn = warn;
        hub.polling.on(gamepadPoller({ hub, warn }));
      }
      context.on("beforeTick", (step) => hub.poll(step));
      context.provide(Services.input, new Input(hub));
    },
  };
}
