import { createGame } from "guff";
import { postProcessing } from "guff/effects";
import { menus, PauseMenu, showFailure } from "guff/menus";
import { Play } from "./play.js";
import { Ending, Title } from "./screens.js";

await createGame({
  files: ["assets/"],
  config: "config.lua",
  bindings: { nextWeapon: ["KeyQ", "WheelDown", "GamepadY"] },
  plugins: [
    menus({ name: "sunforge", title: "Sunforge" }),
    postProcessing({ bloom: 0.35, bloomThreshold: 0.85, vignette: 0.25 }),
  ],
  states: { title: Title, play: Play, pause: PauseMenu, ending: Ending },
}).then((game) => game.start(), showFailure);
