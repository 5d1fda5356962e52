import { LEVEL } from "../shared/level.js";
import { runExample } from "../shared/run-example.js";
import { Tour } from "./tour.js";

await runExample({ states: { tour: Tour }, args: { map: LEVEL, music: ["music/one.wav", "music/two.wav"] } });
