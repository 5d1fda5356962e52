import { fileURLToPath } from "node:url";
import { Vector3 } from "three";
import { serve } from "guff/node";
import { LEVEL } from "../shared/level.js";
import { Coin, entities, messages } from "./rules.js";

const LEVELS = fileURLToPath(new URL("../../dist/levels", import.meta.url));
const UP = new Vector3(0, 1, 0);

export function startServer(options: { port?: number; log?: (line: string) => void }): ReturnType<typeof serve> {
  return serve({
    ...options,
    sources: [LEVELS],
    map: LEVEL,
    entities,
    messages,
    onWorld(world) {
      for (const { position, yaw } of world.level.spawns) {
        world.spawn(Coin, { position: new Vector3(0, 0, -3).applyAxisAngle(UP, yaw).add(position) });
      }
    },
    onMessage: (_newRound, room) => room.changeLevel(LEVEL),
  });
}
