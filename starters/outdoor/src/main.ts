import { createGame } from "guff";
import { postProcessing } from "guff/effects";
import { menus, PauseMenu, showFailure, TitleMenu } from "guff/menus";
import { Ending, Play } from "./screens.js";

await createGame({
  files: ["assets/"],
  config: "config.lua",
  plugins: [
    menus({ name: "last-light", title: "Last Light", words: { actions: { fire: "Throw" } } }),
    postProcessing({ bloom: 0.25, bloomThreshold: 1, vignette: 0.2, toneMapping: "neutral", exposure: 1.1 }),
  ],
  states: { title: TitleMenu, play: Play, pause: PauseMenu, ending: Ending },
}).then((game) => game.start(), showFailure);
