import { loadShaders, type ShaderLibrary } from "../../quake3/formats/shader-library.js";
import { findDirective, type ShaderDirective, type ShaderScript } from "../../quake3/formats/shader-script.js";
import type { Files } from "../../toolkit/files/types.js";
import type { ScriptedLook } from "../../toolkit/models/dress.js";

/** Looks an MD3's shader names up in the game's scripts, which are read again after a new mount. */
export function scriptFinder(files: Files): (shader: string) => Promise<ScriptedLook | undefined> {
  let read: { sources: number; library: Promise<ShaderLibrary> } | undefined;
  return async (shader) => {
    const sources = files.sources.length;
    if (read?.sources !== sources) read = { sources, library: loadShaders(files) };
    const script = (await read.library).get(shader);
    return script && lookOf(script);
  };
}

function lookOf({ stages, directives }: ShaderScript): ScriptedLook {
  const pictured = stages.filter((stage) => imageOf(stage) !== undefined);
  // A stage that makes up its own texture coordinates is a sheen, not the model's paint.
  const paint = pictured.find((stage) => !findDirective(stage, "tcgen")) ?? pictured.at(0);
  const [first = []] = stages;
  const blend = wordsOf(first, "blendfunc");
  const cutOut = wordsOf(first, "alphafunc") !== "";
  let blending: ScriptedLook["blend"];
  if (/^add$| gl_one$/.test(blend)) blending = "add";
  else if (/^blend$|_src_alpha$/.test(blend) && !cutOut) blending = "alpha";
  const twoSided = /^(none|disable|twosided)$/.test(wordsOf(directives, "cull"));
  return { image: paint && imageOf(paint), blend: blending, cutOut, twoSided };
}

function imageOf(stage: readonly ShaderDirective[]): string | undefined {
  const still = findDirective(stage, "map") ?? findDirective(stage, "clampmap");
  const image = still?.args[0] ?? findDirective(stage, "animmap")?.args[1];
  return image?.startsWith("$") ? undefined : image;
}

function wordsOf(directives: readonly ShaderDirective[], keyword: string): string {
  return findDirective(directives, keyword)?.args.join(" ").toLowerCase() ?? "";
}
