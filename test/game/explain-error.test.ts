import { GuffError } from "guff";
import { expect, test } from "vitest";
import { explainError, SCREEN_WORDS } from "../../src/game/browser/explain-error.js";

test.each([
  new TypeError("Failed to fetch"),
  new TypeError("NetworkError when attempting to fetch resource."),
  new TypeError("Load failed"),
  new TypeError("error loading dynamically imported module: /a.js"),
  new TypeError("Importing a module script failed."),
  new GuffError("download-stalled", "a.pk3 stalled"),
  new GuffError("colyseus-missing", "Run npm install", {
    cause: new TypeError("Failed to fetch dynamically imported module"),
  }),
])("a player is told what to do about %s", (error) => {
  expect(explainError(error, SCREEN_WORDS)).toBe(SCREEN_WORDS.offline);
});

test("any other error keeps its message, unless the game has words for its code", () => {
  const full = new GuffError("storage-full", "No room.");
  expect([explainError(full, SCREEN_WORDS), explainError("Oops", SCREEN_WORDS)]).toEqual(["No room.", "Oops"]);
  expect(explainError(full, { "storage-full": "Voll." })).toBe("Voll.");
});
