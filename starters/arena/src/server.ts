import type { RoomOptions } from "guff/node";
import { FIRST_MAP } from "./story.js";

/** Co-op, under `npm start` and `guff serve`. A room plays the same entities as a game for one. */
export default { map: FIRST_MAP, maxPlayers: 4 } satisfies RoomOptions;
