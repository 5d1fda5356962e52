import { onTestFinished } from "vitest";
import { Scope } from "../../src/core/scope.js";
import { openFiles } from "../../src/toolkit/files/open-files.js";
import { Textures } from "../../src/toolkit/graphics/textures.js";
import { ModelLibrary } from "../../src/toolkit/models/library.js";
import type { Assets, Stage } from "../view/stage.js";

/** Loads "card.md3" with no game, and puts it a metre ahead of the stage's camera. */
export async function showCard(stage: Stage, assets: Assets) {
  const files = await openFiles([assets]);
  const scope = new Scope();
  onTestFinished(() => scope.dispose());
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const textures = scope.own(new Textures({ files, onWarning }));
  const library = scope.own(new ModelLibrary({ files, textures, headless: false, onWarning }));
  const model = await library.load({ path: "card.md3", options: {}, scope, enrol: () => scope.child() });
  model.position.z = -1;
  stage.scene.add(model);
  return { model, warnings, scope };
}
