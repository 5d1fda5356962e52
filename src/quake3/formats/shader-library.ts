import { isDownloadFailure, messageOf, type Warning } from "../../core/errors.js";
import type { Files } from "../../toolkit/files/types.js";
import { parseShaderScripts, shaderKey, type ShaderScript } from "./shader-script.js";

/** The definitions in all of `scripts/*.shader`. */
export interface ShaderLibrary {
  /** The definition that the game would use for a name, in any letter case, with or without an image's extension. */
  get(name: string): ShaderScript | undefined;
  /** Every definition of a name, the one in use first. */
  definitions(name: string): readonly ShaderScript[];
  /** The warning for a name whose definition was too broken to keep. */
  faultOf(name: string): Warning | undefined;
  /** Broken definitions and unreadable files. */
  readonly warnings: readonly Warning[];
}

/** Reads every shader script. Of several definitions, the first in the last file of `listShaderFiles` is used. */
export async function loadShaders(files: Files): Promise<ShaderLibrary> {
  const parsed = await Promise.all(listShaderFiles(files).map((path) => readScripts(files, path)));
  const byName = new Map<string, ShaderScript[]>();
  for (const script of parsed.toReversed().flatMap(({ scripts }) => scripts)) {
    const earlier = byName.get(script.name);
    if (earlier) earlier.push(script);
    else byName.set(script.name, [script]);
  }
  const definitions = (name: string) => byName.get(shaderKey(name)) ?? [];
  const warnings = parsed.flatMap((file) => file.warnings);
  const faultOf = (name: string) => warnings.find(({ message }) => message.includes(` shader ${shaderKey(name)} `));
  return { get: (name) => definitions(name)[0], definitions, faultOf, warnings };
}

/**
 * The script files as the game lists them: those of the strongest source first. So, oddly, a weaker archive's
 * definition beats a stronger one's, unless the stronger replaces the whole file. Within a source the order is that of
 * the names in upper case, as Windows lists a folder and its tools pack one.
 */
export function listShaderFiles(files: Files): string[] {
  // A hidden script is left out, since no server offers it and no build ships it.
  const paths = files.list("scripts", ".shader").filter((path) => /^scripts\/[^./][^/]*$/.test(path));
  const listed = paths.map((path) => ({
    path,
    name: path.toUpperCase(),
    strength: files.sources.lastIndexOf(files.origins(path)[0]),
  }));
  listed.sort((a, b) => b.strength - a.strength || (a.name < b.name ? -1 : 1));
  return listed.map(({ path }) => path);
}

async function readScripts(files: Files, path: string): Promise<ReturnType<typeof parseShaderScripts>> {
  try {
    return parseShaderScripts(await files.text(path), path);
  } catch (error) {
    if (isDownloadFailure(error)) throw error;
    const message = `The shaders in ${path} are ignored: ${messageOf(error)}`;
    return { scripts: [], warnings: [{ code: "bad-shader-script", message }] };
  }
}
