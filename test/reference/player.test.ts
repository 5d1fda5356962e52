import { expect, test } from "vitest";
import { expectNoLeakOverVisits, openPlayer } from "../support/player.js";
import { openArenaFolder } from "../support/real-data.js";

test("50 visits to two real maps leave WebGL objects and listeners where they started", async () => {
  const { page, problems } = await openPlayer([openArenaFolder()], { width: 240, height: 180 });
  await expectNoLeakOverVisits(page, ["oa_dm1", "dm4ish"], 50);
  expect(problems).toEqual([]);
});
