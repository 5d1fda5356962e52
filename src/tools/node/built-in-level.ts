import { writeBsp } from "../../quake3/formats/write-bsp.js";
import { assembleLevel } from "./built-in-level/assemble.js";
import { courtyardPlan } from "./built-in-level/courtyard.js";
import { daylight } from "./built-in-level/daylight.js";
import { drawLevelShot } from "./built-in-level/level-shot.js";
import { encodeTga, paintTextures, SHADER_SCRIPT } from "./built-in-level/textures.js";

/** Makes the level that is offered when there is no other, `maps/courtyard.bsp`, and all the files that it needs. */
export function builtInFiles(): Record<string, Uint8Array | string> {
  const plan = courtyardPlan();
  const bsp = assembleLevel({ ...plan, lighting: daylight(plan.brushes) });
  const textures = paintTextures();
  const shot = drawLevelShot(bsp, textures, { eye: [-300, -440, 170], target: [0, 100, 30] });
  return {
    "maps/courtyard.bsp": writeBsp(bsp),
    "levelshots/courtyard.tga": encodeTga(shot),
    "scripts/courtyard.shader": SHADER_SCRIPT,
    ...Object.fromEntries([...textures].map(([name, image]) => [`${name}.tga`, encodeTga(image)])),
  };
}
