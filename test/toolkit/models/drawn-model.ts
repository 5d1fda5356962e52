import { onTestFinished } from "vitest";
import { Scope } from "../../../src/core/scope.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import type { Assets, Stage } from "../../quake3/view/stage.js";
import { openModels } from "./open-models.js";

/** Loads "card.md3", and puts it a metre ahead of the stage's camera. */
export async function showCard(stage: Stage, assets: Assets) {
  const scope = new Scope();
  onTestFinished(() => scope.dispose());
  const { load, warnings } = openModels(await openFiles([assets]), scope);
  const model = await load("card.md3");
  model.position.z = -1;
  stage.scene.add(model);
  return { model, warnings, scope };
}
