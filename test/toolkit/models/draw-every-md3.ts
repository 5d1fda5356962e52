import { HemisphereLight, PerspectiveCamera, Scene, ShaderMaterial, WebGLRenderer } from "three";
import { Scope } from "../../../src/core/scope.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import { materialsOf } from "../../../src/toolkit/models/parts.js";
import { openModels } from "./open-models.js";

/** Runs in a page from `openSourcePage`. */
export async function drawEveryMd3() {
  const { sources } = await (await fetch("/session.json")).json();
  const files = await openFiles(sources);
  const { load } = openModels(files, new Scope());
  const renderer = new WebGLRenderer();
  const scene = new Scene().add(new HemisphereLight());
  const camera = new PerspectiveCamera().translateZ(4);
  const result = { drawn: 0, scripted: 0, failed: [] };
  for (const path of files.list("", ".md3")) {
    const model = await load(path);
    model.traverse((part) => (part.frustumCulled = false));
    renderer.render(scene.add(model), camera);
    model.removeFromParent();
    result.drawn++;
    if ([...materialsOf(model)].some((material) => material instanceof ShaderMaterial)) result.scripted++;
    if (renderer.getContext().getError() !== 0) result.failed.push(path);
  }
  return result;
}
