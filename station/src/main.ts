import { createGame } from "guff";
import { showFailure } from "guff/menus";
import { SOURCES } from "./screen-group.js";
import { plugins, Station } from "./station.js";

const starting = createGame({
  files: SOURCES,
  config: "config.lua",
  plugins,
  states: { station: Station },
});
await starting.then((game) => game.start(), showFailure);
