import { createGame } from "guff";
import { Ending } from "./ending.js";
import { Play } from "./play.js";

const game = await createGame({ files: ["assets/"], config: "config.lua", states: { play: Play, ending: Ending } });
await game.start();
