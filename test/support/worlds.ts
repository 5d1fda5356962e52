import { Box3, Vector3 } from "three";
import { expect } from "vitest";
import { loadWorld, openFiles } from "guff/quake3";
import { levelBytes, room } from "./levels.js";

/** A hall 64 metres across with its floor at 0, and a spawn in the middle that looks along +X. */
export async function hallWorld({ brushes = [], models = [], placed = [], ...options } = {}) {
  const spawn = { classname: "info_player_start", origin: "0 0 24.125" };
  const plan = {
    brushes: [...room([-1024, -1024, 0], [1024, 1024, 512]), ...brushes],
    models,
    entities: [spawn, ...placed],
  };
  return loadWorld(await openFiles([{ "maps/hall.bsp": levelBytes(plan) }]), "hall", options);
}

export const at = (x, y, z) => new Vector3(x, y, z);

export const cube = (half) => new Box3(at(-half, -half, -half), at(half, half, half));

export function run(world, ticks, input) {
  for (let tick = 0; tick < ticks; tick++) world.tick(input);
}

export const withCode = (code) => expect.objectContaining({ code });
