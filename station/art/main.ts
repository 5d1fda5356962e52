// Makes the game's textures, models and audio afresh: `npx tsx station/art/main.ts [textures] [models] [audio]`.
import { makeAudio } from "./audio/index.js";
import { makeModels } from "./models/index.js";
import { makeTextures } from "./textures/index.js";

const MAKERS = new Map(Object.entries({ textures: makeTextures, models: makeModels, audio: makeAudio }));

const asked = process.argv.slice(2);
for (const kind of asked.length > 0 ? asked : MAKERS.keys()) {
  const make = MAKERS.get(kind);
  if (!make) throw new Error(`There is no art called "${kind}". Choose from ${[...MAKERS.keys()].join(", ")}.`);
  await make();
}
