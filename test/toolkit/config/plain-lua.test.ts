import { expect, test } from "vitest";
import { Random } from "../../../src/core/random.js";
import { NODE_CONFIG_HOST } from "../../../src/node/config-host.js";
import { readPlainLua } from "../../../src/toolkit/config/plain-lua.js";
import { runLua } from "../../../src/toolkit/config/run-lua.js";

const SAMPLE = `video = { fov = 70, antialias = true, maxPixelRatio = 1.5 }; volume.music = 0.1 -- quiet, très
bindings = { use = { "KeyE", 'Enter', }, Jump = "Space"; a = {}, a_ = false, a = { { -3, false }, { x = 007 } } }
game = { __proto__ = { text = "it's -- [[ here" } } lives = 3
return { tickRate = 30 }`;

const SLIPS = ["", ..."-.,;={}[\\\"'0e \n".split("")];

async function runInLua(source: string) {
  const start = await NODE_CONFIG_HOST.loadLua();
  return runLua({ name: "config.lua", source, start, locate: () => "", warn: ({ message }) => expect.fail(message) });
}

/** As text, so that the order of names counts too. */
async function expectAsLua(source: string) {
  const { globals, returned } = await runInLua(source);
  const plain = readPlainLua(source)!;
  expect(JSON.stringify([plain.globals, plain.returned]), source).toBe(JSON.stringify([globals, returned]));
}

test.each(["", SAMPLE])("a file of plain values is read as Lua reads it: %#", expectAsLua);

test("a plain file with a slip is read as Lua reads it, or left to Lua", async () => {
  const random = new Random(1);
  const slips = Array.from({ length: 16 }, () => {
    const at = random.integer(0, SAMPLE.length - 1);
    return SAMPLE.slice(0, at) + random.pick(SLIPS) + SAMPLE.slice(at + 1);
  });
  const plain = slips.filter((source) => readPlainLua(source));
  expect(plain.length).toBeGreaterThan(4);
  for (const source of plain) await expectAsLua(source);
});

test.each([
  "a = 1 + 1",
  "a = 1 -1",
  "a = b",
  "a = nil",
  "a = -0.0",
  "a = 1e3",
  "a = 0x10",
  "a = 9007199254740993",
  "a = 0,5",
  'a = "\\n"',
  'a = "é"',
  "a = { 1, b = 2 }",
  "a = { [1] = 2 }",
  "a = { end = 1 }",
  "a = { 1 2 }",
  "a.b = 1",
  "local a = 1",
  "_ENV = {} a = 1",
  "--[[\na = 1\n--]]",
  "return {} a = 1",
  `a = ${"{".repeat(40)}${"}".repeat(40)}`,
])("%j is left to Lua", (source) => {
  expect(readPlainLua(source)).toBeUndefined();
});
