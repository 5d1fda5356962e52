import type { Plugin } from "guff";
import { Vector3 } from "three";
import { LEVEL } from "../shared/level.js";
import { Place } from "./place.js";

const place: Place = {
  async build({ assets, scene }) {
    const level = await assets.level(LEVEL);
    scene.add(await assets.levelView(level));
    const [{ position, yaw }] = level.spawns;
    return { eye: new Vector3(0, 0.8, 0).add(position), yaw };
  },
};

export const indoor: Plugin = {
  name: "indoor",
  provides: [Place],
  start: (context) => context.provide(Place, place),
};
