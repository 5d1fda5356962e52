// What Node must load before a program can start. Each module costs about a millisecond, and three.js a hundred.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const SOURCE = new URL("../../src/", import.meta.url);
const STATIC_IMPORT = /^(?:import|export) (?!type )[^;(=]*?"([^"]+)";/gm;

/** The packages and the files under src/ that these files load at once. */
function loadedBy(...paths: string[]): string[] {
  const found = new Set(paths);
  for (const path of found) {
    if (!path.endsWith(".ts")) continue;
    const file = new URL(path, SOURCE);
    for (const [, name] of readFileSync(file, "utf8").matchAll(STATIC_IMPORT)) {
      found.add(name.startsWith(".") ? new URL(name.replace(/js$/, "ts"), file).href.slice(SOURCE.href.length) : name);
    }
  }
  return [...found];
}

test("guff/node loads neither the compiler nor the server until they are used", () => {
  const loaded = loadedBy("entry/node.ts");
  expect(loaded).toContain("node/compile.ts");
  expect(loaded.filter((name) => /^(quake3\/compiler\/(light|tree|faces)|net\/host|send$)/.test(name))).toEqual([]);
});

test("a map compiles without three.js", () => {
  const loaded = loadedBy("cli/commands/compile.ts", "quake3/compiler/compile-map.ts", "node/compile-worker.ts");
  expect(loaded).toContain("level/entity-keys.ts");
  expect(loaded).not.toContain("three");
});
