import { join } from "node:path";
import { State } from "guff";
import { createHeadlessGame } from "guff/node";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../../support/commands.js";

const states = { play: State };

async function load(lua, options = {}) {
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const files = [{ "config.lua": lua }];
  using game = await createHeadlessGame({ states, files, config: "config.lua", onWarning, ...options });
  return { config: game.config, tickRate: game.tickRate, paths: game.files.list(), warnings };
}

describe("settings", () => {
  test.each([
    "video = { width = 400 * 2, height = 1200 / 2 }",
    "video.width = 800\nvideo.height = 600",
    "return { video = { width = 800, height = 600 } }",
    "video.width = 800\nreturn { video = { height = 600 } }",
    "#!/usr/bin/lua\nvideo = setmetatable({ width = 800 }, { __index = { height = 600 } })",
  ])("%j", async (lua) => {
    const { config, warnings } = await load(lua);
    expect(config.video).toMatchObject({ width: 800, height: 600, vsync: true, fov: 75 });
    expect(warnings).toEqual([]);
  });

  test("the game's own values, in `game` or beside it", async () => {
    const { config } = await load(`
      function twice(x) return 2 * x end
      local hidden <const> = 1
      name, names, sounds = "Ana", { "a" }, { "b" }
      game = { lives = twice(7 // 2), third = 1 / 3, version = _VERSION, far = math.huge, odd = "\\233\\0\\"",
        waves = { [2] = true }, __proto__ = { x = 1 } }`);
    expect(Object.fromEntries(Object.entries(config.game))).toEqual({
      name: "Ana",
      names: ["a"],
      sounds: ["b"],
      lives: 6,
      third: 1 / 3,
      version: "Lua 5.4",
      far: Infinity,
      odd: 'é\0"',
      waves: { 2: true },
      ["__proto__"]: { x: 1 },
    });
  });

  test("the file's tick rate wins over the game's", async () => {
    expect((await load("tickRate = 30", { tickRate: 100 })).tickRate).toBe(30);
    expect((await load("", { tickRate: 100 })).tickRate).toBe(100);
  });

  test("an object is checked as a file is", async () => {
    const { config } = await load("", { config: { volume: { music: 0.5 } } });
    expect(config.volume).toEqual({ master: 1, music: 0.5, effects: 1 });
    await expect(load("", { config: { vidoe: {} } })).rejects.toMatchObject({ code: "unknown-setting" });
  });

  test("an absent file gives the defaults and a warning", async () => {
    const { config, warnings } = await load("tickRate = 30", { config: "absent.lua" });
    expect(config.tickRate).toBe(60);
    expect(warnings).toMatchObject([{ code: "config-not-found" }]);
  });

  const folder = temporaryFolder({ "config.lua": 'sources = { "mod" }', "mod/hello.txt": "hello" });
  test("sources count from the config's folder", async () => {
    expect((await load("", { config: join(folder, "config.lua") })).paths).toContain("hello.txt");
    expect((await load("", { files: [folder] })).paths).toContain("hello.txt");
  });

  const text = '-- Ação\r\ngame.name = "João"\r\n';
  test.each([
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["Latin-1", Buffer.from(text, "latin1")],
  ])("%s", async (_, bytes) => expect((await load(new Uint8Array(bytes))).config.game).toEqual({ name: "João" }));
});

describe("mistakes", () => {
  test.each([
    ["video = {\n  -- widht = 1\n  widht = 800 }\n-- widht = 2", "unknown-setting", /^config.lua:3: .*mean "width"/],
    ["\r\nvidoe = { width = 800 }", "unknown-setting", /^config.lua:2: .*mean "video"/],
    ["\nvidoe.width = 800", "bad-config", /^config.lua:2: .*mean "video"/],
    ["tick_rate = 30", "unknown-setting", /^config.lua:1: .*mean "tickRate"/],
    ['video.width = "wide"\ngame.width = "wide"', "bad-setting", /^config.lua:1: video.width must be a whole/],
    ["\nvolume.music = 80", "bad-setting", /^config.lua:2: volume.music must be a number from 0 to 1, not 80/],
    ['bindings = {\n  jump = "Spcae" }', "unknown-control", /^config.lua:2: .*mean "Space"/],
    ["\nvideo = { 1 2 }", "bad-config", /^config.lua:2: /],
    ["game.name = “Ana”", "bad-config", /^config.lua:1: .*curly quote/],
    ["\n\nerror({})", "bad-config", /^config.lua:3: /],
    ["\nos.exit()", "bad-config", /^config.lua:2: .*no "os"/],
    ["local function f() ('x'):gsub('.', f) end f()", "bad-config", /^config.lua:1: .*overflow/],
    ["\x1bLuaT", "bad-config", /compiled/],
    ["\ngame.self = game", "bad-setting", /^config.lua:2: game.self contains itself/],
    ["game.f = print", "bad-setting", /^config.lua:1: game.f is a function/],
    ["local t = {} for _ = 1, 25 do t = { t, t } end game.t = t", "bad-setting", /100000 values/],
    ["return 5", "bad-setting", /must return a table/],
    ['\nlocal s = ("x"):rep(1e9)', "config-memory", /^config.lua:2: /],
    ['local s = "x"\nwhile true do s = s .. s end', "config-memory", /^config.lua:2: /],
  ])("%j", async (lua, code, message) => {
    await expect(load(lua)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test.concurrent.each([
    "\nwhile true do pcall(function() while true do end end) end",
    '\nstring.find(("a"):rep(60), ("a*"):rep(30) .. "b")',
  ])("%j is stopped", async (lua) => {
    const error = await load(lua).catch((error) => error);
    expect(error).toMatchObject({ code: "config-timeout", message: expect.stringMatching(/^config.lua:2: /) });
  });

  test("doubtful lines give warnings", async () => {
    const { warnings } = await load('video.fullscreen = True\nwidth = 800\nprint("hello", 1)');
    expect(warnings).toMatchObject([
      { code: "config-print", message: "config.lua:3: hello 1" },
      { code: "config-unset-name", message: expect.stringMatching(/^config.lua:1: True/) },
      { code: "config-stray-value", message: expect.stringMatching(/^config.lua:2: .*"video.width"/) },
    ]);
  });

  test("nothing outside Lua is in reach", async () => {
    const { config } = await load(`game.found = {
      os, io, require, debug, package, dofile, loadfile, post, string.dump, ("").dump, load("return os")() }
      game.binary = select(2, load("\\27Lua", "chunk", "b"))`);
    expect(config.game).toEqual({ found: [], binary: expect.stringContaining("attempt to load a binary chunk") });
  });
});

test("a decimal comma is named, with its line", async () => {
  await expect(load("-- Sound\nvolume.music = 0,5")).rejects.toMatchObject({
    code: "bad-config",
    message: expect.stringMatching(/config.lua:2: 0,5 has a decimal comma.*Write 0.5/),
  });
});
