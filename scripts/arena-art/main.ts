// Makes the arena starter's art afresh, with Pump Station's tools, over any edits made by hand:
// `npx tsx scripts/arena-art/main.ts [textures] [sky] [models] [audio] [maps]`.
import { mkdir, writeFile } from "node:fs/promises";
import { audio } from "./audio.js";
import { court } from "./court.js";
import { forge } from "./forge.js";
import { models } from "./models.js";
import { sky } from "./sky.js";
import { textures } from "./textures.js";

const ASSETS = new URL("../../starters/arena/assets/", import.meta.url);

function maps(): Record<string, string> {
  // The kit writes Pump Station's name as the game's, and as the folder of its textures.
  const entries = Object.entries({ court, forge }).map(([name, build]) => [
    `maps/${name}.map`,
    build().toString().replaceAll("station", "arena"),
  ]);
  return Object.fromEntries(entries);
}

const MAKERS = new Map(Object.entries({ textures, sky, models, audio, maps }));

const asked = process.argv.slice(2);
for (const kind of asked.length > 0 ? asked : MAKERS.keys()) {
  const make = MAKERS.get(kind);
  if (!make) throw new Error(`There is no art called "${kind}". Choose from ${[...MAKERS.keys()].join(", ")}.`);
  for (const [path, contents] of Object.entries(await make())) {
    const file = new URL(path, ASSETS);
    await mkdir(new URL(".", file), { recursive: true });
    await writeFile(file, contents);
  }
}
