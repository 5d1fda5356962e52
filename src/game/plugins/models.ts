import { checkOptions } from "../../core/checks.js";
import type { Warning } from "../../core/errors.js";
import { lazyCode } from "../../core/lazy-code.js";
import type { Scope } from "../../core/scope.js";
import type { Scripts } from "../../toolkit/models/coat.js";
import type { ModelLibrary } from "../../toolkit/models/library.js";
import type { Model, ModelOptions } from "../../toolkit/models/model.js";
import type { AssetOwner, Plugin, PluginContext } from "../plugin.js";
import { Services } from "../services.js";

export const modelsPlugin: Plugin = {
  name: "guff:models",
  needs: [Services.files, Services.textures],
  start(context) {
    const owners = new Map<Model, AssetOwner>();
    let library: Promise<ModelLibrary> | undefined;

    // Without a screen there are no frames, so ticks move the clips on.
    context.on(context.headless ? "afterTick" : "update", (seconds) => {
      for (const [model, owner] of owners) if (owner.active) model.advance(seconds * model.timeScale);
    });

    context.addLoader<string, ModelOptions>("model", {
      weight: 0.5,
      async load({ path, options = {}, scope, owner }) {
        checkOptions(options, ["skin", "clips"], "A model");
        let instances = 0;
        const enrol = (model: Model): Scope => {
          const own = scope.child();
          instances++;
          owners.set(model, owner);
          own.defer(() => {
            owners.delete(model);
            // The shared parts are held until the last clone has gone.
            if (--instances === 0) scope.dispose();
          });
          return own;
        };

        library ??= openLibrary(context).catch((error: unknown) => {
          library = undefined;
          throw error;
        });
        return (await library).load({ path, options, scope, enrol });
      },
    });
  },
};

/** A game with no model downloads no model code. */
async function openLibrary(context: PluginContext): Promise<ModelLibrary> {
  const { ModelLibrary } = await lazyCode("models", import("../../toolkit/models/library.js"));
  const files = context.use(Services.files);
  const textures = context.use(Services.textures);
  const options = { files, headless: context.headless, onWarning: (warning: Warning) => context.warn(warning) };
  const scriptScope = context.scope.child();
  let loaded: Scripts | undefined;
  // Only Quake's own formats name shader scripts, so a game of glTF files downloads no code for them.
  const scripts: Scripts = {
    async find(shader, scope) {
      const { ModelScripts } = await lazyCode("models", import("../../quake3/view/models/model-scripts.js"));
      return (loaded ??= scriptScope.own(new ModelScripts(options))).find(shader, scope);
    },
  };
  return context.scope.own(new ModelLibrary({ ...options, textures, scripts }));
}
