import { expect, test } from "vitest";
import { loadWorld } from "../../src/entry/guff.js";
import { openMaps } from "../../src/menus/map-files.js";
import { openFiles } from "../../src/node/open-files.js";
import { VALLEY } from "../support/valley.js";

test("a player's .glb is a map, and a torn one is kept out", async () => {
  const menus = { words: { opened: "Opened {files}.", oneMap: "" }, explain: ({ message }) => message } as any;
  using files = await openFiles([{}]);
  const chosen = [new File([VALLEY], "Valley.glb"), new File([VALLEY.subarray(0, 99)], "torn.glb")];
  const { maps, text } = await openMaps(menus, files, chosen);
  expect([maps, text]).toEqual([["valley.glb"], expect.stringMatching(/^Opened Valley\.glb\. torn\.glb/)]);
  using world = await loadWorld(files, maps[0]);
  expect(world.find("door").state).toBe("closed");
});
