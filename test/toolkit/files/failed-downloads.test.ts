import { GuffError } from "guff";
import { LevelView, loadLevel, openFiles } from "guff/quake3";
import { expect, onTestFinished, test, vi } from "vitest";
import { lazyCode } from "../../../src/core/lazy-code.js";
import { LIMITS } from "../../../src/core/limits.js";
import { PIXEL_TGA } from "../models/samples.js";
import { levelBytes, room } from "../../support/levels.js";

test.each([
  ["wall.tga", "download-failed"],
  ["wall.tga", "download-stalled"],
  ["scripts/walls.shader", "download-truncated"],
])("a level whose %s meets %s does not load, until the next try", async (unlucky, code) => {
  const files = await openFiles([
    {
      "maps/cell.bsp": levelBytes({ brushes: room([-64, -64, 0], [64, 64, 64], "wall") }),
      "wall.tga": PIXEL_TGA,
      "scripts/walls.shader": "",
    },
  ]);
  const level = await loadLevel(files, "maps/cell.bsp");
  const read = files.read.bind(files);
  const outage = vi
    .spyOn(files, "read")
    .mockImplementation((path) => (path === unlucky ? Promise.reject(new GuffError(code, path)) : read(path)));
  await expect(LevelView.load(level, files)).rejects.toMatchObject({ code });

  outage.mockRestore();
  using view = await LevelView.load(level, files);
  expect(view.warnings).toEqual([]);
});

test("code that does not come says to reload the page", async () => {
  const failure = (code) => ({ code, message: expect.stringMatching(/levels.*Reload the page/) });
  await expect(lazyCode("levels", Promise.reject(new TypeError("No")))).rejects.toMatchObject(
    failure("download-failed"),
  );

  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const outcome = lazyCode("levels", new Promise(() => {})).catch((error) => error);
  await vi.advanceTimersByTimeAsync(LIMITS.stallSeconds * 1000);
  expect(await outcome).toMatchObject(failure("download-stalled"));
});
