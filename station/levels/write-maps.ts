// Writes the game's maps afresh, over any edits made by hand: npx tsx station/levels/write-maps.ts
import { writeFileSync } from "node:fs";
import { intake } from "./intake.js";
import { turbines } from "./turbines.js";

for (const [name, build] of Object.entries({ intake, turbines })) {
  writeFileSync(new URL(`../assets/maps/${name}.map`, import.meta.url), build().toString());
}
