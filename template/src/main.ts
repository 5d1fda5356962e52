import { createGame } from "guff";
import { Play } from "./play.js";

const game = await createGame({ files: ["assets/"], config: "config.lua", states: { play: Play } });
await game.start();
