import { listShaderFiles, loadShaders } from "../quake3/formats/shader-library.js";
import { parseShaderScripts, type ShaderDirective, type ShaderScript } from "../quake3/formats/shader-script.js";
import type { Files } from "../toolkit/files/types.js";
import { openFiles } from "../node/open-files.js";

/**
 * Of two definitions of a shader, the winner depends on the pk3s that hold them, and a build's files are all loose.
 * This gives one more script, listed last, that repeats each winner that would else lose; or nothing, if none would.
 */
export async function repeatWinningShaders(files: Files, shipped: readonly string[]): Promise<Record<string, string>> {
  const paths = listShaderFiles(files).filter((path) => shipped.includes(path));
  const texts = await Promise.all(paths.map(async (path) => [path, await files.text(path)] as const));
  using loose = await openFiles([Object.fromEntries(texts)]);
  const [inDevelopment, inBuild] = await Promise.all([loadShaders(files), loadShaders(loose)]);

  const names = new Set(
    texts.flatMap(([path, text]) => parseShaderScripts(text, path).scripts.map(({ name }) => name)),
  );
  const winners = [...names].flatMap((name) => inDevelopment.get(name) ?? []);
  const displaced = winners.filter(({ name, file }) => paths.includes(file) && inBuild.get(name)?.file !== file);
  if (displaced.length === 0) return {};
  const path = listShaderFiles(loose)
    .at(-1)!
    .replace(/\.shader$/, "_winners.shader");
  return { [path]: displaced.map(formatScript).join("\n") };
}

function formatScript({ name, directives, stages }: ShaderScript): string {
  const lines = stages.flatMap((stage) => ["{", ...stage.map(formatDirective), "}"]);
  return [formatWord(name), "{", ...directives.map(formatDirective), ...lines, "}", ""].join("\n");
}

function formatDirective({ keyword, args }: ShaderDirective): string {
  return [keyword, ...args].map(formatWord).join(" ");
}

function formatWord(word: string): string {
  return /[\s{}]|\/[/*]/.test(word) ? `"${word}"` : word;
}
