import type { States } from "guff";
import { postProcessing } from "guff/effects";
import { menus, PauseMenu } from "guff/menus";
import { ScreenGroup } from "./screen-group.js";
import { Ending } from "./screens/ending.js";
import { Intro } from "./screens/intro.js";
import { Play } from "./screens/play.js";
import { Retry } from "./screens/retry.js";
import { Title } from "./screens/title.js";

export const plugins = [
  menus({ name: "pump-station", states: { title: "menu" } }),
  postProcessing({ bloom: 0.3, bloomThreshold: 0.6, vignette: 0.35, exposure: 1.1 }),
];

/** The whole game. */
export class Station extends ScreenGroup {
  override states: States = {
    intro: Intro,
    menu: Title,
    play: Play,
    pause: PauseMenu,
    dead: Retry,
    stranded: Retry,
    ending: Ending,
  };
}
