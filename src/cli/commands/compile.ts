import { Stopwatch } from "../../core/clock.js";
import { type CompiledMap, compileMap } from "../../node/compile.js";
import { isGltf } from "../../node/game-files.js";
import type { LightGltfOptions } from "../../node/gltf/lightmap/light-gltf.js";
import { gameFoldersOf } from "../../node/game-folder.js";
import { updatePointFile } from "../../node/point-file.js";
import { tuneForDraft, tuneForFullBuild } from "../../node/tune-engine.js";
import { writeAtomic } from "../../node/write-atomic.js";
import { defineCommand, usageError } from "../command.js";
import { print, printWarning } from "../output.js";
import { ProgressBar } from "../progress-bar.js";
import { openSources } from "../sources.js";
import { numberOption } from "../values.js";

export const command = defineCommand({
  usage: "guff compile FILE [--assets SOURCE]... [--draft] [--texel METRES] [--threads N] [--out FILE]",
  description: `A .map becomes a .bsp. A .glb or a .gltf is copied to NAME-lit.glb, with its light baked in.
Textures, scripts and models come from the map's own game folder, and then from each --assets.`,
  options: {
    out: { value: "FILE", help: "Where to write the level (default: beside the map)" },
    assets: { value: "SOURCE", many: true, help: "A folder or .pk3. Later ones override earlier ones" },
    draft: { help: "Skip visibility, and light quickly" },
    texel: { value: "METRES", help: "For glTF: the side of a lightmap's texel (default: 0.125)" },
    threads: { value: "N", help: "How many threads to use (default: one for each core, up to 8)" },
  },
  async run({ positionals, options }) {
    const [map] = positionals;
    if (positionals.length !== 1 || !/\.(map|glb|gltf)$/i.test(map)) {
      throw usageError("Give one file whose name ends in .map, .glb or .gltf.");
    }
    const { out = map.replace(/\.\w+$/, isGltf(map) ? "-lit.glb" : ".bsp"), assets = [], draft } = options;
    const extension = isGltf(map) ? ".glb" : ".bsp";
    if (!out.toLowerCase().endsWith(extension)) {
      throw usageError(`--out takes a file whose name ends in ${extension}, not "${out}".`);
    }
    const texel = numberOption("texel", options.texel, {
      expected: "metres, from 0.01 to 10",
      accept: (metres) => metres >= 0.01 && metres <= 10,
    });
    if (texel !== undefined && !isGltf(map)) throw usageError("--texel is for glTF levels. A .map has _lightmapscale.");
    const threads = numberOption("threads", options.threads, {
      expected: "a whole number from 1 to 256",
      accept: (count) => Number.isInteger(count) && count >= 1 && count <= 256,
    });

    if (!isGltf(map)) {
      if (draft) await tuneForDraft(map);
      else tuneForFullBuild();
    }
    const stopwatch = new Stopwatch().start();
    const sources = [...gameFoldersOf(map), ...assets];
    using files = await openSources(sources);
    const bar = new ProgressBar();
    const onProgress = (fraction: number, stage: string): void => bar.update(stage, fraction);
    const settings = { draft, threads, onProgress };
    const compiling = isGltf(map)
      ? lightGltf(map, out, { ...settings, texel, assets: sources })
      : compileMap(map, { ...settings, assets: files });
    const { bytes, warnings, pointFile } = await compiling.finally(() => bar.clear());

    await writeAtomic(out, bytes);
    for (const { message } of warnings) printWarning(message);
    const advice = isGltf(map) ? undefined : await updatePointFile(out, pointFile);
    if (advice) printWarning(advice);
    print(`Wrote ${out} (${Math.ceil(bytes.length / 1000)} kB) in ${stopwatch.elapsed.toFixed(1)} s`);
  },
});

/** Its code loads only now, so that a .map is compiled without it. */
async function lightGltf(file: string, out: string, options: LightGltfOptions): Promise<CompiledMap> {
  const lighter = await import("../../node/gltf/lightmap/light-gltf.js");
  await lighter.checkReplaceable(out, file);
  return { ...(await lighter.lightGltf(file, options)), pointFile: undefined };
}
