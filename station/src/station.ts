import type { States } from "guff";
import { ScreenGroup } from "./screen-group.js";
import { Dead } from "./screens/dead.js";
import { Ending } from "./screens/ending.js";
import { Intro } from "./screens/intro.js";
import { Maps } from "./screens/maps.js";
import { Menu } from "./screens/menu.js";
import { Pause } from "./screens/pause.js";
import { Play } from "./screens/play.js";
import { Stranded } from "./screens/stranded.js";

/** The whole game. */
export class Station extends ScreenGroup {
  override states: States = {
    intro: Intro,
    menu: Menu,
    maps: Maps,
    play: Play,
    pause: Pause,
    dead: Dead,
    stranded: Stranded,
    ending: Ending,
  };
}
