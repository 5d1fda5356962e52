import { Stopwatch } from "../../core/clock.js";
import { compileMap } from "../../node/compile.js";
import { gameFoldersOf } from "../../node/game-folder.js";
import { updatePointFile } from "../../node/point-file.js";
import { writeAtomic } from "../../node/write-atomic.js";
import { defineCommand, usageError } from "../command.js";
import { print, printWarning } from "../output.js";
import { ProgressBar } from "../progress-bar.js";
import { openSources } from "../sources.js";
import { numberOption } from "../values.js";

export const command = defineCommand({
  usage: "guff compile FILE.map [--assets SOURCE]... [--draft] [--threads N] [--out FILE.bsp]",
  description: "Textures, scripts and models come from the map's own game folder, and then from each --assets.",
  options: {
    out: { value: "FILE.bsp", help: "Where to write the level (default: beside the map)" },
    assets: { value: "SOURCE", many: true, help: "A folder or .pk3. Later ones override earlier ones" },
    draft: { help: "Skip visibility, and light quickly" },
    threads: { value: "N", help: "How many threads to use (default: one for each core, up to 8)" },
  },
  async run({ positionals, options }) {
    const [map] = positionals;
    if (positionals.length !== 1 || !/\.map$/i.test(map)) throw usageError("Give one file whose name ends in .map.");
    const { out = map.replace(/\.map$/i, ".bsp"), assets = [], draft } = options;
    if (!/\.bsp$/i.test(out)) throw usageError(`--out takes a file whose name ends in .bsp, not "${out}".`);
    const threads = numberOption("threads", options.threads, {
      expected: "a whole number from 1 to 256",
      accept: (count) => Number.isInteger(count) && count >= 1 && count <= 256,
    });

    const stopwatch = new Stopwatch().start();
    using files = await openSources([...gameFoldersOf(map), ...assets]);
    const bar = new ProgressBar();
    const onProgress = (fraction: number, stage: string): void => bar.update(stage, fraction);
    const compiling = compileMap(map, { assets: files, draft, threads, onProgress });
    const { bytes, warnings, pointFile } = await compiling.finally(() => bar.clear());

    await writeAtomic(out, bytes);
    for (const { message } of warnings) printWarning(message);
    const advice = await updatePointFile(out, pointFile);
    if (advice) printWarning(advice);
    print(`Wrote ${out} (${Math.ceil(bytes.length / 1000)} kB) in ${stopwatch.elapsed.toFixed(1)} s`);
  },
});
