import type { Step } from "./bot.js";

/** The way through each level. */
export const ROUTES: Record<string, Step[]> = {
  "maps/intake.bsp": [
    { go: [-576, 190, 24] },
    { use: "main_valve" },
    { go: [-520, 0, 24] },
    { go: [-280, 0, 24] },
    { go: [-260, 230, 24] },
    { go: [585, 230, 24] },
    { go: [575, 150, 24] },
    { use: "drain_valve" },
    { go: [585, 230, 24] },
    { go: [-260, 230, 24] },
    { go: [-260, 0, 24] },
    { until: ["flood", "drained"] },
    { go: [100, 0, -136] },
    { go: [500, 0, -136] },
    { go: [1070, 0, -136] },
  ],
  "maps/turbines.bsp": [
    { go: [-440, 0, 24] },
    { go: [-400, -270, 24] },
    { go: [160, -270, 24] },
    { take: "key" },
    { go: [160, -270, 24] },
    { go: [420, -230, 24] },
    { go: [420, 170, 24] },
    { go: [336, 275, 24] },
    { use: "hoist_valve" },
    { go: [448, 300, 32] },
    { until: ["hoist", "raised"] },
    { go: [576, 310, 216] },
    { go: [576, 0, 216] },
    { go: [700, 0, 216] },
    { go: [1250, 0, 216] },
  ],
};
