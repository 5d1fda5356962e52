import { createGame } from "guff";
import { LEVEL } from "../shared/level.js";
import { Tour } from "./tour.js";

const game = await createGame({
  files: ["../files/"],
  states: { tour: Tour },
  args: { map: LEVEL, music: ["music/one.wav", "music/two.wav"] },
});
Object.assign(window, { game }); // To try things in the console.
await game.start();
