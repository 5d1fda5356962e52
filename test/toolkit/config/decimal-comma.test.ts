import { expect, test } from "vitest";
import { findDecimalComma } from "../../../src/toolkit/config/decimal-comma.js";

test.each([
  "volume.music = 0,5",
  "volume = { master = 1, music = 0,5 }",
  "volume = { music = 0,5, effects = 1 }",
  "local half = 0,5",
  "a, b = 1, 2 volume.music = 0,5",
  "sensitivity.lookY = -0,5 -- inverted",
  "game = { speed = base * 0,5 }",
  "if loud then volume.music = 0,5 end",
  "for i = 1,3 do game[i] = 0,5 end",
])("a decimal comma is found in: %s", (source) => {
  expect(findDecimalComma(`-- Settings\n${source}`)).toEqual({ line: 2, text: "0,5" });
});

test.each([
  "video.width, video.height = 800,600",
  "local a, b, c = 1,2,3",
  "for i = 1,5 do end",
  "game.levels = {1,2}",
  "game = { at = {0,5}, size = math.max(0,5), 1,2 }",
  "game.name = '0,5' -- x = 0,5",
  "game.text = [[x = 0,5]]",
  "local function size() local x = 1 return 800,600 end",
  "game = { a = 1,b = 2 }",
])("two values are left alone in: %s", (source) => {
  expect(findDecimalComma(source)).toBeUndefined();
});
