import { levelBytes, room } from "../support/levels.js";

// The map of test/fixtures/lights-v1, which Guff wrote before lights were entities. Never change it.
export const lampRoom = {
  "maps/lamps.bsp": levelBytes({
    brushes: room([-512, -512, 0], [512, 512, 128]),
    models: [[{ min: [256, -64, 0], max: [288, 64, 64] }]],
    entities: [
      { classname: "info_player_start", origin: "0 0 24.125" },
      { classname: "light", origin: "0 0 100" },
      { classname: "light", targetname: "lamp", origin: "64 0 100", target: "aim", wait: "2", delay: "1" },
      { classname: "info_null", targetname: "aim", origin: "64 0 0" },
      { classname: "item_health_mega", origin: "64 0 16", wait: "-1" },
      { classname: "light_fluoro", targetname: "tube", origin: "96 0 100", startoff: "1" },
      { classname: "trigger_multiple", model: "*1", target: "lamp", wait: "30" },
      { classname: "target_teleporter", target: "tube" },
    ],
  }),
};
