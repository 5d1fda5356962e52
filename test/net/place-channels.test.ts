import { expect, test } from "vitest";
import { CHANNEL_COUNT, measurePlace, placeFrom } from "../../src/net/replication/place-channels.js";
import { placementOf } from "../../src/world/entity-handle.js";
import { capturePlace, PLACE_FIELDS } from "../../src/world/place-state.js";
import { hallWorld } from "../support/worlds.js";

test("a snapshot measures each part of each field in the table of places", async () => {
  using world = await hallWorld({ models: [[{ min: [0, 0, 0], max: [8, 8, 8] }]] });
  const placement = placementOf(world.player);
  const channels = new Float64Array(CHANNEL_COUNT);
  let unique = 1;
  for (const { key, kind, get, set } of PLACE_FIELDS) {
    for (const part of kind === "triple" ? [0, 1, 2] : [0]) {
      set(placement, part, kind === "flag" || kind === "count" ? 1 - get(placement, part) : ++unique);
      measurePlace(placement, channels);
      const { teleports } = placement;
      expect(placeFrom(channels), key).toEqual({ ...capturePlace(world.player), teleports, isPlayer: true });
    }
  }
});
