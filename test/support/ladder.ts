import { levelBytes, room } from "./levels.js";

/** A hall whose spawn faces a ladder, 3 metres off along +X, up a ledge 4 metres high. */
export const LEDGE = [
  { min: [104, -256, 0], max: [512, 256, 128] },
  { min: [96, -16, 0], max: [104, 16, 128], contents: 0x10000, surfaceFlags: 0x8 },
];

export const ladderHall = () => ({
  "maps/test.bsp": levelBytes({
    brushes: [...room([-1024, -1024, 0], [1024, 1024, 512]), ...LEDGE],
    entities: [{ classname: "info_player_start", origin: "0 0 24.125" }],
  }),
});
