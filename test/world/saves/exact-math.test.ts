import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { hashWorld, saveWorld } from "guff";
import { continueWorld, loadWorld, openFiles } from "guff/quake3";
import { expect, onTestFinished, test, vi } from "vitest";
import { CHECKOUT } from "../../support/commands.js";
import { entities, playTo, yard } from "./yard.js";

/** ECMAScript leaves the last digits of these to the engine. */
const INEXACT = `sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow
  cbrt hypot`.split(/\s+/);
const THREE_METHODS = `applyAxisAngle applyEuler angleTo setFromEuler setFromAxisAngle setFromSpherical\\w*
  setFromCylindrical\\w* slerp\\w* rotateTowards rotateAround makeRotation(?:[XYZ]|Axis|FromEuler) damp
  randomDirection`.split(/\s+/);
const FORBIDDEN = new RegExp(
  [
    `\\bMath\\.(?:${INEXACT.join("|")}|random)\\b`,
    "\\bMath\\[|= Math;",
    `\\.(?:${THREE_METHODS.join("|")})\\(`,
    "\\bnew (?:Euler|Spherical)\\b",
    "\\b(?:Date|performance)\\.now\\b|\\.localeCompare\\(",
    // A constant power of two is exact in every engine.
    "(?<!\\b2 )\\*\\*|\\*\\*(?! \\d)",
  ].join("|"),
);

const ROOTS = ["../game/worlds", "../quake3/level/load-level", "public", "replays/recorder"];
/** These draw, light or store bytes, and no rule reads what they give, but a model's corners, rounded to 32 bits. */
const OUTSIDE = /\/toolkit\/models\/|\/save-slots?\.ts$|\/view\/|\/light-grid\.ts$/;

function reachableCode() {
  const code = new Map();
  const visit = (path) => {
    if (code.has(path) || OUTSIDE.test(path)) return;
    const text = readFileSync(path, "utf8").replace(/\/\*[^]*?\*\/|\/\/ .*/g, "");
    code.set(path, text);
    for (const [, target] of text.matchAll(/^(?:import|export) (?!type )[^;]*?"(\.[^"]*)\.js";/gm)) {
      visit(join(dirname(path), `${target}.ts`));
    }
  };
  for (const root of ROOTS) visit(join(CHECKOUT, "src/world", `${root}.ts`));
  return [...code].map(([path, text]) => [relative(CHECKOUT, path), text]);
}

test("no code that the simulation imports names anything that differs between engines", () => {
  const code = reachableCode();
  const expected = ["src/quake3/formats/patch-detail.ts", "src/level/walker/movement.ts", "src/stock/door.ts"];
  expect(code.map(([path]) => path)).toEqual(expect.arrayContaining(expected));
  const lines = code.flatMap(([path, text]) => text.split("\n").map((line) => `${path}: ${line.trim()}`));
  expect(lines.filter((line) => FORBIDDEN.test(line))).toEqual([]);
});

test.each(["Math.sin(a)", "a ** 2", "2 ** a", "v.applyAxisAngle(up, a)", "const { cos } = Math;"])(
  "it sees %s",
  (line) => {
    expect(line).toMatch(FORBIDDEN);
  },
);

test("loading, playing and saving call none of it, through three.js or otherwise", async () => {
  const files = await openFiles([yard()]);
  const spies = [...INEXACT, "random"].map((name) => vi.spyOn(Math, name as "sin"));
  onTestFinished(() => void vi.restoreAllMocks());
  const world = await loadWorld(files, "yard", { entities });
  playTo(world, 240, hashWorld);
  playTo(await continueWorld(files, await saveWorld(world), { entities }), 270);
  expect(spies.filter((spy) => spy.mock.calls.length > 0).map((spy) => spy.getMockName())).toEqual([]);
});
