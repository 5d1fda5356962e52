import { createGame } from "guff";
import { Station } from "./station.js";
import { MENU_BINDINGS } from "./ui/menu-state.js";

const game = await createGame({
  files: ["assets/"],
  config: "config.lua",
  states: { station: Station },
  bindings: MENU_BINDINGS,
});
await game.start();
