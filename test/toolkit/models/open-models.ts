import type { Scope } from "../../../src/core/scope.js";
import { ModelScripts } from "../../../src/quake3/view/models/model-scripts.js";
import type { Files } from "../../../src/toolkit/files/types.js";
import { Textures } from "../../../src/toolkit/graphics/textures.js";
import { ModelLibrary } from "../../../src/toolkit/models/library.js";

/** Loads models with their shader scripts, and with no game. */
export function openModels(files: Files, scope: Scope) {
  const warnings = [];
  const options = { files, headless: false, onWarning: (warning) => warnings.push(warning) };
  const textures = scope.own(new Textures(options));
  const scripts = scope.own(new ModelScripts(options));
  const library = scope.own(new ModelLibrary({ ...options, textures, scripts }));
  const load = (path: string) => library.load({ path, options: {}, scope, enrol: () => scope.child() });
  return { load, warnings };
}
